"""What a robot can do: skills, their arguments, and what a call needs and changes."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from stepgraph.task.bindings import Binding
from stepgraph.task.errors import InputError
from stepgraph.task.facts import PLACED, Fact, Form
from stepgraph.task.messages import UNKNOWN, Argument, Entity, KeyValue
from stepgraph.task.places import plain

SLOT = re.compile(r"\{(\w+)\}")
ALTERNATIVES = re.compile(r"\|[^\s,.{]*")
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_WORD_BREAK = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])")
_SHOWN_VALUES = 8


@dataclass(frozen=True)
class Value:
    """One entry of an argument's list. `hints` are words of a task that speak for it."""

    value: str
    synonyms: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """What text may call it; the first is what our own sentences use."""
        return (*self.synonyms, _WORD_BREAK.sub(" ", self.value))


@dataclass(frozen=True)
class Parameter:
    """An argument as the skill file declares it."""

    name: str
    type: Literal["list", "entity", "number", "integer", "text"]
    values: Mapping[str, Value] = field(default_factory=dict)
    interchangeable: bool = False
    default: str = ""
    minimum: float = -math.inf
    maximum: float = math.inf
    pattern: re.Pattern[str] | None = None

    @property
    def is_free(self) -> bool:
        return self.type not in ("list", "entity")

    @property
    def is_numeric(self) -> bool:
        return self.type in ("number", "integer")

    def objection(self, value: str) -> str:
        """Why `value` is not valid here, or "" if it is."""
        if not value.strip():
            return f"{self.name} is empty"
        if self.type == "list" and value not in self.values:
            shown = ", ".join(list(self.values)[:_SHOWN_VALUES])
            more = ", ..." if len(self.values) > _SHOWN_VALUES else ""
            return f"{self.name} is {value!r}, not one of {shown}{more}"
        if self.is_numeric:
            if not NUMBER.fullmatch(value) or not math.isfinite(float(value)):
                return f"{self.name} is {value!r}, not a number"
            if self.type == "integer" and not value.lstrip("+-").isdigit():
                return f"{self.name} is {value}, not a whole number"
            if not self.minimum <= float(value) <= self.maximum:
                return f"{self.name} is {value}, outside {self.minimum:g} to {self.maximum:g}"
        if self.pattern and not self.pattern.fullmatch(value):
            return f"{self.name} is {value!r}, which does not match {self.pattern.pattern}"
        return ""


def bind(term: str, arguments: Sequence[Argument]) -> Argument:
    """The argument that a fact's term stands for; plain words stand for themselves."""
    return next((given for given in arguments if term == f"{{{given.name}}}"), Argument(value=term))


@dataclass(frozen=True)
class Skill:
    """One thing that the robot can do. With `confirm`, a call needs a person's yes."""

    name: str
    phrases: tuple[str, ...]
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    requires: tuple[Fact, ...] = ()
    effects: tuple[Fact, ...] = ()
    confirm: bool = False
    run: Binding | None = None

    @property
    def changes(self) -> tuple[Fact, ...]:
        """The effects on things. "hand empty" lets go of what was held; a later one may say where it went."""
        lets_go = any(fact.kind == Form.HAND_EMPTY for fact in self.effects)
        released = (
            Fact(Form.AT, fact.subject, UNKNOWN) for fact in self.requires if lets_go and fact.is_holding
        )
        return (*released, *(fact for fact in self.effects if fact.kind != Form.HAND_EMPTY))

    def complete(self, arguments: Sequence[Argument]) -> tuple[Argument, ...]:
        """The arguments named, in declared order and with defaults. Unnamed ones go by position."""
        given: dict[str, Argument] = {}
        order = list(self.parameters)
        for position, argument in enumerate(arguments):
            name = argument.name or (order[position] if position < len(order) else f"#{position + 1}")
            if name not in self.parameters:
                raise InputError(
                    f"{self.name} has no argument {name}; it takes: {', '.join(order) or 'none'}"
                )
            if name in given:
                raise InputError(f"{self.name} was given {name} twice")
            given[name] = Argument(name, argument.value or argument.entity_id, argument.entity_id)
        for name, parameter in self.parameters.items():
            if name not in given and not parameter.default:
                raise InputError(f"{self.name} needs the argument {name}")
            argument = given.setdefault(name, Argument(name, parameter.default))
            if objection := parameter.objection(argument.value):
                raise InputError(f"{self.name}: {objection}")
        return tuple(given[name] for name in order)

    def names(self, argument: Argument) -> tuple[str, ...]:
        """What text may call an argument's value."""
        parameter = self.parameters.get(argument.name)
        if parameter and argument.value in parameter.values:
            return parameter.values[argument.value].names
        return (argument.value,)

    def spoken(self, argument: Argument) -> str:
        """An entity's id is said where it tells more than its name: "tube 7"."""
        if self.parameters[argument.name].type == "entity" and argument.entity_id:
            if set(plain(argument.entity_id).split()) > set(plain(argument.value).split()):
                return argument.entity_id.replace("_", " ")
            return argument.value.replace("_", " ")
        return self.names(argument)[0]

    def holds(self, name: str) -> bool:
        """Whether the skill needs that argument in the hand."""
        return any(fact.is_holding and fact.subject == f"{{{name}}}" for fact in self.requires)


