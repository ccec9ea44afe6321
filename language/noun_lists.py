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

_JOINS = listed("and, or, nor, plus, as well as, and also")
_JOINS |= {",", *(f", {join}" for join in _JOINS)}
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
        is_or, in_subject = join.endswith("or"), subject and not belongs
        new_clause = starts_verb(cursor) if in_subject else starts_clause(cursor, 0, reported=reported)
        goes_on = join and not new_clause and not cursor.peek(EXCEPTIONS)
        further = described_phrase(cursor, subject=subject) if goes_on else None
        if not further or further.head == "me" or not (is_or or not belongs or belongs(phrases[-1], further)):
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
        is_number = phrase.head == "one" and phrase.count and not phrase.determiner
        code = str(phrase.count) if is_number else phrase.text.lower() if len(phrase.text) == 1 else ""
        if before.codes and (codes := (code,) if code else () if phrase.head else phrase.codes):
            filled[n - 1] = before = replace(before, plural=False)
            filled[n] = replace(before, text=phrase.text, start=phrase.start, end=phrase.end, codes=codes)
        elif not phrase.determiner and phrase.count is None and not phrase.is_pronoun:
            filled[n] = replace(phrase, determiner=before.determiner.replace("both", "the"))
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
        shares_article = after.plural or not after.text.lower().startswith(("the ", "a "))
        return not phrase.plural and shares_article and "" != family == words.quality(after.modifiers[0])
    return is_describing(phrase.head)
