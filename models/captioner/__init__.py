"""BLIP (Li et al. 2022), which says what the camera sees."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stepgraph.models.captioner.captioner import Captioner

__all__ = ["DEFAULT_CAPTIONER", "Captioner", "captioning_is_on"]

DEFAULT_CAPTIONER = "Salesforce/blip-image-captioning-large"


def captioning_is_on(name: str) -> bool:
    """`none` in place of a model's name turns captioning off."""
    return name.strip().lower() != "none"


def __getattr__(name: str) -> object:
    # The default's name is wanted in places that should not wait for torch.
    if name == "Captioner":
        from stepgraph.models.captioner.captioner import Captioner

        return Captioner
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
