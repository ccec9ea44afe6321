"""The planner of Wang et al. 2023, Multimedia Generative Script Learning for Task Planning."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stepgraph.models.planner.query import Proposal, Query

if TYPE_CHECKING:
    from stepgraph.models.planner.planner import Planner

__all__ = ["Planner", "Proposal", "Query"]


def __getattr__(name: str) -> object:
    # Queries and proposals are plain data; only the planner itself is worth importing torch for.
    if name == "Planner":
        from stepgraph.models.planner.planner import Planner

        return Planner
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
