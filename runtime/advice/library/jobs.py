"""Whether a task is the job that a procedure describes: a logistic model of what the two have in common."""

import math
from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from stepgraph.language.clauses import Role
from stepgraph.language.comparison import Match, compare, opposed
from stepgraph.language.gists import Gist, gist
from stepgraph.language.topics import Distance, heads, states, topics
from stepgraph.runtime.advice.library.catalogue import Catalogue, direction

REPORTS_WEIGHED = 8
_PLACES = (Role.DESTINATION, Role.RECIPIENT, Role.INSTRUMENT)


class Agreement(NamedTuple):
    """The odds of the `first` report as a step, the `mean` of all, and how many steps were `skipped`."""

    first: float
    mean: float
    skipped: int


class Signs(NamedTuple):
    """What speaks for or against. A word's distance is 0 if the other side has it, and up to 1 otherwise."""

    goal_cosine: float  # of the two goals
    whole_cosine: float  # of the task's goal and the whole procedure
    task_cosine: float  # of the whole task and the whole procedure
    farthest_asked: float  # the greatest distance of a word of the task's goal from the procedure
    mean_titled: float  # the mean distance of the title's words from the task
    object_asked: float  # the distance of what the goal acts on
    object_titled: float
    end_asked: float  # of where the goal leaves it, from where the procedure ends
    state_lacking: float  # the goal wants a thing hot or clean, and the procedure does not make it so
    other_state: float  # the same either way round, with doors and switches
    opposite: float
    other_number: float  # one is about several things, and the other about one
    mean_reported: float  # the mean distance of the reports' words from the procedure, levelling off
    first_odds: float
    mean_odds: float
    step_odds: float  # the sum over the reports, levelling off
    skipped: float
    reports: float  # their number, levelling off
    constant: float = 1.0


# `scripts/fit_jobs.py` fits them anew.
WEIGHTS = Signs(
    goal_cosine=6.21,
    whole_cosine=2.59,
    task_cosine=5.67,
    farthest_asked=-0.8,
    mean_titled=-1.31,
    object_asked=-1.47,
    object_titled=-0.61,
    end_asked=-1.98,
    state_lacking=-0.82,
    other_state=-0.75,
    opposite=-0.52,
    other_number=-1.18,
    mean_reported=-0.41,
    first_odds=0.12,
    mean_odds=-0.23,
    step_odds=0.37,
    skipped=-0.32,
    reports=-2.25,
    constant=-8.15,
)


def job_odds(signs: Signs | None) -> float:
    """The log odds that the task is that job."""
    return -math.inf if signs is None else float(np.dot(signs, WEIGHTS))


def signs_of(
    task: Sequence[str], procedure: Sequence[str], agreement: Agreement, catalogue: Catalogue
) -> Signs | None:
    """The signs, or None if the goals rule each other out. Each side is its goal and then its steps."""
    if compare(task[0], procedure[0]) == Match.CONTRARY:
        return None
    ours, theirs = (list(map(gist, side)) for side in (task, procedure))
    goal, title, distance = ours[0], theirs[0], catalogue.distance
    said, known = (frozenset().union(*map(topics, side)) for side in (ours, theirs))
    catalogue.encode(sorted(said | known))  # in one batch
    vectors, rows = catalogue.encode(task), catalogue.encode(procedure)
    whole, weight = direction(rows), math.sqrt(len(task) - 1)
    ending = topics(theirs[-1]).union(heads(title, *_PLACES)[-1:])
    return Signs(
        float(vectors[0] @ rows[0]),
        float(vectors[0] @ whole),
        float(direction(vectors) @ whole),
        max(_distances(topics(goal), known, distance)),
        fmean(_distances(topics(title), said, distance)),
        max(_distances(heads(goal, Role.OBJECT)[:1], known, distance)),
        max(_distances(heads(title, Role.OBJECT)[:1], said, distance)),
        max(_distances(heads(goal, *_PLACES)[-1:], ending, distance)),
        float(any(attribute not in ("open", "on") for attribute, _ in states(goal) - states(*theirs))),
        float(bool(states(goal) - states(*theirs) or states(title) - states(*ours))),
        float(opposed(goal, title)),
        float(_is_several(goal) != _is_several(title)),
        fmean(_distances(said - topics(goal), known, distance)) * weight,
        agreement.first,
        agreement.mean,
        min(agreement.mean, 12.0) * weight,
        min(agreement.skipped, 3),
        weight,
    )


def _distances(words: Collection[str], others: Collection[str], distance: Distance) -> list[float]:
    return [distance(word, others) for word in words] or [0.0]


def _is_several(said: Gist) -> bool:
    objects = (phrase for clause in said.clauses for phrase in clause.objects)
    return any((phrase.count or 1) > 1 or phrase.determiner == "both" for phrase in objects)
