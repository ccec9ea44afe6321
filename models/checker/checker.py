"""The checker: its networks and its judge, loaded together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch

from stepgraph.models.checker.alignment import Unseen, aligned
from stepgraph.models.checker.boxes import Candidates
from stepgraph.models.checker.detector import DEFAULT_DETECTOR, Detector
from stepgraph.models.checker.evidence import LocatedClaim, Picture
from stepgraph.models.checker.judge import Judge
from stepgraph.models.checker.locating import Locator
from stepgraph.models.checker.patches import DEFAULT_PATCH_ENCODER, PatchEncoder
from stepgraph.models.checkpoint import find_checkpoint, read_checkpoint, write_checkpoint
from stepgraph.models.device import pick_device
from stepgraph.task.checks import Change, Check, Claim, Corners
from stepgraph.task.errors import ModelError
from stepgraph.task.images import Pixels

KIND = "checker"
DEFAULT_BASES = {"detector": DEFAULT_DETECTOR, "patches": DEFAULT_PATCH_ENCODER}
_SHAPES = {"robot": (385,), "moved": (3,), "placed": (5,)}
NO_CLAIM = "the step names no change that a camera can check"


@dataclass(frozen=True)
class Comparison:
    """Two pictures as the networks have read them. `known` has boxes from another detector, by name."""

    before: Picture
    after: Picture
    locator: Locator
    known: Mapping[str, Corners] = field(default_factory=dict)

    def locate(self, claim: Claim) -> LocatedClaim | Check:
        """What the judge needs for a claim, or the unsure check of one that these pictures cannot settle."""
        if claim.change == Change.OTHER:
            return Check(reason="a camera cannot check all of the step")
        try:
            targets = self._candidates(claim.target) if claim.change == Change.PLACED else None
            return LocatedClaim(claim, self.before, self.after, self._candidates(claim.thing), targets)
        except Unseen as reason:
            return reason.check()

    def _candidates(self, name: str) -> Candidates:
        found = Candidates.only(self.known[name]) if name in self.known else self.locator.candidates(name)
        if found is None:
            raise Unseen(f"no {name} was in view before the step")
        return found


class Networks:
    """The pretrained part of a checker. `bases` names the `detector` and the encoder of `patches`."""

    def __init__(self, bases: Mapping[str, str], device: str | torch.device, precision: str) -> None:
        self.bases, where = dict(bases), pick_device(device)
        self.detector = Detector(bases["detector"], where, precision)
        self._encoder = PatchEncoder(bases["patches"], where, precision)
        self._first: tuple[Picture, Locator] | None = None  # picking up and putting down share theirs

    def compare(
        self, before: Pixels, after: Pixels, known: Mapping[str, Corners] | None = None
    ) -> Comparison:
        """Read two RGB pictures. Raises Unseen if they cannot be compared."""
        before, after = aligned(before, after)
        if self._first is None or not np.array_equal(self._first[1].pixels, before):
            self._first = self._picture(before), Locator.of(self.detector, before.copy())
        picture, locator = self._first
        return Comparison(picture, self._picture(after), locator, known or {})

    def _picture(self, pixels: Pixels) -> Picture:
        return Picture.of(pixels, self._encoder.encode(pixels))


@dataclass(frozen=True)
class Checker:
    """Says whether a step worked, by what changed between two pictures."""

    name: str
    networks: Networks
    judge: Judge

    @classmethod
    def load(
        cls, name: str | Path = "default", *, device: str | torch.device = "auto", precision: str = "auto"
    ) -> Checker:
        """`name` is `default`, or a folder from `stepgraph train checker`."""
        folder = find_checkpoint(KIND, name)
        config, tensors = read_checkpoint(folder, KIND)
        shapes = {name: tuple(tensor.shape) for name, tensor in tensors.items()}
        if set(config.get("bases", ())) != set(DEFAULT_BASES) or shapes != _SHAPES:
            raise ModelError(f"{folder} lacks some of a checker's settings or weights")
        judge = Judge(**{name: tensor.numpy() for name, tensor in tensors.items()})
        return cls(str(name), Networks(config["bases"], device, precision), judge)

    def save(self, folder: Path, card: str) -> None:
        """Write a checkpoint that `load` reads."""
        tensors = {name: torch.tensor(weights) for name, weights in vars(self.judge).items()}
        write_checkpoint(folder, KIND, {"bases": self.networks.bases}, tensors, card)

    def check(
        self,
        claims: Sequence[Claim],
        before: Pixels,
        after: Pixels,
        known: Mapping[str, Corners] | None = None,
    ) -> Check:
        """The verdict on a step that makes these claims, from RGB pictures before and after it.

        `known` has boxes in the first picture, by name, which take the place of our detector's.
        """
        if not claims:
            return Check(reason=NO_CLAIM)
        try:
            comparison = self.networks.compare(before, after, known)
        except Unseen as reason:
            return reason.check()
        return self.judge.check([comparison.locate(claim) for claim in claims])
