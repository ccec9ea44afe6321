"""Captioning on the worker: for events, ahead of them, and for display in between."""

from __future__ import annotations

import logging
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from stepgraph import msg
from stepgraph.node_support.logs import Throttle
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.topics import Latch
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.planner_node.settling import Settling
from stepgraph.runtime.frames import Frame, View
from stepgraph.task.images import crop
from stepgraph.task.messages import Caption, Event
from stepgraph.task.stillness import Thumbnail

if TYPE_CHECKING:
    from stepgraph.models.captioner import Captioner

log = logging.getLogger(__name__)


class Captions:
    def __init__(self, node: ManagedNode[PlannerParameters]) -> None:
        self._node = node
        self._topic = Latch(node, msg.Caption, "caption")
        self._throttle = Throttle()
        self.model: Captioner | None = None
        self._looked_at: Frame | None = None
        self._shown: Thumbnail | None = None
        self._started = 0.0
        self._settling = Settling()

    def load(self) -> None:
        values = self._node.values
        if values.captions_itself:
            from stepgraph.models.captioner import Captioner

            self.model = Captioner.load(
                values.captioner, device=values.device, precision=values.precision, size=values.caption_size
            )

    def unload(self) -> None:
        self.model = self._looked_at = self._shown = None
        self._settling = Settling()

    def added_to(self, draft: Event, view: View) -> tuple[Event, bool]:
        """The draft with its caption, and whether the model held up. If it did not, the note says why."""
        if view.frame:
            self._settling.used()
        try:
            draft = view.added_to(draft, self.model.caption if self.model else None, self._node.values.roi)
        except Exception as error:
            log.error("the captioner failed: %r", error)
            return replace(draft, note=f"the captioner failed: {error}"), False
        if view.frame and draft.caption:
            self._topic.publish(Caption(view.frame.header, draft.caption))
        if draft.note.startswith("answered from text") and self._throttle.allows(draft.note):
            log.warning("%s", draft.note)
        return draft, True

    def ahead(self, frame: Frame | None) -> bool:
        """Work a little on the caption of a picture that has settled, and say whether more is left."""
        values, now = self._node.values, time.monotonic()
        if not (self.model and values.caption_ahead and frame and frame.image):
            return False
        try:
            if self._settling.wants(frame, now):
                pixels = crop(frame.pixels(), values.roi)
                if self._settling.settles(Thumbnail.of(pixels), now):
                    self.model.begin(pixels)
            return self._settling.settled and self.model.advance()
        except Exception as error:  # an instruction that meets the same fault will tell of it
            log.debug("a frame could not be captioned ahead: %s", error)
            return False

    def between_instructions(self, frame: Frame | None) -> bool:
        """Caption the newest frame if `caption_rate` says it is time and the picture has changed."""
        values, now = self._node.values, time.monotonic()
        if (
            not self.model
            or frame in (None, self._looked_at)
            or (now - self._started) * values.caption_rate < 1
        ):
            return False
        assert frame is not None
        self._looked_at, self._started = frame, now
        if 0 < values.max_frame_age < frame.age(self._node.now()):
            return False
        try:
            pixels = crop(frame.pixels(), values.roi)
            if (thumbnail := Thumbnail.of(pixels)).differs_from(self._shown):
                self._topic.publish(Caption(frame.header, self.model.caption(pixels)))
                self._shown = thumbnail
        except Exception as error:
            if self._throttle.allows(str(error)):
                log.warning("a frame could not be captioned: %s", error)
        return True
