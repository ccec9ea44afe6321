"""Which frames a step is checked on, and the event that the check makes."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from stepgraph.runtime.checking.claims import claims_of
from stepgraph.runtime.frames import Frame
from stepgraph.task.checks import BEFORE_STAMP, PROBABILITY, VERDICT, Change, Check, Claim, Corners, naming
from stepgraph.task.errors import InputError
from stepgraph.task.events import CLOSING_KINDS
from stepgraph.task.images import crop
from stepgraph.task.messages import Event, KeyValue, Time
from stepgraph.task.vocabulary import Kind

if TYPE_CHECKING:
    from stepgraph.models.checker import Checker

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shot:
    """A frame, and what the user's own detector found in it, by name and in pixels of the whole frame."""

    frame: Frame
    boxes: Mapping[str, Corners] = field(default_factory=dict)


@dataclass(frozen=True)
class Attempt:
    """A step that was reported as done or as failed, with what was in sight before and after it."""

    step: Event
    claims: tuple[Claim, ...]
    before: Shot | None
    after: Shot | None

    def check(self, checker: Checker, roi: Sequence[int] = ()) -> Check:
        """The verdict. A missing or broken frame, or a model that fails, makes it unsure."""
        if self.before is None or self.after is None:
            return Check(reason=f"there is no frame from {'after' if self.before else 'before'} the step")
        try:
            before, after = (crop(shot.frame.pixels(), roi) for shot in (self.before, self.after))
            origin, size = (*roi, 0, 0)[:2] * 2, before.shape[1::-1] * 2
            known = {name: _within(box, origin, size) for name, box in self.before.boxes.items()}
            return checker.check(self.claims, before, after, known)
        except InputError as error:
            return Check(reason=str(error))
        except Exception as error:  # an executor waits for this verdict, so there has to be one
            log.error("the checker failed: %r", error)
            return Check(reason=f"the checker failed: {error}")

    def told(self, check: Check) -> Event:
        """The draft of the `check` event."""
        extras = [naming(self.step), KeyValue(VERDICT, check.verdict.value), KeyValue(PROBABILITY, f"{check.probability:.2f}")]
        if self.before:
            extras.append(KeyValue(BEFORE_STAMP, str(self.before.frame.header.stamp.nanoseconds)))
        return Event(
            self.step.header,
            kind=Kind.CHECK,
            text=self.step.text,
            frame_stamp=self.after.frame.header.stamp if self.after else Time(),
            note=check.reason,
            extras=tuple(extras),
        )


def _within(box: Corners, origin: Sequence[int], size: Sequence[int]) -> Corners:
    left, top, right, bottom = ((edge - o) / s for edge, o, s in zip(box, origin, size, strict=True))
    return left, top, right, bottom


class Watch:
    """Follows a log. A step is compared with the frame of the goal, step or failure before it.

    A thing that was picked up is compared with the frame from before that, where it still lies in plain view.
    """

    def __init__(self) -> None:
        self._before: Shot | None = None
        self._at_rest: Shot | None = None
        self._held = ""

    def follow(self, event: Event, shot: Shot | None) -> Attempt | None:
        """Take each event with what was in sight. A step or failure that claims something is an attempt."""
        if event.kind in (Kind.GOAL, Kind.UNDO, *CLOSING_KINDS):
            # After an undo, a step may be reported that was done before this frame was taken.
            self._before, self._at_rest, self._held = shot if event.kind == Kind.GOAL else None, None, ""
        if event.kind not in (Kind.STEP, Kind.FAILED):
            return None
        claims, before = claims_of(event, self._held), self._before
        if [(c.change, c.thing) for c in claims] == [(Change.PLACED, self._held)]:
            before = self._at_rest or before
        if event.kind == Kind.STEP:
            lifted = next((claim.thing for claim in claims if claim.change == Change.HELD), "")
            self._at_rest = before if lifted else None
            self._held = lifted or ("" if any(c.thing == self._held for c in claims) else self._held)
        self._before = shot
        return Attempt(event, claims, before, shot) if claims else None
