"""A paragraph as the heads get it: a vector for each word, and where each entity is named."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from transformers import AutoModel
from transformers.utils import logging as transformers_logging

from stepgraph.language.words import stem
from stepgraph.models.hub import model_folder
from stepgraph.models.precision import set_precision
from stepgraph.models.tokenizer import Tokenizer
from stepgraph.models.tracker.tokenizing import MAX_TOKENS, StepTokenizer
from stepgraph.models.tracker.words import WORD, occurrences, readable
from stepgraph.task.errors import InputError

WORD_REACH, STEP_REACH = 7, 3  # greater distances count as these
_TYPICAL = ("A flame heats the candle.", "The wax melts, runs into the dish and hardens.", "Smoke rises.")


class FrozenEncoder:
    """Reads a whole paragraph in one pass, however many steps and entities it has."""

    def __init__(self, base: str, layers: Sequence[int], device: torch.device, precision: str) -> None:
        folder = model_folder(base)
        transformers_logging.set_verbosity_error()  # the unused masked-word head is no news
        self._tokenizer = Tokenizer(folder)
        self._model = AutoModel.from_pretrained(folder, add_pooling_layer=False, use_safetensors=True)
        self._layers, self._device = layers, device
        self.size: int = self._model.config.hidden_size
        del self._model.encoder.layer[max(layers) :]
        set_precision(self._model, precision, device, calibrate=lambda: self(_TYPICAL))

    @torch.no_grad()
    def __call__(self, steps: Sequence[str]) -> Tensor:
        """The [words, layers, size] states of the steps' words. Raises InputError if they are too many."""
        ids, words = StepTokenizer(self._tokenizer).split("".join(f" {readable(step)}" for step in steps))
        if len(ids) > MAX_TOKENS:
            raise InputError(f"a text of {len(ids)} tokens is too long; the prose tracker reads {MAX_TOKENS}")
        ids = [self._tokenizer.start, *ids, self._tokenizer.end]
        hidden = self._model(
            torch.tensor([ids], device=self._device), output_hidden_states=True
        ).hidden_states
        states = torch.stack([hidden[layer][0, 1:] for layer in self._layers], 1).float().cpu()
        return torch.stack([states[word.first : word.last + 1].mean(0) for word in words])


class Projection(nn.Module):
    """Each layer's leading principal components, half whitened, so that the heads have few weights to fit."""

    mean: Tensor
    spread: Tensor
    basis: Tensor

    def __init__(self, layers: int, size: int, components: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(layers, size))
        self.register_buffer("spread", torch.ones(layers, size))
        self.register_buffer("basis", torch.zeros(layers, size, components))

    def fit(self, states: Tensor) -> None:
        """Find the components of [words, layers, size] states."""
        self.mean, self.spread = states.mean(0), states.std(0).clamp(min=1e-3)
        count = self.basis.shape[-1]
        for layer, rows in enumerate(((states - self.mean) / self.spread).unbind(1)):
            variances, directions = torch.linalg.eigh(rows.T @ rows / len(rows))
            basis = directions[:, -count:] / variances[-count:].clamp(min=1e-3) ** 0.25
            self.basis[layer] = basis / (rows @ basis).std()

    def forward(self, states: Tensor) -> Tensor:
        """From [words, layers, size] to [words, layers * components]."""
        return torch.einsum("wls,lsc->wlc", (states - self.mean) / self.spread, self.basis).flatten(1)


@dataclass(frozen=True)
class Paragraph:
    """`vectors` is [words, features], `mentions` [entities, words] and `in_step` [steps, words].

    `word_offsets` is [entities, words]: each word's place against the entity's nearest mention in its step.
    `step_offsets` is [steps, words]: each word's step against that step. Both count from 0.
    """

    words: tuple[str, ...]
    vectors: Tensor
    mentions: Tensor
    in_step: Tensor
    word_offsets: Tensor
    step_offsets: Tensor

    @property
    def named(self) -> Tensor:
        """[entities, steps]: whether the step names the entity."""
        return self.mentions @ self.in_step.T > 0


def paragraph(steps: Sequence[str], names: Sequence[str], vectors: Tensor) -> Paragraph:
    """Lay out the steps, whose words have those `vectors`, for the entities of those names."""
    words, numbers = zip(
        *((w, n) for n, step in enumerate(steps) for w in WORD.findall(readable(step))), strict=True
    )
    stems, step_of = [stem(word) for word in words], torch.tensor(numbers)
    mentions = torch.zeros(len(names), len(words))
    for row, name in zip(mentions, names, strict=True):
        nouns = ";".join(synonym.split()[-1] for synonym in name.split(";") if synonym.split())
        for start, end in occurrences(name, stems) or occurrences(nouns, stems):
            row[start:end] = 1
    apart = len(words) + WORD_REACH  # farther than any word of the same step
    positions = torch.arange(len(words))
    gaps = (positions - positions[:, None]).masked_fill(step_of != step_of[:, None], apart)
    gaps = gaps.masked_fill(mentions[:, :, None] == 0, apart)
    nearest = gaps.gather(1, gaps.abs().argmin(1, keepdim=True))[:, 0]
    word_offsets = torch.where(nearest == apart, WORD_REACH + 1, nearest.clamp(-WORD_REACH, WORD_REACH))
    step_gaps = step_of - torch.arange(len(steps))[:, None]
    step_offsets = step_gaps.clamp(-STEP_REACH, STEP_REACH) + STEP_REACH
    return Paragraph(
        words, vectors, mentions, (step_gaps == 0).float(), word_offsets + WORD_REACH, step_offsets
    )
