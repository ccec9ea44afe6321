"""Which frames a step is checked on."""

from __future__ import annotations

from stepgraph.runtime.checking.attempts import Attempt, Shot
from stepgraph.runtime.checking.claims import claims_of
from stepgraph.task.checks import STEP, Change, extra
from stepgraph.task.events import CLOSING_KINDS
from stepgraph.task.messages import Event
from stepgraph.task.vocabulary import Kind

WATCHED_KINDS = ("", Kind.GOAL, Kind.STEP, Kind.FAILED, Kind.ANSWER)  # of drafts that may need a shot
_TOGETHER = 10**9  # nanoseconds


class Watch:
    """Follows a log. A step is compared with the frame of the goal, step or failure before it.

    A thing that was picked up is compared with the frame from before that, where it still lies in plain view.
    """

    def __init__(self) -> None:
        self._before: Shot | None = None
        self._at_rest: Shot | None = None
        self._held = ""
        self._stepped_at = 0

    def follow(self, event: Event, shot: Shot | None) -> Attempt | None:
        """Take each event with what was in sight. A step or failure that claims something is an attempt."""
        withdrawal = event.kind == Kind.FAILED and extra(event, STEP)
        if withdrawal or event.kind in (Kind.GOAL, Kind.UNDO, *CLOSING_KINDS):
            # After an undo, a step may be reported that was done before this frame was taken.
            self._before = shot if withdrawal or event.kind == Kind.GOAL else None
            self._at_rest, self._held, self._stepped_at = None, "", 0
        if withdrawal or event.kind not in (Kind.STEP, Kind.FAILED):
            return None
        claims, before = claims_of(event, self._held), self._before
        about_held = bool(self._held) and any(claim.thing == self._held for claim in claims)
        if about_held and len(claims) == 1:
            before = self._at_rest or before
        stamp = event.header.stamp.nanoseconds
        together = 0 < self._stepped_at <= stamp < self._stepped_at + _TOGETHER
        if together and before is self._before and not extra(event, Kind.CALL):
            before = None  # steps that are reported together were both done before the first one's frame
        if event.kind == Kind.STEP:
            self._stepped_at = stamp
            lifted = next((claim.thing for claim in claims if claim.change == Change.HELD), "")
            self._at_rest = before if lifted else None
            self._held = lifted or ("" if about_held else self._held)
        self._before = shot
        return Attempt(event, claims, before, shot) if claims else None
