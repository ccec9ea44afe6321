"""Whether a world rules a call out. What the world does not know rules nothing out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from stepgraph.language.words import stems
from stepgraph.task.messages import ROBOT, UNKNOWN, Argument, Entity
from stepgraph.task.skills import Fact, Skill, SkillSet, bind


def is_placed(entity: Entity) -> bool:
    return entity.location not in ("", UNKNOWN)


def whereabouts(entity: Entity) -> str:
    return "held" if entity.location == ROBOT else f"at {entity.location}"


class KnownWorld:
    """Entities, found by id or name in constant time. `hand_empty` says that it is known to be."""

    def __init__(self, entities: Sequence[Entity], *, hand_empty: bool = False) -> None:
        self.entities, self.hand_empty = tuple(entities), hand_empty
        self.held = [entity for entity in entities if entity.exists and entity.location == ROBOT]
        self._by_id = {entity.id: entity for entity in entities}
        self._by_name: dict[tuple[str, ...], list[Entity]] = defaultdict(list)
        for entity in entities:
            for name in dict.fromkeys((stems(entity.name), stems(entity.id))):
                self._by_name[name].append(entity)

    def find(self, names: Sequence[str], entity_id: str = "") -> list[Entity]:
        if entity_id:
            return [self._by_id[entity_id]] if entity_id in self._by_id else []
        found = (entity for name in names for entity in self._by_name.get(stems(name), ()))
        return list({(entity.id, entity.name): entity for entity in found}.values())

    def place(self, location: str) -> Entity:
        """The entity that a location names, or a stand-in if it names none or several."""
        found = self.find((), location) or self.find([location])
        return found[0] if len(found) == 1 else Entity(name=location)

    def surroundings(self, entity: Entity) -> list[Entity]:
        """What an entity is in, then what that is in, and so on."""
        chain: list[Entity] = []
        while is_placed(entity) and (entity := self.place(entity.location)) not in chain:
            chain.append(entity)
        return chain


@dataclass(frozen=True)
class _Thing:
    """One term of a fact, with the entities that it surely names."""

    argument: Argument
    names: tuple[str, ...]
    entities: list[Entity]
    interchangeable: bool

    def __str__(self) -> str:
        return self.argument.entity_id or self.argument.value

    def must_be(self, entity: Entity) -> bool:
        if entity.id:
            return self.entities == [entity]
        return len(self.entities) <= 1 and stems(entity.name) in map(stems, self.names)

    def may_be(self, entity: Entity) -> bool:
        """Names from text are loose: "knife" may be the "butter knife"."""
        if self.argument.entity_id and entity.id and not self.interchangeable:
            return entity.id == self.argument.entity_id
        return entity in self.entities or any(
            _names_kind(name, entity.name) or _names_kind(entity.name, name) for name in self.names
        )


def _names_kind(short: str, long: str) -> bool:
    return set(stems(short)) <= set(stems(long)) or long.casefold().endswith(short.casefold())


class Preconditions:
    """Judges calls of one skill set against one world."""

    def __init__(self, skills: SkillSet, world: KnownWorld) -> None:
        self._one_handed = skills.one_handed
        self._world = world

    def objection(self, skill: Skill, arguments: Sequence[Argument]) -> str:
        """Why the call is impossible, or ""."""
        made = {fact.subject for fact in skill.effects if fact.kind == "exists" and not fact.negated}
        made |= {fact.subject for fact in skill.requires if fact.kind == "exists"}
        for name, parameter in skill.parameters.items():
            term = f"{{{name}}}"
            if not parameter.is_free and term not in made:
                thing = self._thing(term, skill, arguments)
                if _is_gone(thing) and not thing.interchangeable:
                    return f"{thing} no longer exists"
        for fact in skill.requires:
            if reason := self._broken(fact, skill, arguments):
                return reason
        return self._pointless(skill, arguments)

    def verdict(self, fact: Fact, skill: Skill, arguments: Sequence[Argument]) -> bool | None:
        """Whether the world shows a fact to be true or false; None if it does not tell."""
        if fact.kind == "hand_empty":
            return False if self._world.held else None
        if self._broken(fact, skill, arguments):
            return False
        return True if self._broken(replace(fact, negated=not fact.negated), skill, arguments) else None

    def _thing(self, term: str, skill: Skill, arguments: Sequence[Argument]) -> _Thing:
        argument = bind(term, arguments)
        names = skill.names(argument)
        parameter = skill.parameters.get(argument.name)
        loose = bool(parameter and parameter.interchangeable)
        return _Thing(argument, names, self._world.find(names, "" if loose else argument.entity_id), loose)

    def _broken(self, fact: Fact, skill: Skill, arguments: Sequence[Argument]) -> str:
        if fact.kind == "hand_empty":
            held = self._world.held
            return f"the hand is not empty: it holds {held[0].id or held[0].name}" if held else ""
        thing, value = (self._thing(term, skill, arguments) for term in (fact.subject, fact.value))
        if fact.is_holding:
            return self._not_held(thing)
        if fact.kind == "exists" and not fact.negated:
            return f"{thing} no longer exists" if _is_gone(thing) else ""
        present = [entity for entity in thing.entities if entity.exists]
        reasons = [self._contradiction(fact, entity, value) for entity in present]
        return f"{thing} {reasons[0]}" if reasons and all(reasons) else ""

    def _contradiction(self, fact: Fact, entity: Entity, value: _Thing) -> str:
        if fact.kind == "exists":
            return "already exists"
        if fact.kind == "has":
            actual = next((pair.value for pair in entity.attributes if pair.key == fact.key), UNKNOWN)
            equal = actual.casefold() == value.argument.value.casefold()
            return f"has {fact.key} {actual}" if actual not in ("", UNKNOWN) and equal == fact.negated else ""
        around = self._world.surroundings(entity)
        if fact.negated:
            return f"is {whereabouts(entity)}" if any(map(value.must_be, around)) else ""
        if around and not any(map(value.may_be, around)):
            return f"is {whereabouts(entity)}, not at {value}"
        return ""

    def _not_held(self, thing: _Thing) -> str:
        held = self._world.held
        if any(map(thing.may_be, held)):
            return ""
        if held and self._one_handed:
            return f"{thing} is not held: the hand holds {held[0].id or held[0].name}"
        present = [entity for entity in thing.entities if entity.exists]
        if present and all(map(is_placed, present)):
            return f"{thing} is not held: it is {whereabouts(present[0])}"
        return f"{thing} is not held: the hand is empty" if self._world.hand_empty else ""

    def _pointless(self, skill: Skill, arguments: Sequence[Argument]) -> str:
        """A call that only moves things may not move one to where it is; none may move one into itself."""
        only_moves = all(fact.kind in ("at", "hand_empty") for fact in skill.effects)
        reasons = []
        for fact in skill.effects:
            if fact.kind != "at" or fact.negated:
                continue
            thing, place = (self._thing(term, skill, arguments) for term in (fact.subject, fact.value))
            if thing.interchangeable or len(thing.entities) != 1:
                reasons.append("")
                continue
            entity = thing.entities[0]
            if place.entities == [entity]:
                return f"{thing} cannot go into itself"
            there = is_placed(entity) and place.must_be(self._world.place(entity.location))
            reasons.append(f"{thing} is already {whereabouts(entity)}" if there else "")
        return reasons[0] if only_moves and reasons and all(reasons) else ""


def _is_gone(thing: _Thing) -> bool:
    return bool(thing.entities) and not any(entity.exists for entity in thing.entities)
