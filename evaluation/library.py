"""How well a library is followed when another person describes the same job."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random

import numpy as np

from stepgraph.evaluation.intervals import bootstrap
from stepgraph.models.embedder import Embedder
from stepgraph.runtime.advice.library import Library, Place
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure

Run = Sequence[Procedure]
Scores = dict[str, dict[str, float]]
_TIMED_TASKS = 40


def find_runs(procedures: Sequence[Procedure]) -> list[Run]:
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
    runs: Sequence[Run], strangers: Sequence[Procedure], embedder: Embedder, size: int, seed: int | None
) -> Scores:
    """Each `size` runs make a library of their first descriptions, which the other descriptions query.

    With no seed, runs are grouped in the order given. The `strangers` are dealt out among the libraries.
    """
    order = list(runs) if seed is None else Random(seed).sample(list(runs), len(runs))
    groups = [order[start : start + size] for start in range(0, len(order), size)]
    outcomes: dict[str, list[tuple[bool, str]]] = defaultdict(list)
    for number, group in enumerate(groups):
        # The last group is filled up, so that no library is smaller, and so easier, than the rest.
        library = Library(
            [run[0] for run in [*group, *order[: min(size, len(order)) - len(group)]]], embedder
        )
        for own, *others in group:
            for query in others:
                embedder.encode([query.goal, *query.steps])
                for measure, right in _follow(library, own, query):
                    outcomes[measure].append((right, own.id))
            without = Library(
                [procedure for procedure in library.procedures if procedure is not own], embedder
            )
            for done in range(len(own.steps) + 1):
                outcomes["absent_matched"].append((bool(_place(without, others[0], range(done))), own.id))
        for stranger in strangers[number :: len(groups)]:
            embedder.encode([stranger.goal, *stranger.steps])
            matches = [_place(library, stranger, range(done)) for done in range(len(stranger.steps) + 1)]
            outcomes["stranger_matched_ever"].append((any(matches), stranger.origin))
            outcomes["stranger_matched"] += [(bool(match), stranger.origin) for match in matches]
    scores = {}
    for measure, rows in outcomes.items():
        estimate = bootstrap([100.0 * right for right, _ in rows], [group for _, group in rows], draws=300)
        scores[measure] = {**estimate._asdict(), "samples": len(rows)}
    return scores


def _place(library: Library, task: Procedure, reported: Sequence[int]) -> Place | None:
    place = library.follow(task.goal, [task.steps[index] for index in reported], subgoal=task.subgoal)
    return place if isinstance(place, Place) else None


def _follow(library: Library, own: Procedure, query: Procedure) -> Iterator[tuple[str, bool]]:
    def gives(place: Place | None, done: int, field: str = "steps") -> bool:
        wanted = getattr(own, field)[done:][:1]
        return place is not None and getattr(place.procedure, field)[place.next_index :][:1] == wanted

    for done in range(len(own.steps) + 1):
        place = _place(library, query, range(done))
        yield "next_step", gives(place, done)
        if own.skills:
            yield "next_call", gives(place, done, "skills")
        if done >= 2:
            yield "next_step_after_a_gap", gives(_place(library, query, [*range(done - 2), done - 1]), done)


def time_following(runs: Sequence[Run], embedder: Embedder, size: int) -> dict[str, float]:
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
            _place(library, query, range(done))
            seconds.append(time.process_time() - started)
    median, slow = 1000 * np.percentile(seconds, [50, 95])
    return {"procedures": size, "median_ms": float(median), "p95_ms": float(slow), "samples": len(seconds)}
