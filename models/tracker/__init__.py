"""The Scene Graph Reasoner (Tang et al. 2022): where each thing is after each step."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from stepgraph.models.tracker.tracker import Tracker

__all__ = ["Tracker"]


def __getattr__(name: str) -> Any:
    # The world and the scorers import this package's plain data, and should not wait for torch.
    if name == "Tracker":
        return import_module(f"{__name__}.tracker").Tracker
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
