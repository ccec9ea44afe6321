"""Giving each argument of a fitting phrase its value. Each is looked up alone, so lists never multiply."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.grammar import GENERAL_NOUNS
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.quantities import TIME_UNITS, find_quantities
from stepgraph.language.reader import read
from stepgraph.language.skill_phrases import Fit, Slot, wholes
from stepgraph.language.slot_values import Said, free_values, listed_word
from stepgraph.runtime.advice.proposals.referents import Call, Meanings, Referents
from stepgraph.task.errors import InputError
from stepgraph.task.facts import Form
from stepgraph.task.messages import Argument
from stepgraph.task.skills import Parameter, Skill

_STATED, _SAID_EARLIER, _IMPLIED, _LITERAL = 0.5, 0.3, -0.2, 0.15


class Reading:
    """A step read as a call of one skill, by one of its phrases. Raises InputError if none comes of it.

    With `expected`, nothing is guessed: words that leave a choice open must fit just one of those calls.
    `said` has the words that gave each argument, and `phrases` the noun phrases among them. It
    `is_literal` if the step has the phrase's own prepositions.
    """

    def __init__(
        self, skill: Skill, fit: Fit, text: str, things: Referents, expected: Sequence[Call] | None = None
    ) -> None:
        self.fit, self.score, self.is_literal = fit, fit.score, True
        self.said: dict[str, Said] = {}
        self.phrases: list[NounPhrase] = []
        self._skill, self._text, self._things, self._expected = skill, text, things, expected
        self._given: dict[str, Argument] = {}
        slots = {slot.name: slot for slot in fit.template.slots}
        # The object comes last, since what seems to describe it may be another argument.
        for slot in sorted(
            slots.values(), key=lambda s: (skill.parameters[s.name].is_free, not s.preposition)
        ):
            parameter = skill.parameters[slot.name]
            (self._free if parameter.is_free else self._named)(slot, parameter, fit.clauses[slot.verb])
        self._refuse_leftovers(fit.clauses[0])
        for name, parameter in skill.parameters.items():
            if name not in self._given and not parameter.default and not parameter.is_free:
                self._implied(slots.get(name, Slot(name)), parameter)
        self.score += _LITERAL * (self.is_literal and bool(self.said))
        self.call = Call(skill.name, skill.complete(list(self._given.values())), skill)

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"{self._skill.name}: {reason}")

    def _values(self, slot: Slot, parameter: Parameter, clause: Clause) -> list[Said]:
        """What the step gives for a free argument, and no other has taken."""
        return [s for s in free_values(slot, parameter, self._text, clause) if not self._is_taken(s)]

    def _is_taken(self, said: Said) -> bool:
        """Whether another argument has those words, or has them in its name, as "10 mm wrench" does."""
        for name, other in self.said.items():
            words = {*name_words(self._text[said.start : said.end])}
            given, is_free = self._given[name], self._skill.parameters[name].is_free
            named = is_free or any(
                words <= {*name_words(n)} for n in (*self._skill.names(given), given.entity_id)
            )
            if other.start <= said.start < other.end and named:
                return True
        return False

    def _free(self, slot: Slot, parameter: Parameter, clause: Clause) -> None:
        for said in self._values(slot, parameter, clause)[:1]:
            self._given[slot.name], self.said[slot.name] = Argument(slot.name, said.value), said
            self.score += _STATED

    def _named(self, slot: Slot, parameter: Parameter, clause: Clause) -> None:
        links = [link for link in slot.links(clause) if link.phrases and link.phrases[0] not in self.phrases]
        landmarks = [link for link in clause.links if link.role == Role.LANDMARK and slot.follows("to")]
        if slot.leads:  # to go near a thing is to go to it
            links += [k for k in landmarks if parameter.interchangeable or k.preposition in ("near", "by")]
        if any(self._take(slot, parameter, link) for link in links) or self._take_word(
            slot, parameter, clause
        ):
            self.score += _STATED
            return
        for phrase in (link.phrases[0] for link in links[:1]):
            if not (
                phrase.is_pronoun or phrase.head in GENERAL_NOUNS or lexicon().is_a(phrase.head, "piece")
            ):
                lack = "in the world" if parameter.type == "entity" else f"a value of {parameter.name}"
                raise self._refusal(f"{phrase.text!r} is not {lack}")
        earlier = [other for other in reversed(read(self._text)) if other.end <= clause.start]
        if landmarks:  # "open the drawer and put the knife beside the fork" does say where
            earlier = [other for other in earlier if other.action == "open"]
        if self._things.held(self._skill, parameter) or (slot.leads and slot.preposition):
            earlier = []
        if any(self._take(slot, parameter, link) for other in earlier for link in other.links):
            self.score += _SAID_EARLIER
        elif landmarks:
            raise self._refusal(f"the step says what its {parameter.name} is near, not which")

    def _take(self, slot: Slot, parameter: Parameter, link: Link) -> bool:
        phrase = link.phrases[0]
        for wording, written in self._wordings(parameter, phrase) if phrase not in self.phrases else ():
            meanings = self._things.find(parameter, wording, written)
            if not meanings.weights:
                continue
            several = parameter.type == "entity" and len(meanings.weights) > 1
            several &= phrase.plural or phrase.determiner in ("all", "each")
            several &= not (phrase.count and any(p.is_numeric for p in self._skill.parameters.values()))
            if (link.phrases[1:] or several) and not parameter.interchangeable:
                said = self._text[phrase.start : link.phrases[-1].end]
                raise self._refusal(f"it takes one {parameter.name}, not {said!r}")
            self._choose(parameter, meanings, phrase)
            self.said[parameter.name] = Said("", phrase.start, phrase.end)
            self.phrases.append(phrase)
            self.is_literal &= link.preposition[:2] == slot.preposition[:2]  # "into" is "in"
            return True
        return False

    def _wordings(self, parameter: Parameter, phrase: NounPhrase) -> Iterator[tuple[NounPhrase, str]]:
        """The phrase with where it is taken from, as it is, without the template's words, and its whole."""
        links = tuple(link for link in phrase.links if link.phrases and link.phrases[0] not in self.phrases)
        sources = [link for link in self.fit.clauses[0].links if link.role == Role.SOURCE]
        if phrase in self.fit.clauses[0].objects and parameter.type == "entity":
            links += tuple(link for link in sources if link.phrases[0] not in self.phrases)
        if phrase.head not in ("it", "them", "there"):
            yield replace(phrase, links=links), self._text[phrase.start : max(p.end for p in phrase.walk())]
        if words := [word for word in phrase.words if not self.fit.template.is_keyword(word)]:
            yield replace(phrase, head=words[-1], modifiers=tuple(words[:-1]), links=links), phrase.text
        moved = any(f.kind == Form.AT and f.subject == f"{{{parameter.name}}}" for f in self._skill.effects)
        if parameter.interchangeable or not moved:  # to lift the jar's lid is not to lift the jar
            yield from ((whole, whole.text) for whole in wholes(phrase))

    def _take_word(self, slot: Slot, parameter: Parameter, clause: Clause) -> bool:
        word = None if parameter.interchangeable else listed_word(slot, parameter, self._text, clause)
        if word:
            self._given[slot.name] = self._things.argument(self._skill, parameter, word[0])
            self.said[slot.name] = word[1]
        return bool(word)

    def _choose(self, parameter: Parameter, meanings: Meanings, phrase: NounPhrase) -> None:
        things, skill = self._things, self._skill
        taken = {argument.entity_id or argument.value for argument in self._given.values()}
        options = things.ranked(meanings, skill, parameter, self._text)
        options = [key for key in options if key not in taken] or options
        if self._expected is not None:
            likely = things.held(skill, parameter) or self._awaited(parameter)
            any_will_do = False
        else:
            likely = list(things.singled_out(skill, parameter))
            any_will_do = things.are_alike(options) or (
                parameter.type == "entity" and phrase.determiner == "a"
            )
            any_will_do = parameter.interchangeable or (any_will_do and not meanings.vague)
        if (options[1:] or meanings.vague) and not any_will_do:
            chosen = [key for key in options if key in likely]
            if not chosen or (chosen[1:] and self._expected is not None):
                choices = " or ".join(options[:2]) if options[1:] else f"{options[0]} or something else"
                raise self._refusal(f"{phrase.text!r} may be {choices}")
            options = chosen
        self._given[parameter.name] = things.argument(skill, parameter, options[0])

    def _awaited(self, parameter: Parameter) -> list[str]:
        calls = [call for call in self._expected or () if call.name == self._skill.name]
        return [*{c.key(a): 0 for c in calls for a in c.arguments if a.name == parameter.name}]

    def _implied(self, slot: Slot, parameter: Parameter) -> None:
        """An argument left unsaid is what is held, was last handled ("it"), or is named by the goal."""
        things, skill, clause = self._things, self._skill, self.fit.clauses[0]
        options, self.score = things.held(skill, parameter), self.score + _IMPLIED
        is_it = any(link.phrases[0].is_pronoun for link in slot.links(clause))
        if self._expected is not None:
            options = options or self._awaited(parameter) * (is_it or not clause.happens)
            options *= len(options) == 1
        else:
            options += [call.key(call.arguments[0]) for call in things.calls[-1:] if call.arguments and is_it]
            for link in (link for wish in read(things.goal) for link in slot.links(wish)):
                options += things.ranked(things.find(parameter, link.phrases[0]), skill, parameter)[:1]
        taken = {argument.entity_id or argument.value for argument in self._given.values()}
        for key in options:
            if key in (parameter.values or things.scene) and key not in taken:
                self._given[parameter.name] = things.argument(skill, parameter, key)
                return

    def _refuse_leftovers(self, clause: Clause) -> None:
        """So that "2 minutes 30 seconds" is not 30 seconds, nor "seal the tube by the plate" the plate."""
        template, parameters, words = self.fit.template, self._skill.parameters, lexicon()
        for slot in (slot for slot in template.slots if parameters[slot.name].pattern):
            for said in self._values(slot, parameters[slot.name], self.fit.clauses[slot.verb]):
                if any(map(str.isdigit, said.value)):
                    raise self._refusal(f"it takes one {slot.name}, and not also {said.value!r}")
        loose = any(parameter.interchangeable for parameter in parameters.values())
        counts = any(parameter.is_numeric for parameter in parameters.values())
        for amount in find_quantities(self._text):
            said, is_time = Said("", amount.start, amount.end), amount.unit in TIME_UNITS and not loose
            matters = amount.unit and (counts or is_time)
            if matters and not self._is_taken(said) and not template.is_keyword(amount.text):
                raise self._refusal(f"it has no argument for {amount.text!r}")
        sense = words.action(words.sense(clause.verb, clause.particle) if clause.particle else "")
        other = (
            sense.name
            and sense.motion == Motion.NONE
            and not words.covers(template.verbs[0].action, sense.name)
        )
        turned = (
            other and sense.name != words.sense(clause.verb) and clause.particle != template.verbs[0].particle
        )
        if turned and all(said.value != clause.particle for said in self.said.values()):
            raise self._refusal(f"it has no phrase like '{clause.verb} {clause.particle}'")
        if loose:
            return
        going = words.action(template.verbs[0].action).motion == Motion.GO
        for phrase in clause.objects if going or template.keywords or not self.said else ():
            named = any(said.start <= phrase.end and phrase.start < said.end for said in self.said.values())
            if not (named or phrase.is_pronoun or any(map(template.is_keyword, phrase.words))):
                raise self._refusal(f"it has no phrase like {clause.text!r}")
