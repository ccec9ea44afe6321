"""The settings that the nodes and the commands share."""

from dataclasses import dataclass
from typing import Any

from stepgraph.task.errors import InputError

MODES = ("auto", "library_only")
MAX_CANDIDATES = 10
MIN_SCORE, UNSEEN_AFTER, JITTER = 0.3, 2.0, 0.01  # for detectors
MAX_FRAME_AGE = 5.0


@dataclass(frozen=True)
class Settings:
    """`config/stepgraph.yaml` explains each. An empty `corpus` means the starter corpus."""

    checkpoint: str = "general"
    corpus: tuple[str, ...] = ()
    library: tuple[str, ...] = ()
    skills: str = ""
    mode: str = "auto"
    candidates: int = 5
    explain: bool = False
    max_retries: int = 3
    check_world: bool = True
    tracker_checkpoint: str = "default"
    knowledge: str = ""
    world: str = ""
    lexicon: str = ""
    device: str = "auto"
    precision: str = "auto"

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise InputError(f"mode {self.mode!r} is not one of {' and '.join(MODES)}")
        if self.mode == "library_only" and not self.library:
            raise InputError("mode library_only needs a library")
        if not 1 <= self.candidates <= MAX_CANDIDATES:
            raise InputError(f"candidates is {self.candidates}; it must be 1 to {MAX_CANDIDATES}")
        if self.max_retries < 1:
            raise InputError(f"max_retries is {self.max_retries}; it must be at least 1")

    @property
    def hardware(self) -> dict[str, Any]:
        """The `device` and `precision` that a model's `load` takes."""
        return {"device": self.device, "precision": self.precision}
