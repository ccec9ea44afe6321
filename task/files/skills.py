"""Reading a skill file, with every mistake named by its line."""

from __future__ import annotations

import difflib
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BeforeValidator, Field

from stepgraph.task.bindings import Binding
from stepgraph.task.errors import InputError
from stepgraph.task.facts import Fact, Form
from stepgraph.task.files.skill_facts import read_fact
from stepgraph.task.files.yaml_documents import Document, Key, Keyed, read_document
from stepgraph.task.messages import ROBOT
from stepgraph.task.places import plain
from stepgraph.task.resources import share_folder
from stepgraph.task.skills import SLOT, Parameter, Skill, SkillSet, Value

VERSION = 1
_TYPES = ("entity", "number", "integer", "text")
_Keys = tuple[Key, ...]
_LowerCase = BeforeValidator(lambda given: str(given).lower())
_Texts = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


class _File(Keyed):
    version: int = VERSION
    hands: int = Field(1, ge=1, le=16)
    lists: dict[str, Any] = {}
    skills: Any


class _Skill(Keyed):
    name: str = ""
    description: str = ""
    phrases: _Texts = Field(min_length=1, validation_alias=AliasChoices("phrases", "examples"))
    arguments: dict[str, Any] = {}
    preconditions: _Texts = Field([], validation_alias=AliasChoices("preconditions", "requires"))
    effects: _Texts = []
    confirm: bool = False
    run: Any = None


class _Argument(Keyed):
    type: Annotated[Literal["list", "entity", "number", "integer", "text"], _LowerCase] = "list"
    values: Any = None
    interchangeable: bool = False
    default: str = ""
    min: float = -math.inf
    max: float = math.inf
    pattern: re.Pattern[str] | None = None


class _Value(Keyed):
    names: _Texts = []
    hints: _Texts = []


def read_skills(path: str | Path) -> SkillSet:
    """The skills of a file, or of a shipped one such as `tabletop`. A mistake raises InputError."""
    shipped = {file.stem: file for file in (share_folder() / "config" / "skills").glob("*.yaml")}
    file = Path(path).expanduser()
    return _Reader(read_document(file if file.is_file() else shipped.get(str(path), file))).skills()


