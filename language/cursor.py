"""A place in a sentence, which the parts of the reader move forward."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from stepgraph.language.grammar import FUNCTION_WORDS, PREPOSITIONS
from stepgraph.language.inflection import singular
from stepgraph.language.lexicon import lexicon
from stepgraph.language.tokens import Token, tokenize

_END = Token("", "", 0, 0)
_LONGEST_ENTRY, _LONGEST_NAME = 8, 4  # words
_ABBREVIATIONS = frozenset("dr mr mrs ms prof approx ca vs fig".split())

Names = Container[tuple[str, ...]]


class Cursor:
    """`ahead` counts tokens from the present one. Past either end there are only empty words."""

    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text = text
        self.tokens = tokens
        self.at = 0

    @property
    def done(self) -> bool:
        return self.at >= len(self.tokens)

    def token(self, ahead: int = 0) -> Token:
        """The token there."""
        return self.tokens[self.at + ahead] if 0 <= self.at + ahead < len(self.tokens) else _END

    def word(self, ahead: int = 0) -> str:
        """The word there, or "" if it is part of a compound, like the "out" of "pull-out drawer"."""
        return "" if self.in_compound(ahead) else self.token(ahead).word

    def in_compound(self, ahead: int = 0) -> bool:
        """Whether the token there is glued to a neighbour."""
        return self.token(ahead).glued or self.token(ahead + 1).glued

    def peek(self, entries: Container[str], ahead: int = 0) -> str:
        """The longest of the entries that starts there, or ""."""
        found, words, first = "", "", self.at + ahead
        for n, token in enumerate(self.tokens[first : first + _LONGEST_ENTRY]):
            words = f"{words} {token.word}" if n else token.word
            if words in entries and not self.token(ahead + n + 1).glued:
                found = words
        return "" if self.token(ahead).glued else found

    def past(self, entries: Container[str], ahead: int = 0) -> int:
        """How far ahead the longest of the entries that starts there ends."""
        return ahead + len(self.peek(entries, ahead).split())

    def preposition(self, ahead: int = 0) -> str:
        """The evened preposition that starts there, or ""."""
        return PREPOSITIONS.get(self.peek(PREPOSITIONS, ahead), "")

    def take(self, entries: Container[str]) -> str:
        """Move past the longest of the entries that starts here, and return it."""
        found = self.peek(entries)
        self.at += len(found.split())
        return found

    def advance(self) -> Token:
        """Move past one token, and return it."""
        self.at += 1
        return self.token(-1)

    def since(self, first: int) -> tuple[str, int, int]:
        """The text from the token `first` up to here, with its start and end."""
        passed = self.tokens[first : self.at] or (_END,)
        return self.text[passed[0].start : passed[-1].end], passed[0].start, passed[-1].end


def sentences(text: str, names: Names = ()) -> Iterator[tuple[Cursor, str]]:
    """Each sentence of a text, with the mark that ends it. `names` are compounds to keep whole."""
    sentence: list[Token] = []
    for token in (*_with_compounds(text, tokenize(text), names), _END):
        if token.word == "." and sentence and sentence[-1].word in _ABBREVIATIONS:
            continue
        if token.text in ("Will", "May") and sentence and not text.istitle():
            token = token._replace(word=token.text)  # a name, which no list of function words has
        if token.word not in (".", ";", "!", "?", ""):
            sentence.append(token._replace(word=",") if token.word in ("(", ")", ":") else token)
        elif sentence:
            yield Cursor(text, sentence), token.word
            sentence = []


def _with_compounds(text: str, tokens: Sequence[Token], names: Names) -> Iterator[Token]:
    """A known name's words are glued, or are one token if grammar would part them: "chest of drawers"."""
    words, known = tuple(singular(token.word) for token in tokens), lexicon().compounds
    at = 0
    while at < len(tokens):
        ends = range(min(at + _LONGEST_NAME, len(tokens)), at + 1, -1)
        end = next((end for end in ends if words[at:end] in known or words[at:end] in names), at + 1)
        first, *rest = tokens[at:end]
        if first.number is not None and at and words[at - 1] not in FUNCTION_WORDS:
            rest = []  # "pick tube 7 up"
        if rest and any(word in FUNCTION_WORDS and word != "can" for word in words[at:end]):
            yield Token(text[first.start : rest[-1].end], " ".join(words[at:end]), first.start, rest[-1].end)
        else:
            yield first
            yield from (token._replace(glued=True) for token in rest)
        at += 1 + len(rest)
