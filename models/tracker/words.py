"""Words as the network points at them, and where a name stands among them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from stepgraph.language.grammar import ARTICLES
from stepgraph.language.words import plain, stem

Span = tuple[int, int]  # words, the end excluded

WORD = re.compile(r"\w+(?:['.-]\w+)*|[^\w\s]")  # checkpoints are trained on these boundaries


def readable(text: str) -> str:
    """Text as the network reads it: lower case, single spaces, and `tube_3` as two words."""
    return plain(text.replace("_", " "))


@lru_cache(maxsize=10_000)
def stems(text: str) -> tuple[str, ...]:
    """The stem of each `WORD` of a text."""
    return tuple(stem(word) for word in WORD.findall(readable(text)))


def occurrences(name: str, among: Sequence[str]) -> list[Span]:
    """Where a name, or any of its `;`-separated synonyms, stands among stems."""
    spans = []
    for synonym in name.split(";"):
        wanted = stems(synonym)
        if len(wanted) > 1 and wanted[0] in ARTICLES:
            wanted = wanted[1:]
        for start in range(len(among) if wanted else 0):
            if among[start] == wanted[0] and tuple(among[start : start + len(wanted)]) == wanted:
                spans.append((start, start + len(wanted)))
    return spans


def runs(flags: Sequence[bool]) -> list[Span]:
    """Each stretch of consecutive true flags."""
    groups = [list(group) for flag, group in groupby(range(len(flags)), flags.__getitem__) if flag]
    return [(group[0], group[-1] + 1) for group in groups]


def overlap(one: Span, other: Span) -> bool:
    """Whether two spans share a word."""
    return one[0] < other[1] and other[0] < one[1]
