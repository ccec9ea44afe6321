"""One bag, replayed: each event with its answers, its world and its frame."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import cv2

from stepgraph.bags.annotations import Annotation
from stepgraph.bags.hindsight import Moment, look_back
from stepgraph.bags.inputs import Camera
from stepgraph.bags.playback import FrameSettings, play
from stepgraph.bags.reader import Bag
from stepgraph.bags.topics import Topics
from stepgraph.evaluation.replay.recorded import Recorded
from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.frames import Frame
from stepgraph.runtime.planning import Planning
from stepgraph.runtime.session import Session
from stepgraph.task.checks import BEFORE_STAMP, extra
from stepgraph.task.errors import InputError
from stepgraph.task.events import REMARK_KINDS
from stepgraph.task.messages import Event, NextSteps, SceneGraph, Time
from stepgraph.task.vocabulary import Kind, Status

_THUMBNAIL_SIDE = 400


@dataclass(frozen=True)
class Row:
    """A refused input or a question has the revision 0. `compared` is the second checkpoint's answer.

    `thumbnail` is the event's frame as a JPEG, and `before` the one that a check compared it with.
    """

    time: int
    event: Event
    answer: NextSteps | None
    world: SceneGraph | None = None
    compared: NextSteps | None = None
    thumbnail: bytes = b""
    before: bytes = b""
    moment: Moment = field(default_factory=Moment)


@dataclass(frozen=True)
class Run:
    name: str
    start: int
    messages: int
    rows: tuple[Row, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Replayer:
    """With `recorded`, the session only follows the task, and answers come from the bag."""

    new_session: Callable[[], Session]
    frame_settings: FrameSettings = field(default_factory=FrameSettings)
    compare: Advisor | None = None
    recorded: bool = False
    thumbnails: bool = False

    def rows(self, bag: Bag, topics: Topics, annotations: Sequence[Annotation] = ()) -> Iterator[Row]:
        """A row for each input of the bag, as soon as it is answered."""
        session, camera = self.new_session(), Camera(bag, topics)
        recorded = Recorded(bag, topics) if self.recorded else None
        second = Planning(self.compare, log_id="") if self.compare else None
        for played in play(bag, topics, session, self.frame_settings, annotations):
            event, world = played.event, session.world.graph
            if not event.revision:
                yield Row(played.time, event, session.planning.no_event(event, played.refusal, played.reply))
                continue
            if recorded:
                row = Row(played.time, event, *recorded.outputs(played, session.planning.log.task))
            else:
                row = Row(played.time, event, session.planning.answer(event), world)
            if second:
                second.adopt(event)
                second.take_scene(world)
                row = replace(row, compared=second.answer(event))
            yield _illustrated(row, camera) if self.thumbnails else row


def finish(name: str, bag: Bag, rows: Sequence[Row]) -> Run:
    """Gives each row its moment, which only the events after it can tell."""
    moments = iter(look_back([row.event for row in rows if row.event.revision])[1])
    placed = tuple(replace(row, moment=next(moments)) if row.event.revision else row for row in rows)
    failures = [
        f"revision {answer.revision}: {answer.message}"
        for row in rows
        for answer in (row.answer, row.compared)
        if answer and answer.revision and answer.status == Status.ERROR
    ]
    return Run(name, bag.start, bag.message_count, placed, (*bag.warnings, *failures[:3]))


def _illustrated(row: Row, camera: Camera) -> Row:
    event = row.event
    if event.kind == Kind.CHECK:
        before = extra(event, BEFORE_STAMP)
        stamps = Time.from_nanoseconds(int(before)) if before.isdecimal() else Time(), event.frame_stamp
        first, second = (_thumbnail(camera.stamped(stamp, row.time)) for stamp in stamps)
        return replace(row, before=first, thumbnail=second)
    if event.kind in (Kind.OBSERVATION, *REMARK_KINDS):
        return row
    frame = camera.stamped(event.frame_stamp, row.time) or camera.image_at(row.time)
    return replace(row, thumbnail=_thumbnail(frame))


def _thumbnail(frame: Frame | None) -> bytes:
    if frame is None:
        return b""
    try:
        pixels = frame.pixels()
    except InputError:
        return b""
    height, width = pixels.shape[:2]
    scale = min(1.0, _THUMBNAIL_SIDE / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    small = cv2.cvtColor(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
