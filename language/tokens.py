"""Text as words, numbers, codes and punctuation."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from stepgraph.language.quantities import Figure, Quantity, find_quantities

_LETTER = r"(?:[^\W\d_][\u0300-\u036f]*)"
_WORD = re.compile(
    rf"\{{\w+\}} | e\.g\. | i\.e\. | {_LETTER}+(?:['’]{_LETTER}+)?"
    r" | [,.;:!?()%°&\n—] | (?<=\ )[-–]+(?=\ ) | \d+",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED_NAME = re.compile(r"[^\W\d_]{3,}[-_]?\d+(?:_\w*)?")  # "tube_3" and "table2" are a word and a number
_FIGURES = re.compile(r"-?\d+(?:\.\d+)?")
_EVENED = {"&": "and", "—": ",", "-": ",", "--": ",", "–": ",", "\n": "."}
_ENDINGS = {"n't": "not", "'ll": "will", "'re": "are", "'ve": "have", "'m": "am", "'d": "would", "'s": "'s"}
_CONTRACTED = {
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "wont": "will not",
    "let's": "let us", "lets": "let us", "im": "i am", "theyre": "they are", "youre": "you are",
    "ive": "i have", "gimme": "give me",
    "wanna": "want to", "gonna": "going to", "gotta": "have to",
    **{f"{word}nt": f"{word} not" for word in "do does did is are was could should would have has".split()},
    **{f"{word}'s": f"{word} is" for word in "it that there here what where who he she everything".split()},
    **{f"{word}s": f"{word} is" for word in ("that", "what", "there", "where")},
}  # fmt: skip


class Token(NamedTuple):
    """`word` is `text` evened out. `glued` ties it to the token before, as a hyphen does.

    A number is one token with its `unit`, however it is written. `upto` ends a range.
    """

    text: str
    word: str
    start: int
    end: int
    number: float | None = None
    upto: float | None = None
    unit: str = ""
    ordinal: int | None = None
    glued: bool = False

    @property
    def is_word(self) -> bool:
        return self.number is None and self.word[:1].isalpha() and not self.is_code

    @property
    def is_slot(self) -> bool:
        return self.word.startswith("{")

    @property
    def is_code(self) -> bool:
        """Letters with digits, as in "B7": what tells one tube or rack from the next."""
        return self.number is None and self.ordinal is None and any(map(str.isdigit, self.word))


@lru_cache(maxsize=16384)
def tokenize(text: str) -> tuple[Token, ...]:
    """The tokens of any text. A contraction is two."""
    tokens: list[Token] = []
    at = 0
    for quantity in filter(_is_one_token, find_quantities(text)):
        if quantity.start >= at and text[max(0, quantity.start - 1)] != "{":
            tokens += [*_words(text, at, quantity.start), _figure(quantity)]
            at = quantity.end
    tokens += _words(text, at, len(text))
    for n in range(1, len(tokens)):
        if text[tokens[n - 1].end : tokens[n].start] in ("-", "_", "‑") and tokens[n - 1].word[0].isalnum():
            tokens[n] = tokens[n]._replace(glued=True)
    return tuple(tokens)


def _is_one_token(quantity: Quantity) -> bool:
    """The letter of "tube B" and the "a" of "a minute" are words, for the grammar to judge."""
    if quantity.kind == Figure.CODE:
        return len(quantity.text) > 1 and not _NUMBERED_NAME.fullmatch(quantity.text)
    return not quantity.text.lower().startswith(("a ", "an ")) and quantity.text.lower() != "ones"


def _figure(quantity: Quantity) -> Token:
    spelled = quantity.text.isalpha()
    word = quantity.text.casefold() if spelled else quantity.value + quantity.unit
    token = Token(quantity.text, word, quantity.start, quantity.end, unit=quantity.unit)
    if quantity.kind == Figure.RANK:
        return token._replace(word=quantity.text.casefold(), ordinal=int(quantity.value))
    if quantity.kind == Figure.NUMBER:
        return token._replace(number=quantity.amount())
    ends = _FIGURES.findall(re.sub(r"(?<=\d)-", " ", quantity.value)) if quantity.kind == Figure.RANGE else []
    return token._replace(number=float(ends[0]), upto=float(ends[-1])) if ends else token


def _words(text: str, start: int, end: int) -> Iterator[Token]:
    for match in _WORD.finditer(text, start, end):
        word = unicodedata.normalize("NFKC", match[0]).casefold().replace("’", "'").replace(" ", "")
        if word.isdecimal() and len(word) < 16:
            yield Token(match[0], str(int(word)), *match.span(), number=float(word))
            continue
        ending = next((ending for ending in _ENDINGS if word.endswith(ending)), "")
        parts = [word.removesuffix(ending), _ENDINGS[ending]] if ending else [word]
        for part in _CONTRACTED[word].split() if word in _CONTRACTED else filter(None, parts):
            yield Token(match[0], _EVENED.get(part, part), *match.span(), ordinal=_rank(part))


@lru_cache(maxsize=65536)
def _rank(word: str) -> int | None:
    found = find_quantities(f"the {word}") if word.endswith(("st", "nd", "rd", "th")) else ()
    return int(found[0].value) if found and found[0].kind == Figure.RANK else None
