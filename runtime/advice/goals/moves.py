"""A call with its facts filled in, as the search makes it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from stepgraph.language.naming import preposition_for
from stepgraph.runtime.advice.state import State
from stepgraph.task.facts import REACHABLE, Fact, Form, evened
from stepgraph.task.messages import ROBOT, Argument, Candidate
from stepgraph.task.skills import SLOT, Skill, SkillSet
from stepgraph.task.vocabulary import Origin

Identity = tuple[str, ...]


class Precondition(NamedTuple):
    """A precondition. With `assumed`, it is taken to hold unless the world says otherwise."""

    fact: Fact
    assumed: bool = False

    def is_met(self, state: State) -> bool:
        """Whether the state shows the fact, or says nothing of one that may be assumed."""
        shown = state.shows(self.fact)
        return self.assumed if shown is None else shown


@dataclass(frozen=True)
class Move:
    skill: Skill = field(compare=False)
    arguments: tuple[Argument, ...]
    requires: tuple[Precondition, ...]
    changes: tuple[Fact, ...]

    @classmethod
    def of(cls, skill: Skill, arguments: Sequence[Argument], state: State) -> Move:
        """The call of `skill` on complete `arguments`, with its terms looked up in `state`."""
        changes = tuple(state.filled(fact, skill, arguments) for fact in skill.changes)
        requires = tuple(
            Precondition(
                _on_any_namesake(state.filled(fact, skill, arguments), fact, state),
                is_assumed(fact, skill, state),
            )
            for fact in preconditions(skill, state.skills)
        )
        return cls(skill, tuple(arguments), requires, changes)

    @property
    def identity(self) -> Identity:
        return identity(self.skill.name, self.arguments)

    @property
    def lifted(self) -> list[str]:
        """The things that it takes from their places."""
        held = {need.fact.subject for need in self.requires if need.fact.is_holding}
        return [f.subject for f in self.changes if f.kind == Form.AT and f.subject not in (ROBOT, *held)]

    def into_itself(self, state: State) -> str:
        """Why the call would put a thing inside itself, or ""."""
        for fact in self.changes:
            if fact.kind == Form.AT and ROBOT not in (fact.subject, fact.value) and not fact.negated:
                if fact.subject == fact.value:
                    return f"{fact.subject} cannot go into itself"
                if fact.subject in state.around(fact.value):
                    return f"{fact.subject} cannot go to {fact.value}, which is in or on it"
        return ""

    def is_possible(self, state: State) -> bool:
        """Whether every precondition is met in the state, and nothing would go into itself."""
        return all(need.is_met(state) for need in self.requires) and not self.into_itself(state)

    def candidate(self, state: State) -> Candidate:
        """The call with its words, which say "in the fridge" but "on the table" where the phrase has both."""
        targets = [
            state.entities[f.value] for f in self.changes if f.kind == Form.AT and f.value in state.entities
        ]
        preposition = preposition_for(targets[-1]) if targets else ""
        text = state.skills.describe(self.skill.name, self.arguments, preposition)
        return Candidate(text, 1.0, Origin.SKILL, self.skill.name, self.arguments)


def identity(skill: str, arguments: Sequence[Argument]) -> Identity:
    """Equal for two calls of one skill on the same things."""
    return skill, *(argument.entity_id or argument.value for argument in arguments)


def is_assumed(fact: Fact, skill: Skill, state: State) -> bool:
    """Whether a precondition passes where the world is silent: it lists what is so, not what is not."""
    if fact.kind == Form.ANY:
        return any(is_assumed(option, skill, state) for option in fact.options)
    if fact.kind != Form.HAS:
        return fact.kind == Form.EXISTS or (fact.negated and fact.kind != Form.COMPARES)
    key = evened(fact.key, fact.value)[0]
    guards_its_own = any(e.subject == fact.subject and _sets(e, key) for e in skill.effects)
    never_told = key not in state.described and not _can_set(state.skills, key)
    return fact.negated or fact.value == "false" or guards_its_own or never_told


def _sets(effect: Fact, key: str) -> bool:
    return effect.kind == Form.HAS and evened(effect.key, effect.value)[0] == key


def _can_set(skills: SkillSet, key: str) -> bool:
    return any(_sets(effect, key) for skill in skills.skills.values() for effect in skill.effects)


def preconditions(skill: Skill, skills: SkillSet) -> list[Fact]:
    """Its own, and one more: a robot that can open things does not reach through them."""
    said = (*skill.effects, *(leaf for fact in skill.requires for leaf in fact.leaves()))
    if not _can_set(skills, "open") or any(_sets(f, "open") or f.key == REACHABLE for f in said):
        return list(skill.requires)
    requires = list(skill.requires)
    for fact in skill.effects:
        if fact.kind == Form.AT and fact.subject != ROBOT and not fact.negated:
            requires.append(Fact(Form.HAS, fact.subject, "true", REACHABLE))
            if not fact.is_holding and fact.key != "on":
                requires += [
                    Fact(Form.HAS, fact.value, "true", REACHABLE),
                    Fact(Form.HAS, fact.value, "false", "shut"),
                ]
    return requires


def _on_any_namesake(filled: Fact, written: Fact, state: State) -> Fact:
    """Any knife will do for "holding knife"."""
    if (
        written.kind == Form.ANY
        or written.negated
        or SLOT.match(written.subject)
        or written.subject in ("", ROBOT)
    ):
        return filled
    kind = written.subject.casefold()
    things = [thing for thing in state.entities if thing == filled.subject or state.is_a(thing, kind)]
    options = tuple(replace(filled, subject=thing) for thing in things[:4])
    return Fact(Form.ANY, options=options) if len(options) > 1 else options[0] if options else filled
