"""A node's memory while models load and once they have gone."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from stepgraph.models.memory import trim


@contextmanager
def collector_paused() -> Iterator[None]:
    """Importing torch and transformers makes many lasting objects, which it would scan over and over."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def release_memory() -> None:
    """Hand back to the system, and to the GPU, whatever nothing refers to."""
    gc.collect()
    if torch := sys.modules.get("torch"):
        torch.cuda.empty_cache()
    trim()
