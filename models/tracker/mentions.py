"""Finding the things that a step names, with no tagger."""

import re

import torch
from torch import Tensor, nn

from stepgraph.models.tracker.lexicon import NOT_THINGS, word_classes
from stepgraph.models.tracker.tokenizing import TokenizedStep
from stepgraph.models.tracker.words import Span, runs, stem

OUTSIDE, BEGIN, INSIDE = range(3)
_HIDDEN, _MAX_WORDS = 128, 6
_SURE = 0.1  # with less doubt than this, the finder overrules the dictionary
_AFTER_LABEL = frozenset({"", *". , ; and then to in into on onto from off with at is was up down".split()})
_PART_CODE = re.compile(r"[a-z]{1,2}\d\w*")
_UNITS = frozenset("µl μl ul ml µg μg mg kg mm cm rpm".split())
_NEVER = frozenset(
    "the an some another other your my its their this that these those it them one ones both all each "
    "of and or then to in into on onto from with at robot you i we".split()
)


class MentionFinder(nn.Module):
    """Tags each word as outside, beginning or inside a thing's name, from the encoder's lower layers."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Dropout(0.2), nn.Conv1d(size, _HIDDEN, 3, padding=1), nn.GELU(), nn.Conv1d(_HIDDEN, 3, 1)
        )

    def forward(self, words: Tensor) -> Tensor:
        """From [batch, words, size] to [batch, words, 3]."""
        logits: Tensor = self.layers(words.transpose(1, 2)).transpose(1, 2)
        return logits


def word_vectors(tokenized: TokenizedStep, states: Tensor) -> Tensor:
    return torch.stack([states[word.first : word.last + 1].mean(0) for word in tokenized.words])


def name_spans(words: list[str], probabilities: Tensor) -> list[Span]:
    """The names among words, given their [words, 3] probabilities."""
    doubts = probabilities[:, OUTSIDE].tolist()
    inside = [d < 0.5 and w not in _NEVER and w[0].isalnum() for w, d in zip(words, doubts, strict=True)]
    spans: list[Span] = []
    for start, end in runs(inside):
        start += words[start] == "a"
        while end > start and doubts[end - 1] > _SURE and not _may_end_name(words[end - 1]):
            end -= 1
        if start < end < len(words) and words[end] == "a":
            end += (
                "".join(words[end + 1 : end + 2]) in _AFTER_LABEL
            )  # "block a onto", and not "give sam a hand"
        if start > (spans[-1][1] if spans else 1) and _PART_CODE.fullmatch(words[start - 1]):
            start -= 1  # M3 screws are not M4 screws
        counted = start and words[start - 1][0].isdigit()
        measure = counted and (words[end : end + 1] == ["of"] or set(words[start:end]) <= _UNITS)
        if measure or all(map(_is_abstract, words[start:end])):
            continue
        if spans and _is_one_name(words[slice(*spans[-1])], words[spans[-1][1] : start]):
            start = spans.pop()[0]
        spans.append((max(start, end - _MAX_WORDS), end))
    return spans


def _may_end_name(word: str) -> bool:
    return _is_label(word) or "NOUN" in word_classes(word)


def _is_abstract(word: str) -> bool:
    """ "Low heat" and "left side" are no things, and "counter top" is."""
    return _is_label(word) or stem(word) in NOT_THINGS or word in ("low", "medium", "high", "far", "other")


def _is_one_name(first: list[str], between: list[str]) -> bool:
    """ "Can of beans" and "slice of the tomato" are one thing, and "lid of the jar" is two."""
    return (between == ["of"] and len(first) <= 2) or (
        between == ["of", "the"] and stem(first[-1]) in ("slice", "piec")
    )


def _is_label(word: str) -> bool:
    return len(word) == 1 or word[0].isdigit()
