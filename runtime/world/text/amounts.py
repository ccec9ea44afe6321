"""Counts and portions: moving part of a thing makes a second entity of the same name."""

from stepgraph.language.inflection import name_words
from stepgraph.language.narration import Mention, Which
from stepgraph.language.narration.nouns import is_a
from stepgraph.language.reader import read_phrase
from stepgraph.runtime.world.text.draft import Draft
from stepgraph.task.facts import PLACED
from stepgraph.task.messages import UNKNOWN, Entity
from stepgraph.task.places import FORMER_IDS, attribute

COUNT, PORTION, TAKEN_FROM = "count", "portion", "taken_from"  # attributes; docs/world.md explains them
_BOOKKEEPING = (COUNT, PORTION, TAKEN_FROM, PLACED, FORMER_IDS)
SOME = "some"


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
    total, count, amount = count_of(entity), _wanted(entity, mention), mention.said.amount
    name = entity.name
    if count and is_pile(entity):
        if (total <= count) if total else entity.location == UNKNOWN:
            return draft.describe(entity, {COUNT: str(count)})
        left, taken = {COUNT: str(total - count) if total else ""}, {COUNT: str(count)}
    elif amount and not _is_all_of(entity, mention):
        packed = is_a(entity.name, "container") and not is_a(mention.name, "container")
        name = mention.name if packed else name  # some of the milk carton is milk
        left, taken = {} if packed else {COUNT: "", PORTION: SOME * is_portion(entity)}, {PORTION: amount}
    else:
        return entity
    draft.describe(entity, left)
    qualities = _qualities(entity) if name == entity.name else {}
    return draft.describe(draft.split_off(name, entity.location), {**qualities, **taken})


def _is_all_of(entity: Entity, mention: Mention) -> bool:
    """Whether the mention only repeats the amount of a portion: "weigh 5 g of salt and add it"."""
    said = mention.said
    repeated = mention.phrase.head == "it" or said.amount != SOME
    return attribute(entity, PORTION) == said.amount and repeated and not said.partitive


def _wanted(entity: Entity, mention: Mention) -> int | None:
    """How many of a pile a mention means: one for "a box", six for half of twelve, None for all or some."""
    said, total = mention.said, count_of(entity)
    if said.amount:
        return total // said.parts if total and said.parts and total % said.parts == 0 else None
    if total and (spared := sum(phrase.count or 0 for phrase in mention.phrase.excepted)):
        return max(total - spared, 1)
    pronoun = said.borrows and not mention.says_one
    singular = not (mention.phrase.plural or pronoun) and said.which not in (Which.ALL, Which.REST)
    another = said.which == Which.FURTHER and not mention.is_several
    return said.count or (1 if another or (singular and (total or said.which != Which.SAME)) else None)


def join(entity: Entity, draft: Draft, *, counts_as_one: bool = False) -> None:
    """Make a part that has just arrived one with whatever of the same is there already."""
    count = count_of(entity) or (1 if counts_as_one and not is_pile(entity) else None)
    if entity.location == UNKNOWN or not entity.exists:
        return
    for other in (other for other in draft.at(entity.location) if other.id != entity.id):
        if name_words(other.name) != name_words(entity.name) or _qualities(other) != _qualities(entity):
            continue
        if is_portion(entity) or (count and (count_of(other) or is_pile(other))):
            total = str(count + known) if count and (known := count_of(other)) else ""
            draft.remove(entity)
            name = entity.name if total and read_phrase(entity.name).plural else ""
            draft.describe(other, {COUNT: total, PORTION: SOME * is_portion(other)}, name)
            return


def _qualities(entity: Entity) -> dict[str, str]:
    return {pair.key: pair.value for pair in entity.attributes if pair.key not in _BOOKKEEPING}
