"""What changed between two pictures, as a few measures for each place where the thing and its target may be."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.special import expit

from stepgraph.models.checker.boxes import Array, Candidates, area, cover, shared_area
from stepgraph.task.checks import Change, Claim
from stepgraph.task.images import Pixels

_PATCH_SIDE = 8  # pixels at which colours are compared
_COLOUR_BINS = (6, 32, 32)  # coarse in lightness, which shadows change
_COLOUR_NOISE, _COLOUR_CHANGE = 8, 20  # distances in OpenCV's Lab
_LOOK_SAME, _LOOK_OTHER = 0.85, 0.45  # cosines between two patches
_REACH = 5  # patches a side of the area that counts as at the gripper


@dataclass(frozen=True)
class Picture:
    """`patches` is [rows, columns, width], and `colours` is the picture in Lab at a size to match."""

    patches: Array
    colours: Pixels

    @classmethod
    def of(cls, pixels: Pixels, patches: Array) -> Picture:
        """From an RGB picture and its patch features, which are kept in half precision."""
        size = [_PATCH_SIDE * count for count in patches.shape[1::-1]]
        colours = cv2.cvtColor(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2LAB)
        return cls(patches.astype(np.float16), np.asarray(colours, np.uint8))

    @property
    def vectors(self) -> Array:
        """The patches, one to a row."""
        return self.patches.reshape(-1, self.patches.shape[-1]).astype(np.float32)


@dataclass(frozen=True)
class Sighting:
    """All that the pretrained networks say about one claim. Only a placed thing has `targets`."""

    claim: Claim
    before: Picture
    after: Picture
    things: Candidates
    targets: Candidates | None = None


@dataclass(frozen=True)
class Evidence:
    """Each array is [places of the thing, places of the target], or broadcasts to that."""

    change: Change
    chances: Array
    vacated: Array  # how much more the thing's place now looks like its surroundings than like the thing
    altered: Array  # how much of the thing looks different
    arrived: Array  # how much of the thing's colour is new at the target, or at the gripper
    strayed: Array  # and how much is new anywhere else
    hidden: Array  # how much of the thing the robot covers in either picture
    began_there: Array  # how much of the thing's box lay within the target's from the start


def measure(sighting: Sighting, robot: Array) -> Evidence:
    """The evidence for a claim. `robot` holds the weights, then the bias, that tell the robot's patches."""
    difference, things, targets = _Difference(sighting, robot), sighting.things, sighting.targets
    if targets:
        places = np.stack([cover(box, difference.grid, 0.5).ravel() for box in targets.boxes])
        within = np.stack([shared_area(things.boxes, box) for box in targets.boxes], axis=1)
    else:
        places, within = difference.at_robot()[None], np.zeros((1, 1))
    looks = np.array([difference.in_look(box) for box in things.boxes])
    gains = np.stack([difference.colour_gained(box) for box in things.boxes])
    return Evidence(
        sighting.claim.change,
        chances=np.outer(things.chances, targets.chances if targets else 1),
        vacated=looks[:, 0, None],
        altered=looks[:, 1, None],
        arrived=np.sqrt(np.minimum(gains @ places.T, 1)),
        strayed=np.sqrt(np.minimum(gains @ (1 - places.T), 1)),
        hidden=looks[:, 2, None],
        began_there=within / (area(things.boxes)[:, None] + 1e-9),
    )


class _Difference:
    """Two aligned pictures, compared patch by patch and pixel by pixel."""

    def __init__(self, sighting: Sighting, robot: Array) -> None:
        self.grid = sighting.before.patches.shape[:2]
        self._before, self._after = sighting.before.vectors, sighting.after.vectors
        # Sharpened, since the features of the patches next to an arm take after it.
        robot_before, self._robot = (expit(2 * (v @ robot[:-1] + robot[-1] - 1)) for v in (self._before, self._after))
        self._clear = (1 - robot_before) * (1 - self._robot)
        self._altered = _ramp((self._before * self._after).sum(1), _LOOK_SAME, _LOOK_OTHER)
        first, second = (picture.colours.astype(np.float32) for picture in (sighting.before, sighting.after))
        second -= np.median(second - first, axis=(0, 1))  # the camera's exposure and white balance
        distance = np.linalg.norm((second - first) * (0.5, 1, 1), axis=-1)
        self._recoloured = _ramp(distance, _COLOUR_NOISE, _COLOUR_CHANGE)
        self._bins = _colour_bins(first), _colour_bins(second)
        self._all_colours = _histogram(self._bins[0], np.ones_like(distance))

    def at_robot(self) -> Array:
        """How far each patch is at the robot, after the step."""
        robot = self._robot.reshape(self.grid).astype(np.float32)
        return np.asarray(cv2.dilate(robot, np.ones((_REACH, _REACH), np.uint8)), np.float32).ravel()

    def in_look(self, box: Array) -> tuple[float, float, float]:
        """`vacated`, `altered` and `hidden` for the thing in a box. The robot's patches do not count."""
        near, wider = (cover(box, self.grid, margin).ravel() > 0.3 for margin in (1, 2.5))
        if not (around := wider & ~near).any():
            return 0.0, 0.0, 1.0
        surroundings = self._before[around].T
        # The thing itself is what stands out from its surroundings.
        own = cover(box, self.grid).ravel() * np.maximum(1 - (self._before @ surroundings).max(1), 0.02) ** 2
        own /= own.sum() + 1e-12
        thing = self._before[own >= 0.4 * own.max()].T
        vacated = (self._after @ surroundings).max(1) - (self._after @ thing).max(1)
        seen = own * self._clear
        weights = seen / (seen.sum() + 0.1)
        return float(weights @ vacated), float(weights @ self._altered), float(1 - seen.sum())

    def colour_gained(self, box: Array) -> Array:
        """For each patch, the share of the thing that has come into it, going by the colours that only it has."""
        inside = cover(box, self._recoloured.shape)
        telling = _histogram(self._bins[0], inside) / (self._all_colours + 1)
        before, after = (telling[bins] for bins in self._bins)
        gained = np.maximum(after - before, 0) * self._recoloured / ((before * inside).sum() + 1e-3)
        by_patch = gained.reshape(self.grid[0], _PATCH_SIDE, self.grid[1], _PATCH_SIDE).sum((1, 3))
        return np.asarray(by_patch.ravel() * (1 - self._robot))


def _ramp(values: Array, zero: float, one: float) -> Array:
    return np.clip((values - zero) / (one - zero), 0, 1)


def _colour_bins(colours: Array) -> np.ndarray:
    cells = (colours * _COLOUR_BINS / 256).astype(int)
    return np.asarray(np.ravel_multi_index(tuple(cells.transpose(2, 0, 1)), _COLOUR_BINS, mode="clip"))


def _histogram(bins: np.ndarray, weights: Array) -> Array:
    counts = np.bincount(bins.ravel(), weights.ravel(), int(np.prod(_COLOUR_BINS)))
    return np.asarray(gaussian_filter(counts.reshape(_COLOUR_BINS), 0.6)).ravel()
