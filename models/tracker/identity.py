"""Which known entity a noun phrase means."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from stepgraph.models.tracker.words import WORD, plain, stem, stems
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity

_PORTIONS = frozenset(stems("slice piece bar half chunk roll sheet strip"))
_CONDITIONS = frozenset(
    stems(
        "empty full clean dirty wet dry hot cold warm open closed sealed "
        "washed rinsed heated chilled cooled cooked"
    )
)
QUALITIES = _CONDITIONS | {
    *stems("red blue green yellow black white orange purple pink grey gray brown silver same")
}
_FRESH = frozenset({"another", "new", "fresh"})
_ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3}


@dataclass(frozen=True)
class Name:
    """A name as a set of stems, and those that say what kind of thing it is."""

    words: frozenset[str]
    heads: frozenset[str]

    def fits(self, other: Name) -> bool:
        """ "Mug" fits "red mug" but not "mug rack"; "red mug" does not fit "blue mug"."""
        return bool(self.heads & other.heads) and (self.words <= other.words or other.words <= self.words)


@lru_cache(maxsize=4096)
def parse_name(text: str) -> Name:
    words = [word for word in WORD.findall(plain(text)) if word != "the" and word[0].isalnum()]
    nouns = [stem(word) for word in words if not _is_label(word)] or [stem(word) for word in words]
    head = nouns[nouns.index("of") - 1] if "of" in nouns[1:] else nouns[-1] if nouns else ""
    bag = frozenset(map(stem, words)) - {"of"}
    # "Slice of bread", "bread slice" and "sliced bread" are one name, and "the bread" may mean it.
    portion = bag & _PORTIONS and len(bag) > 1
    return Name(bag, frozenset([*nouns[-2:], head] if portion else [head]) - {"of", ""})


def _is_label(word: str) -> bool:
    """The "3" of "tube 3", or the "b" of "bin b"."""
    return len(word) == 1 or any(map(str.isdigit, word))


def label(entity: Entity) -> str:
    """What text would call an entity: `tube 3` for a tube whose id is `tube_3`."""
    name = plain(entity.name or entity.id)
    return plain(entity.id) if parse_name(name).words < parse_name(entity.id).words else name


def last_handled(known: Sequence[Entity]) -> Entity:
    return next((entity for entity in reversed(known) if entity.location != UNKNOWN), known[-1])


def resolve(phrase: str, lead: str, known: Sequence[Entity]) -> list[Entity]:
    """The entities that a noun phrase means, `lead` being the word before it; none if it is new.

    `known` has the longest-unmentioned first. A plural may mean several.
    """
    first, _, rest = phrase.partition(" ")
    if rest and first in (*_ORDINALS, *_FRESH):
        named = [entity for entity in known if plain(entity.name) == phrase]
        if named and first in _ORDINALS:
            return named[-1:]
        phrase, lead = rest, first
    name = parse_name(phrase)
    fitting = [entity for entity in known if _fits(name, entity)]
    if not fitting and rest and stem(first) in _CONDITIONS:  # the white plate may now be "the chilled plate"
        return resolve(
            rest,
            lead,
            [e for e in known if e.location != UNKNOWN and not parse_name(e.name).words & _CONDITIONS],
        )
    present = [entity for entity in fitting if entity.exists]
    if lead in _FRESH or _ORDINALS.get(lead):
        return _untouched(present)
    if lead == "other":
        return present[-2:-1]
    if _is_plural(phrase) and len(present) > 1 and not any(plain(e.name) == phrase for e in present):
        return present
    if lead in ("a", "an"):  # "a slice of apple" is not the apple, nor one that is gone
        fitting = [entity for entity in present if name.words <= parse_name(label(entity)).words]
    elif name.words & _PORTIONS:
        fitting = [entity for entity in fitting if parse_name(label(entity)).words & _PORTIONS]
    fitting = [entity for entity in fitting if not _other_kind(name, entity)]
    return sorted(fitting, key=lambda entity: _preference(name, entity))[-1:]


def _fits(name: Name, entity: Entity) -> bool:
    if name.words == parse_name(entity.id).words or name.fits(parse_name(label(entity))):
        return True
    # "The red tube" may be tube_3, named "tube"; "tube 4" may not.
    return not any(map(_is_label, name.words)) and name.fits(parse_name(entity.name or entity.id))


def _other_kind(name: Name, entity: Entity) -> bool:
    """ "The red mug" may be the mug that was picked up, but "the coffee table" is not "the table"."""
    extra = name.words - parse_name(entity.name).words - parse_name(entity.id).words - QUALITIES
    return (
        bool(extra) and entity.source == "text" and (entity.location == UNKNOWN or any(map(_is_label, extra)))
    )


def _preference(name: Name, entity: Entity) -> tuple[bool, ...]:
    own = parse_name(entity.name or entity.id).words
    covers = name.words <= own | parse_name(entity.id).words
    return entity.exists, covers, entity.location == ROBOT, name.words == own


def _untouched(present: Sequence[Entity]) -> list[Entity]:
    """ "Another tube" is one that a detector reported and no step has handled, if there is a second such."""
    return [entity for entity in present[:-1] if entity.source not in ("", "text")][:1]


def _is_plural(phrase: str) -> bool:
    last = phrase.rpartition(" ")[2]
    return last.endswith("s") and not last.endswith("ss") and stem(last) != last
