"""Whether a camera's picture has changed by more than its sensor's noise."""

from dataclasses import dataclass

import cv2
import numpy as np

from stepgraph.task.images import Pixels

_CELLS = 48  # a side of the thumbnail that pictures are compared by
_NOISE = 6  # grey levels by which a cell may differ in an unchanged picture


@dataclass(frozen=True, eq=False)
class Thumbnail:
    cells: Pixels

    @classmethod
    def of(cls, pixels: Pixels) -> "Thumbnail":
        return cls(np.asarray(cv2.resize(pixels, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA), np.uint8))

    def differs_from(self, other: "Thumbnail | None") -> bool:
        return other is None or bool(cv2.absdiff(self.cells, other.cells).max() > _NOISE)
