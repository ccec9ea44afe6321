"""What a remark such as "I spilled my tea" may be asking for, by the planner's own guess."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, cast
from weakref import ref

from stepgraph.language.goals.complaints import HELPING_GOALS, HELPING_STEP, NO_HINT, helping
from stepgraph.task.messages import ROBOT, Entity
from stepgraph.task.scenes import Scene

if TYPE_CHECKING:
    from stepgraph.runtime.advice.proposals.proposing import Proposer

_MAX_THINGS = 40


def guesses(planner: Proposer | None, remark: str, scene: Scene) -> list[str]:
    """Goals that could answer the remark, the likeliest first. They are only ever offered as questions."""
    if planner is None:
        return []
    names = dict.fromkeys(entity.name or entity.id for entity in scene if _is_loose(entity))
    suited = tuple(helping(remark, names)[:_MAX_THINGS])
    return [goal.format(name) for name in _likeliest(ref(planner), remark, suited) for goal in HELPING_GOALS]


@lru_cache(maxsize=32)  # the reference is weak, so that a planner can be unloaded
def _likeliest(planner: ref[Proposer], remark: str, names: tuple[str, ...]) -> tuple[str, ...]:
    from stepgraph.models.planner import Query

    steps, score = [HELPING_STEP.format(name) for name in names], cast("Proposer", planner()).score
    # Some words are likely whatever was said, so half of each step's chance with no remark is taken off.
    told, untold = score(Query(remark), steps), score(Query(NO_HINT), steps)
    ranked = sorted(zip(names, told, untold, strict=True), key=lambda row: row[2] / 2 - row[1])
    return tuple(name for name, _, _ in ranked[:3])


def _is_loose(entity: Entity) -> bool:
    still = any(pair.key in ("fixed", "person") and pair.value == "true" for pair in entity.attributes)
    return entity.exists and entity.id != ROBOT and not still
