"""How well a library is followed when another person describes the same job."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random

import numpy as np

from stepgraph.evaluation.intervals import bootstrap
from stepgraph.models.embedder import Embedder
from stepgraph.runtime.advice.library import Library
from stepgraph.runtime.advice.library.following import follow
from stepgraph.runtime.advice.situation import Situation
from stepgraph.runtime.settings import Settings
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event, NextSteps
from stepgraph.task.procedures import Procedure
from stepgraph.task.progress import Answer, Task
from stepgraph.task.vocabulary import Status

Descriptions = Sequence[Procedure]
Scores = dict[str, dict[str, float]]
Outcomes = dict[str, list[tuple[bool, str]]]  # for each measure, whether it held and in which job
_TIMED_TASKS = 40
_SETTINGS, _NO_MATCH = Settings(), NextSteps(status=Status.NO_MATCH)


def find_runs(procedures: Sequence[Procedure]) -> list[Descriptions]:
    """Descriptions of one run have ids that differ only in a last `-number`, and as many steps."""
    runs = defaultdict(list)
    for procedure in procedures:
        name, _, number = procedure.id.rpartition("-")
        if name and number.isdigit() and procedure.steps:
            runs[name, len(procedure.steps)].append(procedure)
    if described_twice := [run for run in runs.values() if len(run) > 1]:
        return list(described_twice)
    raise InputError("no job is described twice; give descriptions of one job ids such as kit-1 and kit-2")


def score_following(
    runs: Sequence[Descriptions],
    strangers: Sequence[Procedure],
    embedder: Embedder,
    size: int,
    seed: int | None,
) -> Scores:
    """Each `size` runs make a library of their first descriptions, which the other descriptions query.

    With no seed, runs are grouped in the order given. The `strangers` are dealt out among the libraries.
    """
    order = list(runs) if seed is None else Random(seed).sample(list(runs), len(runs))
    groups = [order[start : start + size] for start in range(0, len(order), size)]
    outcomes: Outcomes = defaultdict(list)
    for number, group in enumerate(groups):
        # The last group is filled up, so that no library is smaller, and so easier, than the rest.
        filled = [*group, *order[: min(size, len(order)) - len(group)]]
        library = Library([run[0] for run in filled], embedder)
        for own, *others in group:
            without = Library([other for other in library.procedures if other is not own], embedder)
            embedder.encode([text for query in others for text in (query.goal, *query.steps)])  # in one batch
            measured = [pair for query in others for pair in _with_own(library, own, query)]
            for measure, held in (*measured, *without_own(without, others[0])):
                outcomes[measure].append((held, own.id))
        for stranger in strangers[number :: len(groups)]:
            led = list(map(leads, answers_along(library, stranger)))
            outcomes["stranger_matched_ever"].append((any(led), stranger.origin))
            outcomes["stranger_matched"] += [(one, stranger.origin) for one in led]
    return as_scores(outcomes)


def as_scores(outcomes: Mapping[str, Sequence[tuple[bool, str]]]) -> Scores:
    """Each measure's percentage, with an interval that resamples whole jobs."""
    scores = {}
    for measure, rows in outcomes.items():
        estimate = bootstrap([100.0 * held for held, _ in rows], [job for _, job in rows], draws=300)
        scores[measure] = {**estimate._asdict(), "samples": len(rows)}
    return scores


def answer_after(
    library: Library, task: Procedure, reported: Iterable[int], confirmed: bool = False
) -> NextSteps:
    """The answer after those steps of a task. With `confirmed`, a question at its goal got a yes."""
    steps, answers = tuple(Event(text=task.steps[index]) for index in reported), (Answer("yes"),) * confirmed
    asked = Task(goal=task.goal, subgoal=task.subgoal, steps=steps, answers=answers)
    return follow(library, Situation(asked, (), False, _SETTINGS, None), strict=False) or _NO_MATCH


def answers_along(library: Library, task: Procedure) -> list[NextSteps]:
    """The answers after a task's goal, and after each of its steps."""
    return [answer_after(library, task, range(done)) for done in range(len(task.steps) + 1)]


def leads(answer: NextSteps) -> bool:
    """Whether an answer gives a procedure's step, or its end, and asks nothing."""
    return answer.status in (Status.OK, Status.DONE)


def without_own(library: Library, task: Procedure) -> Iterator[tuple[str, bool]]:
    """The measures for a task whose procedure is not in the library, after its goal and after each step."""
    for answer in answers_along(library, task):
        yield "absent_matched", leads(answer)
        yield "absent_asked", answer.status == Status.ASK


def _with_own(library: Library, own: Procedure, query: Procedure) -> Iterator[tuple[str, bool]]:
    by_name = {procedure.name: procedure for procedure in library.procedures}

    def gives(answer: NextSteps, done: int, field: str = "steps") -> bool:
        """At the end, a question about a step that it missed is as right as `done`."""
        if answer.status == Status.OK:
            given = getattr(by_name[answer.procedure], field)[answer.procedure_step - 1 :]
            return bool(given[:1] == getattr(own, field)[done:][:1])
        at_end = answer.status == Status.DONE or "was never reported" in answer.message
        return at_end and done == len(own.steps)

    answers = answers_along(library, query)
    confirmed = (
        answers[0].status == Status.ASK and answer_after(library, query, (), True).procedure == own.name
    )
    yield "found_at_goal", answers[0].procedure == own.name
    yield "asked_at_goal", confirmed and not answers[0].procedure
    for done, unhelped in enumerate(answers):
        yield "found", unhelped.procedure == own.name
        yield "next_step", gives(unhelped, done)
        yield "wrong_step", leads(unhelped) and not gives(unhelped, done)
        answer = answer_after(library, query, range(done), confirmed) if confirmed else unhelped
        yield "next_step_confirmed", gives(answer, done)
        if own.skills:
            yield "next_call", gives(answer, done, "skills")
        if done >= 2:
            after_gap = answer_after(library, query, [*range(done - 2), done - 1], confirmed)
            yield "next_step_after_a_gap", gives(after_gap, done)


def time_following(runs: Sequence[Descriptions], embedder: Embedder, size: int) -> dict[str, float]:
    """Milliseconds a step, with the new text's embedding, in a library of `size` procedures.

    The first descriptions are repeated to fill it: the search costs the same whatever they say.
    Call this before the embedder has seen the other descriptions.
    """
    originals = islice(cycle(run[0] for run in runs), size)
    library = Library([replace(procedure, id=str(n)) for n, procedure in enumerate(originals)], embedder)
    seconds = []
    for _, query, *_ in Random(0).sample(list(runs), min(_TIMED_TASKS, len(runs))):
        for done in range(len(query.steps) + 1):
            started = time.process_time()
            answer_after(library, query, range(done))
            seconds.append(time.process_time() - started)
    median, slow = 1000 * np.percentile(seconds, [50, 95])
    return {"procedures": size, "median_ms": float(median), "p95_ms": float(slow), "samples": len(seconds)}
