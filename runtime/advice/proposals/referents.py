"""Which list value or entity a step's words mean, given the goal, the calls so far and the world."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import product

from stepgraph.language.clauses import NounPhrase
from stepgraph.language.inflection import lemmas, name_words
from stepgraph.language.lexicon import key_of, lexicon
from stepgraph.language.reader import read, read_phrase
from stepgraph.language.resolver import Fit, Resolver
from stepgraph.language.tagging import is_past
from stepgraph.task.facts import Form
from stepgraph.task.messages import ROBOT, Argument, Entity
from stepgraph.task.skills import Parameter, Skill, Value, bind

# What speaks for one meaning of a name.
_IN_WORLD = 2.5
_HELD, _IN_GOAL, _USED, _HINT, _OWN_NAME, _PUT_AWAY, _GONE = 2.0, 1.5, 0.8, 0.6, 0.2, -1.0, -3.0


@dataclass(frozen=True)
class Call:
    """Calls are equal if their skill's name and their arguments are."""

    name: str
    arguments: tuple[Argument, ...]
    skill: Skill = field(compare=False)

    def key(self, argument: Argument) -> str:
        """What `Meanings` calls an argument's thing."""
        parameter = self.skill.parameters.get(argument.name)
        return (
            argument.value if parameter and parameter.type == "list" else argument.entity_id or argument.value
        )


@dataclass(frozen=True)
class Meanings:
    """List values or entity ids, each with a weight. If `vague`, the words may name something else."""

    weights: Mapping[str, float] = field(default_factory=dict)
    vague: bool = False


