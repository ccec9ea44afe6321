"""How strongly other words speak for a step or a subgoal, as rough log odds.

The weights were chosen on ALFRED's dev and train paraphrases. `stepgraph eval library` measures them.
"""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise

from stepgraph.language.comparison import Match, compare, missing, opposed, overlap
from stepgraph.language.gists import Gist, gist
from stepgraph.language.lexicon import Motion
from stepgraph.language.topics import Distance, is_other_step, is_reordered, topics

_HANDLING = (Motion.GO, Motion.TAKE, Motion.PUT)
_LEAST_COSINE = 0.15


def step_odds(report: str, step: str, cosine: float, own_names: Collection[str], distance: Distance) -> float:
    """For `report` being `step`, given the cosine of their embeddings. The rest is for `is_other_step`."""
    if cosine < _LEAST_COSINE or (match := compare(report, step)) == Match.CONTRARY:
        return -math.inf
    ours, theirs = gist(report), gist(step)
    is_other = match != Match.SAME and is_other_step(ours, theirs, own_names, distance)
    if is_other or is_reordered(ours, theirs):
        return -math.inf
    motions = [_motions(side) for side in (ours, theirs)]
    walking = any(Motion.GO in side for side in motions)
    said, due = topics(ours), topics(theirs)
    return (
        11.0 * cosine
        + 4.0 * overlap(ours.words, theirs.words)
        + 2.0 * overlap(said, due)
        + 1.5 * overlap(frozenset(pairwise(ours.sequence)), frozenset(pairwise(theirs.sequence)))
        + 2.0 * _same_motion(*motions)
        + 2.0 * (match >= Match.ALIKE)
        + 3.0 * (len(theirs.quantities) > 1 and not missing(theirs, ours))
        - opposed(ours, theirs)
        - bool(said and due and said.isdisjoint(due) and not walking)
        - 6.5
    )


def _motions(said: Gist) -> list[Motion]:
    return [clause.motion for clause in said.clauses if clause.motion in _HANDLING]


def _same_motion(ours: Sequence[Motion], theirs: Sequence[Motion]) -> int:
    """Going to a thing, taking it and putting it down use the same nouns. 1 is yes, -1 no, 0 unknown."""
    if not ours or not theirs:
        return 0
    return 1 if ours[-1] == theirs[-1] else -set(ours).isdisjoint(theirs)


def subgoal_odds(subgoal: str, title: str, cosine: float) -> float:
    """It chooses between the methods for one goal, and never refuses a goal by itself."""
    return 0.0 if compare(subgoal, title) == Match.CONTRARY else 10.0 * max(0.0, cosine - 0.3)