@dataclass(frozen=True)
class SkillSet:
    """The skills of one file, by name. `kinds` gives the names in each of its lists."""

    skills: Mapping[str, Skill] = field(hash=False)
    hands: int = 1
    kinds: Mapping[str, frozenset[str]] = field(default_factory=dict, hash=False)

    def __getitem__(self, name: str) -> Skill:
        if name not in self.skills:
            raise InputError(f"no skill is named {name!r}; there are: {', '.join(self.skills)}")
        return self.skills[name]

    @property
    def one_handed(self) -> bool:
        """Whether holding one thing rules out holding another: true once a skill needs an empty hand."""
        needs = (fact for skill in self.skills.values() for fact in skill.requires)
        return self.hands == 1 and any(fact.kind == Form.HAND_EMPTY for fact in needs)

    @property
    def takes_entities(self) -> bool:
        """Whether its calls are about particular things in the world."""
        return any(p.type == "entity" for skill in self.skills.values() for p in skill.parameters.values())

    @property
    def can_prove(self) -> bool:
        """Whether a world can show a goal met. It cannot tell interchangeable things apart."""
        parameters = [p for skill in self.skills.values() for p in skill.parameters.values()]
        has_effects = any(skill.effects for skill in self.skills.values())
        return self.takes_entities or (has_effects and not any(p.interchangeable for p in parameters))

    def describe(self, skill: str, arguments: Sequence[Argument], preferred: str = "") -> str:
        """A call as a sentence, from the skill's first phrase. Of `a|b` it says the `preferred`, or `a`."""
        declared = self[skill]
        spoken = {given.name: declared.spoken(given) for given in declared.complete(arguments)}
        words = (preferred if preferred in w.split("|") else w for w in declared.phrases[0].split())
        phrase = ALTERNATIVES.sub("", " ".join(words))
        for name in (name for name, said in spoken.items() if said.isalpha() and said.istitle()):
            phrase = phrase.replace(f"the {{{name}}}", f"{{{name}}}")  # "Go to Tom"
        sentence = SLOT.sub(lambda slot: spoken[slot[1]], phrase)
        return sentence[0].upper() + sentence[1:].rstrip(".") + "."

    def effects(self, skill: str, arguments: Sequence[Argument]) -> tuple[Entity, ...]:
        """The entities that a call changes, as it leaves them. An empty location is unchanged."""
        declared = self[skill]
        arguments = declared.complete(arguments)
        changed: dict[tuple[str, str], Entity] = {}
        for fact in declared.changes:
            subject = bind(fact.subject, arguments)
            key = (subject.entity_id, subject.value)
            before = changed.get(key, Entity(id=subject.entity_id, name=subject.value))
            changed[key] = _changed(before, fact, bind(fact.value, arguments))
        return tuple(changed.values())


def _changed(entity: Entity, fact: Fact, value: Argument) -> Entity:
    if fact.kind == Form.EXISTS:
        return replace(entity, exists=not fact.negated)
    if fact.kind == Form.AT:
        place = UNKNOWN if fact.negated else value.entity_id or value.value
        how = (KeyValue(PLACED, f"{fact.key} {place}"),) if fact.key and not fact.negated else ()
        return replace(entity, location=place, attributes=(*entity.attributes, *how))
    attribute = KeyValue(fact.key, UNKNOWN if fact.negated else value.value)
    return replace(entity, attributes=(*entity.attributes, attribute))
