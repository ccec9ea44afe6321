"""How strongly other words speak for a step or a goal, as rough log odds.

The weights were chosen on ALFRED's dev and train paraphrases, with steps dropped and put in, and against
tasks that are not in the library. `stepgraph eval library` measures them.
"""

import math
from collections.abc import Sequence

from stepgraph.runtime.advice.library.wording import Wording, overlap

_MOTIONS = ("go", "take", "put")


def step_odds(report: Wording, step: Wording, cosine: float) -> float:
    """For `report` being `step`."""
    if report.key == step.key:
        return 18.0
    if report.rules_out(step):
        return -math.inf
    walking = "go" in report.actions or "go" in step.actions
    unrelated = bool(report.topics and step.topics) and report.topics.isdisjoint(step.topics) and not walking
    return (
        11.0 * cosine
        + 4.0 * overlap(report.words, step.words)
        + 2.0 * overlap(report.topics, step.topics)
        + 1.5 * overlap(report.pairs, step.pairs)
        + 2.0 * _same_motion(report, step)
        - report.opposes(step)
        - unrelated
        - 6.5
    )


def _same_motion(report: Wording, step: Wording) -> int:
    """Going to a thing, taking it and putting it down use the same nouns. 1 is yes, -1 no, 0 unknown."""
    ours, theirs = ([verb for verb in side.actions if verb in _MOTIONS] for side in (report, step))
    if not ours or not theirs:
        return 0
    return 1 if ours[-1] == theirs[-1] else -set(ours).isdisjoint(theirs)


def goal_odds(
    task: Sequence[Wording], procedure: Sequence[Wording], goal_cosine: float, whole_cosine: float
) -> float:
    """For a task being about what a procedure is about. Each is its goal and then its steps, in any order.

    The cosines are of the task's goal with the procedure's goal, and with the whole procedure.
    """
    goal, title = task[0], procedure[0]
    if goal.rules_out(title):
        return -math.inf
    known = frozenset().union(*(wording.topics for wording in procedure))
    reported = frozenset().union(*(wording.topics for wording in task[1:])) - goal.topics
    foreign, unnamed = goal.topics - known, title.topics - goal.topics - reported
    # "Make tea" for "make coffee": the fewer the other words, the more that one counts.
    swapped = foreign.difference(goal.actions) and unnamed.difference(title.actions)
    swap = overlap(goal.words, title.words) + 2 / len(goal.words | title.words) if swapped else 0.0
    swap *= 4 if len(goal.words ^ title.words) == 2 else 1
    return (
        17.0 * goal_cosine
        + 10.0 * whole_cosine
        + 3.0 * (goal.key == title.key)
        + 2.5 * overlap(goal.topics, title.topics)
        + 4.0 * len(goal.topics & known) / max(1, len(goal.topics))
        + len(reported & known)
        - 0.5 * (len(foreign) + len(reported - known))
        - 0.75 * swap
        - 16.0
    )


def subgoal_odds(subgoal: Wording, title: Wording, cosine: float) -> float:
    """It chooses between the methods for one goal, and never refuses a goal by itself."""
    return 0.0 if subgoal.rules_out(title) else 10.0 * max(0.0, cosine - 0.3)


def match_odds(goal: float, steps: float, count: int) -> float:
    """For following the procedure at all, given the goal's odds and those of `count` reports.

    Steps count for less than the goal, since different jobs share many of them, and cannot save any goal.
    """
    return goal + 0.44 * min(steps, 10.0 * count) - count if goal > -4.5 else -math.inf
