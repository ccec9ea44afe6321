"""Giving each argument of a fitting phrase its value. Each is looked up alone, so lists never multiply."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

from stepgraph.runtime.advice.proposals import english
from stepgraph.runtime.advice.proposals.context import Call, Context, admits
from stepgraph.runtime.advice.proposals.free_values import find_free, second_code
from stepgraph.runtime.advice.proposals.mentions import Mention, Referent
from stepgraph.runtime.advice.proposals.phrases import Fit, Slot
from stepgraph.runtime.advice.proposals.sentences import DIRECT, Sentence
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Argument
from stepgraph.task.skills import Parameter

_STATED, _LOOSELY_STATED, _IMPLIED = 0.5, 0.3, -0.2


@dataclass(frozen=True)
class Reading:
    """A call that a sentence may mean. `spans` are the words that gave its arguments."""

    call: Call
    score: float
    verb: int
    spans: tuple[range, ...]
    mentions: Mapping[str, Mention]
    keywords: frozenset[str]
    own_verb: bool


class AbsentError(InputError):
    """A phrase fits the verb at `verb`, but what it `said` is not in the world."""

    def __init__(self, skill: str, said: str, verb: int) -> None:
        super().__init__(f"{skill}: {said!r} is not in the world")
        self.said, self.verb = said, verb


class Filling:
    """One try at one phrase. `reading` raises InputError, with the reason, if no valid call comes of it."""

    def __init__(self, fit: Fit, sentence: Sentence, context: Context) -> None:
        self._fit, self._sentence, self._context = fit, sentence, context
        self._skill = fit.phrase.skill
        self._score = fit.score
        self._spans: list[range] = []
        self._codes: list[tuple[Parameter, range]] = []
        self._given: dict[str, Argument] = {}
        self._mentions: dict[str, Mention] = {}

    def reading(self) -> Reading:
        parameters = self._skill.parameters
        for slot in sorted(self._fit.phrase.slots, key=lambda slot: parameters[slot.name].is_free):
            parameter = parameters[slot.name]
            (self._free if parameter.is_free else self._named)(slot, parameter)
        verb = self._fit.verbs[0]
        self._refuse_leftovers(verb)
        for name, parameter in parameters.items():
            if name not in self._given and not parameter.default:
                self._implied(parameter)
        call = Call(self._skill, self._skill.complete(list(self._given.values())))
        keywords = frozenset().union(*self._fit.phrase.keywords)
        own_verb = self._sentence.stems[verb] in self._fit.phrase.verbs[0].stems
        return Reading(call, self._score, verb, tuple(self._spans), self._mentions, keywords, own_verb)

    def _refuse_leftovers(self, verb: int) -> None:
        """So that "take a step" picks nothing up, and "2 minutes 30 seconds" is not 30 seconds."""
        sentence, parameters = self._sentence, self._skill.parameters.values()
        for parameter, span in self._codes:
            second = second_code(parameter, sentence, span)
            if second and not self._is_taken(second.start):
                said = sentence.span(span.start, second.stop)
                raise InputError(f"{self._skill.name} takes one {parameter.name}, not {said!r}")
        left = [index for index in sentence.reach(verb) if self._is_thing(index)]
        amounts = [i for i in left if sentence.words[i].is_number and i + 1 in left]
        if amounts and any(parameter.is_numeric for parameter in parameters):
            raise InputError(
                f"{self._skill.name} has no argument for {sentence.span(amounts[0], amounts[0] + 2)!r}"
            )
        if (
            not self._spans
            and not self._fit.phrase.keywords
            and any(sentence.roles[i] == DIRECT for i in left)
        ):
            raise InputError(f"{self._skill.name} has no phrase like {sentence.span(verb, left[-1] + 1)!r}")

    def _free(self, slot: Slot, parameter: Parameter) -> None:
        taken = {index for span in self._spans for index in span}
        if found := find_free(parameter, slot, self._sentence, self._fit.verbs[slot.verb], taken):
            self._given[slot.name] = Argument(slot.name, found[0])
            self._spans.append(found[1])
            self._codes += [(parameter, found[1])] if parameter.pattern else []
            self._score += _STATED

    def _named(self, slot: Slot, parameter: Parameter) -> None:
        sentence, verb = self._sentence, self._fit.verbs[slot.verb]
        reach = sentence.reach(verb)
        mentions = [m for m in self._context.mentions(sentence, parameter) if not self._is_taken(m.start)]
        own = [mention for mention in mentions if mention.start in reach]
        for exact, mention in product((True, False), own):
            plays = english.can_stand_for(slot.role, mention.role) if exact else self._may_play(slot, mention)
            if plays and self._take(parameter, mention):
                self._score += _STATED if exact else _LOOSELY_STATED
                return
        # Something else stands in the argument's place: "pick up the banana", with no banana here.
        other = [
            i for i in reach if self._is_thing(i) and english.can_stand_for(slot.role, sentence.roles[i])
        ]
        if other:
            said = sentence.span(other[0], other[-1] + 1)
            if parameter.type == "entity":
                raise AbsentError(self._skill.name, said, verb)
            raise InputError(f"{self._skill.name}: {said!r} is not a value of {parameter.name}")
        if slot.role in english.DESTINATIONS and any(self._is_landmark(i) for i in reach):
            # "Open the drawer and put the knife beside the fork" does say where.
            opened = [m for m in mentions if m.end < verb and self._is_opened(m)]
            if not slot.follows_verb and opened and self._take(parameter, opened[-1]):
                self._score += _LOOSELY_STATED
                return
            raise InputError(
                f"{self._skill.name}: the step says what its {parameter.name} is near, not which"
            )
        if slot.role == DIRECT and self._skill.holds(parameter.name) and self._context.held(parameter):
            return
        if slot.role == DIRECT or not slot.follows_verb:
            earlier = [mention for mention in reversed(mentions) if mention.start < verb]
            if any(self._take(parameter, mention) for mention in earlier):
                self._score += _LOOSELY_STATED

    def _may_play(self, slot: Slot, mention: Mention) -> bool:
        """Loose fits, such as "approach the sink" or "go home" for "go to the {place}"."""
        sentence = self._sentence
        if slot.role == "of":  # "10 ml buffer"
            return mention.role == DIRECT
        verb = self._fit.verbs[slot.verb]
        if not slot.follows_verb or slot.role == DIRECT:  # "wipe off the table"
            return slot.follows_verb and mention.role == sentence.stem(verb + 1) in english.VERB_PARTICLES
        own_verb = sentence.stems[verb] in self._fit.phrase.verbs[slot.verb].stems
        bare = sentence.phrase_start(mention.start) == verb + 1 and mention.end == sentence.reach(verb).stop
        return mention.role == DIRECT and (slot.role in english.VERB_PARTICLES or bare or not own_verb)

    def _implied(self, parameter: Parameter) -> None:
        """An argument left unsaid is what is held, was last handled ("it"), or is named by the goal."""
        if parameter.is_free:
            return
        context, self._score = self._context, self._score + _IMPLIED
        slot = next((slot for slot in self._fit.phrase.slots if slot.name == parameter.name), None)
        options = context.held(parameter) if self._skill.holds(parameter.name) else []
        if slot and slot.role == DIRECT and english.PRONOUNS.intersection(self._sentence.stems):
            options += [c.referent(c.arguments[0]) for c in context.calls[-1:] if c.arguments]
        for mention in context.in_goal(parameter):
            if english.can_stand_for(slot.role if slot else DIRECT, mention.role):
                options += context.meanings(mention, self._skill, parameter)[:1]
        self._choose(parameter, [option for option in options if admits(parameter, option)])

    def _take(self, parameter: Parameter, mention: Mention) -> bool:
        options = self._context.meanings(mention, self._skill, parameter, self._sentence)
        # Any of twelve tubes will do for "a tube", but the values of a list are different things.
        unsure = parameter.type == "list" and not parameter.interchangeable and mention.namesakes
        if unsure and len(options) > 1 and not self._context.singles_out(options[0], parameter):
            said = self._sentence.span(mention.start, mention.end)
            raise InputError(f"{self._skill.name}: {said!r} may be {options[0].value} or {options[1].value}")
        if self._choose(parameter, options):
            self._mentions[parameter.name] = mention
            start = self._sentence.phrase_start(mention.start)
            # The amount of "10 ml buffer" is another argument's.
            counted = any(word.is_number for word in self._sentence.words[start : mention.start])
            self._spans.append(range(mention.start if counted else start, mention.end))
            return True
        return False

    def _choose(self, parameter: Parameter, options: list[Referent]) -> bool:
        others = {argument.entity_id or argument.value for argument in self._given.values()}
        if options:
            best = next((o for o in options if (o.entity_id or o.value) not in others), options[0])
            self._given[parameter.name] = self._context.argument(self._skill, parameter, best)
        return bool(options)

    def _is_taken(self, index: int) -> bool:
        return any(index in span for span in self._spans)

    def _is_opened(self, mention: Mention) -> bool:
        sentence = self._sentence
        openings = (verb for verb in sentence.verbs if sentence.stems[verb] == "open")
        return mention.role == DIRECT and any(mention.start in sentence.reach(verb) for verb in openings)

    def _is_landmark(self, index: int) -> bool:
        """The bowl of "next to the bowl" must not pass for the goal's "in the bowl"."""
        role = self._sentence.roles[index]
        return self._is_thing(index) and role in english.NEARBY

    def _is_thing(self, index: int) -> bool:
        stem = self._sentence.stems[index]
        vague = stem in english.PARTS or stem in english.BEFORE_OF or stem in english.BEFORE_TO
        keyword = any(stem in choice for choice in self._fit.phrase.keywords)
        return self._sentence.is_content(index) and not (vague or keyword or self._is_taken(index))
