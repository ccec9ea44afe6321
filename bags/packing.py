"""A procedure with photos, or with a video and step times, as a bag."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from time import time_ns
from typing import Any, NamedTuple

import cv2
import numpy as np

from stepgraph.bags import message_types as types
from stepgraph.bags.writer import BagWriter
from stepgraph.runtime.conversion import to_message
from stepgraph.task.errors import InputError
from stepgraph.task.images import read_image
from stepgraph.task.messages import Caption, Header, Time
from stepgraph.task.procedures import Procedure

SECOND = 1_000_000_000
_LEAD = SECOND // 5  # so that a live node has the photo before the step that it shows
_PAUSE = SECOND // 100


class _Message(NamedTuple):
    time: int
    topic: str
    message: Any


def pack_photos(procedures: Sequence[Procedure], path: Path, interval: float) -> int:
    """One instruction every `interval` seconds, each step just after its photo or caption."""
    return _write(path, _with_photos(procedures, time_ns(), int(interval * SECOND)))


def pack_video(procedure: Procedure, path: Path, video: Path, times: Sequence[int]) -> int:
    """`times` is when each step was finished, in nanoseconds from the start of the video."""
    if len(times) != len(procedure.steps):
        raise InputError(f"there are {len(procedure.steps)} steps but {len(times)} times; give one a step")
    if any(later < earlier for earlier, later in pairwise(times)):
        raise InputError("the step times must not go backwards")
    if not video.is_file():
        raise InputError(f"{video} does not exist")
    start, last = time_ns(), max(times, default=0)
    texts = _instructions(procedure)
    offsets = [*[0] * (len(texts) - len(times) - 1), *times, last]
    said: list[_Message] = []
    for offset, text in zip(offsets, texts, strict=True):
        # Tools order messages of one instant as they like.
        said.append(_instruction(max(start + offset, said[-1].time + _PAUSE if said else 0), text))
    frames = _video_frames(video, start, last)
    return _write(path, heapq.merge(frames, said, key=lambda message: message.time))


def _write(path: Path, messages: Iterable[_Message]) -> int:
    count = 0
    with BagWriter(path) as writer:
        for time, topic, message in messages:
            writer.write(topic, time, message)
            count += 1
    return count


def _instructions(procedure: Procedure) -> list[str]:
    subgoal = [f"subgoal: {procedure.subgoal}"] if procedure.subgoal else []
    return [f"goal: {procedure.goal}", *subgoal, *(f"step: {step}" for step in procedure.steps), "done:"]


def _with_photos(procedures: Sequence[Procedure], time: int, interval: int) -> Iterator[_Message]:
    for procedure in procedures:
        texts = _instructions(procedure)
        for step, text in enumerate(texts, len(procedure.steps) + 1 - len(texts)):
            shown = time - min(_LEAD, interval // 2)
            if 0 <= step < len(procedure.images) and (photo := procedure.images[step]):
                yield _frame(shown, cv2.cvtColor(read_image(photo), cv2.COLOR_RGB2BGR))
            elif 0 <= step < len(procedure.captions) and (caption := procedure.captions[step]):
                yield _Message(shown, "/caption_in", Caption(_header(shown), caption))
            yield _instruction(time, text)
            time += interval


def _video_frames(video: Path, start: int, last_step: int) -> Iterator[_Message]:
    capture = cv2.VideoCapture(str(video.resolve()))
    offset = -1
    try:
        while (frame := capture.read())[0]:
            offset = max(offset + 1, round(capture.get(cv2.CAP_PROP_POS_MSEC) * 1e6))
            yield _frame(start + offset, frame[1])
    finally:
        capture.release()
    if offset < 0:
        raise InputError(f"{video} is not a video that OpenCV can read")
    if last_step > offset + SECOND:
        raise InputError(
            f"a step is at {last_step / SECOND:g} s, but {video} ends at {offset / SECOND:.1f} s"
        )


def _frame(time: int, bgr: Any) -> _Message:
    jpeg = np.ravel(cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, 95])[1])
    header = to_message(_header(time), types.message_class)
    image = types.message_class(types.COMPRESSED_IMAGE)(header, "bgr8; jpeg compressed bgr8", jpeg)
    return _Message(time, "/image/compressed", image)


def _instruction(time: int, text: str) -> _Message:
    return _Message(time, "/instruction", types.message_class(types.STRING)(text))


def _header(time: int) -> Header:
    return Header(Time.from_nanoseconds(time), "camera")
