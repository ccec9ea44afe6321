"""What the planner node would have heard from a bag, in order. No frame is decoded here."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import Any

import numpy as np

from stepgraph.bags import message_types as types
from stepgraph.bags.annotations import Annotation
from stepgraph.bags.reader import Bag, Topic
from stepgraph.bags.topics import Topics
from stepgraph.runtime.checking.attempts import Shot
from stepgraph.runtime.checking.watch import WATCHED_KINDS
from stepgraph.runtime.conversion import from_message
from stepgraph.runtime.frames import Frame
from stepgraph.runtime.world.detectors import Detections, draft_of, read_detections
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Caption, Event, Header, Observation, Time
from stepgraph.task.vocabulary import Kind

_OTHER_CLOCK = 60 * 10**9  # no camera lags by a minute
_BROKEN_FRAMES_SKIPPED = 30


@dataclass(frozen=True)
class Input:
    """A recorded event, the draft of one, or a detector's frame. `time` is on the bag's clock."""

    time: int
    content: Event | Detections


def read_messages(bag: Bag, topic: Topic | None) -> Iterator[tuple[int, Any]]:
    """Time and message. One that cannot be read is left out, with a warning."""
    if topic is None:
        return
    for index, time in enumerate(topic.times.tolist()):
        try:
            yield time, bag.message(topic, index)
        except InputError as error:
            bag.warn(f"a message on {topic.name} was left out: {error}")


def read_inputs(
    bag: Bag, topics: Topics, annotations: Sequence[Annotation], labels: Mapping[str, str]
) -> Iterator[Input]:
    """The bag's events if `topics` has them; or else all that it has of the node's inputs.

    `labels` names the classes that a detector gives as numbers.
    """
    if topics.instructions and topics.instructions.type == types.EVENT:
        return _events(bag, topics.instructions)
    stored = (
        topics.instructions.entries[["file", "block", "position"]].tolist() if topics.instructions else []
    )
    if stored != sorted(stored):
        bag.warn("the instructions go by their times, which are out of order: did the clock step back?")
    texts = [(row.time_in(bag.start, bag.end), row.text) for row in annotations]
    texts += [(time, message.data) for time, message in read_messages(bag, topics.instructions)]
    instructions = [Input(time, Event(_header(bag, time), text=text)) for time, text in texts]
    instructions.sort(key=lambda item: item.time)
    seen = _observations(bag, topics.observations), _detections(bag, topics.detections, labels)
    return heapq.merge(*seen, instructions, key=lambda item: item.time)


def _events(bag: Bag, topic: Topic) -> Iterator[Input]:
    """Each once, by log and revision: a recorder repeats latched events in every file, and clocks step."""
    logs: dict[str, dict[int, tuple[int, Event]]] = {}
    for time, message in read_messages(bag, topic):
        event = from_message(message, Event)
        logs.setdefault(event.log_id, {}).setdefault(event.revision, (time, event))
    for log in logs.values():
        for last, revision in pairwise([0, *sorted(log)]):
            if revision > last + 1 and log[revision][1].kind != Kind.SNAPSHOT:
                bag.warn(
                    f"events {last + 1} to {revision - 1} were not recorded, "
                    "so the task and the world may differ from the robot's"
                )
            yield Input(*log[revision])


def _observations(bag: Bag, topic: Topic | None) -> Iterator[Input]:
    for time, message in read_messages(bag, topic):
        yield Input(time, draft_of(from_message(message, Observation), _header(bag, time).stamp))


def _detections(bag: Bag, topic: Topic | None, labels: Mapping[str, str]) -> Iterator[Input]:
    for time, message in read_messages(bag, topic):
        try:
            detections = read_detections(message, labels)
        except InputError as error:
            bag.warn(f"detections were left out: {error}")
            continue
        if detections.has_unnamed_classes:
            bag.warn("the detections' classes are numbers; name them with --detection-labels")
        yield Input(time, detections)


def _header(bag: Bag, time: int) -> Header:
    return Header(Time.from_nanoseconds(bag.recorded_at(time)))


class Camera:
    """A bag's frames. As on the node, `caption_in` stands in for them when there is no captioner."""

    def __init__(self, bag: Bag, topics: Topics, has_captioner: bool = True) -> None:
        self._bag, self._images = bag, topics.images
        self._heard = topics.images if has_captioner and topics.images else topics.captions
        # A simulation stamps its frames with its own time, while the recorder keeps the wall's.
        frames = self._images.entries[["time", "stamp"]].tolist() if self._images else []
        lag = median_low([bag.recorded_at(time) - stamp for time, stamp in frames if stamp > 0] or [0])
        self._offset = lag if abs(lag) > _OTHER_CLOCK else 0

    def now(self, time: int) -> Time:
        """A time of the bag, on the camera's clock."""
        return Time.from_nanoseconds(self._bag.recorded_at(time) - self._offset)

    def newest(self, time: int) -> Frame | None:
        """The frame or caption that the node would hold at that time."""
        return self._newest(self._heard, time) if self._heard else None

    def image_at(self, time: int) -> Frame | None:
        """The newest image at that time, whether or not the node would have captioned it."""
        return self._newest(self._images, time) if self._images else None

    def stamped(self, stamp: Time, time: int) -> Frame | None:
        """The image with that stamp, if it was recorded: the last before `time`, should there be several."""
        if self._images is None or stamp == Time():
            return None
        times = self._images.times[self._images.entries["stamp"] == stamp.nanoseconds]
        return self.image_at(int(times[times <= time].max(initial=times[0]))) if len(times) else None

    def shot(self, event: Event, time: int, max_age: float) -> Shot | None:
        """What the checker would have had for the event. With a `max_age` of 0, no frame is too old."""
        if event.kind not in WATCHED_KINDS:
            return None
        if own := self.stamped(event.frame_stamp, time):  # it was fresh, however long the event then waited
            return Shot(own)
        frame = self.image_at(time)
        return Shot(frame) if frame and not 0 < max_age < frame.age(self.now(time)) else None

    def _newest(self, topic: Topic, time: int) -> Frame | None:
        count = int(np.searchsorted(topic.times, time, side="right"))
        for index in reversed(range(max(0, count - _BROKEN_FRAMES_SKIPPED), count)):
            received = self.now(int(topic.times[index]))
            try:
                message = self._bag.message(topic, index)
                if topic.type == types.CAPTION:
                    return Frame.of_caption(from_message(message, Caption), received)
                return Frame.of_image(message, received)
            except InputError as error:
                self._bag.warn(f"a frame on {topic.name} was left out: {error}")
        return None
