"""The default embedder. sentence-transformers gives the same vectors, but takes seconds to import."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from stepgraph.models.decoding.decoder import Attention, Layer, attention_bias
from stepgraph.models.decoding.stack import EncoderBlock
from stepgraph.models.tokenizer import Tokenizer

_MAX_TOKENS, _BATCH, _MANY = 256, 64, 5000


class SentenceModel:
    """BERT, and the mean of its states. The weights stay mapped from their file."""

    def __init__(self, folder: Path, device: str) -> None:
        self._config = json.loads((folder / "config.json").read_bytes())
        self._weights = load_file(folder / "model.safetensors", device)
        self._tokenizer, self._device = Tokenizer(folder), device
        self._blocks = [self._block(f"encoder.layer.{n}") for n in range(self._config["num_hidden_layers"])]

    @torch.no_grad()
    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each text. Texts of like length share a batch."""
        words = self._tokenizer
        rows = [[words.start, *words.encode(text).ids[: _MAX_TOKENS - 2], words.end] for text in texts]
        order = sorted(range(len(rows)), key=lambda number: len(rows[number]))
        vectors = np.empty((len(rows), self._config["hidden_size"]), np.float32)
        starts = range(0, len(order), _BATCH)
        for start in tqdm(starts, "Embedding") if len(rows) > _MANY else starts:
            batch = order[start : start + _BATCH]
            ids = pad_sequence([torch.tensor(rows[n]) for n in batch], batch_first=True, padding_value=-1)
            vectors[batch] = self._embed(ids.to(self._device)).numpy(force=True)
        return vectors

    def _embed(self, ids: torch.Tensor) -> torch.Tensor:
        words, kinds, places = (
            self._weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "token_type", "position")
        )
        states = self._norm("embeddings")(words[ids.clamp(min=0)] + kinds[0] + places[: ids.shape[1]])
        bias = attention_bias(ids[:, None] >= 0, states.dtype)
        for block in self._blocks:
            states = block(states, bias)
        return functional.normalize((states * (ids[..., None] >= 0)).sum(1))

    def _block(self, name: str) -> EncoderBlock:
        query, key, value = (self._linear(f"{name}.attention.self.{n}") for n in ("query", "key", "value"))
        output, norm = self._linear(f"{name}.attention.output.dense"), self._norm(f"{name}.attention.output")
        return EncoderBlock(
            Attention(query, key, value, output, norm, self._config["num_attention_heads"]),
            self._linear(f"{name}.intermediate.dense"),
            self._linear(f"{name}.output.dense"),
            self._norm(f"{name}.output"),
            self._config["hidden_act"],
        )

    def _linear(self, name: str) -> Layer:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return partial(functional.linear, weight=weight, bias=bias)

    def _norm(self, name: str) -> Layer:
        weight, bias = self._weights[f"{name}.LayerNorm.weight"], self._weights[f"{name}.LayerNorm.bias"]
        epsilon = self._config["layer_norm_eps"]
        return lambda states: functional.layer_norm(states, weight.shape, weight, bias, epsilon)
