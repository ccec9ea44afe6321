"""Steering glibc's allocator, which by default is slow for frames and keeps what models have freed."""

import ctypes
import gc
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from stepgraph.models.memory import trim

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def reuse_frame_buffers() -> None:
    """Otherwise each copy of each frame is mapped, zeroed and unmapped, which is most of a camera's cost."""
    if _GLIBC:
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 64 << 20)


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
