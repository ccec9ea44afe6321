"""Counts and portions: moving part of a thing makes a second entity of the same name."""

from stepgraph.language.narration import Which
from stepgraph.language.reader import read_phrase
from stepgraph.runtime.world.text.draft import Draft
from stepgraph.runtime.world.text.mentions import Mention
from stepgraph.task.messages import UNKNOWN, Entity
from stepgraph.task.places import attribute

COUNT, PORTION, TAKEN_FROM = "count", "portion", "taken_from"  # attributes; docs/world.md explains them
_BOOKKEEPING = (COUNT, PORTION, TAKEN_FROM)


def count_of(entity: Entity) -> int | None:
    """How many things the entity stands for, if that was ever said."""
    count = attribute(entity, COUNT).strip()
    return int(count) if count.isdecimal() and len(count) < 10 else None


def is_pile(entity: Entity) -> bool:
    """Whether the entity stands for several things."""
    count = count_of(entity)
    return read_phrase(entity.name).plural if count is None else count > 1


def is_portion(entity: Entity) -> bool:
    """Whether the entity is some of a stuff, taken from a larger amount."""
    return bool(attribute(entity, PORTION))


def measured(mention: Mention) -> dict[str, str]:
    """The attributes that say how much of a new thing there is."""
    said = mention.said
    return {COUNT: str(said.count)} if said.count else {PORTION: said.amount} if said.amount else {}


def part_of(entity: Entity, mention: Mention, draft: Draft) -> Entity:
    """As much of the entity as the mention means. If that is not all of it, it is split off in place."""
    total, said = count_of(entity), mention.said
    singled_out = (
        not mention.phrase.plural and not said.borrows and (total or said.which in (Which.ANY, Which.FURTHER))
    )
    count = said.count or (1 if singled_out and not said.amount and is_pile(entity) else None)
    if total and said.amount == "half" and total % 2 == 0:
        count = total // 2
    if count and is_pile(entity):
        if (total <= count) if total else entity.location == UNKNOWN:
            return draft.describe(entity, {COUNT: str(count)})
        left, taken = {COUNT: str(total - count) if total else ""}, {COUNT: str(count)}
    elif said.amount:
        left, taken = {COUNT: ""}, {PORTION: said.amount}
    else:
        return entity
    draft.describe(entity, left)
    return draft.describe(draft.add(entity.name, entity.location), {**_qualities(entity), **taken})


def join(entity: Entity, draft: Draft) -> None:
    """Make a part that has just arrived one with whatever of the same is there already."""
    if (count_of(entity) is None and not is_portion(entity)) or entity.location == UNKNOWN:
        return
    for other in draft.index.named(entity.name):
        alike = other.location == entity.location and _qualities(other) == _qualities(entity)
        if (
            alike
            and other.id != entity.id
            and other.exists
            and (count_of(other) or is_pile(other) or is_portion(entity))
        ):
            counts = [count_of(other), count_of(entity)]
            total = str(sum(filter(None, counts))) if all(counts) else ""
            draft.remove(entity)
            draft.describe(other, {COUNT: total, PORTION: "some" if is_portion(other) else ""})
            return


def _qualities(entity: Entity) -> dict[str, str]:
    return {pair.key: pair.value for pair in entity.attributes if pair.key not in _BOOKKEEPING}
