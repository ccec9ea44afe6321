"""Feeds a bag to a `Session`, as the planner node would have."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from stepgraph.bags.annotations import Annotation
from stepgraph.bags.inputs import Camera, Input, read_inputs
from stepgraph.bags.reader import Bag
from stepgraph.bags.topics import Topics
from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.frames import Captioning, Frames, wants_frame
from stepgraph.runtime.instructions import read_instruction
from stepgraph.runtime.session import Session
from stepgraph.runtime.settings import MAX_FRAME_AGE
from stepgraph.runtime.world.detectors import Detections, Detectors, DetectorSettings
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event, Time
from stepgraph.task.vocabulary import Kind

_TICK = 250_000_000  # as the node's
_AFTER_THE_END = 1_100_000_000  # long enough for a detector's last word to settle
_SLOWEST_LOSS = 60.0  # seconds: a slow detector is given a few frames, however long they take


@dataclass(frozen=True)
class FrameSettings:
    """How frames become captions, and detections events: the node's parameters of the same names."""

    captioning: Captioning | None = None
    max_frame_age: float = MAX_FRAME_AGE
    roi: tuple[int, ...] = ()
    detectors: DetectorSettings = field(default_factory=DetectorSettings)
    detection_labels: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Played:
    """An event that is now the session's latest, or a draft with no revision: refused, or a question."""

    time: int
    event: Event
    refusal: InputError | None = None
    reply: str = ""


def play(
    bag: Bag,
    topics: Topics,
    session: Session,
    frame_settings: FrameSettings,
    annotations: Sequence[Annotation] = (),
) -> Iterator[Played]:
    """Only the frame that an instruction gets is decoded. A recorded event keeps its own caption."""
    player = _Player(bag, topics, session, frame_settings)
    for item in read_inputs(bag, topics, annotations, frame_settings.detection_labels):
        yield from player.wait_until(item.time)
        yield from player.take(item)
    yield from player.wait_until(bag.end + _AFTER_THE_END)


class _Player:
    def __init__(self, bag: Bag, topics: Topics, session: Session, settings: FrameSettings) -> None:
        self._bag, self._session, self._settings = bag, session, settings
        self._camera, self._frames = Camera(bag, topics, settings.captioning is not None), Frames()
        self._detectors = session.planning.detectors = Detectors(settings.detectors)
        self._time = self._watched_until = 0

    def wait_until(self, time: int) -> Iterator[Played]:
        """What running detectors have to tell settles with time, whether or not messages come."""
        for tick in range(self._time + _TICK, min(time, self._watched_until), _TICK):
            yield from self._news(tick)
        self._time = time

    def take(self, item: Input) -> Iterator[Played]:
        time, content = item.time, item.content
        if isinstance(content, Detections):
            self._detectors.receive(content, self._now(time))
            yield from self._watch(time)
            return
        try:
            draft = content if content.revision else read_instruction(content)
            if not draft.revision and self._detectors.takes(draft, self._now(time)):
                yield from self._watch(time)
                return
            if not draft.revision and draft.kind != Kind.OBSERVATION:
                yield from self._news(time)
                if (reply := self._session.planning.reply(draft)) is not None:
                    yield Played(time, draft, reply=reply)
                    return
                draft = self._captioned(draft, time)
            if event := self._session.take(draft, self._now(time)):
                yield Played(time, event)
        except InputError as error:
            self._bag.warn(f"the input at {(time - self._bag.start) / 1e9:.1f} s was refused: {error}")
            yield Played(time, content, error)

    def _watch(self, time: int) -> Iterator[Played]:
        self._watched_until = time + round((self._settings.detectors.unseen_after + _SLOWEST_LOSS) * 1e9)
        return self._news(time)

    def _news(self, time: int) -> Iterator[Played]:
        now = self._now(time)
        if (draft := self._session.planning.detected(now)) and (event := self._session.take(draft, now)):
            yield Played(time, event)

    def _captioned(self, draft: Event, time: int) -> Event:
        if wants_frame(draft):
            self._frames.newest = self._camera.newest(time)
        view = self._frames.view(draft, self._camera.now(time), self._settings.max_frame_age)
        return view.added_to(draft, self._settings.captioning, self._settings.roi)

    def _now(self, time: int) -> Time:
        return Time.from_nanoseconds(self._bag.recorded_at(time))


class _NoTracker:
    name = ""

    def read(self, *_: object) -> list[object]:
        return []


def session_without_models() -> Session:
    """It numbers events and follows the task, which is all that reading a bag's own story takes."""
    tracker: Any = _NoTracker()
    return Session(Advisor(None), tracker)
