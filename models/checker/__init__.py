"""Whether a step worked, from the pictures before and after it."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stepgraph.models.checker.checker import Checker

__all__ = ["Checker", "checking_is_on"]


def checking_is_on(name: str) -> bool:
    """Whether `name` stands for a checker: `none`, or nothing, turns checking off."""
    return name.strip().lower() not in ("", "none")


def __getattr__(name: str) -> object:
    # Whether checking is on is asked in places that should not wait for torch.
    if name == "Checker":
        from stepgraph.models.checker.checker import Checker

        return Checker
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
