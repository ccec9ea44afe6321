"""Where a named thing may be. The detector's best box is wrong one time in four, so several are kept."""

from __future__ import annotations

import colorsys
from dataclasses import dataclass
from typing import TYPE_CHECKING

import cv2
import numpy as np
from PIL import ImageColor
from scipy.special import expit, softmax

from stepgraph.models.checker.boxes import Array, Candidates, area, overlap, shared_area
from stepgraph.task.checks import Corners
from stepgraph.task.images import Pixels

if TYPE_CHECKING:
    from stepgraph.models.checker.detector import Detector, Regions

_ROBOT, _ANY_THING = ("robot arm", "robot gripper"), ("toy", "object")
# Weights beside the name's own log odds. On a robot's camera the detector is drawn to the arm, and to
# the table, whose box touches the picture's edges.
_NAME, _NOT_ROBOT, _INSIDE, _COLOUR = 2.0, 0.6, 1.6, 1.5
_MOST, _LEAST_CHANCE = 6, 0.01
_SAME_THING = 0.5  # intersection over union
_ABSENT = -5.5  # log odds that a thing in view nearly always reaches
_TIE = 0.01  # log odds within which another name is the same one
_SURE = 0.15  # the detector's scores run low
_NAMED_RIGHT = 0.7  # even then, it may have taken a thing for one that looks like it


@dataclass(frozen=True)
class Locator:
    """Finds things in one picture."""

    detector: Detector
    pixels: Pixels
    regions: Regions

    @classmethod
    def of(cls, detector: Detector, pixels: Pixels) -> Locator:
        """Runs the detector, which the methods then need no more for the picture."""
        return cls(detector, pixels, detector.regions(pixels))

    def candidates(self, name: str) -> Candidates | None:
        """Where the thing may be, or None if nothing looks like it."""
        logits, regions = self._logits(name), self.regions
        if logits.max() < _ABSENT:
            return None
        kept, chances = self._grouped(softmax(self._scores(name)))
        rivals = self.detector.everyday_logits(regions)[:, kept] > logits[kept] + _TIE
        return Candidates(regions.boxes[kept], chances, rivals.sum(0))

    def sure_of(self, names: tuple[str, ...]) -> list[tuple[str, float, Corners]]:
        """Name, chance and box of those things that are plainly in view. No box gets two names."""
        found: list[tuple[str, float, Corners]] = []
        for name in sorted(names, key=lambda name: -self._logits(name).max()):
            scores = self._scores(name)
            kept, chances = self._grouped(softmax(scores))
            box, chance = self.regions.boxes[kept[0]], float(chances[0])
            taken = any(overlap(np.array(other), box) > _SAME_THING for *_, other in found)
            if expit(self._logits(name)[scores.argmax()]) >= _SURE and chance > 0.5 and not taken:
                found.append((name, _NAMED_RIGHT * chance, tuple(box.tolist())))
        return found

    def robot(self) -> Array:
        """The few boxes that are likeliest to hold the robot, the best first."""
        boxes = self.regions.boxes
        return boxes[np.argsort(np.where(area(boxes) < 0.3, -self._logits(*_ROBOT), np.inf))[:5]]

    def bystander(self, *involved: Array) -> Array:
        """The box of some small thing that is apart from the boxes given."""
        boxes = self.regions.boxes
        apart = np.all([shared_area(boxes, box) == 0 for box in involved], axis=0) & (area(boxes) < 0.12)
        scores = 2 * self._logits(*_ANY_THING) - self._logits(*_ROBOT)
        return np.asarray(boxes[np.where(apart, scores, -np.inf).argmax()])

    def _logits(self, *names: str) -> Array:
        return self.detector.logits(self.regions, *names)

    def _scores(self, name: str) -> Array:
        boxes = self.regions.boxes
        edges = (boxes[:, :2] < 0.01).sum(1) + (boxes[:, 2:] > 0.99).sum(1)
        scores = _NAME * self._logits(name) + self._logits(*_ANY_THING) - _NOT_ROBOT * self._logits(*_ROBOT)
        if (coloured := _of_named_colour(self.pixels, name)) is not None:
            scores += _COLOUR * np.log(np.minimum(_mean_within(coloured, boxes), 0.4) + 0.02)
        return np.asarray(scores - _INSIDE * edges)

    def _grouped(self, chances: Array) -> tuple[list[int], Array]:
        """The likeliest regions, and their chances. Boxes around one thing pool theirs."""
        boxes, kept, pooled = self.regions.boxes, [], []
        for _ in range(_MOST):
            best = chances.argmax()
            same = (overlap(boxes, boxes[best]) > _SAME_THING) | (np.arange(len(boxes)) == best)
            kept.append(int(best))
            pooled.append(chances[same].sum())
            chances = np.where(same, 0, chances)
        shares = np.array(pooled) / sum(pooled)
        order = [index for index in np.argsort(-shares) if shares[index] >= _LEAST_CHANCE]
        return [kept[index] for index in order], shares[order] / shares[order].sum()


def _of_named_colour(pixels: Pixels, name: str) -> Array | None:
    """Which pixels have the hue that a word before the noun names. The detector is poor at colours."""
    colours = [
        ImageColor.getrgb(word)[:3] for word in name.lower().split()[:-1] if word in ImageColor.colormap
    ]
    hues = [
        360 * hue for hue, saturation, _ in (colorsys.rgb_to_hsv(*rgb) for rgb in colours) if saturation > 0.2
    ]
    if not hues:
        return None
    hue, saturation, value = cv2.split(cv2.cvtColor(pixels.astype(np.float32) / 255, cv2.COLOR_RGB2HSV))
    reach = 55 if 90 <= hues[0] <= 300 else 22  # degrees: the warm colours lie closer together
    near = np.abs((hue - hues[0] + 180) % 360 - 180) < reach
    return np.asarray(near & (saturation > 0.25) & (value > 0.15), np.float32)


def _mean_within(values: Array, boxes: Array) -> Array:
    sums = cv2.integral(values)
    left, top, right, bottom = np.rint(boxes * np.tile(values.shape[::-1], 2)).astype(int).T
    total = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    return np.asarray(total / np.maximum((right - left) * (bottom - top), 1))
