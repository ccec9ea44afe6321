"""A shallow reading of an imperative sentence: its clauses, its verbs, and the role of each noun."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from stepgraph.language.words import Word, split_words
from stepgraph.runtime.advice.proposals import english

DIRECT = ""
_FUNCTION_WORDS = english.DETERMINERS | english.PREPOSITIONS | english.BREAKS | english.RELATIVES
_NOUN_STARTS = english.DETERMINERS | english.PRONOUNS


@dataclass(frozen=True)
class Sentence:
    """`roles[i]` is the preposition that governs word i, or DIRECT for a verb's own object."""

    text: str
    words: tuple[Word, ...]
    stems: tuple[str, ...]
    roles: tuple[str, ...]
    clauses: tuple[int, ...]
    verbs: frozenset[int]

    def stem(self, index: int) -> str:
        return self.stems[index] if 0 <= index < len(self.stems) else ""

    def is_content(self, index: int) -> bool:
        stem = self.stem(index)
        return bool(stem) and not (
            stem in _FUNCTION_WORDS
            or stem in english.PARTICLES
            or stem in english.PRONOUNS
            or _is_adverb(self.words[index])
        )

    def phrase_start(self, index: int) -> int:
        """Where the modifiers before word `index` begin."""
        while self.is_content(index - 1) and index - 1 not in self.verbs:
            index -= 1
        return index

    def span(self, start: int, end: int) -> str:
        """Words start to end exactly as written."""
        last = self.words[end - 1]
        return self.text[self.words[start].start : last.start + len(last.text)]

    def reach(self, verb: int) -> range:
        """The words that belong to a verb: up to the next verb or the end of its clause."""
        rest = range(verb + 1, len(self.stems))
        ends = (i for i in rest if i in self.verbs or self.clauses[i] != self.clauses[verb])
        return range(verb + 1, next(ends, len(self.stems)))

    def particles(self, verb: int) -> frozenset[str]:
        """The "on" of "turn on the lamp" and "turn the lamp on", but not of "face the lamp on the desk"."""
        return frozenset(
            self.stems[index]
            for index in self.reach(verb)
            if self.stems[index] in english.VERB_PARTICLES
            and (
                index == verb + 1 or not (self.is_content(index + 1) or self.stem(index + 1) in _NOUN_STARTS)
            )
        )

    def is_negated(self, verb: int) -> bool:
        return self.stem(verb) in english.NEGATIONS or any(
            self.stems[index] in english.NEGATIONS
            for index in range(verb)
            if self.clauses[index] == self.clauses[verb]
        )


@lru_cache(maxsize=4096)
def read_sentence(text: str) -> Sentence:
    words = _without_adjective_commas(split_words(text))
    stems = tuple(word.stem for word in words)
    roles, clauses, verbs = [], [], set()
    role, clause, opening = DIRECT, 0, True
    for index, stem in enumerate(stems):
        following = stems[index + 1] if index + 1 < len(stems) else ""
        if stem in english.BREAKS:
            # "between the sink and the stove" is one landmark.
            if not (stem == "and" and following in english.DETERMINERS):
                role, clause, opening = DIRECT, clause + 1, True
        elif opening and (stem in english.OPENERS or following == "robot" or _is_adverb(words[index])):
            pass
        elif stem in english.PREPOSITIONS:
            role, opening = _role_after(stems, index, role), False
        elif stem in english.RELATIVES and index - 1 not in verbs and stems[index - 1] not in _FUNCTION_WORDS:
            role = "which"
        elif stem not in english.DETERMINERS and (opening or _is_inner_verb(stems, index)):
            verbs.add(index)
            role, opening = DIRECT, False
        else:
            opening = False
        roles.append(role)
        clauses.append(clause)
    return Sentence(text, words, stems, tuple(roles), tuple(clauses), frozenset(verbs))


def _without_adjective_commas(words: Sequence[Word]) -> tuple[Word, ...]:
    """The comma of "the small, black shelf" ends no clause."""
    inner = {
        index
        for index in range(1, len(words) - 1)
        if words[index].text == "," and {words[index - 1].stem, words[index + 1].stem} <= english.ADJECTIVES
    }
    return tuple(word for index, word in enumerate(words) if index not in inner)


def _is_adverb(word: Word) -> bool:
    return len(word.text) > 5 and word.text.lower().endswith("ly") and not word.text.lower().endswith("bly")


def _is_inner_verb(stems: Sequence[str], index: int) -> bool:
    """A word straight before "the" is a verb: "use the knife to slice the bread"."""
    following = stems[index + 1 : index + 3]
    if following[:1] == ("up",):
        following = following[1:]
    return bool(following) and following[0] in ("the", "it") and stems[index] not in english.PARTICLES


def _role_after(stems: Sequence[str], index: int, role: str) -> str:
    stem, previous = stems[index], stems[index - 1] if index else ""
    if stem == "of":
        if previous == "front" and stems[index - 2] == "the":
            return role
        if previous in english.BEFORE_OF:
            return previous
        return role if previous in english.PARTS else stem
    if stem == "to" and previous in english.BEFORE_TO:
        return previous
    return stem
