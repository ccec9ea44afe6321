"""When a camera's picture has been still for long enough to be worth a caption that nobody has asked for."""

from __future__ import annotations

from stepgraph.task.stillness import Thumbnail

_LOOK_SECONDS = 0.2
_LONGEST_WAIT = 8.0


class Settling:
    """Each picture that settles in vain doubles the wait, so a restless scene cannot keep the CPU busy."""

    def __init__(self) -> None:
        self.settled = False
        self._frame: object = None
        self._picture: Thumbnail | None = None
        self._looked_at = self._changed_at = 0.0
        self._wait = _LOOK_SECONDS

    def wants(self, frame: object, now: float) -> bool:
        """Whether to decode this frame for `settles`: only a few a second are, and none twice."""
        if wanted := frame is not self._frame and now - self._looked_at >= _LOOK_SECONDS:
            self._frame, self._looked_at = frame, now
        return wanted

    def settles(self, picture: Thumbnail, now: float) -> bool:
        """Take the present picture. True once for each that stays."""
        if picture.differs_from(self._picture):
            self._picture, self._changed_at, self.settled = picture, now, False
        if self.settled or now - self._changed_at < self._wait:
            return False
        self.settled, self._wait = True, min(2 * self._wait, _LONGEST_WAIT)
        return True

    def used(self) -> None:
        """An instruction has taken a caption."""
        self._wait = _LOOK_SECONDS
