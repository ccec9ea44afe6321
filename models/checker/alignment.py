"""Two pictures as one fixed camera would have taken them, or the reason why they cannot be compared."""

from __future__ import annotations

from itertools import product

import cv2
import numpy as np

from stepgraph.models.checker.boxes import Array
from stepgraph.task.checks import Check
from stepgraph.task.images import Pixels
from stepgraph.task.stillness import Thumbnail

_LONGEST_SIDE, _SHORTEST_SIDE = 768, 64  # the networks see no more than the first
# The camera's motion is found from square tiles of a small grey picture. Lengths are in its pixels.
_TRACKING_SIDE, _TILE, _SLACK, _FARTHEST = 320, 32, 1, 40
_PLAIN, _ALIKE = 3, 0.8  # a tile's deviation in grey levels, and the correlation of two tiles
_AGREEING, _FEWEST = 0.3, 4  # a share of the tiles, and a number of them


class Unseen(Exception):
    """The pictures cannot tell. The message says why, for the user."""

    def check(self) -> Check:
        """The unsure check that says so."""
        return Check(reason=str(self), blind=isinstance(self, Blind))


class Blind(Unseen):
    """The camera is at fault."""


def shrunk(pixels: Pixels, side: int = _LONGEST_SIDE) -> Pixels:
    """The picture, no longer than `side` either way."""
    scale = side / max(pixels.shape[:2])
    if scale >= 1:
        return pixels
    size = [max(1, round(length * scale)) for length in pixels.shape[1::-1]]
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)


def aligned(before: Pixels, after: Pixels) -> tuple[Pixels, Pixels]:
    """Both RGB pictures at the size for the networks, the second moved back by the camera's own motion.

    Raises Unseen if the camera is covered or frozen, or has turned to another view.
    """
    if np.array_equal(before, after) and not Thumbnail.of(before).is_blank:
        raise Blind("the camera is frozen: the picture is exactly the same as before the step")
    before, after = shrunk(before), shrunk(after)
    if min(*before.shape[:2], *after.shape[:2]) < _SHORTEST_SIDE:
        raise Unseen(f"a picture is too small or too narrow: it takes {_SHORTEST_SIDE} pixels a side")
    if Thumbnail.of(before).is_blank or Thumbnail.of(after).is_blank:
        raise Blind("the camera is covered, or it is too dark to see")
    size = before.shape[1::-1]
    after = np.asarray(cv2.resize(after, size, interpolation=cv2.INTER_AREA), np.uint8)
    if (motion := _camera_motion(before, after)) is None:
        return before, after
    # What has gone out of view is taken to be as it was.
    moved = cv2.warpAffine(after, motion, size, before.copy(), borderMode=cv2.BORDER_TRANSPARENT)
    return before, np.asarray(moved, np.uint8)


def _camera_motion(before: Pixels, after: Pixels) -> Array | None:
    """The [2, 3] map from the second picture to the first, or None if the camera stood still."""
    first, second = (cv2.cvtColor(shrunk(p, _TRACKING_SIDE), cv2.COLOR_RGB2GRAY) for p in (before, after))
    corners = product(*(range(0, length - _TILE + 1, _TILE) for length in first.shape[::-1]))
    tiles = [(x, y) for x, y in corners if first[y : y + _TILE, x : x + _TILE].std() > _PLAIN]
    moves = [(start, end) for start in tiles if (end := _found_again(first, second, *start))]
    if len(moves) >= (needed := max(_AGREEING * len(tiles), _FEWEST)):
        starts, ends = np.array(moves, np.float32).transpose(1, 0, 2).copy() + _TILE / 2
        still = (np.abs(ends - starts).max(1) <= _SLACK).sum()
        motion, agreeing = cv2.estimateAffinePartial2D(ends, starts, ransacReprojThreshold=2 * _SLACK)
        moved = 0 if motion is None else agreeing.sum()
        if still >= max(needed, moved / 2):
            return None
        if moved >= needed:
            return np.asarray(motion * [1, 1, before.shape[1] / first.shape[1]], float)
    raise Unseen("the view is not the same as before the step: the camera has moved, or something blocks it")


def _found_again(first: np.ndarray, second: np.ndarray, x: int, y: int) -> tuple[int, int] | None:
    """Where a tile of the first picture is in the second. Along an edge it fits anywhere, so it stays."""
    left, top = max(0, x - _FARTHEST), max(0, y - _FARTHEST)
    window = second[top : y + _TILE + _FARTHEST, left : x + _TILE + _FARTHEST]
    fits = cv2.matchTemplate(window, first[y : y + _TILE, x : x + _TILE], cv2.TM_CCOEFF_NORMED)
    _, best, _, (across, down) = cv2.minMaxLoc(fits)
    if best < _ALIKE:
        return None
    return (x, y) if fits[y - top, x - left] > best - 0.02 else (left + across, top + down)
