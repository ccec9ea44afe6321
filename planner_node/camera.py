"""The camera's topics, or another node's captions in their place. Nothing here decodes a frame."""

import logging
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import String

from stepgraph import msg
from stepgraph.node_support.diagnostics import OK, WARN, Status
from stepgraph.node_support.logs import Throttle
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.topics import MatchingSubscription
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.runtime.conversion import from_message
from stepgraph.runtime.frames import Frame, Frames
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Caption

SILENCE_SECONDS = 5.0
_DEPTH = 5
log = logging.getLogger(__name__)


class Camera:
    def __init__(self, node: ManagedNode[PlannerParameters], on_frame: Callable[[Frame], None]) -> None:
        self._node, self._on_frame = node, on_frame
        self._throttle = Throttle()
        self._arrivals: deque[float] = deque(maxlen=1000)
        self._received = self._refused = 0
        self._last_refusal = ""
        self._warned = False
        self._subscribe()

    def tick(self) -> None:
        if (self._node.values.captions_itself, self._node.values.uses_pictures) != self._wanted:
            for subscription in self._subscriptions:
                subscription.close()
            self._subscribe()
        for subscription in self._subscriptions:
            subscription.match()
        if self._node.state == "active" and self._is_silent() and not self._warned:
            self._warned = True
            log.warning("%s", self._silence())

    def picture(self) -> Frame | None:
        """The newest image, unless it is older than `max_frame_age`. Any thread may ask."""
        frame, max_age = self._picture, self._node.values.max_frame_age
        return None if frame and 0 < max_age < frame.age(self._node.now()) else frame

    def status(self) -> Status:
        now, newest = time.monotonic(), self.frames.newest
        values = {
            "topic": self._subscriptions[0].topic,
            "rate": sum(now - at < SILENCE_SECONDS for at in self._arrivals) / SILENCE_SECONDS,
            "age": newest.age(self._node.now()) if newest else "",
            "received": self._received,
            "refused": self._refused,
            "last_refusal": self._last_refusal,
        }
        if self._is_silent():
            return Status("camera", WARN, self._silence(), values)
        if newest and 0 < self._node.values.max_frame_age < newest.age(self._node.now()):
            return Status("camera", WARN, "the newest frame is older than max_frame_age", values)
        return Status("camera", OK, "receiving" if newest else "waiting for the first frame", values)

    def _subscribe(self) -> None:
        node, values = self._node, self._node.values
        self._images, self._wanted = values.captions_itself, (values.captions_itself, values.uses_pictures)
        topics: dict[str, tuple[type, ...]] = {} if self._images else {"caption_in": (msg.Caption, String)}
        if values.uses_pictures:
            topics |= {"image": (Image, CompressedImage), self._compressed_topic(): (CompressedImage,)}
        self.frames = Frames()
        self._picture: Frame | None = None
        self._subscriptions = [
            MatchingSubscription(node, kinds, topic, self._on_message, _DEPTH)
            for topic, kinds in topics.items()
        ]
        self._heard_at, self._warned = time.monotonic(), False

    def _compressed_topic(self) -> str:
        """As with image_transport, it follows a remapped `image`, unless it is remapped itself."""
        resolve, name = self._node.resolve_topic_name, "image/compressed"
        return name if resolve(name) != resolve(name, only_expand=True) else f"{resolve('image')}/compressed"

    def _on_message(self, message: Any) -> None:
        try:
            frame = self._frame(message)
        except InputError as error:
            self._refused, self._last_refusal = self._refused + 1, str(error)
            if self._throttle.allows(str(error)):
                log.warning("ignoring a frame: %s", error)
            return
        if self._warned:
            log.info("frames are arriving")
        self._heard_at, self._warned = time.monotonic(), False
        self._arrivals.append(self._heard_at)
        self._received += 1
        if frame.image is not None:
            self._picture = frame
        if self._images or frame.image is None:  # with no captioner, an image is for the checker alone
            self.frames.newest = frame
            self._on_frame(frame)

    def _frame(self, message: Any) -> Frame:
        if isinstance(message, Image | CompressedImage):
            return Frame.of_image(message, self._node.now())
        caption = (
            Caption(text=message.data) if isinstance(message, String) else from_message(message, Caption)
        )
        return Frame.of_caption(caption, self._node.now())

    def _is_silent(self) -> bool:
        return time.monotonic() - self._heard_at > SILENCE_SECONDS

    def _silence(self) -> str:
        topics = " or ".join(subscription.topic for subscription in self._subscriptions)
        what = "frames" if self._node.values.uses_pictures else "captions"
        text = f"no {what} on {topics} for {SILENCE_SECONDS:g} s; the planner works from text until some come"
        if self._images and any(subscription.best_effort for subscription in self._subscriptions):
            text += " (a best-effort camera is there: large frames need config/fastdds_large_images.xml)"
        return text
