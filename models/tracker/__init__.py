"""The Scene Graph Reasoner (Tang et al. 2022): where each thing is after each step."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from stepgraph.models.tracker.reading import Reading

if TYPE_CHECKING:
    from stepgraph.models.tracker.tracker import Tracker

__all__ = ["Reading", "Tracker"]


def __getattr__(name: str) -> Any:
    # Scoring a file of predictions uses this package's word rules, and should not wait for torch.
    if name == "Tracker":
        return import_module(f"{__name__}.tracker").Tracker
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
