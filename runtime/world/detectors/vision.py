"""The detection arrays of `vision_msgs`, of any of its versions and from rclpy or rosbags, as plain data."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from stepgraph.runtime.world.detectors.boxes import Box
from stepgraph.task.errors import InputError
from stepgraph.task.events import MAX_EVENT_ENTITIES, MAX_TEXT
from stepgraph.task.messages import Header, Time

_NO_IDS = ("", "-1", "none")  # what trackers put for a detection that they do not follow


@dataclass(frozen=True)
class Detection:
    """`id` is empty where the detector does not track."""

    label: str
    score: float = 1.0
    box: Box = field(default_factory=Box)
    id: str = ""


@dataclass(frozen=True)
class Detections:
    """Everything that one detector found in one frame."""

    header: Header
    found: tuple[Detection, ...]
    in_space: bool = False

    @property
    def has_unnamed_classes(self) -> bool:
        return any(one.label.removesuffix(".0").isdecimal() for one in self.found)


def read_detections(message: Any, labels: Mapping[str, str]) -> Detections:
    """A `Detection2DArray` or `Detection3DArray`. `labels` names the classes that come as numbers.

    Raises InputError for a message that is past the limits of an event, or has other fields than any version.
    """
    try:
        return _detections(message, labels)
    except AttributeError as error:
        raise InputError(f"this version of vision_msgs is not known: {error}") from error


def _detections(message: Any, labels: Mapping[str, str]) -> Detections:
    detections = message.detections
    if len(detections) > MAX_EVENT_ENTITIES:
        raise InputError(f"{len(detections):,} detections came at once; the limit is {MAX_EVENT_ENTITIES:,}")
    header = message.header
    if detections and not (header.stamp.sec or header.stamp.nanosec or header.frame_id):
        header = getattr(detections[0], "header", header)
    found = [one for detection in detections if (one := _detection(detection, labels))]
    # Some detectors that do not track put the class, or one constant, where the id belongs.
    ids = Counter(one.id for one in found)
    return Detections(
        Header(Time(header.stamp.sec, header.stamp.nanosec), header.frame_id),
        tuple(replace(one, id="") if one.id and ids[one.id] > 1 else one for one in found),
        in_space=bool(detections) and hasattr(detections[0].bbox, "size"),
    )


def _detection(detection: Any, labels: Mapping[str, str]) -> Detection | None:
    # Before version 3, a result is its own hypothesis, `class_id` is `id`, and `id` is `tracking_id`.
    hypotheses = (getattr(result, "hypothesis", result) for result in detection.results)
    best = max((h for h in hypotheses if h.score >= 0), key=lambda h: h.score, default=None)
    if best is None:
        return None
    given = str(best.class_id if hasattr(best, "class_id") else best.id).strip()
    id_ = getattr(detection, "id", "").strip() or getattr(detection, "tracking_id", "").strip()
    if max(len(given), len(id_)) > MAX_TEXT:
        raise InputError(f"a detection has a class or an id longer than {MAX_TEXT:,} characters")
    label = labels.get(given.removesuffix(".0"), given)  # some detectors print a float
    if not label:
        return None
    untracked = id_.lower() in _NO_IDS or id_ == given
    score = min(float(best.score), 1.0) or 1.0  # 0 is a score that was never filled in
    return Detection(label.replace("_", " "), score, _box(detection.bbox), "" if untracked else id_)


def _box(bbox: Any) -> Box:
    centre = getattr(bbox.center, "position", bbox.center)  # a 2D centre has no `position` before version 4
    if hasattr(bbox, "size"):
        size, turn = (bbox.size.x, bbox.size.y, bbox.size.z), bbox.center.orientation
        middle, quaternion = (centre.x, centre.y, centre.z), (turn.x, turn.y, turn.z, turn.w)
    else:
        size, half = (bbox.size_x, bbox.size_y, 0.0), -bbox.center.theta / 2  # anticlockwise, with y down
        half = half if math.isfinite(half) else 0.0
        middle, quaternion = (centre.x, centre.y, 0.0), (0.0, 0.0, math.sin(half), math.cos(half))
    usable = math.isfinite(sum(middle) + sum(size) + sum(quaternion)) and min(size) >= 0
    return Box.turned(middle, size, *quaternion) if usable else Box()
