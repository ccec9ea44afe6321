"""What a robot can do: skills, their arguments, and what a call needs and changes."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from stepgraph.task.errors import InputError
from stepgraph.task.messages import ROBOT, UNKNOWN, Argument, Entity, KeyValue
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


@dataclass(frozen=True)
class Fact:
    """A precondition or an effect. `subject` and `value` are "{argument}" or plain words.

    "holding X" is X `at` the robot. `key` names the attribute of a `has`.
    """

    kind: Literal["hand_empty", "at", "exists", "has"]
    subject: str = ""
    value: str = ""
    key: str = ""
    negated: bool = False

    @property
    def is_holding(self) -> bool:
        return self.kind == "at" and self.value == ROBOT and not self.negated


def bind(term: str, arguments: Sequence[Argument]) -> Argument:
    """The argument that a fact's term stands for; plain words stand for themselves."""
    return next((given for given in arguments if term == f"{{{given.name}}}"), Argument(value=term))


@dataclass(frozen=True)
class Skill:
    name: str
    phrases: tuple[str, ...]
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    requires: tuple[Fact, ...] = ()
    effects: tuple[Fact, ...] = ()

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
    """The skills of one file, by name."""

    skills: Mapping[str, Skill]

    def __getitem__(self, name: str) -> Skill:
        if name not in self.skills:
            raise InputError(f"no skill is named {name!r}; there are: {', '.join(self.skills)}")
        return self.skills[name]

    @property
    def one_handed(self) -> bool:
        """Whether holding one thing rules out holding another: true once a skill needs an empty hand."""
        return any(fact.kind == "hand_empty" for skill in self.skills.values() for fact in skill.requires)

    def describe(self, skill: str, arguments: Sequence[Argument]) -> str:
        """A call as a sentence, made from the skill's first phrase."""
        declared = self[skill]
        spoken = {given.name: declared.spoken(given) for given in declared.complete(arguments)}
        phrase = ALTERNATIVES.sub("", declared.phrases[0])
        sentence = SLOT.sub(lambda slot: spoken[slot[1]], phrase)
        return sentence[0].upper() + sentence[1:].rstrip(".") + "."

    def effects(self, skill: str, arguments: Sequence[Argument]) -> tuple[Entity, ...]:
        """The entities that a call changes, as it leaves them. An empty location is unchanged."""
        declared = self[skill]
        arguments = declared.complete(arguments)
        changed: dict[tuple[str, str], Entity] = {}
        for fact in (*_releases(declared), *declared.effects):
            if fact.kind != "hand_empty":
                subject = bind(fact.subject, arguments)
                key = (subject.entity_id, subject.value)
                before = changed.get(key, Entity(id=subject.entity_id, name=subject.value))
                changed[key] = _changed(before, fact, bind(fact.value, arguments))
        return tuple(changed.values())


def _releases(skill: Skill) -> list[Fact]:
    """The effect "hand empty" lets go of what the skill held; a later effect may say where it went."""
    if not any(fact.kind == "hand_empty" for fact in skill.effects):
        return []
    return [Fact("at", fact.subject, UNKNOWN) for fact in skill.requires if fact.is_holding]


def _changed(entity: Entity, fact: Fact, value: Argument) -> Entity:
    if fact.kind == "exists":
        return replace(entity, exists=not fact.negated)
    if fact.kind == "at":
        return replace(entity, location=UNKNOWN if fact.negated else value.entity_id or value.value)
    return replace(
        entity, attributes=(*entity.attributes, KeyValue(fact.key, UNKNOWN if fact.negated else value.value))
    )
