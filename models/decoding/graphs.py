"""CUDA graphs over a few input lengths, and carrying on without them."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor

from stepgraph.task.errors import ModelError

BUCKETS = (64, 128, 256, 512)

T = TypeVar("T")
Entry = TypeVar("Entry")
Replay = Callable[[], None]

log = logging.getLogger(__name__)


def bucket(length: int) -> int | None:
    """The shortest captured length that holds `length`, or None."""
    return next((size for size in BUCKETS if size >= length), None)


def fill(buffer: Tensor, values: Tensor) -> None:
    """Put [1, length, ...] values at the start of a graph's longer input, and zeros after them."""
    buffer[:, : values.shape[1]].copy_(values)
    buffer[:, values.shape[1] :].zero_()


class Recorder:
    """Captures functions as graphs that share their working memory, so only one may run at a time."""

    def __init__(self, device: torch.device) -> None:
        self._device, self._pool = device, torch.cuda.graph_pool_handle()
        # Only graphs of one stream share memory, and cuBLAS keeps a workspace for each stream that it meets.
        self._stream = torch.cuda.Stream(device)

    @staticmethod
    def supports(device: torch.device) -> bool:
        """Whether graphs can be captured on the device."""
        return device.type == "cuda"

    def record(self, function: Callable[[], T], rehearse: Callable[[], object]) -> tuple[Replay, T]:
        """Each replay refills the result. `rehearse` runs the same kernels first, as CUDA requires."""
        side = self._stream
        with torch.cuda.device(self._device):
            side.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(side):
                rehearse()
            torch.cuda.current_stream().wait_stream(side)
            graph = torch.cuda.CUDAGraph()
            # The outer context puts the stream back even when ending the capture raises.
            with (
                torch.cuda.stream(side),
                torch.cuda.graph(graph, self._pool, side, capture_error_mode="thread_local"),
            ):
                result = function()
        return graph.replay, result


class Graphs(Generic[Entry]):
    """What has been captured for one part of a model, by key. On a CPU it stays empty."""

    def __init__(self, part: str) -> None:
        self._part = part
        self._entries: dict[Hashable, Entry] = {}
        self._recorder: Any = None
        self._failed = False
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def capture(self, device: torch.device, key: Hashable, make: Callable[[Recorder], Entry]) -> None:
        """On CUDA, keep what `make` records under `key`. A failure is logged, and drops every graph."""
        if self._failed or key in self._entries or not Recorder.supports(device):
            return
        try:
            with self._lock, torch.no_grad():
                self._recorder = self._recorder or Recorder(device)
                self._entries[key] = make(self._recorder)
        except RuntimeError as error:
            self._give_up("CUDA graph capture failed", error)

    def run(self, key: Hashable, replay: Callable[[Entry], T], plain: Callable[[], T]) -> T:
        """Through the graph for `key` if there is one. Memory that runs out is taken back from the graphs."""
        try:
            with self._lock:
                if key in self._entries:
                    return replay(self._entries[key])
            return plain()
        except torch.cuda.OutOfMemoryError as error:
            self._give_up("GPU memory ran out", error)
        try:
            return plain()
        except torch.cuda.OutOfMemoryError as error:
            raise ModelError(
                f"the GPU has no memory left for {self._part}; free some, or use device cpu"
            ) from error

    def _give_up(self, what: str, error: Exception) -> None:
        cause = str(error).partition("\n")[0]
        log.warning("%s in %s (%s); carrying on in the plain path, which is slower", what, self._part, cause)
        self._entries, self._recorder, self._failed = {}, None, True
        torch.cuda.empty_cache()
