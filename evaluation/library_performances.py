"""A library on recorded performances: are left-out steps caught, and are right runs left in peace?"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel

from stepgraph.evaluation.library import Outcomes, Scores, answers_along, as_scores, leads, without_own
from stepgraph.models.embedder import Embedder
from stepgraph.runtime.advice.library import Library
from stepgraph.task.errors import InputError
from stepgraph.task.files.yaml_documents import read_json_lines
from stepgraph.task.procedures import Procedure
from stepgraph.task.vocabulary import Status


class Performance(BaseModel):
    """The steps that someone really did, in their order. With `has_errors`, they made a mistake."""

    goal: str
    steps: tuple[str, ...]
    has_errors: bool = False


def read_performances(path: Path) -> list[Performance]:
    """Those of a JSON Lines file. A mistake raises InputError with its line."""
    return read_json_lines(path, lambda line, _: Performance.model_validate_json(line))


def score_performances(performances: Sequence[Performance], embedder: Embedder) -> Scores:
    """One right performance of each goal is its procedure, and the others are reported step by step."""
    jobs = list(_jobs(performances))
    if not any(others for _, others in jobs):
        raise InputError("no goal has both a right performance and another one")
    library = Library([procedure for procedure, _ in jobs], embedder)
    outcomes: Outcomes = defaultdict(list)
    for procedure, others in jobs:
        without = Library([other for other in library.procedures if other is not procedure], embedder)
        measured = [pair for other in others for pair in _judge(library, procedure, other)]
        for measure, held in (*measured, *without_own(without, procedure)):
            outcomes[measure].append((held, procedure.goal))
    return as_scores(outcomes)


def _jobs(performances: Sequence[Performance]) -> Iterator[tuple[Procedure, list[Performance]]]:
    """The procedure is the first right performance with the set of steps that most of them have."""
    by_goal = defaultdict(list)
    for performance in performances:
        by_goal[performance.goal].append(performance)
    for goal, own in by_goal.items():
        if right := [one for one in own if one.steps and not one.has_errors]:
            usual = Counter(tuple(sorted(one.steps)) for one in right)
            model = max(right, key=lambda one: usual[tuple(sorted(one.steps))])
            yield Procedure(goal, model.steps), [one for one in own if one is not model]


def _judge(library: Library, procedure: Procedure, performance: Performance) -> Iterator[tuple[str, bool]]:
    answers = answers_along(library, Procedure(performance.goal, performance.steps))
    last = answers[-1]
    if not performance.has_errors:
        yield "right_interrupted", not all(map(leads, answers))
        yield "right_warned", any(answer.skipped for answer in answers)
        yield "right_done", last.status == Status.DONE
    elif left_out := Counter(procedure.steps) - Counter(performance.steps):
        yield "skipping_run_caught", last.status != Status.DONE
        for step in left_out.elements():
            still_ahead = last.status != Status.DONE and step in procedure.steps[last.procedure_step - 1 :]
            yield "skipped_step_caught", step in last.skipped or still_ahead
    else:
        yield "other_mistake_flagged", any(a.skipped or not leads(a) for a in answers)
