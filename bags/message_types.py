"""The message types that replay reads and writes. They are known here, so a bag need not define them."""

import struct
from functools import cache
from typing import Any

import numpy as np
from rosbags.interfaces import Nodetype
from rosbags.serde import SerdeError
from rosbags.typesys import Stores, TypesysError, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from stepgraph.task.errors import InputError
from stepgraph.task.resources import share_folder

STRING = "std_msgs/msg/String"
IMAGE = "sensor_msgs/msg/Image"
COMPRESSED_IMAGE = "sensor_msgs/msg/CompressedImage"
MARKERS = "visualization_msgs/msg/MarkerArray"
CAPTION = "stepgraph/msg/Caption"
EVENT = "stepgraph/msg/Event"
NEXT_STEPS = "stepgraph/msg/NextSteps"
OBSERVATION = "stepgraph/msg/Observation"
SCENE_GRAPH = "stepgraph/msg/SceneGraph"
IMAGES = (IMAGE, COMPRESSED_IMAGE)
DETECTIONS = ("vision_msgs/msg/Detection2DArray", "vision_msgs/msg/Detection3DArray")
READABLE = frozenset({STRING, *IMAGES, *DETECTIONS, CAPTION, EVENT, NEXT_STEPS, OBSERVATION, SCENE_GRAPH})

# The fields of vision_msgs 4, for a bag that does not define it. Earlier versions have others.
_RESULTS = "std_msgs/Header header, ObjectHypothesisWithPose[] results"
VISION_FIELDS = {
    "Point2D": "float64 x, float64 y",
    "Pose2D": "Point2D position, float64 theta",
    "BoundingBox2D": "Pose2D center, float64 size_x, float64 size_y",
    "BoundingBox3D": "geometry_msgs/Pose center, geometry_msgs/Vector3 size",
    "ObjectHypothesis": "string class_id, float64 score",
    "ObjectHypothesisWithPose": "ObjectHypothesis hypothesis, geometry_msgs/PoseWithCovariance pose",
    "Detection2D": f"{_RESULTS}, BoundingBox2D bbox, string id",
    "Detection3D": f"{_RESULTS}, BoundingBox3D bbox, string id",
    "Detection2DArray": "std_msgs/Header header, Detection2D[] detections",
    "Detection3DArray": "std_msgs/Header header, Detection3D[] detections",
}

# rosbags lets these through when the bytes are not of the type that the bag names.
_UNREADABLE = (SerdeError, ValueError, AssertionError, IndexError, KeyError, TypesysError, struct.error)


@cache
def typestore() -> Typestore:
    """rosbags' store of the standard ROS 2 types and ours."""
    store = get_typestore(Stores.ROS2_JAZZY)
    types = {}
    for file in sorted((share_folder() / "msg").glob("*.msg")):
        types.update(get_types_from_msg(file.read_text("utf-8"), f"stepgraph/msg/{file.stem}"))
    for name, fields in VISION_FIELDS.items():
        types.update(get_types_from_msg(fields.replace(", ", "\n"), f"vision_msgs/msg/{name}"))
    store.register(types)
    return store


@cache
def typestore_with(type_name: str, definition: str) -> Typestore:
    """The standard types, and one more as a bag defines it. Raises InputError for a broken definition."""
    store = get_typestore(Stores.ROS2_JAZZY)
    try:
        defined = get_types_from_msg(definition, type_name)
        store.register({name: fields for name, fields in defined.items() if name not in store.types})
    except TypesysError as error:
        raise InputError(f"the bag's definition of {type_name} cannot be read") from error
    return store


def message_class(type_name: str) -> Any:
    """rosbags' class for a name such as `std_msgs/msg/String`."""
    return typestore().types[type_name]


def make(type_name: str, **fields: Any) -> Any:
    """A message with its other fields at zero, which rosbags' own classes do not offer."""
    blanks = {
        name: _blank(field) for name, field in typestore().fielddefs[type_name][1] if name not in fields
    }
    return message_class(type_name)(**blanks, **fields)


def _blank(field: Any) -> Any:
    kind, detail = field
    if kind == Nodetype.NAME:
        return make(detail)
    if kind == Nodetype.BASE:
        return "" if detail[0] == "string" else 0
    item_kind, item = detail[0]
    return np.empty(0, item[0]) if item_kind == Nodetype.BASE and item[0] != "string" else []


def deserialize(data: bytes, type_name: str, store: Typestore) -> Any:
    """The message in CDR bytes. Raises InputError if they are not of that type."""
    try:
        return store.deserialize_cdr(data, type_name)
    except _UNREADABLE as error:
        raise InputError(f"it is not a valid {type_name}") from error


def from_ros1(data: bytes, type_name: str, store: Typestore) -> bytes:
    """A ROS 1 message's bytes as CDR. Raises InputError if they are not of that type."""
    try:
        return bytes(store.ros1_to_cdr(data, type_name))
    except _UNREADABLE as error:
        raise InputError(f"it is not a valid {type_name}") from error
