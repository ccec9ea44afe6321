"""A step or a goal, reduced to what comparing needs: a word for each sense, its values and its roles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from stepgraph.language.clauses import Clause, NounPhrase, Role, Stance
from stepgraph.language.grammar import GENERAL_NOUNS, PERSONAL
from stepgraph.language.lexicon import Lexicon, lexicon
from stepgraph.language.quantities import Quantity, find_quantities
from stepgraph.language.reader import read
from stepgraph.language.words import text_key

_SIDES = (Role.OBJECT, Role.SOURCE, Role.DESTINATION, Role.RECIPIENT, Role.LANDMARK)


@dataclass(frozen=True)
class Gist:
    """`sequence` has the senses in order, `words` has them and the values, and `things` the nouns.

    `key` is equal for texts that differ only in case, spacing and the full stop. `roles` pairs each word or
    value with the role that it has, and `traits` with the noun that it describes.
    """

    key: str
    clauses: tuple[Clause, ...]
    sequence: tuple[str, ...]
    words: frozenset[str]
    things: frozenset[str]
    quantities: tuple[Quantity, ...]
    roles: frozenset[tuple[str, str]]
    traits: frozenset[tuple[str, str]]

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(clause.action for clause in self.clauses if clause.action)

    @property
    def stance(self) -> Stance:
        """Asserted if anything happens, and otherwise that of the first clause."""
        stances = [clause.stance for clause in self.clauses]
        return Stance.ASSERTED if Stance.ASSERTED in stances or not stances else stances[0]

    @property
    def happens(self) -> bool:
        return self.stance == Stance.ASSERTED


def gist(text: str) -> Gist:
    """The gist of any text. Recent ones are remembered."""
    return _gist(text, lexicon())


def senses(phrase: NounPhrase) -> tuple[str, ...]:
    """The words of a noun phrase, each as the one name of its synonyms. A pronoun has none."""
    vague = phrase.is_pronoun or phrase.head in GENERAL_NOUNS | PERSONAL
    name = " ".join(phrase.modifiers if vague else phrase.words)
    return tuple(map(lexicon().canonical, lexicon().canonical(name).split()))


def marks(phrase: NounPhrase) -> frozenset[str]:
    """All that tells one thing from another: the senses, codes, rank, count and amount of its phrase."""
    amount = phrase.quantity.value if phrase.quantity else phrase.count
    figures = [f"{amount:g}"] if amount is not None else []
    rank = [f"#{phrase.ordinal}"] if phrase.ordinal else []
    return frozenset([*senses(phrase), *phrase.codes, *figures, *rank])


@lru_cache(maxsize=8192)
def _gist(text: str, _: Lexicon) -> Gist:
    clauses, quantities = read(text), find_quantities(text)
    sequence = tuple(_sequence(clauses))
    nouns = [(phrase, words[-1]) for c in clauses for phrase in c.walk() if (words := senses(phrase))]
    return Gist(
        key=text_key(text),
        clauses=clauses,
        sequence=sequence,
        words=frozenset([*sequence, *(quantity.value for quantity in quantities)]),
        things=frozenset(noun for _, noun in nouns),
        quantities=quantities,
        roles=frozenset(
            (mark, role) for c in clauses for role in _SIDES for p in c.phrases(role) for mark in marks(p)
        ),
        traits=frozenset((mark, noun) for phrase, noun in nouns for mark in marks(phrase) - {noun}),
    )


def _sequence(clauses: Sequence[Clause]) -> Iterator[str]:
    for clause in clauses:
        yield from [clause.action] * (clause.action not in ("", "be"))
        for phrase in clause.walk():
            yield from senses(phrase)
        yield from (link.preposition for link in clause.all_links if link.role == Role.LANDMARK)
        yield from map(lexicon().canonical, (*clause.states, *clause.manner, *clause.unread))
        yield from _sequence(clause.conditions)
