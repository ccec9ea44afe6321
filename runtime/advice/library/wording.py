"""A goal or a step, taken apart for comparing."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from stepgraph.language.words import Word, split_words, stems
from stepgraph.runtime.advice.library.literals import Literal, clash, split_literals
from stepgraph.runtime.advice.library.vocabulary import FILLERS, INCIDENTAL, opposites, sense, verb_stem
from stepgraph.runtime.advice.proposals.english import BREAKS, COLOURS, DESTINATIONS, DETERMINERS, NEGATIONS

_NEGATIONS = NEGATIONS.union(stems("couldn't haven't wasn't failed forgot skipped unable")) - {"without"}
_IGNORED = FILLERS | _NEGATIONS
_COLOURS = COLOURS - {"gray", "grey"}  # what one person calls gray, the next calls black or white
_WAYS = frozenset(stems("left right around to toward towards over forward back"))
_OPENING = 4  # words; a "not" after them says which thing is meant, and not that nothing was done


class Wording(NamedTuple):
    """`words` are senses and values, `topics` the telling ones, and `actions` the verb of each clause."""

    text: str
    key: str
    words: frozenset[str]
    topics: frozenset[str]
    pairs: frozenset[tuple[str, str]]
    actions: tuple[str, ...]
    contraries: frozenset[str]
    colours: tuple[tuple[str, str], ...]
    sources: frozenset[str]
    destinations: frozenset[str]
    literals: tuple[Literal, ...]
    negated: bool

    def opposes(self, other: Wording) -> bool:
        """One says "open" where the other says "close"."""
        return not (self.contraries.isdisjoint(other.words) or other.contraries.isdisjoint(self.words))

    def rules_out(self, other: Wording) -> bool:
        """However alike they sound, these are not the same."""
        return (
            self.negated != other.negated
            or clash(self.literals, other.literals)
            or self._recolours(other)
            or self._reverses(other)
            or (self.opposes(other) and self._differs_only_so(other))
        )

    def _differs_only_so(self, other: Wording) -> bool:
        verbs = not self.contraries.isdisjoint(other.actions[:1]) and len(self.actions) == len(other.actions)
        return len(self.words ^ other.words) <= (3 if verbs else 2)

    def _reverses(self, other: Wording) -> bool:
        """From the rack to the oven is not from the oven to the rack."""
        return bool(self.sources & other.destinations and self.destinations & other.sources)

    def _recolours(self, other: Wording) -> bool:
        """The red block is not the blue block, and red on blue is not blue on red."""
        for thing in {thing for _, thing in self.colours} if other.colours else ():
            ours, theirs = ([c for c, named in side.colours if named == thing] for side in (self, other))
            if ours != theirs and not (set(ours) < set(theirs) or set(theirs) < set(ours)):
                return True
        return False


def overlap(ours: frozenset[Any], theirs: frozenset[Any]) -> float:
    """The share that two sets have in common, 0 to 1."""
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def key_of(text: str) -> str:
    """Equal for texts that differ only in case, spacing and the full stop."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".!; ")


@lru_cache(maxsize=8192)
def read_wording(text: str) -> Wording:
    literals, rest = split_literals(text)
    tokens = split_words(re.sub(r"[_%°]", " ", rest))
    senses, actions = [], []
    for word, opens_clause in _senses(tokens):
        senses.append(word)
        actions += [word] * opens_clause
    words = frozenset(senses).union(literal.value for literal in literals)
    sources, destinations = _after(tokens, frozenset({"from"})), _after(tokens, DESTINATIONS)
    return Wording(
        text=text,
        key=key_of(text),
        words=words,
        topics=frozenset(senses) - INCIDENTAL - COLOURS,
        pairs=frozenset(pairwise(senses)),
        actions=tuple(actions),
        contraries=frozenset().union(*map(opposites, senses)) - words,
        colours=tuple(pair for pair in pairwise(senses) if pair[0] in _COLOURS),
        sources=sources - destinations,
        destinations=destinations - sources,
        literals=literals,
        negated=any(token.stem in _NEGATIONS for token in tokens[:_OPENING]),
    )


def _after(tokens: Sequence[Word], prepositions: frozenset[str]) -> frozenset[str]:
    words = (token.stem for token in tokens if token.stem not in DETERMINERS)
    return frozenset(sense(word) for before, word in pairwise(words) if before in prepositions) - FILLERS


def _senses(tokens: Sequence[Word]) -> Iterator[tuple[str, bool]]:
    """Each content word's sense, and whether it opens a clause, as an instruction's verb does."""
    opening, verb = True, ""
    for token, following in zip(tokens, [*(token.stem for token in tokens[1:]), ""], strict=False):
        if token.stem in BREAKS:
            opening = True
        elif verb == "turn" and token.stem in ("on", "off"):
            verb = ""
            yield token.stem, False
        elif token.stem not in _IGNORED and opening:
            verb = verb_stem(token.text)
            moves = verb in ("carri", "bring") or (verb in ("move", "turn", "return") and following in _WAYS)
            prepares = (verb, following) == ("set", "up")
            opening, verb = False, sense("go" if moves else "make" if prepares else verb)
            yield verb, True
        elif token.stem not in _IGNORED:
            yield sense(token.stem), False
