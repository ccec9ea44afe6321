"""Finding the things that a step names, with no tagger."""

import torch
from torch import Tensor, nn

from stepgraph.language.grammar import FUNCTION_WORDS
from stepgraph.models.tracker.tokenizing import TokenizedStep
from stepgraph.models.tracker.words import Span, runs

OUTSIDE, BEGIN, INSIDE = range(3)
_HIDDEN, _MAX_WORDS = 128, 6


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
    """From [tokens, size] states to [words, size]."""
    return torch.stack([states[word.first : word.last + 1].mean(0) for word in tokenized.words])


def name_spans(words: list[str], probabilities: Tensor) -> list[Span]:
    """The names among words, given their [words, 3] probabilities."""
    doubts = probabilities[:, OUTSIDE].tolist()
    inside = [
        d < 0.5 and w not in FUNCTION_WORDS and w[0].isalnum() for w, d in zip(words, doubts, strict=True)
    ]
    return [(max(start, end - _MAX_WORDS), end) for start, end in runs(inside)]
