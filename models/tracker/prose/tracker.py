"""Loading the prose tracker, and following entities through a text with it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from torch import Tensor, nn

from stepgraph.language.grammar import ARTICLES
from stepgraph.models.checkpoint import find_checkpoint, read_checkpoint
from stepgraph.models.device import pick_device
from stepgraph.models.tracker.config import Decoding
from stepgraph.models.tracker.prediction import Prediction, blend
from stepgraph.models.tracker.prose.features import FrozenEncoder, Paragraph, Projection, paragraph
from stepgraph.models.tracker.prose.head import Head
from stepgraph.models.tracker.reasoner import TRANSITIONS_SHAPE, StateReasoner
from stepgraph.models.tracker.words import stems
from stepgraph.task.errors import ModelError
from stepgraph.task.messages import UNKNOWN

KIND = "prose"
_MAX_WORDS, _MAX_PLACES = 4, 10


class ProseConfig(BaseModel):
    """`layers` of the base are read, and `components` kept of each. Each of the `folds` has a head."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    base: str = "FacebookAI/roberta-large"
    layers: tuple[int, ...] = (10, 15, 20)
    components: int = Field(default=160, gt=0)
    size: int = Field(default=96, gt=0, multiple_of=2)
    folds: int = Field(default=4, gt=1)
    decoding: Decoding = Decoding(transition_weight=0.25, vague_move_cost=3.0, unknown_bias=-1.5)


class ProseTracker(nn.Module):
    """Its `state_dict` is all that a checkpoint holds, since the encoder is never trained."""

    transitions: Tensor  # the state reasoner's log-probabilities, counted in training

    def __init__(self, config: ProseConfig, device: str = "auto", precision: str = "auto") -> None:
        super().__init__()
        self.config = config
        self.encode = FrozenEncoder(config.base, config.layers, pick_device(device), precision)
        self.projection = Projection(len(config.layers), self.encode.size, config.components)
        features = len(config.layers) * config.components
        self.heads = nn.ModuleList(Head(features, config.size) for _ in range(config.folds))
        self.register_buffer("transitions", torch.zeros(TRANSITIONS_SHAPE))

    @classmethod
    def load(
        cls, checkpoint: str | Path = "default", *, device: str = "auto", precision: str = "auto"
    ) -> ProseTracker:
        """The shipped checkpoint, or a folder that `stepgraph train prose` wrote. Raises ModelError."""
        settings, tensors = read_checkpoint(folder := find_checkpoint(KIND, checkpoint), KIND)
        try:
            tracker = cls(ProseConfig(**settings), device, precision)
            tracker.load_state_dict(tensors)
        except (ValidationError, RuntimeError) as error:
            raise ModelError(f"{folder} has settings or weights that do not fit: {error}") from error
        return tracker.eval()

    def follow(self, steps: Sequence[str], names: Sequence[str]) -> list[list[str]]:
        """For each name, its state before the first step and after each: a place, `?`, or `-` if absent."""
        return self.decode(
            paragraph(steps, names, self.projection(self.encode(steps))), names, list(self.heads)
        )

    @torch.no_grad()
    def decode(self, text: Paragraph, names: Sequence[str], heads: Sequence[nn.Module]) -> list[list[str]]:
        """`follow`, for a text that is encoded already, by the mean of those heads."""
        rows = _predictions(text, names, heads[0])
        for count, head in enumerate(heads[1:], 2):
            pairs = zip(rows, _predictions(text, names, head), strict=True)
            rows = [[blend(*both, 1 / count) for both in zip(*pair, strict=True)] for pair in pairs]
        reasoner = StateReasoner(self.config.decoding, self.transitions.numpy())
        return [reasoner.whole(row) for row in rows]


def _predictions(text: Paragraph, names: Sequence[str], head: nn.Module) -> list[list[Prediction]]:
    tags, pointers = head(text)
    spans = _spans(text)
    words = [" ".join(text.words[first : last + 1]) for first, last in spans]
    firsts, lasts = torch.tensor([*spans, (len(text.words),) * 2]).T
    odds = (pointers[:, :, ::2, firsts] + pointers[:, :, 1::2, lasts]).softmax(-1)
    return [
        [
            Prediction(scores.numpy(), _places(before, words, name), _places(after, words, name), named)
            for scores, (before, after), named in zip(*row, strict=True)
        ]
        for name, *row in zip(names, tags.log_softmax(-1), odds, text.named.tolist(), strict=True)
    ]


def _spans(text: Paragraph) -> list[tuple[int, int]]:
    """The first and last word of each stretch that could name a place."""
    steps, words = text.in_step.argmax(0).tolist(), text.words
    return [
        (first, last)
        for first in range(len(words))
        for last in range(first, min(len(words), first + _MAX_WORDS))
        if steps[first] == steps[last] and words[first] not in ARTICLES
        if all(word[0].isalnum() for word in words[first : last + 1])
    ]


def _places(odds: Tensor, words: Sequence[str], entity: str) -> dict[str, float]:
    """The likeliest places, from the odds of each of `words` and then of `?`. Nothing is in itself."""
    own = {stems(synonym) for synonym in entity.split(";")}
    found = defaultdict(float, {UNKNOWN: float(odds[-1])})
    for index in odds[:-1].argsort(descending=True)[:_MAX_PLACES].tolist():
        if stems(words[index]) not in own:
            found[words[index]] += float(odds[index])
    return dict(found)
