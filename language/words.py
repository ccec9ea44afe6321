"""Text in one spelling, and the stems by which the tracker's network finds a name in a sentence."""

from __future__ import annotations

import unicodedata
from functools import lru_cache

import snowballstemmer

# Plurals that a stemmer misses.
_SINGULARS = dict(
    pair.split(":")
    for pair in "knives:knife shelves:shelf bookshelves:bookshelf loaves:loaf halves:half scarves:scarf "
    "leaves:leaf mice:mouse feet:foot teeth:tooth people:person children:child men:man women:woman "
    "lenses:lens gases:gas buses:bus".split()
)


def plain(text: str) -> str:
    """`text` in lower case, with single spaces and straight apostrophes."""
    return " ".join(unicodedata.normalize("NFC", text).lower().replace("’", "'").split())


@lru_cache(maxsize=16384)
def text_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing and the full stop."""
    return plain(text).casefold().rstrip(".!; ")


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """One word without its case, its ending, a possessive or leading zeros."""
    word = plain(word).casefold()
    if word.isdigit():
        return word.lstrip("0") or "0"
    if not word.replace("'", "").isalpha():
        return word
    # A stemmer holds its word as state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(_SINGULARS.get(word, word)))
