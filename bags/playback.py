"""Feeds a bag to a `Session`, as the planner node would have."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from stepgraph.bags.annotations import Annotation
from stepgraph.bags.inputs import Camera, read_inputs
from stepgraph.bags.reader import Bag
from stepgraph.bags.topics import Topics
from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.frames import Captioning, Frames, wants_frame
from stepgraph.runtime.instructions import read_instruction
from stepgraph.runtime.session import Session
from stepgraph.runtime.settings import MAX_FRAME_AGE
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event


@dataclass(frozen=True)
class FrameSettings:
    """How frames become captions: the node's parameters of the same names."""

    captioning: Captioning | None = None
    max_frame_age: float = MAX_FRAME_AGE
    roi: tuple[int, ...] = ()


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
    camera, frames = Camera(bag, topics, frame_settings.captioning is not None), Frames()
    for item in read_inputs(bag, topics, annotations):
        draft = item.draft
        try:
            if not draft.revision:
                draft = read_instruction(draft)
                if (reply := session.planning.reply(draft)) is not None:
                    yield Played(item.time, draft, reply=reply)
                    continue
                if wants_frame(draft):
                    frames.newest = camera.newest(item.time)
                view = frames.view(draft, camera.now(item.time), frame_settings.max_frame_age)
                draft = view.added_to(draft, frame_settings.captioning, frame_settings.roi)
            event = session.take(draft)
        except InputError as error:
            bag.warn(f"the input at {(item.time - bag.start) / 1e9:.1f} s was refused: {error}")
            yield Played(item.time, draft, error)
        else:
            if event:
                yield Played(item.time, event)


class _NoTracker:
    name = ""

    def read(self, *_: object) -> list[object]:
        return []


def session_without_models() -> Session:
    """It numbers events and follows the task, which is all that reading a bag's own story takes."""
    tracker: Any = _NoTracker()
    return Session(Advisor(None), tracker)
