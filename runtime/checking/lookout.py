"""The checker's detector as the detector of a robot that has none."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from stepgraph.runtime.frames import Frame
from stepgraph.runtime.world.detectors import Detection, Detections
from stepgraph.runtime.world.detectors.boxes import Box
from stepgraph.task.images import crop
from stepgraph.task.messages import Header
from stepgraph.task.stillness import Thumbnail

if TYPE_CHECKING:
    from stepgraph.models.checker.detector import Detector


class Lookout:
    """Looks for things by name. The detector runs only when the picture has changed."""

    def __init__(self, detector: Detector, names: Sequence[str]) -> None:
        self._detector, self._names = detector, tuple(dict.fromkeys(names))
        self._read: Thumbnail | None = None
        self._found: tuple[Detection, ...] = ()

    def look(self, frame: Frame, roi: Sequence[int] = ()) -> Detections | None:
        """What is plainly in the frame, or None if the camera is covered. A broken one raises InputError."""
        from stepgraph.models.checker.locating import Locator

        pixels = crop(frame.pixels(), roi)
        if (thumbnail := Thumbnail.of(pixels)).is_blank:
            return None
        if thumbnail.differs_from(self._read):
            size = np.tile(pixels.shape[1::-1], 2)
            sure = Locator.of(self._detector, pixels).sure_of(self._names)
            self._found = tuple(
                Detection(n, chance, Box.of_corners(*np.multiply(box, size).tolist()))
                for n, chance, box in sure
            )
            self._read = thumbnail
        return Detections(Header(frame.taken, frame.header.frame_id), self._found)
