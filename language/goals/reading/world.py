"""The scene and the robot's skills, as the goal reader asks about them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from stepgraph.language.clauses import NounPhrase
from stepgraph.language.goals.chatter import without_chatter
from stepgraph.language.goals.discourse import read_requests
from stepgraph.language.goals.idioms import plainly
from stepgraph.language.goals.quotes import sealed
from stepgraph.language.goals.requests import Request
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import State, lexicon
from stepgraph.language.naming import Names
from stepgraph.language.profiles import Profile, profile
from stepgraph.language.resolver import Found, Resolver
from stepgraph.language.spelling import mended
from stepgraph.language.things import holds_things
from stepgraph.task.facts import Fact, Form, evened
from stepgraph.task.messages import ROBOT, USER, Entity
from stepgraph.task.places import attribute
from stepgraph.task.scenes import Scene, is_missing
from stepgraph.task.skills import SkillSet


class World:
    """Things go by their ids. What no longer exists, and the robot itself, are not among them."""

    def __init__(self, scene: Scene, skills: SkillSet) -> None:
        self.skills = skills
        present = [entity for entity in scene if entity.exists and entity.id != ROBOT]
        self.resolver = Resolver(present)
        if unlisted := [place for place in self.resolver.relations.unlisted if place.id != ROBOT]:
            self.resolver = Resolver([*present, *unlisted])
        self.entities = {entity.id: entity for entity in self.resolver.entities}
        self.names = Names(self.resolver.entities, self.resolver.relations)
        self.robot_at = next((entity.location for entity in scene if entity.id == ROBOT), "")

    @cached_property
    def labels(self) -> frozenset[str]:
        """The names of the entities."""
        return frozenset(entity.name or entity.id for entity in self.entities.values())

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word that the scene or a skill's phrase uses."""
        values = {pair.value for entity in self.entities.values() for pair in entity.attributes}
        phrases = {phrase for skill in self.skills.skills.values() for phrase in skill.phrases}
        return frozenset(word for text in (*self.labels, *values, *phrases) for word in name_words(text))

    @cached_property
    def unknown_things(self) -> list[str]:
        """The loose things of which the lexicon does not know what they are."""
        loose = filter(self.is_movable, self.entities)
        return [thing for thing in loose if not any(map(lexicon().is_thing, self.profile(thing).kinds))]

    @cached_property
    def effects(self) -> tuple[Fact, ...]:
        return tuple(fact for skill in self.skills.skills.values() for fact in skill.effects)

    @property
    def drives(self) -> bool:
        return any(fact.kind == Form.AT and fact.subject == ROBOT for fact in self.effects)

    @cached_property
    def speaker(self) -> str:
        """Whom "me" means, or ""."""
        return USER if USER in self.entities else next(iter(self.of_kind(USER)), "")

    def plain(self, text: str) -> str:
        """A text without its slips and idioms. Quotations are sealed if a skill could take one."""
        parameters = (p for skill in self.skills.skills.values() for p in skill.parameters.values())
        quotes = any(parameter.type == "text" and not parameter.pattern for parameter in parameters)
        return plainly(mended(sealed(text) if quotes else text, self.words), self.labels)

    def requests(self, text: str, after: Sequence[Request] = ()) -> list[Request]:
        """What a text asks for, read with the scene's names in mind and added to earlier requests."""
        return read_requests(without_chatter(text, self.words), self.labels, after)

    def find(self, phrase: NounPhrase, among: Iterable[str]) -> Found:
        """Which of some things a phrase names."""
        ids = {*among}
        return self.resolver.find(phrase, lambda entity: entity.id in ids)

    def has(self, phrase: NounPhrase) -> bool:
        """Whether the world shows something to be all that a phrase says."""
        return self.resolver.find(phrase).is_sure

    def ids(self, *phrases: NounPhrase) -> set[str]:
        """All that the phrases surely name."""
        return {thing for phrase in phrases for thing in self.resolver.relations.ids(phrase)}

    def profile(self, thing: str) -> Profile:
        """What is known of a thing, or of a bare name if no thing has that id."""
        return profile(self.entities.get(thing) or Entity(thing))

    def is_a(self, thing: str, *kinds: str) -> bool:
        """Whether a thing, or a bare name, is of any of those kinds."""
        return not self.profile(thing).kinds.isdisjoint(kinds)

    def of_kind(self, kind: str) -> list[str]:
        """The things that are of a kind, or are called so."""
        found = self.resolver.find(NounPhrase(head=kind, plural=True)).entities
        return [entity.id for entity in found if self.is_a(entity.id, lexicon().canonical(kind))]

    def place(self, thing: str) -> str:
        """What a thing is directly in or on, or ""."""
        return next(iter(self.around(thing)), "")

    def around(self, thing: str) -> list[str]:
        """Its place, then that one's, and so on outwards."""
        entity = self.entities.get(thing)
        return [place.id for place in self.resolver.relations.around(entity)] if entity else []

    def contents(self, place: str) -> list[str]:
        """What lies directly in or on a place."""
        return [inner.id for inner in self.resolver.relations.contents(Entity(place))]

    def room(self, thing: str) -> str:
        """The room that a thing is or is in, or ""."""
        return next((place for place in (thing, *self.around(thing)) if self.is_a(place, "room")), "")

    def state(self, thing: str, key: str) -> str:
        """ "true", "false", or "" if the world does not say."""
        return self.profile(thing).states.get(key, "")

    def number(self, thing: str) -> int:
        """How many things an entity stands for."""
        count = attribute(self.entities[thing], "count")
        return max(1, int(count)) if count.isdecimal() and len(count) < 10 else 1

    def is_movable(self, thing: str) -> bool:
        """As the world says, or else as things of its kind usually are."""
        if fixed := self.state(thing, "fixed"):
            return fixed == "false"
        return not self.is_a(thing, "person", "room", "area") and not (
            self.is_a(thing, "fixture of a room") and self.is_a(self.place(thing) or "room", "room")
        )

    def is_loose(self, thing: str) -> bool:
        """Whether "everything" takes it in: it can be moved, and nobody has it."""
        return self.is_movable(thing) and not self.is_a(self.place(thing), "person")

    def is_thing(self, thing: str) -> bool:
        """Whether "the red thing" could mean it: it is neither a person nor a room."""
        return not self.is_a(thing, "person", "room")

    def takes_things(self, thing: str) -> bool:
        """Whether things are usually put in or on it, or given to it."""
        return not self.is_movable(thing) or bool(holds_things(self.profile(thing).noun))

    def effort(self, thing: str) -> tuple[object, ...]:
        """Least for the thing that is best fetched when any will do."""
        around, missing = self.around(thing), is_missing(self.entities.get(thing, Entity()))
        spoken_for = any(self.is_a(place, "person", "trash can") for place in around)
        shut = sum(self.state(place, "open") == "false" for place in (thing, *around))
        return missing, spoken_for, ROBOT not in around, shut, len(thing), thing

    def spelled(self, state: State, thing: str = "") -> tuple[str, str] | None:
        """A state as the key and value that a skill's effect has for it, or else the thing's attribute.

        None if neither speaks of it.
        """
        said = [(fact.key, fact.value) for fact in self.effects if fact.kind == Form.HAS and not fact.negated]
        said += [(pair.key, pair.value) for pair in self.entities.get(thing, Entity()).attributes]
        words, (name, value) = lexicon(), state
        for key, given in sorted((evened(*pair) for pair in said), key=lambda pair: pair[0] != name):
            own, holds = words.state(key) or (words.canonical(key), "true")
            if given in ("true", "false") and own == name:
                return key, "true" if holds == value else "false"
            if (words.state(given) or (words.canonical(given), "true")) == state:
                return key, given
        return None
