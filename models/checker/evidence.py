"""What changed between two pictures, measured for each place where the thing and its target may be."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.special import expit

from stepgraph.models.checker.boxes import Array, Candidates, area, cover, shared_area
from stepgraph.task.checks import Claim
from stepgraph.task.images import Pixels

_PATCH_SIDE = 8  # pixels at which colours are compared
_COLOUR_BINS = (6, 32, 32)  # coarse in lightness, which shadows change
_COLOUR_NOISE, _COLOUR_CHANGE = 8, 20  # distances in OpenCV's Lab
_REACH = 5  # patches a side of the area that counts as at the gripper
_GRIPPER_AREA = 0.05
_SURROUNDS, _IMPLAUSIBLE = 0.8, 0.02  # such a box holds the table, or the target itself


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
class LocatedClaim:
    """All that the pretrained networks say about one claim. Only a placed thing has `targets`."""

    claim: Claim
    before: Picture
    after: Picture
    things: Candidates
    targets: Candidates | None = None


@dataclass(frozen=True)
class Evidence:
    """Each array is [places of the thing, places of the target], or broadcasts to that.

    With no target, the place to arrive at is wherever the robot is.
    """

    chances: Array
    plausible: float  # the chance that was left after ruling out a thing that surrounds its own target
    upheaval: float  # the share of the whole picture that has changed, the robot aside
    stayed: Array  # the share of the thing's own pixels that are as they were
    vacated: Array  # how much more its place now looks like the surroundings than like the thing
    resembles: Array  # the cosine between its patches before and after, which light hardly moves
    arrived: Array  # of its colour that is new anywhere, the share that is at the target
    strayed: Array  # how much of its colour is new anywhere else
    filled: Array  # how much of the target has changed, against the thing's size
    roomy: Array  # the target's size, since a large one catches changes by chance
    hidden: Array  # how much of the thing the robot covers in either picture
    gripped: Array  # whether the robot is at the thing's first place, after the step
    attended: Array  # how much of the target the robot covers then
    began_there: Array  # how much of the thing's box lay within the target's from the start

    @property
    def of_moving(self) -> Array:
        """The [..., 3] inputs of the test that the thing has moved."""
        return self._inputs(self.stayed, self.vacated)

    @property
    def of_placing(self) -> Array:
        """The [..., 5] inputs of the test that it has gone to its target."""
        return self._inputs(self.vacated, self.arrived, self.filled, self.roomy)

    def expected(self, values: Array) -> float:
        """The mean of one of the arrays over the places, by their chances."""
        return float((self.chances * values).sum())

    def _inputs(self, *measures: Array) -> Array:
        return np.stack(np.broadcast_arrays(*measures, np.ones_like(self.chances)), axis=-1)


def measure(located: LocatedClaim, robot: Array) -> Evidence:
    """The evidence for a claim. `robot` holds the weights, then the bias, that tell the robot's patches."""
    difference, things, targets = _Difference(located, robot), located.things, located.targets
    chances = np.outer(things.chances, targets.chances if targets else 1)
    rows = [_of_thing(difference, box, targets) for box in things.boxes]
    measures = {name: np.array([np.atleast_1d(row[name]) for row in rows]) for name in rows[0]}
    chances *= np.where(measures.pop("surrounds") > _SURROUNDS, _IMPLAUSIBLE, 1)
    upheaval = float(difference.changed().mean()) / _PATCH_SIDE**2
    return Evidence(chances / chances.sum(), float(chances.sum()), upheaval, **measures)


def _of_thing(difference: _Difference, box: Array, targets: Candidates | None) -> dict[str, Array | float]:
    """The measures for one place of the thing: a number, or one for each place of the target."""
    grid, own = difference.grid, difference.own_pixels(box)
    if targets:
        reach, middle = np.stack([_landing(box, target, grid) for target in targets.boxes], axis=1)
        shared, sizes = shared_area(targets.boxes, box), area(targets.boxes) + 1e-4
    else:
        reach = middle = difference.at_robot()[None]
        shared, sizes = np.zeros(1), np.full(1, _GRIPPER_AREA)
    inside = cover(box, grid).ravel()
    gained = difference.colour_gained(box, own) * (1 - inside)
    there, changed = reach @ gained, middle @ (difference.changed() * (1 - inside))
    vacated, hidden, resembles = difference.in_look(box)
    return {
        "stayed": float((own * (1 - difference.recoloured)).sum() / own.sum()),
        "vacated": vacated,
        "arrived": there / (gained.sum() + 0.05),
        "strayed": np.sqrt(np.clip(gained.sum() - there, 0, 1)),
        "filled": np.sqrt(np.minimum(changed / own.sum(), 1)),
        "roomy": np.log(sizes) / 3 + 1,
        "hidden": hidden,
        "resembles": resembles,
        "gripped": float(difference.at_robot()[inside >= inside.max() / 2].max()),
        "attended": middle @ difference.robot / (middle.sum(1) + 1e-9),
        "began_there": shared / (area(box) + 1e-9),
        "surrounds": shared / sizes,
    }


