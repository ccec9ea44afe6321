"""Reading noun phrases that "and", "or" and commas join."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from stepgraph.language.clauses import NounPhrase
from stepgraph.language.cursor import Cursor
from stepgraph.language.grammar import EXCEPTIONS, listed
from stepgraph.language.lexicon import lexicon
from stepgraph.language.relatives import described_phrase
from stepgraph.language.tagging import is_describing, starts_clause, starts_verb

_JOINS = listed("and, or, nor, plus, as well as, and also") | {
    ",",
    ", and",
    ", or",
    ", plus",
    ", and also",
    ", as well as",
}
_LONGEST = 100

Belongs = Callable[[NounPhrase, NounPhrase], bool]


def noun_list(
    cursor: Cursor, *, subject: bool = False, reported: bool = False, belongs: Belongs | None = None
) -> tuple[tuple[NounPhrase, ...], bool]:
    """The phrases that start here, and whether "or" joins them.

    `belongs` is given the phrase before and a further one, with the cursor past it, and may turn that down.
    """
    first = described_phrase(cursor, subject=subject)
    phrases, either = [first] if first else [], False
    while phrases and len(phrases) < _LONGEST and not cursor.peek(EXCEPTIONS):
        before, join = cursor.at, cursor.take(_JOINS)
        new_clause = (
            starts_verb(cursor) if subject and not belongs else starts_clause(cursor, 0, reported=reported)
        )
        further = (
            described_phrase(cursor, subject=subject)
            if join and not new_clause and not cursor.peek(EXCEPTIONS)
            else None
        )
        is_or = join.endswith("or")
        if (
            further is None
            or further.head == "me"
            or not (is_or or not belongs or belongs(phrases[-1], further))
        ):
            cursor.at = before
            break
        phrases.append(further)
        either |= is_or
    return _filled_in(phrases), either


def _filled_in(phrases: Sequence[NounPhrase]) -> tuple[NounPhrase, ...]:
    """Each with the words that it shares: "tubes 1 and 2", "the red and blue blocks", "the cup and plate"."""
    filled = list(phrases)
    for n in range(1, len(filled)):
        before, phrase = filled[n - 1], filled[n]
        number = (
            (str(phrase.count),) if phrase.head == "one" and phrase.count and not phrase.determiner else ()
        )
        letter = (phrase.text.lower(),) if len(phrase.text) == 1 else ()
        if before.codes and (codes := number or letter or (() if phrase.head else phrase.codes)):
            filled[n - 1] = replace(before, plural=False)
            filled[n] = replace(
                filled[n - 1], text=phrase.text, start=phrase.start, end=phrase.end, codes=codes
            )
        elif not phrase.determiner and phrase.count is None and not phrase.is_pronoun:
            filled[n] = replace(
                phrase, determiner="the" if before.determiner == "both" else before.determiner
            )
    for n in range(len(filled) - 2, -1, -1):
        phrase, after = filled[n], filled[n + 1]
        if phrase.determiner == "both" and not phrase.plural:
            phrase = filled[n] = replace(phrase, determiner="the")
        if after.modifiers and _lacks_noun(phrase, after):
            filled[n] = replace(
                phrase, modifiers=phrase.words, head=after.head, plural=after.plural, links=after.links
            )
        elif phrase.head == "one" and phrase.ordinal and after.ordinal:
            filled[n] = replace(phrase, modifiers=after.modifiers, head=after.head)
    return tuple(filled)


def _lacks_noun(phrase: NounPhrase, after: NounPhrase) -> bool:
    words = lexicon()
    if words.is_a(phrase.head, "room"):
        return words.is_a(" ".join(after.modifiers), "room")
    family = words.quality(phrase.head)
    if words.is_thing(phrase.head):  # "the orange and blue blocks", but not "the orange and the blue cup"
        return (
            bool(family)
            and not phrase.plural
            and family == words.quality(after.modifiers[0])
            and (after.plural or not after.text.lower().startswith(("the ", "a ")))
        )
    return is_describing(phrase.head)
