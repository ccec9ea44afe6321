"""Finding the things that a step names, with no tagger."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from stepgraph.models.tracker.passage import Passage
from stepgraph.models.tracker.words import Span

OUTSIDE, BEGIN, INSIDE = range(3)
_HIDDEN = 128
_JOINERS = frozenset({"of"})
_NEVER = frozenset(
    "the an some another other your my its their this that these those it them one ones both all each "
    "and or then to in into on onto from with at robot you i we".split()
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


def word_vectors(passage: Passage, states: Tensor) -> Tensor:
    return torch.stack([states[word.first : word.last + 1].mean(0) for word in passage.words])


def name_spans(words: Sequence[str], probabilities: Tensor) -> list[Span]:
    """The names among words, given their [words, 3] probabilities."""
    spans: list[Span] = []
    for index, (word, (outside, begin, inside)) in enumerate(zip(words, probabilities.tolist(), strict=True)):
        if outside >= 0.5 or word in _NEVER or not word[0].isalnum():
            continue
        if inside > begin and spans and spans[-1][1] == index:
            spans[-1] = (spans[-1][0], index + 1)
        elif word not in _JOINERS and word != "a":
            spans.append((index, index + 1))
    trimmed = [(start, end - (words[end - 1] in _JOINERS)) for start, end in spans]
    return [(start, end) for start, end in trimmed if any(map(str.isalpha, "".join(words[start:end])))]
