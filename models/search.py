"""Nearest neighbours among unit vectors."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Rows = NDArray[np.intp]

_LARGE = 20_000
_SPARE = 64  # more than int8 rounding moves a row down the ranking
_QUERIES_AT_ONCE = 64


class Index:
    """Scans every row. Memory speed limits that, so a large index is scanned in int8, then rescored.

    That takes ONNX Runtime, so `int8` is for a process whose models run on the CPU.
    """

    def __init__(self, vectors: Vectors, *, int8: bool = False) -> None:
        self._vectors = np.ascontiguousarray(vectors, np.float32)
        self._rough = None
        if int8 and len(vectors) >= _LARGE:
            from stepgraph.models.decoding.int8 import Rounded

            self._rough = Rounded.of(self._vectors).compile()

    def __len__(self) -> int:
        return len(self._vectors)

    def search(self, queries: Vectors, count: int) -> tuple[Vectors, Rows]:
        """Cosines and row numbers, both [queries, count or fewer], best first."""
        queries, count = np.ascontiguousarray(queries, np.float32), min(count, len(self))
        cosines, rows = np.empty((len(queries), count), np.float32), np.empty((len(queries), count), np.intp)
        if not count:
            return cosines, rows
        for start in range(0, len(queries), _QUERIES_AT_ONCE):
            batch = queries[start : start + _QUERIES_AT_ONCE]
            scans = self._scan(batch)
            for number, scan in enumerate(scans, start):
                kept = min(2 * count + _SPARE, len(self))
                near = np.sort(np.argpartition(scan, -kept)[-kept:])
                exact = (self._vectors[near] * queries[number]).sum(1)
                best = np.argsort(-exact, kind="stable")[:count]
                cosines[number], rows[number] = exact[best], near[best]
        return cosines, rows

    def _scan(self, queries: Vectors) -> Vectors:
        if self._rough is None:
            # Not `@`: NumPy's BLAS would start a third pool of spinning threads for one small query.
            return (
                queries @ self._vectors.T
                if len(queries) > 1
                else np.einsum("qd,nd->qn", queries, self._vectors)
            )

        import torch

        return self._rough(torch.tensor(queries))[0].numpy()
