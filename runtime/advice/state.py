"""The one judge of a skill file's facts: what a scene shows of them, and the scene after some more."""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from stepgraph.language.lexicon import lexicon
from stepgraph.task.facts import COMPARISONS, PLACED, REACHABLE, Fact, Form, evened
from stepgraph.task.messages import ROBOT, UNKNOWN, Argument, Entity
from stepgraph.task.places import plain
from stepgraph.task.skills import NUMBER, Skill, SkillSet, bind

_PLACE, _GONE = " place", " gone"  # beside the attributes, whose keys they cannot be
_KIND_KEYS = ("kind", "type", "category", "class")


class State:
    """A scene that is cheap to change. Things go by their ids, and a place that is no entity by its words."""

    def __init__(self, scene: Sequence[Entity], skills: SkillSet) -> None:
        self.skills = skills
        self.entities = {entity.id: entity for entity in scene}
        self._named: dict[str, list[str]] = defaultdict(list)
        for entity in sorted(scene, key=lambda entity: entity.exists):
            for name in {plain(entity.name), plain(entity.id)}:
                self._named[name].append(entity.id)
        self._base: dict[tuple[str, str], str] = {}
        self._changes: dict[tuple[str, str], str] = {}
        for entity in scene:
            for key, value in (evened(pair.key, pair.value) for pair in entity.attributes):
                self._base[entity.id, key] = "" if value == UNKNOWN else value
            self._base[entity.id, _PLACE] = self.identify(entity.location) if entity.exists else ""
            self._base[entity.id, _GONE] = "" if entity.exists else "true"
        self._has_any: dict[str, bool] = {}  # shared with later states: no move changes a thing's kind
        self.places = {place for (_, key), place in self._base.items() if key == _PLACE and place}
        self.described = {key for _, key in self._base}
        self.held = tuple(entity.id for entity in scene if self.place(entity.id) == ROBOT)

    @property
    def signature(self) -> frozenset[tuple[tuple[str, str], str]]:
        """Equal for states that were reached from one scene and say the same."""
        return frozenset(self._changes.items())

    def identify(self, words: str) -> str:
        """The id that words stand for, as the world has it: the namesake mentioned last. "" for unknown."""
        if words in self.entities or words in ("", UNKNOWN):
            return words.strip(UNKNOWN)
        return self._named.get(plain(words), [plain(words)])[-1]

    def attribute(self, thing: str, key: str) -> str:
        """Its value in lower case, or "" if that is not known."""
        value = self._changes.get((thing, key))
        return self._base.get((thing, key), "") if value is None else value

    def place(self, thing: str) -> str:
        """What a thing is directly in or on, or "" if that is not known."""
        return self.attribute(thing, _PLACE)

    def around(self, thing: str) -> list[str]:
        """A thing's place, then that one's place, and so on. It ends at the hand."""
        chain = [thing]
        while (outer := self.place(chain[-1])) and outer not in chain:
            chain.append(outer)
            if outer == ROBOT:
                break
        return chain[1:]

    def shut_around(self, thing: str) -> list[str]:
        """The shut things that it is inside."""
        chain = [thing, *self.around(thing)]
        return [
            outer
            for inner, outer in pairwise(chain)
            if self.attribute(outer, "open") == "false"
            and self.attribute(inner, PLACED) != f"on {outer}".casefold()
        ]

    def stands_still(self, thing: str) -> bool:
        """Whether it is fixed or a person, and so is never lifted."""
        return self.attribute(thing, "fixed") == "true" or self.is_a(thing, "person")

    def stops(self, thing: str) -> list[str]:
        """Where the base is near a thing: at it, or at its places out to the first that stands still."""
        chain = [thing, *self.around(thing)]
        return chain[: next((n + 1 for n, link in enumerate(chain) if self.stands_still(link)), len(chain))]

    def is_a(self, thing: str, kind: str) -> bool:
        """By its attributes, its name, the skill file's list of that name, or the lexicon."""
        if stated := self.attribute(thing, kind):
            return stated == "true"
        entity, kinds = self.entities.get(thing), self.skills.kinds
        names = [plain(entity.name) if entity else thing]
        names += filter(None, (self.attribute(thing, key) for key in _KIND_KEYS))
        if listed := kinds.get(kind) or kinds.get(f"{kind}s") or kinds.get(f"{kind}es"):
            return not listed.isdisjoint([*names, plain(thing)])
        return any(f" {name}".endswith(f" {kind}") or lexicon().is_a(name, kind) for name in names)

    def has_any(self, kind: str) -> bool:
        """Whether any entity is of that kind."""
        if kind not in self._has_any:
            self._has_any[kind] = any(self.is_a(thing, kind) for thing in self.entities)
        return self._has_any[kind]

    def filled(self, fact: Fact, skill: Skill, arguments: Sequence[Argument]) -> Fact:
        """A skill's fact about the very things of one call."""

        def thing(term: str) -> str:
            argument = bind(term, arguments)
            known = (self.identify(name) for name in skill.names(argument) if plain(name) in self._named)
            return argument.entity_id or next(known, self.identify(argument.value))

        def fill(leaf: Fact) -> Fact:
            if leaf.kind == Form.HAS:
                key, value = evened(leaf.key, bind(leaf.value, arguments).value)
                return replace(leaf, subject=thing(leaf.subject), key=key, value=value)
            value = thing(leaf.value) if leaf.kind == Form.AT else bind(leaf.value, arguments).value
            return replace(leaf, subject=thing(leaf.subject), value=value)

        return fact.rewritten(fill)

    def shows(self, fact: Fact) -> bool | None:
        """Whether a filled fact is true; None if the scene does not tell."""
        if fact.kind == Form.ANY:
            shown = [self.shows(option) for option in fact.options]
            return True if True in shown else None if None in shown else False
        truth = self._truth(fact)
        return None if truth is None else truth != fact.negated

    def _truth(self, fact: Fact) -> bool | None:
        kind, thing = fact.kind, fact.subject
        if kind == Form.HAND_EMPTY:
            return len(self.held) < (1 if fact.key else self.skills.hands)
        if kind == Form.AT:
            return self._is_at(fact)
        if kind == Form.NEAR:
            stops = self.stops(thing)
            return ROBOT in stops or (self.place(ROBOT) in stops if self.place(ROBOT) else None)
        if kind == Form.EXISTS:
            gone = self.attribute(thing, _GONE)
            return gone != "true" if gone or thing in self.entities else None
        if kind == Form.IS_A:
            return self.is_a(thing, fact.value)
        actual = self.attribute(thing, fact.key)
        if kind == Form.COMPARES:
            return compares(actual, fact)
        if fact.key == REACHABLE and not actual:
            actual = "false" if self.shut_around(thing) else "true"
        return actual == fact.value if actual else None

    def _is_at(self, fact: Fact) -> bool | None:
        place = self.place(fact.subject)
        if not place:
            return None
        if place != fact.value:
            return fact.value != ROBOT and not fact.key and fact.value in self.around(fact.subject)
        other = "on" if fact.key == "in" else "in"
        return not fact.key or self.attribute(fact.subject, PLACED) != f"{other} {place}".casefold()

    def after(self, changes: Iterable[Fact]) -> State:
        """The state once filled effects have happened, in order."""
        state = copy.copy(self)
        state._changes = dict(self._changes)
        for fact in changes:
            if fact.kind == Form.HAS:
                state._set(fact.subject, fact.key, "" if fact.negated else fact.value)
            elif fact.kind == Form.EXISTS:
                state._set(fact.subject, _GONE, "true" if fact.negated else "false")
                state._move(fact.subject, "" if fact.negated else state.place(fact.subject))
            else:
                state._move(fact.subject, "" if fact.negated else fact.value)
                if fact.key:
                    state._set(fact.subject, PLACED, f"{fact.key} {fact.value}".casefold())
        return state

    def _move(self, thing: str, place: str) -> None:
        if place == ROBOT and self.place(ROBOT) == thing:  # the base stays where the thing was
            self._set(ROBOT, _PLACE, self.place(thing))
        self._set(thing, _PLACE, place)
        self.held = (*(other for other in self.held if other != thing), *[thing] * (place == ROBOT))

    def _set(self, thing: str, key: str, value: str) -> None:
        if self._base.get((thing, key), "") == value:
            self._changes.pop((thing, key), None)
        else:
            self._changes[thing, key] = value

    def against(self, fact: Fact) -> str:
        """Why a filled fact is not shown, in words."""
        thing, place = fact.subject, self.place(fact.subject)
        if fact.kind == Form.ANY:
            return ", and ".join(dict.fromkeys(map(self.against, fact.options)))
        if fact.kind == Form.HAND_EMPTY:
            return f"the hand is not empty: it holds {' and '.join(self.held)}"
        if self.attribute(thing, _GONE) == "true":
            return f"{thing} no longer exists"
        if fact.kind == Form.AT:
            now = "held" if place == ROBOT else f"at {place}"
            if not place:
                return f"it is not known where {thing} is"
            if fact.is_holding and not fact.negated:
                return f"{thing} is not held: it is {now}"
            return f"{thing} is {now}" + ("" if fact.negated else f", not {fact.key or 'at'} {fact.value}")
        if fact.kind in (Form.HAS, Form.COMPARES):
            return self._against_attribute(fact)
        negation = "" if fact.negated else " not"
        if fact.kind == Form.NEAR:
            return f"the robot is{negation} near {thing}"
        return f"{thing} is{negation} a {fact.value}" if fact.kind == Form.IS_A else f"{thing} already exists"

    def _against_attribute(self, fact: Fact) -> str:
        thing, actual = fact.subject, self.attribute(fact.subject, fact.key)
        if fact.key == REACHABLE and (shut := self.shut_around(thing)):
            return f"{thing} is inside {shut[0]}, which is shut"
        if not actual and fact.value in ("true", "false"):
            return f"the world does not give whether {thing} is {fact.key}"
        if not actual:
            return f"the world does not give the {fact.key} of {thing}"
        if actual in ("true", "false"):
            return f"{thing} is {'' if actual == 'true' else 'not '}{fact.key}"
        needed = f", and needs {fact.comparison} {fact.value}" if fact.comparison and not fact.negated else ""
        return f"{thing} has {fact.key} {actual}{needed}"


def compares(actual: str, fact: Fact) -> bool | None:
    """Whether a value meets a fact's comparison; None if either side is no plain number."""
    if not (NUMBER.fullmatch(actual) and NUMBER.fullmatch(fact.value)):
        return None
    return COMPARISONS[fact.comparison](float(actual), float(fact.value))
