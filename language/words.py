"""Text as comparable words: stems for names, and numbers and codes as they were written."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from nltk.stem import PorterStemmer

_TOKEN = re.compile(
    r"""
    (?:(?<![\w)])[-+−])?(?:\d+|(?<![\w.])\.\d+)(?:[-–.,/:]\d+)*(?:e[-+]?\d+)?  # 10, -0.5, 1,000, 5-10
    | [^\W\d_]{1,2}\d[^\W_]*                                                 # A1, pH7
    | [^\W\d_]+(?:['’][^\W\d_]+)?
    | [,.;:!?()%°]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_STEMMER = PorterStemmer()


class Word(NamedTuple):
    text: str
    stem: str
    start: int

    @property
    def is_number(self) -> bool:
        return self.text.lstrip("-+−.")[:1].isdigit()

    @property
    def is_code(self) -> bool:
        """A number, "B7" or a lone capital: what tells one tube or rack from the next."""
        return any(map(str.isdigit, self.text)) or (len(self.text) == 1 and self.text.isupper())


def split_words(text: str) -> tuple[Word, ...]:
    return tuple(Word(token[0], _stem(token[0]), token.start()) for token in _TOKEN.finditer(text))


@lru_cache(maxsize=65536)
def stems(name: str) -> tuple[str, ...]:
    """A name in the form that is compared: "Tubes_07" and "tube 7" are the same."""
    return tuple(word.stem for word in split_words(name))


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    word = word.casefold().replace("’", "'")
    if word.isdigit():
        return word.lstrip("0") or "0"
    return str(_STEMMER.stem(word)) if word.isalpha() else word
