"""`stepgraph eval goals`."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from stepgraph.cli import options
from stepgraph.task.errors import InputError

_ALL = "all"


def eval_goals(
    context: Context,
    file: Annotated[Path, Argument(help="JSON Lines: each a goal, its world and the right outcome.")],
    skills: Annotated[str, Option("--skills", help="The skill file for lines that name no `robot`.")] = "",
    lexicon: options.Lexicon = "",
    misses: Annotated[bool, Option("--misses", help="Also list each goal that is not right.")] = False,
    as_json: options.Json = False,
) -> None:
    """Score whole plans as right, declined or wrong, by kind of goal."""
    from rich.table import Table

    from stepgraph.cli.display import console, literal, print_json
    from stepgraph.evaluation.goals import Outcome, judge, read_cases
    from stepgraph.runtime.advice.advisor import Advisor
    from stepgraph.runtime.advice.rollout import Rollout, new_task
    from stepgraph.runtime.loading import load_on_demand

    settings, cases = options.settings_of(context), read_cases(file)

    @cache
    def advisor_for(robot: str) -> Advisor:
        beside = file.parent / robot
        named = str(beside) if beside.is_file() else robot or skills
        # A guess of the planner's is only ever a question, which scores as any other does.
        return replace(load_on_demand(replace(settings, skills=named))[0], planner=None)

    tally: dict[str, Counter[Outcome]] = defaultdict(Counter)
    missed = []
    for case in cases:
        advisor = advisor_for(case.robot)
        if advisor.grounder is None:
            raise InputError(f"{file}: {case.id} names no `robot`; add one, or give --skills")
        rollout = Rollout(advisor, new_task(case.goal), case.world)
        outcome, fault = judge(case, advisor.grounder.skills, list(rollout), rollout.stop_reason)
        for kind in {case.kind, _ALL}:
            tally[kind][outcome] += 1
        if misses and outcome != Outcome.RIGHT:
            why = "; ".join(filter(None, [fault, rollout.message]))
            missed.append({"id": case.id, "goal": case.goal, "outcome": outcome, "why": why})
    rows = {
        kind: {
            "goals": counts.total(),
            **{outcome: 100 * counts[outcome] / counts.total() for outcome in Outcome},
        }
        for kind, counts in sorted(tally.items(), key=lambda row: (row[0] == _ALL, row[0]))
    }
    if as_json:
        print_json(
            {**rows[_ALL], "kinds": {k: row for k, row in rows.items() if k != _ALL}, "misses": missed}
        )
        return
    for miss in missed:
        console.print(literal("{outcome} {id}: {goal} ({why})".format(**miss)), soft_wrap=True)
    table = Table("kind", "goals", *Outcome, box=None)
    for kind, row in rows.items():
        table.add_row(literal(kind), str(row["goals"]), *(f"{row[outcome]:.1f}%" for outcome in Outcome))
    console.print(table)
