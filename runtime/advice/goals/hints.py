"""What a remark such as "I spilled my tea" may be asking for, by the planner's own guess."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stepgraph.task.messages import ROBOT
from stepgraph.task.scenes import Scene

if TYPE_CHECKING:
    from stepgraph.runtime.advice.proposals.proposing import Proposer

_MAX_THINGS = 40


def guesses(planner: Proposer | None, remark: str, scene: Scene) -> list[str]:
    """Goals that could answer the remark, the likeliest first. They are only ever offered as questions."""
    if planner is None:
        return []
    from stepgraph.models.planner import Query

    loose = (
        e
        for e in scene
        if e.id != ROBOT and not any(p.key in ("fixed", "person") and p.value == "true" for p in e.attributes)
    )
    names = list(dict.fromkeys(entity.name or entity.id for entity in loose))[:_MAX_THINGS]
    steps = [f"Get the {name}." for name in names]
    # Less each step's chance with no remark, or the commonest word would always win.
    told, untold = (planner.score(Query(goal), steps) for goal in (remark, "Help me."))
    ranked = sorted(zip(names, told, untold, strict=True), key=lambda row: row[2] - row[1])
    return [f"{verb} a {name}" for name, _, _ in ranked[:3] for verb in ("bring me", "pick up")]
