"""What a step's words are read against: the goal, the calls so far and the world."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from stepgraph.language.words import stems
from stepgraph.runtime.advice.preconditions import KnownWorld
from stepgraph.runtime.advice.proposals.mentions import Lexicon, Mention, Referent, find_mentions
from stepgraph.runtime.advice.proposals.sentences import Sentence, read_sentence
from stepgraph.task.messages import Argument, Entity
from stepgraph.task.skills import Parameter, Skill, bind

# What speaks for one meaning of a name, beside how well the name fits it (0.5 to 1).
_HELD, _USED, _IN_GOAL, _HINT = 2.0, 0.8, 1.5, 0.6
_FINISHED, _GONE = -1.0, -3.0


@dataclass(frozen=True)
class Call:
    skill: Skill = field(compare=False)
    arguments: tuple[Argument, ...]
    name: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.skill.name)

    def referent(self, argument: Argument) -> Referent:
        parameter = self.skill.parameters.get(argument.name)
        return Referent(argument.value, "" if parameter and parameter.type == "list" else argument.entity_id)


class Context:
    """`remember` adds the task's calls, oldest first."""

    def __init__(self, values: Lexicon, goals: Sequence[str], entities: Sequence[Entity]) -> None:
        self.world = KnownWorld(entities)
        self.goals = [read_sentence(goal) for goal in goals if goal]
        self.calls: list[Call] = []
        self._lexicons = {"list": values, "entity": Lexicon(entities=entities)}
        self._found: dict[tuple[str, str], list[Mention]] = {}
        self._said = {stem for goal in self.goals for stem in goal.stems}
        self._carried: Referent | None = None
        self._hand_known = False
        self._used: set[Referent] = set()
        self._finished: set[Referent] = set()

    def remember(self, call: Call) -> None:
        self.calls.append(call)
        self._used.update(map(call.referent, call.arguments))
        for fact in call.skill.effects:
            subject = call.referent(bind(fact.subject, call.arguments))
            self._hand_known |= fact.is_holding or fact.kind == "hand_empty"
            if fact.is_holding:
                self._carried = subject
            elif self._carried and (
                fact.kind == "hand_empty" or (fact.kind == "at" and subject == self._carried)
            ):
                self._finished.add(self._carried)
                self._carried = None
            elif fact.kind == "at":
                self._finished.add(subject)

    def miss_step(self) -> None:
        """A step that is no call may have done anything with the hand."""
        self._hand_known = False

    @property
    def hand(self) -> tuple[Referent, ...] | None:
        """What the calls leave in the hand; None if they do not tell."""
        return None if not self._hand_known else (self._carried,) if self._carried else ()

    def mentions(self, sentence: Sentence, parameter: Parameter) -> list[Mention]:
        key = (sentence.text, parameter.type)
        if key not in self._found:
            self._found[key] = find_mentions(sentence, [self._lexicons[parameter.type]])
        return self._found[key]

    def in_goal(self, parameter: Parameter) -> list[Mention]:
        return [mention for goal in self.goals for mention in self.mentions(goal, parameter)]

    def traits(self, parameter: Parameter, referent: Referent) -> set[str]:
        """The words that are true of a thing: those of its name, its id and its attributes."""
        return self._lexicons[parameter.type].traits[referent]

    def is_in_goal(self, call: Call) -> bool:
        """Whether the goal names every thing of a call."""
        for argument in call.arguments:
            parameter, referent = call.skill.parameters[argument.name], call.referent(argument)
            if not (
                parameter.is_free or any(referent in named.meanings for named in self.in_goal(parameter))
            ):
                return False
        return True

    def held(self, parameter: Parameter) -> list[Referent]:
        """What is in the hand, as values of this argument."""
        if parameter.type == "entity":
            return [Referent(entity.name or entity.id, entity.id) for entity in self.world.held]
        if self._carried and admits(parameter, self._carried):
            return [self._carried]
        names = self._lexicons["list"].names
        fits = {r: fit for entity in self.world.held for r, fit in names.get(stems(entity.name), {}).items()}
        return sorted((r for r in fits if admits(parameter, r)), key=lambda r: -fits[r])[:1]

    def meanings(
        self, mention: Mention, skill: Skill, parameter: Parameter, step: Sentence | None = None
    ) -> list[Referent]:
        """What a mention may mean as this argument, likeliest first."""
        held = self.held(parameter) if skill.holds(parameter.name) else []
        said = self._said.union(step.stems if step else ())
        wanted: dict[Referent, float] = {}
        for named in self.in_goal(parameter):
            for referent, fit in named.meanings.items():
                wanted[referent] = max(wanted.get(referent, 0.0), fit)

        def weight(referent: Referent) -> float:
            total = (
                mention.meanings[referent] + _HELD * (referent in held) + _IN_GOAL * wanted.get(referent, 0)
            )
            if not referent.entity_id:
                hints = parameter.values[referent.value].hints
                hinted = any(said.issuperset(stems(hint)) for hint in hints)
                return total + _USED * (referent in self._used) + _HINT * hinted
            # Of twelve tubes, the one to take next is not one that the task has already put away.
            exists = self.world.find((), referent.entity_id)[0].exists
            return total + _FINISHED * (referent in self._finished) + _GONE * (not exists)

        return sorted((r for r in mention.meanings if admits(parameter, r)), key=weight, reverse=True)

    def singles_out(self, referent: Referent, parameter: Parameter) -> bool:
        """Whether the task has already said that it is about this one."""
        named = (mention for mention in self.in_goal(parameter) if not mention.namesakes)
        return referent in (*self._used, *self.held(parameter)) or any(referent in m.meanings for m in named)

    def knows_kind(self, words: str) -> bool:
        """Whether the world has a thing of the same kind: a tube, for "tube D"."""
        return any((stem,) in self._lexicons["entity"].names for stem in stems(words))

    def argument(self, skill: Skill, parameter: Parameter, referent: Referent) -> Argument:
        """A list value has an `entity_id` if it names just one thing in the world, or the one held."""
        if parameter.type == "entity":
            return Argument(parameter.name, *referent)
        value = parameter.values[referent.value]
        found = self.world.find([value.value]) or self.world.find(value.names)
        if skill.holds(parameter.name):
            found = [e for e in self.world.find(value.names) if e in self.world.held] or found
        return Argument(parameter.name, referent.value, found[0].id if len(found) == 1 else "")


def admits(parameter: Parameter, referent: Referent) -> bool:
    return bool(referent.entity_id) if parameter.type == "entity" else referent.value in parameter.values
