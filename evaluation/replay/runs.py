"""One bag, replayed: each event with its answers, its world and its frame."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import cv2

from stepgraph.bags.annotations import Annotation
from stepgraph.bags.hindsight import Moment, look_back
from stepgraph.bags.inputs import Camera
from stepgraph.bags.playback import FrameSettings, Played, play
from stepgraph.bags.reader import Bag
from stepgraph.bags.topics import Topics
from stepgraph.evaluation.replay.recorded import Recorded
from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.planning import Planning
from stepgraph.runtime.session import Session
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event, NextSteps, SceneGraph
from stepgraph.task.vocabulary import Kind, Status

_THUMBNAIL_SIDE = 400


@dataclass(frozen=True)
class Row:
    """A refused input has the revision 0. `compared` is the second checkpoint's answer."""

    time: int
    event: Event
    answer: NextSteps | None
    world: SceneGraph | None = None
    compared: NextSteps | None = None
    thumbnail: bytes = b""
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
            if played.refusal:
                yield Row(played.time, played.event, session.planning.no_event(played.event, played.refusal))
                continue
            event, world = played.event, session.world.graph
            if recorded:
                row = Row(played.time, event, *recorded.outputs(played, session.planning.log.task))
            else:
                row = Row(played.time, event, session.planning.answer(event), world)
            if second:
                second.adopt(event)
                second.take_scene(world)
                row = replace(row, compared=second.answer(event))
            yield replace(row, thumbnail=_thumbnail(camera, played)) if self.thumbnails else row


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


def _thumbnail(camera: Camera, played: Played) -> bytes:
    frame = None if played.event.kind == Kind.OBSERVATION else camera.shown_with(played.event, played.time)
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
