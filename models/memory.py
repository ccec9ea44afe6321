"""Handing memory back to Linux. Elsewhere these do nothing."""

from __future__ import annotations

import ctypes
import mmap
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from torch import Tensor

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def discard(tensor: Tensor) -> None:
    """Drop the pages of a tensor that will never be read again.

    One mapped from a weights file would otherwise stay resident for as long as any other in that file.
    """
    if _LIBC is None or tensor.untyped_storage().resizable() or not tensor.is_contiguous():
        return
    start = -(-tensor.data_ptr() // mmap.PAGESIZE) * mmap.PAGESIZE
    end = (tensor.data_ptr() + tensor.nbytes) // mmap.PAGESIZE * mmap.PAGESIZE
    if end > start:
        _LIBC.madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED)


def trim() -> None:
    """glibc keeps what has been freed between blocks that are still in use."""
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)  # type: ignore[union-attr]
