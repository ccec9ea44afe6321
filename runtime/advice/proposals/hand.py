"""What is in the hand, where the tracker's reading of the steps and their calls disagree.

A skill's declared effects outrank the tracker's reading of text. What was observed or executed outranks both.
"""

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.words import stems
from stepgraph.runtime.advice.preconditions import KnownWorld
from stepgraph.runtime.advice.proposals import english
from stepgraph.runtime.advice.proposals.mentions import Referent
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity
from stepgraph.task.skills import SkillSet


def with_hand(entities: Sequence[Entity], hand: tuple[Referent, ...] | None, skills: SkillSet) -> KnownWorld:
    """`hand` is what the calls so far leave in it, or None if they do not tell."""
    world = KnownWorld([replace(e, location=UNKNOWN) if _is_vague(e) else e for e in entities])
    if hand is None or not skills.one_handed or any(entity.source != "text" for entity in world.held):
        return world
    if not hand:
        # One step may put a thing down and take another, and only one call is read from it.
        return KnownWorld(world.entities, hand_empty=all(e.location != ROBOT for e in entities))
    (carried,) = hand
    names = _names(carried, skills)
    meant = world.find(names, carried.entity_id)
    if any(entity.source != "text" or entity in world.held for entity in meant):
        return world
    rest = [replace(e, location=UNKNOWN) if e in world.held else e for e in world.entities]
    held = replace(meant[0], location=ROBOT) if len(meant) == 1 else Entity(name=names[0], location=ROBOT)
    return KnownWorld([*(e for e in rest if not held.id or e.id != held.id), held])


def _is_vague(entity: Entity) -> bool:
    """After "pick up a slice", the hand may hold any thing that a call names."""
    return (
        entity.source == "text" and entity.location == ROBOT and english.PARTS.issuperset(stems(entity.name))
    )


def _names(referent: Referent, skills: SkillSet) -> tuple[str, ...]:
    lists = (parameter.values for skill in skills.skills.values() for parameter in skill.parameters.values())
    return next((own[referent.value].names for own in lists if referent.value in own), (referent.value,))
