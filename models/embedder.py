"""Sentence embeddings, for retrieval, the library, skills and scoring by meaning."""

from __future__ import annotations

import hashlib
import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, ClassVar
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from stepgraph.models.cache import cache_folder
from stepgraph.models.hub import model_folder

if TYPE_CHECKING:
    import torch

DEFAULT_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
_RECENT_LIMIT = 4096

Vectors = NDArray[np.float32]
log = logging.getLogger(__name__)


def _model(name: str, device: str) -> Callable[[Sequence[str]], Vectors]:
    if name == DEFAULT_EMBEDDER:
        from stepgraph.models.sentence_model import SentenceModel

        return SentenceModel(model_folder(name), device)

    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(str(model_folder(name)), device=device).eval()
    return lambda texts: model.encode(
        texts, batch_size=64, normalize_embeddings=True, show_progress_bar=False
    )


class Embedder:
    """Turns texts into unit vectors, so that a dot product is a cosine."""

    _loaded: ClassVar[WeakValueDictionary[tuple[str, str], Embedder]] = WeakValueDictionary()

    def __init__(self, name: str, device: str) -> None:
        self.name, self.on_cpu = name, device == "cpu"
        self._model = _model(name, device)
        self.size: int = self._model([""]).shape[1]
        self._recent: dict[str, Vectors] = {}

    @classmethod
    def load(cls, device: str | torch.device = "auto", name: str = DEFAULT_EMBEDDER) -> Embedder:
        """One copy a process, for as long as something uses it."""
        from stepgraph.models.device import pick_device

        key = (name, str(pick_device(device)))
        embedder = cls._loaded[key] = cls._loaded.get(key) or cls(*key)
        return embedder

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Shape (texts, size). Recent texts are remembered: a task's history comes back at every step."""
        if len(self._recent) > _RECENT_LIMIT:
            self._recent = {}
        self._recent.update(self._encode_missing(texts, self._recent))
        return self._stack(texts, self._recent)

    def encode_stored(self, texts: Sequence[str]) -> Vectors:
        """As `encode`, through a cache on disk: for a corpus or a library, where few texts change."""
        keys = {text: hashlib.sha256(f"{self.name}\n{text}".encode()).digest()[:16] for text in texts}
        vectors: dict[str, Vectors] = {}
        try:
            cache_folder().mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(cache_folder() / "embeddings.db", timeout=60)) as store, store:
                store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
                for text, key in keys.items():
                    if row := store.execute("SELECT vector FROM vectors WHERE key = ?", [key]).fetchone():
                        vectors[text] = np.frombuffer(row[0], np.float32)
                fresh = self._encode_missing(texts, vectors)
                vectors.update(fresh)
                rows = [(keys[text], vector.tobytes()) for text, vector in fresh.items()]
                store.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
        except (OSError, sqlite3.Error) as error:
            log.warning("embeddings cannot be kept in %s (%s), so starts are slower", cache_folder(), error)
            vectors.update(self._encode_missing(texts, vectors))
        return self._stack(texts, vectors)

    def _encode_missing(self, texts: Sequence[str], known: dict[str, Vectors]) -> dict[str, Vectors]:
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        if not missing:
            return {}
        return dict(zip(missing, self._model(missing).astype(np.float32), strict=True))

    def _stack(self, texts: Sequence[str], vectors: dict[str, Vectors]) -> Vectors:
        return np.array([vectors[text] for text in texts], np.float32).reshape(len(texts), self.size)
