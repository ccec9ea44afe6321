"""Which of several executors in one namespace acts: the one that already does, or else the oldest."""

import uuid

LISTENING_SECONDS = 2.0
_SILENCE_SECONDS = 3.0


class Rivals:
    """Each executor publishes its `heartbeat` a few times a second, and hears those of the others."""

    def __init__(self, wall_time: float, now: float) -> None:
        self._name = f"{wall_time:.3f}-{uuid.uuid4().hex[:8]}"
        self._acting = False
        self._started = now
        self._outranked_at = -_SILENCE_SECONDS

    @property
    def heartbeat(self) -> str:
        """It sorts before that of any executor that must give way."""
        return f"{'acting' if self._acting else 'waiting'} {self._name}"

    def take_heartbeat(self, heartbeat: str, now: float) -> None:
        """Take any executor's, its own too."""
        if heartbeat < self.heartbeat and not heartbeat.endswith(self._name):
            self._outranked_at = now

    def is_outranked(self, now: float) -> bool:
        """Whether it has lately heard of an executor that it must give way to."""
        return now - self._outranked_at < _SILENCE_SECONDS

    def may_act(self, now: float) -> bool:
        """Whether it has listened for long enough, and heard of nobody to give way to."""
        self._acting = now - self._started >= LISTENING_SECONDS and not self.is_outranked(now)
        return self._acting
