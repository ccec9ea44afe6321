"""`stepgraph eval planner`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict
from enum import Enum
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

from stepgraph.cli import options
from stepgraph.task.errors import InputError
from stepgraph.task.files.outputs import OutputFile

if TYPE_CHECKING:
    from stepgraph.evaluation.planner.report import Report
    from stepgraph.runtime.settings import Settings
    from stepgraph.task.procedures import Procedure


class Captions(str, Enum):
    own = "own"
    none = "none"
    simulated = "simulated"
    wrong = "wrong"


class Part(str, Enum):
    selective = "selective"
    retrieval = "retrieval"
    ranking = "ranking"


def eval_planner(
    file: Annotated[Path, Argument(help="Procedures, the authors' JSON Lines, bags, or a folder of them.")],
    checkpoint: options.Checkpoint = "general",
    corpus: options.Corpus = None,
    captions: Annotated[
        Captions, Option(case_sensitive=False, help="own: the file's, or BLIP's of its images.")
    ] = Captions.own,
    off: Annotated[
        list[Part] | None, Option(case_sensitive=False, help="Switch a part off; repeatable.")
    ] = None,
    naive_retrieval: Annotated[
        bool, Option("--naive-retrieval", help="Score the paper's baseline that copies from the corpus.")
    ] = False,
    metric: Annotated[
        list[str] | None,
        Option(help="Also meteor, bartscore, semantic, text@1, image@1 or loss; NAME=MODEL picks the model."),
    ] = None,
    limit: Annotated[
        int, Option(min=0, help="Score a fixed draw of this many samples (--skills: tasks).")
    ] = 0,
    answers: Annotated[Path | None, Option(help="Write each sample's answer here as JSON Lines.")] = None,
    skills: options.Skills = "",
    plans: Annotated[bool, Option("--plans", help="With --skills, score whole plans from the goal.")] = False,
    simulate_worlds: Annotated[
        bool,
        Option(
            "--simulate-worlds", help="With --skills alfred, start each task in a world made from its calls."
        ),
    ] = False,
    captioner: options.Captioner = "",
    device: options.Device = "auto",
    precision: options.Precision = "auto",
    as_json: options.Json = False,
) -> None:
    """Score next steps with the paper's metrics, or with --skills, the calls that they become."""
    from stepgraph.bags.procedures import read_sources
    from stepgraph.evaluation.planner.model_metrics import chosen_metrics
    from stepgraph.evaluation.planner.photos import PhotoCaptions
    from stepgraph.evaluation.planner.samples import samples_of, whole_procedures
    from stepgraph.runtime.settings import Settings

    if answers and skills:
        raise InputError("--answers holds next steps as text; leave it out with --skills")
    output = OutputFile(answers, r'\{"goal": .*"goal_caption": .*"target": ') if answers else None
    procedures, parts = whole_procedures(read_sources(file)), off or []
    sources = ("none",) if Part.retrieval in parts else tuple(corpus or ())
    if skills:
        settings = Settings(
            checkpoint=checkpoint, corpus=sources, skills=skills, device=device, precision=precision
        )
        _score_calls(_drawn(procedures, limit, simulate_worlds), settings, plans, as_json)
        return
    if plans or simulate_worlds:
        raise InputError(f"--{'plans' if plans else 'simulate-worlds'} is for calls, so it needs --skills")
    metrics = chosen_metrics(metric or [], samples_of(procedures))
    known = _corpus(sources, procedures)
    if naive_retrieval and not known:
        raise InputError("--naive-retrieval needs a corpus with procedures other than those it is scored on")
    if captions is Captions.own:
        procedures = PhotoCaptions(captioner, device).captioned(procedures)
    samples = samples_of(procedures, captions.value, limit)

    from stepgraph.evaluation.planner.answers import planner_answers, retrieved_answers
    from stepgraph.evaluation.planner.report import report
    from stepgraph.models.embedder import Embedder
    from stepgraph.models.planner import Planner
    from stepgraph.models.planner.retrieval import StepRetriever

    planner = None if naive_retrieval else Planner.load(checkpoint, known, device, precision)
    if planner is None:
        proposals = retrieved_answers(StepRetriever(known, Embedder.load(device)), samples)
    else:
        if Part.selective in parts:
            planner.network.selective = None
        proposals = planner_answers(planner, samples, ranking=Part.ranking not in parts)
    if output:
        pairs = zip(samples, proposals, strict=True)
        lines = ({**asdict(sample.query), "target": sample.target, **asdict(said)} for sample, said in pairs)
        output.write("".join(f"{json.dumps(line)}\n" for line in lines))
    _show(report(samples, proposals, planner, metrics, device), as_json)


def _corpus(sources: Sequence[str], scored: Sequence[Procedure]) -> list[Procedure]:
    """Never with the answers in it."""
    from stepgraph.evaluation.planner.samples import whole_procedures
    from stepgraph.language.manuals import read_procedures
    from stepgraph.models.planner.retrieval import starter_corpus

    if [source.lower() for source in sources] == ["none"]:
        return []
    hidden = {procedure.steps for procedure in scored}
    found = whole_procedures(read_procedures(*sources)) if sources else starter_corpus()
    return [procedure for procedure in found if procedure.steps not in hidden]


def _drawn(procedures: list[Procedure], limit: int, simulate_worlds: bool) -> list[Procedure]:
    from stepgraph.evaluation.planner.worlds import with_simulated_world

    if not any(any(procedure.skills) for procedure in procedures):
        raise InputError("--skills needs procedures with `skills`, the true call of each step")
    if 0 < limit < len(procedures):
        procedures = Random(0).sample(procedures, limit)
    return list(map(with_simulated_world, procedures)) if simulate_worlds else procedures


def _score_calls(procedures: list[Procedure], settings: Settings, plans: bool, as_json: bool) -> None:
    from stepgraph.evaluation.calls import score_calls
    from stepgraph.evaluation.plans import score_plans
    from stepgraph.runtime.loading import load_advisor, load_tracker

    advisor = load_advisor(settings)
    scores = (
        score_plans(advisor, procedures)
        if plans
        else score_calls(advisor, procedures, load_tracker(settings))
    )
    echo(
        json.dumps(scores)
        if as_json
        else "\n".join(f"{name:36}{value:10.4g}" for name, value in scores.items())
    )


def _show(result: Report, as_json: bool) -> None:
    from rich.console import Console
    from rich.table import Table

    if as_json:
        parts = {"scores": result.scores, "references": result.references}
        scores = {part: {name: e._asdict() for name, e in own.items()} for part, own in parts.items()}
        echo(json.dumps({"next_steps": result.next_steps, "tasks": result.tasks, **scores}))
        return
    title = f"{result.next_steps:,} next steps of {result.tasks:,} tasks"
    table = Table("metric", "score", "95% interval", "true steps", title=title)
    for name, (value, low, high) in result.scores.items():
        true = f"{result.references[name].value:.3g}" if name in result.references else ""
        table.add_row(name, f"{value:.3g}", f"{low:.3g} to {high:.3g}", true)
    Console().print(table)