class _Reader:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._file = document.validate(_File)
        if self._file.version != VERSION:
            raise document.error(["version"], f"this release reads skill files of version {VERSION}")
        self._lists: dict[str, dict[str, Value]] = {}
        for name, values in self._file.lists.items():
            self._lists[name.lower()] = self._values(values, self._inside((), "lists", name))

    def _inside(self, keys: _Keys, field: str, *more: Key) -> _Keys:
        """The keys of a field as the file spells it."""
        data = self._document.data
        for key in keys:
            data = data[key]
        return (*keys, next((key for key in data if key.lower() == field), field), *more)

    def skills(self) -> SkillSet:
        listed, root = self._file.skills, self._inside((), "skills")
        if not listed or isinstance(listed, str):
            raise self._document.error(root, "skills must map each skill's name to its phrases and arguments")
        skills: dict[str, Skill] = {}
        for key in listed if isinstance(listed, dict) else range(len(listed)):
            skill = self._skill((*root, key))
            if skills.setdefault(skill.name, skill) is not skill:
                raise self._document.error((*root, key), f"the skill {skill.name} is given twice")
        kinds = {
            name: frozenset(plain(said) for value in values.values() for said in value.names)
            for name, values in self._lists.items()
        }
        return SkillSet(_with_one_relation(skills), self._file.hands, kinds)

    def _skill(self, keys: _Keys) -> Skill:
        entry = self._document.validate(_Skill, *keys)
        name = keys[-1] if isinstance(keys[-1], str) else entry.name
        if not re.fullmatch(r"\S+", name):
            raise self._document.error(keys, "a skill needs a name, without spaces")
        parameters = {
            key: self._parameter(key, given, self._inside(keys, "arguments", key))
            for key, given in entry.arguments.items()
        }
        for number, phrase in enumerate(entry.phrases):
            if problem := _phrase_problem(phrase, parameters, first=number == 0):
                raise self._document.error((*keys, "phrases", "examples", number), problem)
        requires = self._facts(entry.preconditions, parameters, (*keys, "preconditions", "requires"))
        effects = self._facts(entry.effects, parameters, (*keys, "effects"))
        for number, effect in enumerate(effects):
            if effect.kind in (Form.ANY, Form.COMPARES, Form.IS_A):
                problem = f"{effect.text!r} can be a precondition, but an effect has to say just what changes"
                raise self._document.error((*keys, "effects", number), problem)
        effects = tuple(
            replace(e, kind=Form.AT, subject=ROBOT, value=e.subject) if e.kind == Form.NEAR else e
            for e in effects
        )
        run = None if entry.run is None else self._binding(self._inside(keys, "run"), parameters)
        return Skill(name, tuple(entry.phrases), parameters, requires, effects, entry.confirm, run)

    def _binding(self, keys: _Keys, parameters: Mapping[str, Parameter]) -> Binding:
        run = self._document.validate(Binding, *keys)
        if problem := run.objection(parameters, [name for name, p in parameters.items() if not p.is_free]):
            raise self._document.error(keys, problem)
        return run

    def _parameter(self, name: str, given: Any, keys: _Keys) -> Parameter:
        if isinstance(given, dict):
            entry, at = self._document.validate(_Argument, *keys), self._inside(keys, "values")
        elif isinstance(given, str) and given.lower() in _TYPES:
            entry, at = _Argument.model_validate({"type": given}), keys
        else:
            entry, at = _Argument(values=given), keys
        if entry.type != "list" and entry.values is not None:
            raise self._document.error(at, f"{name} is of type {entry.type}, which takes no values")
        if not entry.min <= entry.max:
            raise self._document.error(keys, f"the min of {name} is above its max")
        values = self._values(entry.values, at) if entry.type == "list" else {}
        limits = entry.min, entry.max, entry.pattern
        parameter = Parameter(name, entry.type, values, entry.interchangeable, entry.default, *limits)
        if entry.default and (objection := parameter.objection(entry.default)):
            raise self._document.error((*keys, "default"), f"the default of {objection}")
        return parameter

    def _values(self, given: Any, keys: _Keys) -> dict[str, Value]:
        if isinstance(given, str) and given.lower() in self._lists:
            return self._lists[given.lower()]
        if not given or isinstance(given, str):
            choices = ", ".join((*_TYPES, *self._lists))
            found = f"{given!r} is not known" if given else "there are no values"
            raise self._document.error(keys, f"{found}; give a list of values, or one of: {choices}")
        if isinstance(given, dict):
            return {value: self._value(value, about, (*keys, value)) for value, about in given.items()}
        values: dict[str, Value] = {}
        for number, value in enumerate(given):
            if isinstance(value, dict) and list(value) == ["list"]:
                values |= self._values(value["list"], (*keys, number, "list"))
            elif isinstance(value, str) and value.strip():
                values[value] = Value(value)
            else:
                raise self._document.error((*keys, number), "a value must be a word or a number")
        return values

    def _value(self, value: str, about: Any, keys: _Keys) -> Value:
        if isinstance(about, dict):
            entry = self._document.validate(_Value, *keys)
            return Value(value, tuple(entry.names), tuple(entry.hints))
        return Value(value, tuple(self._document.validate(_Texts, *keys)) if about else ())  # type: ignore[arg-type]

    def _facts(self, texts: list[str], parameters: Mapping[str, Parameter], keys: _Keys) -> tuple[Fact, ...]:
        facts = []
        for number, text in enumerate(texts):
            try:
                fact = read_fact(text, parameters)
            except InputError as error:
                raise self._document.error((*keys, number), str(error)) from error
            if problem := _term_problem(fact, parameters):
                raise self._document.error((*keys, number), problem)
            facts.append(fact)
        return tuple(facts)


def _with_one_relation(skills: dict[str, Skill]) -> dict[str, Skill]:
    """`in` and `on` are just `at`, unless the effects use both."""
    used = {fact.key for skill in skills.values() for fact in skill.effects if fact.kind == Form.AT}
    if {"in", "on"} <= used:
        return skills

    def alike(facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
        return tuple(
            fact.rewritten(lambda f: replace(f, key="") if f.kind == Form.AT else f) for fact in facts
        )

    return {n: replace(s, requires=alike(s.requires), effects=alike(s.effects)) for n, s in skills.items()}


def _term_problem(fact: Fact, parameters: Mapping[str, Parameter]) -> str:
    for leaf in fact.leaves():
        for term in (leaf.subject, "" if leaf.kind == Form.IS_A else leaf.value):
            if not SLOT.match(term) and (near := difflib.get_close_matches(term, parameters, 1, 0.8)):
                return f"{term} is not an argument; is it {near[0]}?"
        if leaf.subject.lower() == "object":
            return "this skill has no argument named object"
    return ""


def _phrase_problem(phrase: str, parameters: Mapping[str, Parameter], first: bool) -> str:
    slots = SLOT.findall(phrase)
    if not phrase[:1].isalpha():
        return "a phrase starts with its verb, as in: pick up the {object}"
    if {"{", "}"} & set(SLOT.sub("", phrase)):
        return f"{phrase!r} has a brace that is not part of an {{argument}}"
    if unknown := [slot for slot in slots if slot not in parameters]:
        return f"{{{unknown[0]}}} is not an argument; there are: {', '.join(parameters) or 'none'}"
    if len(set(slots)) < len(slots):
        return f"{phrase!r} names an argument twice"
    missing = [name for name, parameter in parameters.items() if name not in slots and not parameter.default]
    if first and missing:
        return f"the first phrase puts a call into words, so it must have {{{missing[0]}}}"
    return ""
