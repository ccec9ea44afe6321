"""Which call a sentence means: by the skills' own phrases, or failing that by meaning."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from stepgraph.language.words import stems
from stepgraph.runtime.advice.proposals import english
from stepgraph.runtime.advice.proposals.context import Call, Context
from stepgraph.runtime.advice.proposals.filling import Filling, Reading
from stepgraph.runtime.advice.proposals.phrases import STAND_IN, Fit, Phrase
from stepgraph.runtime.advice.proposals.sentences import Sentence, read_sentence
from stepgraph.task.errors import InputError
from stepgraph.task.skills import Skill, SkillSet

if TYPE_CHECKING:
    from stepgraph.models.embedder import Embedder

NO_SKILL = "no skill fits"
_SAME_MEANING = 0.75
MAX_WORDS = 120


class CallReader:
    def __init__(self, skills: SkillSet, embedder: Embedder) -> None:
        self._phrases = [Phrase(skill, text) for skill in skills.skills.values() for text in skill.phrases]
        self._embedder = embedder
        self._outcomes = {name: _outcome_words(skill) for name, skill in skills.skills.items()}

    def read(self, text: str, context: Context) -> Call | str:
        """The call, or why there is none."""
        sentence = read_sentence(text)
        if len(sentence.words) > MAX_WORDS:
            return f"{NO_SKILL}: the step is longer than {MAX_WORDS} words"
        readings, reasons = self.readings(sentence, context)
        readings += self._begun(sentence, context)
        readings = readings or self._by_meaning(sentence, context)
        if not readings:
            return ": ".join([NO_SKILL, *map(str, reasons[:1])])
        # Of one skill said twice, the last counts: "walk to the door, then go to the sink".
        best = max(readings, key=lambda reading: reading.score)
        rivals = [r for r in readings if r.call.name == best.call.name and r.score > best.score - 0.25]
        return max(rivals, key=lambda reading: (reading.verb, reading.score)).call

    def readings(self, sentence: Sentence, context: Context) -> tuple[list[Reading], list[InputError]]:
        """Every call that the phrases find in a sentence, and why other fitting phrases gave none."""
        fits = (fit for phrase in self._phrases for fit in phrase.fits(sentence))
        readings, reasons = _fill(fits, sentence, context)
        # A verb that one skill lists is not another's by being a synonym.
        claimed = {reading.verb for reading in readings if reading.own_verb and reading.spans}
        return [r for r in readings if r.own_verb or r.verb not in claimed], reasons

    def _begun(self, sentence: Sentence, context: Context) -> list[Reading]:
        """While the goal asks for cold bread, "put the bread in the fridge" is the call that chills it."""
        said = {
            stem for goal in context.goals for i, stem in enumerate(goal.stems) if not _ends_place(goal, i)
        }
        asked = {name for name, words in self._outcomes.items() if words & said}
        asked -= {call.name for call in context.calls}
        phrases = [phrase for phrase in self._phrases if phrase.skill.name in asked and phrase.can_be_begun]
        readings, _ = _fill((fit for p in phrases for fit in p.fits(sentence, begun=True)), sentence, context)
        # To bring the mug to the sink is not yet to put it in.
        return [
            r for r in readings if context.is_in_goal(r.call) and sentence.stems[r.verb] not in english.MOVING
        ]

    def _by_meaning(self, sentence: Sentence, context: Context) -> list[Reading]:
        """Arguments are blanked out first, or the shared nouns would make every action look alike."""
        if not sentence.verbs or sentence.is_negated(verb := min(sentence.verbs)):
            return []
        found = []
        for phrase in self._phrases:
            if len(phrase.verbs) == 1 and not phrase.contradicts(sentence, verb):
                readings, _ = _fill([Fit(phrase, (verb,), 0.0)], sentence, context)
                found += [(phrase, r) for r in readings if len(r.spans) == len(phrase.slots)]
        if not found:
            return []
        said = self._embedder.encode([_outline(sentence, reading) for _, reading in found])
        cosines = (said * self._embedder.encode([phrase.outline for phrase, _ in found])).sum(1)
        return [found[int(cosines.argmax())][1]] if cosines.max() >= _SAME_MEANING else []


def _ends_place(goal: Sentence, index: int) -> bool:
    """ "In the microwave" and "in the refrigerator" name places, and ask for nothing hot or cold."""
    return goal.roles[index] in english.DESTINATIONS | english.SOURCES and not goal.is_content(index + 1)


def _outcome_words(skill: Skill) -> frozenset[str]:
    """How a goal asks for a skill that changes a thing's state: "cold", "chilled"."""
    states = frozenset(stem for fact in skill.effects if fact.kind == "has" for stem in stems(fact.key))
    verb = Phrase(skill, skill.phrases[0]).verbs[0]
    return states | verb.stems | verb.synonyms if states else states


def _fill(
    fits: Iterable[Fit], sentence: Sentence, context: Context
) -> tuple[list[Reading], list[InputError]]:
    readings, reasons = [], []
    for fit in sorted(fits, key=lambda fit: -fit.score):
        try:
            readings.append(Filling(fit, sentence, context).reading())
        except InputError as error:
            reasons.append(error)
    return readings, reasons


def _outline(sentence: Sentence, reading: Reading) -> str:
    starts = {span.start for span in reading.spans}
    inside = {index for span in reading.spans for index in span}
    kept = (i for i in range(len(sentence.words)) if i in starts or i not in inside)
    return " ".join(STAND_IN if i in starts else sentence.words[i].text for i in kept).rstrip(" .")