class ValueNames:
    """The names of one list's values."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        self._values: dict[str, dict[str, float]] = defaultdict(dict)
        for value in values.values():
            for name in value.names:
                self._values[key_of(name)][value.value] = _OWN_NAME * (key_of(name) == key_of(value.value))
        names = dict.fromkeys(name for value in values.values() for name in value.names)
        self._resolver = Resolver([Entity(name, name) for name in names if not read_phrase(name).links])
        self.find = lru_cache(maxsize=4096)(self._find)

    def _find(self, phrase: NounPhrase, written: str, loosely: bool) -> Meanings:
        """`written` is the phrase with all that describes it, which a name may hold: "70% ethanol"."""
        words = name_words(written)
        head = words.index(phrase.head) if phrase.head in words else -1
        for cut, end in product(range(head + 1), (len(words), head + 1)):
            unsaid = {*phrase.words, *phrase.codes}.difference(words[cut:end])
            if (values := self._values.get("".join(words[cut:end]))) and (loosely or not unsaid):
                return Meanings(values)
        found = self._resolver.find(replace(phrase, links=(), quantity=None, ordinal=None), among=bool)
        unnamed = found.fit < Fit.PART and not lexicon().is_thing(phrase.head)  # "the left"
        if found.fit <= Fit.GUESS or unnamed or (_names_another(found.doubtful) and not loosely):
            return Meanings()
        named = (self._values[key_of(entity.name)] for entity in found.entities)
        return Meanings({key: w for values in named for key, w in values.items()}, found.fit < Fit.PART)


def _names_another(doubtful: Sequence[str]) -> bool:
    """Cold buffer is buffer, and lysis buffer may not be."""
    return not all(map(lexicon().quality, doubtful))


class Referents:
    """The things of one task in one scene. `remember` adds the task's calls, oldest first.

    `described` are the entities that the world knows from more than the words of the task's steps.
    """

    def __init__(
        self,
        lists: Mapping[int, ValueNames],
        goal: str,
        scene: Sequence[Entity],
        described: Sequence[Entity] = (),
    ) -> None:
        self._described = {key_of(entity.name) for entity in described}
        self.goal, self.scene = goal, {entity.id: entity for entity in scene}
        self.calls: list[Call] = []
        self.carried: Argument | None = None
        self.hand_is_told = False  # whether the calls show what is in the hand
        self._lists = lists
        self._in_goal: dict[int, list[Meanings]] = {}
        self._used: set[str] = set()
        self._put_away: set[str] = set()

    def remember(self, call: Call | None) -> None:
        """A step that is no call may have done anything with the hand."""
        if call is None:
            self.hand_is_told = False
            return
        self.calls.append(call)
        self._used.update(map(call.key, call.arguments))
        for fact in (fact for fact in call.skill.changes if fact.kind == Form.AT):
            subject = bind(fact.subject, call.arguments)
            thing = Argument(value=subject.value, entity_id=call.key(subject))
            if fact.is_holding or (self.carried and call.skill.holds(subject.name)):
                self.carried, self.hand_is_told = thing if fact.is_holding else None, True
            self._put_away |= set() if fact.is_holding else {thing.entity_id}

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(list(self.scene.values()))

    def find(self, parameter: Parameter, phrase: NounPhrase, written: str = "") -> Meanings:
        """All that a phrase can mean as that argument."""
        if parameter.type == "list":
            return self._lists[id(parameter.values)].find(
                phrase, written or phrase.text, parameter.interchangeable
            )
        found = self.resolver.find(phrase)
        if phrase.links and (not found.entities or found.doubtful):  # a thing may have moved since
            found = self.resolver.find(replace(phrase, links=()))
            sure = len(found.entities) == 1 and found.fit >= Fit.SYNONYM
            found = replace(found, fit=found.fit if sure else min(found.fit, Fit.RELATED))
        if found.fit <= Fit.GUESS or _names_another([word for word in found.doubtful if not is_past(word)]):
            return Meanings()
        by_length = sorted(found.entities, key=lambda entity: len(entity.id))  # tube 2 comes before tube 10
        return Meanings(
            {entity.id: _GONE * (not entity.exists) for entity in by_length}, found.fit < Fit.KIND
        )

    def in_goal(self, parameter: Parameter) -> list[Meanings]:
        """What each noun phrase of the goal can mean as that argument."""
        if id(parameter) not in self._in_goal:
            phrases = (replace(phrase, links=()) for clause in read(self.goal) for phrase in clause.walk())
            self._in_goal[id(parameter)] = [self.find(parameter, phrase) for phrase in phrases]
        return self._in_goal[id(parameter)]

    def is_in_goal(self, call: Call) -> bool:
        """Whether the goal names every thing of a call."""
        pairs = ((call.skill.parameters[argument.name], call.key(argument)) for argument in call.arguments)
        return all(p.is_free or any(key in named.weights for named in self.in_goal(p)) for p, key in pairs)

    def is_in_world(self, call: Call) -> bool:
        """Whether the world has a thing of each list value of a call."""
        pairs = ((call.skill.parameters[argument.name], argument.value) for argument in call.arguments)
        return all(self._is_there(parameter, key) for parameter, key in pairs if key in parameter.values)

    def _is_there(self, parameter: Parameter, key: str) -> bool:
        return not self._described.isdisjoint((key_of(key), key_of(parameter.values[key].names[0])))

    def held(self, skill: Skill, parameter: Parameter) -> list[str]:
        """What is in the hand, as values of an argument that the skill needs there."""
        held = [entity for entity in self.scene.values() if entity.location == ROBOT and entity.exists]
        if not skill.holds(parameter.name):
            return []
        if parameter.type == "entity":
            return [entity.id for entity in held]
        if self.carried and self.carried.value in parameter.values:
            return [self.carried.value]
        return [key for entity in held for key in self.find(parameter, read_phrase(entity.name)).weights][:1]

    def ranked(self, meanings: Meanings, skill: Skill, parameter: Parameter, step: str = "") -> list[str]:
        """The meanings, the likeliest first. Of twelve tubes, that is one that has not been put away yet."""
        held, said = self.held(skill, parameter), {*lemmas(self.goal), *lemmas(step)}
        named = self.in_goal(parameter)

        def weight(key: str) -> float:
            wanted = max((1 + each.weights[key] for each in named if key in each.weights), default=0)
            total = meanings.weights[key] + _HELD * (key in held) + _IN_GOAL * wanted
            if parameter.type == "entity":
                return total + _PUT_AWAY * (key in self._put_away)
            hinted = any(said.issuperset(lemmas(hint)) for hint in parameter.values[key].hints)
            there = self._is_there(parameter, key)
            return total + _USED * (key in self._used) + _HINT * hinted + _IN_WORLD * there

        return sorted(meanings.weights, key=weight, reverse=True)

    def singled_out(self, skill: Skill, parameter: Parameter) -> set[str]:
        """The things that the task has plainly been about."""
        plain = (m.weights for m in self.in_goal(parameter) if len(m.weights) == 1 and not m.vague)
        return self._used.union(self.held(skill, parameter), *plain)

    def are_alike(self, keys: Sequence[str]) -> bool:
        """Whether they are entities that no word tells apart."""
        things = [self.scene.get(key) for key in keys]
        return all(things) and len({(thing.name, thing.attributes) for thing in things if thing}) == 1

    def argument(self, skill: Skill, parameter: Parameter, key: str) -> Argument:
        """A list value has an `entity_id` if it names just one thing in the world, or the one held."""
        if parameter.type == "entity":
            return Argument(parameter.name, self.scene[key].name or key, key)
        own, names = key_of(key), {*map(key_of, parameter.values[key].names)}
        found = [e for e in self.scene.values() if not names.isdisjoint((key_of(e.name), key_of(e.id)))]
        held = [entity for entity in found if entity.location == ROBOT and skill.holds(parameter.name)]
        found = (
            held or [entity for entity in found if own in (key_of(entity.name), key_of(entity.id))] or found
        )
        return Argument(parameter.name, key, found[0].id if len(found) == 1 else "")
