"""What a remark such as "I spilled my tea" may be asking for, by the planner's own guess."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stepgraph.language.goals.complaints import uses_called_for
from stepgraph.language.lexicon import lexicon
from stepgraph.task.messages import ROBOT, Entity
from stepgraph.task.scenes import Scene

if TYPE_CHECKING:
    from stepgraph.runtime.advice.proposals.proposing import Proposer

_MAX_THINGS = 40


def guesses(planner: Proposer | None, remark: str, scene: Scene) -> list[str]:
    """Goals that could answer the remark, the likeliest first. They are only ever offered as questions."""
    if planner is None:
        return []
    from stepgraph.models.planner import Query

    uses, words = uses_called_for(remark), lexicon()
    names = dict.fromkeys(entity.name or entity.id for entity in scene if _is_loose(entity))
    suited = [name for name in names if not uses or uses & words.uses_of(words.kinds(name))][:_MAX_THINGS]
    steps = [f"Get the {name}." for name in suited]
    # Some words are likely whatever was said, so half of each step's chance with no remark is taken off.
    told, untold = (planner.score(Query(goal), steps) for goal in (remark, "Help me."))
    ranked = sorted(zip(suited, told, untold, strict=True), key=lambda row: row[2] / 2 - row[1])
    return [f"{verb} a {name}" for name, _, _ in ranked[:3] for verb in ("bring me", "pick up")]


def _is_loose(entity: Entity) -> bool:
    still = any(pair.key in ("fixed", "person") and pair.value == "true" for pair in entity.attributes)
    return entity.exists and entity.id != ROBOT and not still
