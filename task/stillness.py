"""Whether a camera's picture shows anything, and whether it has changed by more than its sensor's noise."""

from dataclasses import dataclass

import cv2
import numpy as np

from stepgraph.task.images import Pixels

_CELLS = 48  # a side of the thumbnail that pictures are compared by
_NOISE = 6  # grey levels by which a cell may differ in an unchanged picture
_DETAIL = 10  # grey levels by which a few cells stand out from those around them in any real scene


@dataclass(frozen=True, eq=False)
class Thumbnail:
    """A picture, so small that its noise has averaged out."""

    cells: Pixels

    @classmethod
    def of(cls, pixels: Pixels) -> "Thumbnail":
        """The thumbnail of an RGB picture."""
        return cls(np.asarray(cv2.resize(pixels, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA), np.uint8))

    def differs_from(self, other: "Thumbnail | None") -> bool:
        """Whether any part differs by more than noise. Everything differs from None."""
        return other is None or bool(cv2.absdiff(self.cells, other.cells).max() > _NOISE)

    @property
    def is_blank(self) -> bool:
        """Whether it is a mere glow or darkness, as behind a lens cap or a hand."""
        detail = cv2.absdiff(self.cells, cv2.blur(self.cells, (5, 5)))
        return bool(np.percentile(detail, 99.5) < _DETAIL)
