"""Mending slips of the keyboard. A word that means something, or could be two others, is left as it is."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from stepgraph.language import grammar
from stepgraph.language.inflection import in_dictionary, singular
from stepgraph.language.lexicon import Lexicon, lexicon
from stepgraph.language.quantities import find_quantities, unit_named
from stepgraph.language.tokens import tokenize

_WORD = re.compile(r"(?<![\w'’])[A-Za-z]+(?![\w'’])")
_SHORTHAND = grammar.evened(
    the="teh, hte, th, tha, da, het, thw, eht, te, thr, tje",
    and_="adn, nad, nd, anf, abd",
    to="ot, tp, ti",
    in_="ni",
    put="ptu, pt, pu, upt, pur, oput",
    you="u, ya, yuo, yu",
    your="ur",
    off="fof",
    from_="frm, fro, fom",
    with_="wth, wit, wif",
    please="pls, plz, plse, pleas, plss",
    thanks="thx, ty, tx, thanx, thnx, tysm",
    because="cuz, coz, cos, bc",
    could="cud, cld",
    something="smth, sth",
    them="em",
)
_GRAMMAR = frozenset(word for entry in grammar.ENTRIES for word in entry.split())
_GRAMMAR |= grammar.listed("two, three, four, five, matching, corresponding, dont")
_SHORTEST, _LONG = 4, 8  # letters: below the one nothing is mended, and from the other two slips are


def mended(text: str, known: Collection[str]) -> str:
    """The text with its misspelt words put right. `known` are the words of the scene, which come first."""

    def mend(match: re.Match[str]) -> str:
        word = match[0].lower()
        if word in known or singular(word) in known:
            return match[0]
        if word in _SHORTHAND and not (match[0].isupper() and not text.isupper()):
            return _SHORTHAND[word]
        is_name = match[0].istitle() and text[: match.start()].rstrip()[-1:] not in ".!?"
        if len(word) < _SHORTEST or is_name or _means_something(word, lexicon()):
            return match[0]
        return _nearest(word, known) or match[0]

    return _WORD.sub(mend, text)


def near_misses(word: str, known: Iterable[str]) -> list[str]:
    """The known words that are fewest slips away from a word, if any is near enough."""
    found = process.extract(
        word, sorted(known), scorer=OSA.distance, score_cutoff=1 + (len(word) >= _LONG), limit=None
    )
    return [other for other, slips, _ in found if slips == found[0][1]]


@lru_cache(maxsize=8192)
def _means_something(word: str, words: Lexicon) -> bool:
    return (
        word in _GRAMMAR
        or singular(word) in words.words
        or words.is_thing(word)
        or in_dictionary(word)
        or len(tokenize(word)) > 1
        or bool(unit_named(word) or find_quantities(f"the {word} 's") or find_quantities(f"{word} cups"))
    )


def _nearest(word: str, known: Collection[str]) -> str:
    everyday = _GRAMMAR | lexicon().verbs
    for candidates in ({*known} | _GRAMMAR, everyday, lexicon().words):
        plurals = {f"{other}s" for other in candidates if other not in everyday and word.endswith("s")}
        near = near_misses(word, (*candidates, *plurals))
        near = [other for other in near if sorted(other) == sorted(word)] or [
            other for other in near if other[0] == word[0] and f"{other}s" not in near
        ]
        if len(near) > 1:  # a letter too few or too many is likelier than a wrong one
            near = [other for other in near if len(other) != len(word)] or near
        if len(near) > 1 and not {*near} & {*known}:
            near = [other for other in near if lexicon().sense(other) in ("take", "put", "move", "bring")]
        if near:
            return near[0] if len(near) == 1 else ""
    return ""
