"""Text as comparable words: stems for names, and numbers and codes as they were written."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer

FRACTIONS = "¼-¾⅐-⅞"  # for a character class
_LETTER = rf"[^\W\d_{FRACTIONS}]"
_TOKEN = re.compile(
    rf"""
    (?:(?<![\w)])[-+−])?(?:\d+|(?<![\w.])\.\d+)(?:[-–.,/⁄:]\d+)*(?:e[-+]?\d+|[{FRACTIONS}])?  # -0.5, 5-10, 2½
    | [{FRACTIONS}]
    | {_LETTER}{{1,2}}\d[^\W_]*                                                               # A1, pH7
    | (?:{_LETTER}[\u0300-\u036f]*)+(?:['’]{_LETTER}+)?
    | [,.;:!?()%°]
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Plurals that a stemmer misses.
_SINGULARS = dict(
    pair.split(":")
    for pair in "knives:knife shelves:shelf bookshelves:bookshelf loaves:loaf halves:half scarves:scarf "
    "leaves:leaf mice:mouse feet:foot teeth:tooth people:person children:child men:man women:woman "
    "lenses:lens gases:gas buses:bus".split()
)
# These are verbs of their own too, but seldom in a step.
_MOSTLY_PAST = {"found": "find", "ground": "grind", "wound": "wind", "fell": "fall", "felt": "feel"}


class Word(NamedTuple):
    """A word, number, code or punctuation mark as written, and the character at which it starts."""

    text: str
    stem: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def lower(self) -> str:
        """The word as `plain` spells it."""
        return plain(self.text)

    @property
    def is_number(self) -> bool:
        return self.text.lstrip("-+−.")[:1].isnumeric()

    @property
    def is_code(self) -> bool:
        """A number, "B7" or a lone capital: what tells one tube or rack from the next."""
        return any(map(str.isdigit, self.text)) or (len(self.text) == 1 and self.text.isupper())


def plain(text: str) -> str:
    """`text` in lower case, with single spaces and straight apostrophes."""
    return " ".join(unicodedata.normalize("NFC", text).lower().replace("’", "'").split())


def split_words(text: str) -> tuple[Word, ...]:
    """The words of `text`. Hyphens and underscores part words; "don't" and "Alice's" are one each."""
    return tuple(Word(token[0], stem(token[0]), token.start()) for token in _TOKEN.finditer(text))


@lru_cache(maxsize=65536)
def stems(text: str) -> tuple[str, ...]:
    """A name or sentence in the form that is compared: "Tubes_07" and "tube 7" are the same."""
    return tuple(word.stem for word in split_words(text))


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


@lru_cache(maxsize=65536)
def base_verb(word: str) -> str:
    """A verb as a command says it: "take" for "Took", "spin" for "spun". Other words are only made plain."""
    word = plain(word)
    lemmas = _lemmas(word).get("VERB", (word,))
    return _MOSTLY_PAST.get(word) or (word if word in lemmas else lemmas[0])


def word_classes(word: str) -> frozenset[str]:
    """What a word can be: NOUN, VERB, AUX, ADJ, ADV. One that no dictionary has is judged by its ending."""
    word = plain(word)
    guess = "VERB" if word.endswith("ed") else "ADV" if word.endswith("ly") else "NOUN"
    return frozenset(_lemmas(word) or [guess])


@lru_cache(maxsize=65536)
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    from lemminflect import getAllLemmas  # half a second, which a command that reads no verb is spared

    return dict(getAllLemmas(word))
