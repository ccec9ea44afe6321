"""What to call an entity, so that a listener can tell it from its namesakes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from stepgraph.language.clauses import NounPhrase
from stepgraph.language.lexicon import lexicon
from stepgraph.language.profiles import BOOKKEEPING, profile
from stepgraph.language.relations import USER
from stepgraph.language.surroundings import Surroundings, is_room
from stepgraph.task.messages import ROBOT, Entity
from stepgraph.task.places import attribute

_MOST_LISTED = 8


def preposition_for(place: Entity) -> str:
    """Whether things are said to be in it, on it or with it."""
    thing = profile(place)
    if "person" in thing.kinds:
        return "with"
    hollow = (
        is_room(place) or "open" in thing.states or thing.kinds & {"container", "cabinet", "fridge", "sink"}
    )
    return "in" if hollow and "tray" not in thing.kinds else "on"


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
            proper = "person" in profile(entity).kinds and not lexicon().is_thing(name)
            return name.title() if proper else name if name[-1:].isdigit() else f"the {name}"
        for pair in entity.attributes:
            tells = (
                pair.key not in BOOKKEEPING and pair.value.isalpha() and pair.value not in ("true", "false")
            )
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
