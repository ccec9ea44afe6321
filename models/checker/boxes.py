"""Boxes as rows of left, top, right and bottom, in shares of a picture's sides."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stepgraph.task.checks import Corners

Array = NDArray[np.floating]


@dataclass(frozen=True)
class Candidates:
    """Where a named thing may be: [n, 4] `boxes`, the likeliest first, and `chances` that add up to 1.

    `rivals` counts, for each box, the everyday names that fit it better than the thing's own.
    """

    boxes: Array
    chances: Array
    rivals: Array

    @classmethod
    def only(cls, box: Corners | Array) -> Candidates:
        """A thing whose place is known."""
        return cls(np.clip([box], 0.0, 1.0), np.ones(1), np.zeros(1))


def area(boxes: Array) -> Array:
    """Of each box, and 0 for one that is inside out."""
    return np.asarray(np.maximum(boxes[..., 2:] - boxes[..., :2], 0).prod(-1))


def shared_area(boxes: Array, box: Array) -> Array:
    """What each of `boxes` has in common with `box`."""
    corners = np.maximum(boxes[..., :2], box[:2]), np.minimum(boxes[..., 2:], box[2:])
    return area(np.concatenate(corners, axis=-1))


def overlap(boxes: Array, box: Array) -> Array:
    """The intersection over union of each of `boxes` with `box`."""
    shared = shared_area(boxes, box)
    return shared / (area(boxes) + area(box) - shared + 1e-9)


def cover(box: Array, grid: tuple[int, ...], margin: float = 0) -> Array:
    """The share of each cell of a [rows, columns] grid that lies in the box, grown by `margin` cells."""

    def along(cells: int, low: float, high: float) -> Array:
        starts = np.arange(cells)
        return np.clip(
            np.minimum(starts + 1, high * cells + margin) - np.maximum(starts, low * cells - margin), 0, 1
        )

    return np.outer(along(grid[0], box[1], box[3]), along(grid[1], box[0], box[2])).astype(np.float32)
