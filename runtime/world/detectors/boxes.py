"""Boxes in a picture or in space."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

Vector = tuple[float, float, float]
_UNTURNED = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


@dataclass(frozen=True)
class Box:
    """In metres, or in pixels with y down and no depth. `axes` are its own, along which it has `size`."""

    centre: Vector = (0.0, 0.0, 0.0)
    size: Vector = (0.0, 0.0, 0.0)
    axes: tuple[Vector, Vector, Vector] = _UNTURNED
    extent: Vector = field(init=False, compare=False)  # its size along the axes of the frame

    def __post_init__(self) -> None:
        extent: tuple[float, ...] = self.size
        if self.axes is not _UNTURNED:
            extent = tuple(_dot(self.size, tuple(map(abs, parts))) for parts in zip(*self.axes, strict=True))
        object.__setattr__(self, "extent", extent)

    @classmethod
    def of_corners(cls, left: float, top: float, right: float, bottom: float) -> Box:
        """The upright box in a picture that has these edges."""
        return cls(((left + right) / 2, (top + bottom) / 2, 0.0), (right - left, bottom - top, 0.0))

    @classmethod
    def turned(cls, centre: Vector, size: Vector, x: float, y: float, z: float, w: float) -> Box:
        """A box that is turned by a quaternion. One that was left at zero turns nothing."""
        if not (x or y or z):
            return cls(centre, size)
        s = 2 / (x * x + y * y + z * z + w * w or 1)
        along_x = (1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w))
        along_y = (s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w))
        along_z = (s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y))
        return cls(centre, size, (along_x, along_y, along_z))

    @property
    def area(self) -> float:
        """In the picture, or seen from above."""
        return self.extent[0] * self.extent[1]

    def low(self, axis: int) -> float:
        """Where the box begins along an axis of the frame."""
        return self.centre[axis] - self.extent[axis] / 2

    def high(self, axis: int) -> float:
        """Where the box ends along an axis of the frame."""
        return self.centre[axis] + self.extent[axis] / 2

    def overlap(self, other: Box, axis: int) -> float:
        """The length that the two share along an axis. It is negative where there is a gap between them."""
        return min(self.high(axis), other.high(axis)) - max(self.low(axis), other.low(axis))

    def contains(self, point: Vector) -> bool:
        """Whether the point is inside the box, as it is turned."""
        (x, y, z), (along, across, up), size = self.centre, self.axes, self.size
        offset = point[0] - x, point[1] - y, point[2] - z
        return (
            abs(_dot(offset, along)) <= size[0] / 2
            and abs(_dot(offset, across)) <= size[1] / 2
            and abs(_dot(offset, up)) <= size[2] / 2
        )

    def distance(self, other: Box) -> float:
        """Between their centres."""
        return math.dist(self.centre, other.centre)


def _dot(a: tuple[float, ...], b: tuple[float, ...]) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
