"""`stepgraph export pddl`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from stepgraph.cli import options
from stepgraph.task.errors import InputError

_MARK = "; stepgraph export pddl"
log = logging.getLogger(__name__)


def export_pddl(
    context: Context,
    skills: options.Skills = "",
    world: options.World = "",
    goal: Annotated[str, Option("--goal", help="The goal, in words or as facts.")] = "",
    out: Annotated[
        Path, Option(help="The folder for domain.pddl and problem.pddl.", file_okay=False)
    ] = Path(),
    lexicon: options.Lexicon = "",
) -> None:
    """Write a skill file as a PDDL domain, and a world and a goal as a problem."""
    from stepgraph.runtime.advice.goals.pddl import Translation
    from stepgraph.runtime.advice.goals.pursuit import understood
    from stepgraph.runtime.loading import load_on_demand, load_start
    from stepgraph.task.files.outputs import OutputFile
    from stepgraph.task.goals import Goal

    settings = options.settings_of(context)
    scene, grounder = load_start(settings), load_on_demand(settings)[0].grounder
    if grounder is None:
        raise InputError("give --skills, a skill file or the name of a shipped one")
    translation = Translation(grounder.skills, scene, understood(goal, scene, grounder) if goal else Goal())
    out.mkdir(parents=True, exist_ok=True)
    files = [OutputFile(out / f"{part}.pddl", _MARK) for part in ("domain", "problem")]
    for file, text in zip(files, translation.texts(), strict=True):
        file.write(f"{_MARK}\n{text}")
    for omitted in translation.omitted:
        log.warning("PDDL cannot hold %s", omitted)
    log.info("wrote %s and %s", out / "domain.pddl", out / "problem.pddl")