def _landing(thing: Array, target: Array, grid: tuple[int, ...]) -> Array:
    """The patches where a thing in or on the target may show, since it stands up from it; and its middle."""
    width, height = target[2:] - target[:2]
    reach = target - (0, 0.4 * min(thing[3] - thing[1], height), 0, 0)
    middle = target + 0.12 * np.array([width, 0, -width, -height])
    return np.stack([cover(reach, grid, 0.5).ravel(), cover(middle, grid).ravel()])


class _Difference:
    """Two aligned pictures, compared patch by patch and pixel by pixel."""

    def __init__(self, located: LocatedClaim, robot: Array) -> None:
        self.grid = located.before.patches.shape[:2]
        self._before, self._after = located.before.vectors, located.after.vectors
        # Sharpened, since the features of the patches next to an arm take after it.
        self._robot_before, self.robot = (
            expit(2 * (vectors @ robot[:-1] + robot[-1] - 1)).astype(np.float32)
            for vectors in (self._before, self._after)
        )
        self._clear = (1 - self._robot_before) * (1 - self.robot)
        first, second = (picture.colours.astype(np.float32) for picture in (located.before, located.after))
        second -= np.median(second - first, axis=(0, 1))  # the camera's exposure and white balance
        distance = np.linalg.norm((second - first) * np.array([0.5, 1, 1], np.float32), axis=-1)
        self.recoloured = np.clip((distance - _COLOUR_NOISE) / (_COLOUR_CHANGE - _COLOUR_NOISE), 0, 1)
        self._bins = _colour_bins(first), _colour_bins(second)

    def at_robot(self) -> Array:
        """How far each patch is at the robot, after the step."""
        reach = np.ones((_REACH, _REACH), np.uint8)
        return np.asarray(cv2.dilate(self.robot.reshape(self.grid), reach), np.float32).ravel()

    def changed(self) -> Array:
        """For each patch, how many pixels have changed other than by the robot's coming or going."""
        return self._by_patch(self.recoloured) * self._clear

    def own_pixels(self, box: Array) -> Array:
        """How far each pixel belongs to the thing in a box: its colour is rarer just outside."""
        shape, bins = self.recoloured.shape, self._bins[0]
        inside, ring = cover(box, shape), cover(box, shape, 10) - cover(box, shape, 2)
        within, around = _histogram(bins, inside), _histogram(bins, ring) * inside.sum() / (ring.sum() + 1)
        telling = np.maximum(within - around, 0) / (within + around + 1e-3)
        robot = cv2.resize(self._robot_before.reshape(self.grid), shape[::-1])
        return np.asarray(inside * (telling[bins] ** 2 + 0.01) * (1 - 0.9 * robot) + 1e-12)

    def in_look(self, box: Array) -> tuple[float, float, float]:
        """`vacated`, `hidden` and `resembles` for the thing in a box. The first leaves the robot out."""
        near, wider = (cover(box, self.grid, margin).ravel() > 0.3 for margin in (1, 2.5))
        if not (around := wider & ~near).any():
            return 0.0, 1.0, 1.0
        surroundings = self._before[around].T
        # The thing itself is what stands out from its surroundings.
        own = cover(box, self.grid).ravel() * np.maximum(1 - (self._before @ surroundings).max(1), 0.02) ** 2
        own /= own.sum() + 1e-12
        thing = self._before[own >= 0.4 * own.max()].T
        vacated = (self._after @ surroundings).max(1) - (self._after @ thing).max(1)
        seen, alike = own * self._clear, (self._before * self._after).sum(1)
        return float(seen @ vacated / (seen.sum() + 0.1)), float(1 - seen.sum()), float(own @ alike)

    def colour_gained(self, box: Array, own: Array) -> Array:
        """For each patch, the share of the thing that has come into it, by the colours that only it has."""
        inside, bins = cover(box, own.shape), self._bins[0]
        counts = _histogram(bins, own)
        telling = counts / (counts + _histogram(bins, 1 - inside) + 1)
        before, after = (telling[bins] for bins in self._bins)
        gained = np.maximum(after - before, 0) * self.recoloured / ((before * inside).sum() + 1e-3)
        return self._by_patch(gained) * (1 - self.robot / 2)  # a thing in the gripper counts as robot

    def _by_patch(self, values: Array) -> Array:
        return np.asarray(values.reshape(self.grid[0], _PATCH_SIDE, -1, _PATCH_SIDE).sum((1, 3)).ravel())


def _colour_bins(colours: Array) -> np.ndarray:
    cells = (colours * _COLOUR_BINS / 256).astype(int)
    return np.asarray(np.ravel_multi_index(tuple(cells.transpose(2, 0, 1)), _COLOUR_BINS, mode="clip"))


def _histogram(bins: np.ndarray, weights: Array) -> Array:
    counts = np.bincount(bins.ravel(), weights.ravel(), int(np.prod(_COLOUR_BINS)))
    return np.asarray(gaussian_filter(counts.reshape(_COLOUR_BINS), 0.6)).ravel()
