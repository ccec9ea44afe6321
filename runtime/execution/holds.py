"""What holds a task back. Only a word that was given since the executor started sets one going."""

from dataclasses import dataclass

from stepgraph.task.messages import Event, Time
from stepgraph.task.vocabulary import Kind

HALTING: dict[str, str] = {
    Kind.PAUSE: "it was paused",
    Kind.UNDO: "an undo came",
    Kind.GOAL: "a new goal came",
    Kind.CANCEL: "the task was cancelled",
    Kind.DONE: "the task was closed",
    Kind.RESET: "the task was reset",
    Kind.SNAPSHOT: "the executor missed events",
}
_ECHO_SECONDS = 1.0
_PATIENCE_SECONDS = 2.0


@dataclass(frozen=True)
class Hold:
    """Why nothing may run before `resume:` or a new goal. Unless it is `firm`, an answer lifts it too."""

    reason: str
    firm: bool = True


_TOO_OLD = Hold("the task is older than the executor", firm=False)


class Holds:
    """`current` is the hold, if any. Before `quiet_until` the planner is given time to log what caused it."""

    def __init__(self) -> None:
        self.current: Hold | None = _TOO_OLD
        self.quiet_until = 0.0
        self._logged_at: dict[tuple[str, str], float] = {}
        self._played: tuple[Time, Time] | None = None

    def put(self, hold: Hold) -> None:
        """A hold that is not firm leaves an earlier one in place."""
        if hold.firm or not self.current:
            self.current = hold

    def bag_played(self, start: Time, end: Time) -> None:
        """What reached the planner between these times lifts no hold, however late it is logged."""
        self._played = (start, end)

    def overheard(self, draft: Event, now: float) -> str:
        """Take an instruction on its way to the planner. Returns why a call must stop, or ""."""
        is_echo = now - self._logged_at.get((draft.kind, draft.text), -_ECHO_SECONDS) < _ECHO_SECONDS
        if draft.kind not in HALTING or is_echo:
            return ""
        return self.await_log(HALTING[draft.kind], now)

    def await_log(self, reason: str, now: float) -> str:
        """Hold for something that the log should soon show. Returns `reason`."""
        self.current, self.quiet_until = Hold(reason), now + _PATIENCE_SECONDS
        return reason

    def logged(self, event: Event, is_fresh: bool, now: float) -> str:
        """Take an event of the log. Returns why a call must stop, or ""."""
        reason = HALTING.get(event.kind, "")
        if reason:
            self.quiet_until = 0.0
            self._logged_at = {key: at for key, at in self._logged_at.items() if now - at < _ECHO_SECONDS}
            self._logged_at[event.kind, event.text] = now
            self.current = Hold(reason, firm=is_fresh and event.kind != Kind.SNAPSHOT)
        lifts = event.kind in (Kind.GOAL, Kind.RESUME)
        is_fresh &= not (self._played and self._played[0] <= event.header.stamp <= self._played[1])
        if is_fresh and (lifts or (event.kind == Kind.ANSWER and self.current and not self.current.firm)):
            self.current = None
        elif lifts:
            self.current = _TOO_OLD
        return reason
