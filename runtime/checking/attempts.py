"""A step with its two frames, its check, and the event that tells the check."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from stepgraph.language.lexicon import lexicon
from stepgraph.runtime.frames import Frame
from stepgraph.runtime.world.detectors import Detections
from stepgraph.task.checks import BEFORE_STAMP, PROBABILITY, VERDICT, Check, Claim, Corners, naming
from stepgraph.task.errors import InputError
from stepgraph.task.events import MAX_TEXT
from stepgraph.task.images import crop
from stepgraph.task.messages import Event, KeyValue, Time
from stepgraph.task.vocabulary import Kind

if TYPE_CHECKING:
    from stepgraph.models.checker import Checker

_SAME_MOMENT = 10**9  # nanoseconds between a frame and detections that are still of it
_SURE_DETECTION = 0.5
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shot:
    """A frame, and the latest that the user's own detector had found by then."""

    frame: Frame
    detections: Detections | None = None

    def box_of(self, name: str) -> Corners | None:
        """In pixels, if the detector has just one thing of that name in this camera's picture."""
        seen, header = self.detections, self.frame.header
        if seen is None or seen.in_space or seen.header.frame_id not in ("", header.frame_id):
            return None
        if abs(seen.header.stamp.nanoseconds - header.stamp.nanoseconds) > _SAME_MOMENT:
            return None
        named = [one for one in seen.found if lexicon().canonical(one.label) == lexicon().canonical(name)]
        if len(named) != 1 or named[0].score < _SURE_DETECTION:
            return None
        box = named[0].box
        return box.low(0), box.low(1), box.high(0), box.high(1)


@dataclass(frozen=True)
class Attempt:
    """A step that was reported as done or as failed, with what was in sight before and after it."""

    step: Event
    claims: tuple[Claim, ...]
    before: Shot | None
    after: Shot | None

    def check(self, checker: Checker, roi: Sequence[int] = ()) -> Check:
        """The verdict, with boxes in the whole frame. A missing or broken frame makes it unsure."""
        if self.before is None or self.after is None:
            return Check(reason=f"there is no frame from {'after' if self.before else 'before'} the step")
        try:
            return self._check(checker, self.before, self.after, roi)
        except InputError as error:
            return Check(reason=str(error))
        except Exception as error:  # an executor waits for this verdict, so there has to be one
            log.error("the checker failed: %r", error)
            return Check(reason=f"the checker failed: {error}")

    def _check(self, checker: Checker, first: Shot, second: Shot, roi: Sequence[int]) -> Check:
        whole = first.frame.pixels()
        before, after = crop(whole, roi), crop(second.frame.pixels(), roi)
        origin, size = np.tile((*roi, 0, 0)[:2], 2), np.tile(before.shape[1::-1], 2)
        known = {}
        for name in (name for claim in self.claims for name in (claim.thing, claim.target)):
            if name and (box := first.box_of(name)):
                shares = np.clip((box - origin) / size, 0, 1)
                if (shares[2:] > shares[:2]).all():
                    known[name] = tuple(shares.tolist())
        check = checker.check(self.claims, before, after, known)
        boxes = ((name, (box * size + origin) / np.tile(whole.shape[1::-1], 2)) for name, box in check.boxes)
        return replace(check, boxes=tuple((name, tuple(box.round(3).tolist())) for name, box in boxes))

    def event(self, check: Check) -> Event:
        """The draft of the `check` event."""
        extras = {VERDICT: check.verdict.value, PROBABILITY: f"{check.probability:.2f}"}
        if self.before:
            extras[BEFORE_STAMP] = str(self.before.frame.header.stamp.nanoseconds)
        return Event(
            self.step.header,
            kind=Kind.CHECK,
            text=self.step.text,
            frame_stamp=self.after.frame.header.stamp if self.after else Time(),
            note=check.reason[:MAX_TEXT],
            extras=(naming(self.step), *(KeyValue(*pair) for pair in extras.items())),
        )
