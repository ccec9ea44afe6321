"""What to call an entity, so that a listener can tell it from its namesakes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from stepgraph.language.clauses import NounPhrase
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import singular
from stepgraph.language.profiles import BOOKKEEPING, profile
from stepgraph.language.reader import read_phrase
from stepgraph.language.surroundings import Surroundings, is_person
from stepgraph.language.things import is_surface
from stepgraph.task.facts import TRUTHS
from stepgraph.task.messages import ROBOT, USER, Entity
from stepgraph.task.places import attribute

_MOST_LISTED = 8
_HOLLOW = listed("room, container, cabinet, fridge, sink, openable, vehicle")
_FLAT = listed("shelf, rack, cart, pallet, tray, plate, stove, board")
_OPPOSITES = {"open": "closed", "on": "off", "locked": "unlocked", "full": "empty", "hot": "cold"}


def preposition_for(place: Entity, otherwise: str = "on") -> str:
    """Whether things are said to be in it, on it or with it. `otherwise` is for a place of no known shape."""
    thing = profile(place)
    if is_person(place):
        return "with"
    flat = is_surface(thing.noun)
    if "tray" not in thing.kinds and ("open" in thing.states or (thing.kinds & _HOLLOW and not flat)):
        return "in"
    return "on" if flat or thing.kinds & _FLAT else otherwise


def definite(name: str, *, person: bool = False) -> str:
    """A name as a sentence has it: "the mug", "shelf 3", "Alice", "the driver"."""
    name, phrase = name.replace("_", " "), read_phrase(name)
    if person and not phrase.is_a("person"):
        return name.title()
    labelled = name[-1:].isdigit() or name.lower().rpartition(" ")[2] in phrase.codes
    return name if labelled or "'s " in name else f"the {name}"


def counted(name: str, count: int) -> str:
    """ "5 boxes", "1 box"."""
    *rest, last = name.split() or [""]
    return " ".join((str(count), *rest, singular(last) if count == 1 else last))


def state_in_words(attribute: str, value: str) -> str:
    """ "Closed" for `open` and `false`; "red" for `colour` and `red`."""
    return {"true": attribute, "false": _OPPOSITES.get(attribute, f"not {attribute}")}.get(value, value)


class Names:
    def __init__(self, entities: Sequence[Entity], surroundings: Surroundings) -> None:
        self._by_id = {entity.id: entity for entity in entities}
        self._surroundings = surroundings
        self._namesakes: dict[str, list[Entity]] = defaultdict(list)
        for entity in entities:
            self._namesakes[_name(entity)].append(entity)

    def of(self, id_: str) -> str:
        """ "The mug", "the red mug", or else its id: "mug 2"."""
        entity = self._by_id.get(id_)
        if entity is None or id_ in (USER, ROBOT):
            return f"the {id_.replace('_', ' ')}"
        name = _name(entity)
        others = [other for other in self._namesakes[name] if other is not entity]
        if not others:
            return definite(name, person=is_person(entity))
        for pair in entity.attributes:
            tells = pair.key not in BOOKKEEPING and pair.value.isalpha() and pair.value not in TRUTHS
            if tells and all(attribute(other, pair.key) != pair.value for other in others):
                return f"{pair.value}'s {name}" if pair.key == "owner" else f"the {pair.value} {name}"
        return id_.replace("_", " ")

    def _placed(self, id_: str) -> str:
        """Its name, with its place if the name is only an id."""
        name, place = self.of(id_), self._surroundings.place(Entity(id_))
        if place is None or name != id_.replace("_", " "):
            return name
        where = "in the hand" if place.id == ROBOT else f"{self.preposition(place.id)} {self.of(place.id)}"
        return f"{name} ({where})"

    def listed(self, ids: Sequence[str], joint: str = "and", *, placed: bool = False) -> str:
        """ "A, B and C". A long list ends with how many more there are. `placed` adds where namesakes are."""
        more = [f"{len(ids) - _MOST_LISTED} more"] * (len(ids) > _MOST_LISTED)
        *first, last = [*map(self._placed if placed else self.of, ids[:_MOST_LISTED]), *more] or ["nothing"]
        return f"{', '.join(first)} {joint} {last}" if first else last

    def preposition(self, id_: str) -> str:
        """Whether things are said to be in it, on it or with it."""
        return preposition_for(self._by_id.get(id_, Entity(id_)))


def _name(entity: Entity) -> str:
    return (entity.name or entity.id).replace("_", " ")


def in_full(phrase: NounPhrase) -> str:
    """A phrase's words, with those of the links that follow it."""
    links = (
        " ".join(filter(None, ("not" * link.negated, link.preposition, in_full(inner))))
        for link in phrase.links
        for inner in link.phrases
        if not phrase.start <= inner.start < phrase.end
    )
    return " ".join((phrase.text, *links))
