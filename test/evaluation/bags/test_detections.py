"""A detector's boxes in a bag, in the versions of `vision_msgs` that recorders have met."""

import sqlite3
from contextlib import closing

import numpy
import pytest
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from stepgraph.bags import message_types as types
from stepgraph.bags.playback import FrameSettings, play, session_without_models
from stepgraph.bags.reader import Bag
from stepgraph.bags.topics import choose_topics
from stepgraph.task.messages import Entity, Header, KeyValue, Observation, Time
from stepgraph.task.scenes import is_missing

OLD_FIELDS = {
    "ObjectHypothesisWithPose": "int64 id\nfloat64 score",
    "BoundingBox2D": "geometry_msgs/Pose2D center\nfloat64 size_x\nfloat64 size_y",
    "Detection2D": "ObjectHypothesisWithPose[] results\nBoundingBox2D bbox",
    "Detection2DArray": "std_msgs/Header header\nDetection2D[] detections",
}
TABLE, CUP = (0, 320, 340, 640, 280), (1, 120, 240, 50, 80)
SETTINGS = FrameSettings(detection_labels={"0": "table", "1": "cup"})


def vision(name, **fields):
    return types.make(f"vision_msgs/msg/{name}", **fields)


def new_frame(_, found):
    detections = []
    for label, x, y, width, height in found:
        centre = vision("Pose2D", position=vision("Point2D", x=x, y=y))
        box = vision("BoundingBox2D", center=centre, size_x=width, size_y=height)
        best = vision("ObjectHypothesis", class_id=str(label), score=0.9)
        pose = types.make("geometry_msgs/msg/PoseWithCovariance", covariance=numpy.zeros(36))
        result = vision("ObjectHypothesisWithPose", hypothesis=best, pose=pose)
        detections.append(vision("Detection2D", results=[result], bbox=box))
    return vision("Detection2DArray", detections=detections)


def old_frame(store, found):
    result, box, one, array = (store.types[f"vision_msgs/msg/{name}"] for name in OLD_FIELDS)
    centre = store.types["geometry_msgs/msg/Pose2D"]
    header = store.types["std_msgs/msg/Header"](0, store.types["builtin_interfaces/msg/Time"](0, 0), "")
    return array(header, [one([result(n, 0.9)], box(centre(x, y, 0), *size)) for n, x, y, *size in found])


def write(path, form, topics=("/yolo/boxes",)):
    """A table for six seconds, with a cup on it for the first two."""
    if form == "ros1":
        store, writer, frame = get_typestore(Stores.ROS1_NOETIC), rosbag1.Writer(path), old_frame
        for name, fields in OLD_FIELDS.items():
            store.register(get_types_from_msg(fields, f"vision_msgs/msg/{name}"))
    else:
        plugin = rosbag2.StoragePlugin.MCAP if form == "mcap" else rosbag2.StoragePlugin.SQLITE3
        store, writer, frame = (
            types.typestore(),
            rosbag2.Writer(path, version=8, storage_plugin=plugin),
            new_frame,
        )
    serialize = store.serialize_ros1 if form == "ros1" else store.serialize_cdr
    with writer:
        said = writer.add_connection("/instruction", types.STRING, typestore=store)
        writer.write(said, 10**18, serialize(store.types[types.STRING]("goal: tidy up"), types.STRING))
        for topic in topics:
            boxes = writer.add_connection(topic, types.DETECTIONS[0], typestore=store)
            for number in range(1, 60):
                message = frame(store, [TABLE, CUP][: 2 if number < 20 else 1])
                writer.write(boxes, 10**18 + number * 10**8, serialize(message, types.DETECTIONS[0]))
    if form == "humble":
        with closing(sqlite3.connect(next(path.glob("*.db3")))) as database:
            database.execute("DROP TABLE message_definitions")
    return path


def replayed(path, settings=SETTINGS, **chosen):
    session = session_without_models()
    with Bag(path) as bag:
        taken = play(bag, choose_topics(bag, **chosen), session, settings)
        return [{e.id: e for e in session.world.graph.entities} for _ in taken], bag.warnings


@pytest.mark.parametrize("form", ["mcap", "sqlite", "humble", "ros1"])
def test_boxes_put_the_cup_on_the_table_and_then_lose_it(tmp_path, form):
    (_, seen, lost), warnings = replayed(write(tmp_path / ("run" + ".bag" * (form == "ros1")), form))
    assert (seen["cup"].location, seen["cup"].seen, warnings) == ("table", True, [])
    assert is_missing(lost["cup"]) and lost["table"].seen


def test_of_two_detectors_none_is_guessed_and_numbers_for_names_are_told(tmp_path):
    path = write(tmp_path / "run", "mcap", ("/left/boxes", "/right/boxes"))
    worlds, (warning,) = replayed(path)
    assert worlds == [{}] and "--detections-topic" in warning
    worlds, (warning,) = replayed(path, FrameSettings(), detections_topic="left/boxes")
    assert worlds[1]["1"].seen and "--detection-labels" in warning


def test_a_noisy_detector_on_observation_makes_two_events_even_if_it_falls_silent(record):
    def seen(number):
        noise = (KeyValue("x", f"{0.4 + number % 3 / 1000:.3f}"),)
        return Observation(entities=(Entity("cup", location="table", attributes=noise),))

    entries = [(number / 30, "/observation", seen(number)) for number in range(160)]
    worlds, _ = replayed(record([*entries, (30, "/instruction", "goal: tidy up")]))
    assert [world["cup"].seen for world in worlds] == [True, False, False]


@pytest.mark.parametrize(
    ("stamp", "place"), [(1_700_000_001, "shelf"), (7, "table")], ids=["late", "simulated"]
)
def test_a_late_observation_is_passed_over_but_not_one_from_another_clock(record, stamp, place):
    late = Observation(Header(Time(stamp)), (Entity("cup", location="table"),))
    entries = [
        (0, "/instruction", "goal: tidy"),
        (2, "/observation", Observation(entities=(Entity("cup", location="shelf"),))),
    ]
    worlds, _ = replayed(record([*entries, (3, "/observation", late)]))
    assert worlds[-1]["cup"].location == place
