"""A skill's example phrases as patterns, and where a sentence fits one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from stepgraph.language.words import split_words
from stepgraph.runtime.advice.proposals import english
from stepgraph.runtime.advice.proposals.sentences import Sentence, read_sentence
from stepgraph.task.skills import SLOT, Skill

STAND_IN = "thing"
_OWN_VERB, _SYNONYM, _KEYWORD, _PARTICLE = 1.0, 0.7, 0.6, 0.2

Choice = frozenset[str]


@dataclass(frozen=True)
class Slot:
    """An argument's place in a phrase: under which verb and preposition, and between which words."""

    name: str
    verb: int
    role: str
    follows_verb: bool
    before: Choice
    after: Choice
    unit: Choice


@dataclass(frozen=True)
class Verb:
    stems: Choice
    synonyms: Choice
    particles: Choice

    def fit(self, sentence: Sentence, index: int) -> float:
        stem = sentence.stems[index]
        if (stem not in self.stems and stem not in self.synonyms) or sentence.is_negated(index):
            return 0.0
        said = sentence.particles(index)
        if self.particles & english.SWITCHES - said or self.contradicts(sentence, index):
            return 0.0
        return (_OWN_VERB if stem in self.stems else _SYNONYM) + _PARTICLE * len(said & self.particles)

    def contradicts(self, sentence: Sentence, index: int) -> bool:
        said, own = {sentence.stems[index], *sentence.particles(index)}, self.stems | self.particles
        return any(english.are_opposite(word, other) for word in said - own for other in own)


@dataclass(frozen=True)
class Fit:
    """`verbs` are the sentence's words that stand for the phrase's verbs."""

    phrase: Phrase
    verbs: tuple[int, ...]
    score: float


class Phrase:
    """`outline` is the phrase with a stand-in for each argument."""

    def __init__(self, skill: Skill, text: str) -> None:
        self.skill = skill
        tokens = re.sub(r"[,.;:]", r" \g<0> ", SLOT.sub(r" \g<0> ", text)).split()
        choices: list[Choice] = []
        plain, names = [], {}
        for token in tokens:
            if slot := SLOT.fullmatch(token):
                names[len(choices)], token = slot[1], STAND_IN
            first, *others = (split_words(choice) for choice in token.split("|"))
            for number, word in enumerate(first):
                plain.append(word.text)
                choices.append(frozenset([word.stem, *(o[number].stem for o in others if len(o) > number)]))
        self.outline = " ".join(plain)
        sentence = read_sentence(self.outline)
        verbs = sorted(sentence.verbs - set(names)) or [0]
        self.verbs = [
            Verb(choices[i], english.synonyms(sentence.stems[i]), sentence.particles(i)) for i in verbs
        ]
        literal = [i for i in range(len(choices)) if i not in names and i not in verbs]
        self.keywords = [choices[i] for i in literal if sentence.is_content(i)]
        self.slots = [_slot(name, index, sentence, verbs, choices, literal) for index, name in names.items()]

    @property
    def can_be_begun(self) -> bool:
        return len(self.verbs) > 1 and bool(self.keywords) and all(slot.verb == 0 for slot in self.slots)

    def contradicts(self, sentence: Sentence, verb: int) -> bool:
        """Whether the sentence says the opposite in some word, however alike the two sound."""
        own = frozenset().union(*self.keywords)
        opposed = any(
            english.are_opposite(word, other) for word in set(sentence.stems) - own for other in own
        )
        return opposed or self.verbs[0].contradicts(sentence, verb)

    def fits(self, sentence: Sentence, begun: bool = False) -> Iterator[Fit]:
        """Each place where the sentence has the phrase's verbs, in order, and all its other telling words.

        With `begun`, the first verb and those words are enough.
        """
        if not all(keyword.intersection(sentence.stems) for keyword in self.keywords):
            return
        verbs = sorted(sentence.verbs)
        for number, first in enumerate(verbs):
            found, rest = [(first, self.verbs[0].fit(sentence, first))], iter(verbs[number + 1 :])
            for verb in self.verbs[1:] if found[0][1] and not begun else ():
                found.append(next(((i, fit) for i in rest if (fit := verb.fit(sentence, i))), (0, 0.0)))
            places, scores = zip(*found, strict=True)
            if all(scores):
                yield Fit(self, places, sum(scores) + _KEYWORD * len(self.keywords))


def _slot(
    name: str, index: int, sentence: Sentence, verbs: list[int], choices: list[Choice], literal: list[int]
) -> Slot:
    verb = max(0, sum(place < index for place in verbs) - 1)
    start = index - (sentence.stem(index - 1) in english.DETERMINERS)
    after = choices[index + 1] if index + 1 in literal else frozenset()
    return Slot(
        name,
        verb,
        role=sentence.roles[index],
        follows_verb=start - verbs[verb] <= 2 and all(i in literal for i in range(verbs[verb] + 1, start)),
        before=choices[start - 1] if start - 1 in literal else frozenset(),
        after=after,
        unit=after if sentence.is_content(index + 1) else frozenset(),
    )
