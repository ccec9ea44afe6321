"""Embeddings in which two people's words for one step lie closer, and different steps no closer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from stepgraph.models.checkpoint import SHIPPED, WEIGHTS
from stepgraph.models.embedder import Embedder, Vectors
from stepgraph.models.model_files import check_weights

FOLDER = SHIPPED / "paraphrases"


class ParaphraseEmbedder:
    """The default embedder's vectors, after the linear map that `scripts/fit_paraphrases.py` fits."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder, self._shift = embedder, _shipped_shift()

    def encode(self, texts: Sequence[str]) -> Vectors:
        return self._mapped(self._embedder.encode(texts))

    def encode_stored(self, texts: Sequence[str]) -> Vectors:
        return self._mapped(self._embedder.encode_stored(texts))

    def _mapped(self, vectors: Vectors) -> Vectors:
        vectors += vectors @ self._shift
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors


@cache
def _shipped_shift() -> Vectors:
    check_weights(FOLDER)
    return load_file(FOLDER / WEIGHTS)["shift"].astype(np.float32)
