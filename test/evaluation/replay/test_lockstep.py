"""Live nodes, fed a bag one message at a time, give replay's answers."""

import json
from dataclasses import asdict

import pytest

from stepgraph.bags.reader import Bag
from stepgraph.models.captioner import Captioner
from stepgraph.runtime import loading
from stepgraph.task.messages import Entity, Observation

pytest.importorskip("rclpy")

from rclpy.serialization import deserialize_message
from sensor_msgs.msg import Image
from std_msgs.msg import String

from stepgraph import msg
from stepgraph.node_support.client import Client
from stepgraph.node_support.processes import NodeProcesses, isolate, ros_arguments

CLASSES = {"/image": Image, "/instruction": String, "/observation": msg.Observation}
INPUTS = [
    ("/image", 200),
    ("/instruction", "goal: Put the apple in the fridge"),
    ("/instruction", "Pick up the apple from the table."),
    ("/instruction", "failed:"),
    ("/observation", Observation(entities=(Entity("apple", location="floor"),))),
    ("/instruction", "Put the apple in the sink."),
    ("/instruction", "undo:"),
    ("/instruction", "done:"),
]


def timeless(value):
    """Without what a clock gave, and with floats as close as two processes' thread counts leave them."""
    if isinstance(value, dict):
        skipped = ("header", "stamp", "latency", "extras", "log_id")
        return {key: timeless(item) for key, item in value.items() if key not in skipped}
    if isinstance(value, list | tuple):
        return [timeless(item) for item in value]
    return pytest.approx(value, abs=1e-3) if isinstance(value, float) else value


def feed(path, client):
    with Bag(path) as bag:
        order = sorted(
            (time, topic.name, index) for topic in bag.topics for index, time in enumerate(topic.times)
        )
        topics, revision = {topic.name: topic for topic in bag.topics}, 0
        for _, name, index in order:
            topic = topics[name]
            client.deliver(name[1:], deserialize_message(bag.fetch(topic, index), CLASSES[name]))
            if name != "/image":
                revision += 1
                client.wait(lambda count=revision: len(client.answers) >= count)
                client.world(revision)


def test_live_nodes_in_lockstep_give_replays_answers(
    record, replay, planner, captioner, monkeypatch, tmp_path
):
    bag = record([(second, *entry) for second, entry in enumerate(INPUTS)])
    namespace = isolate()
    arguments = ros_arguments(namespace, {"max_frame_age": 0.0, "explain": True, "world_timeout": 60.0})
    with NodeProcesses(arguments, tmp_path) as nodes, Client(namespace, nodes.check) as client:
        client.wait_until_ready()
        feed(bag, client)

    monkeypatch.setattr(loading, "load_planner", lambda settings: planner)
    monkeypatch.setattr(Captioner, "load", lambda *args, **kwargs: captioner)
    replayed = replay(bag, "--max-frame-age", 0, "--report", tmp_path / "report").answers
    timeline = json.loads((tmp_path / "report/report.json").read_text("utf-8"))["timeline"]
    assert len(replayed) == len(INPUTS) - 1
    assert replayed[1]["caption"]
    assert timeless(replayed) == timeless([asdict(answer) for answer in client.answers])
    worlds = [asdict(world) for world in client.worlds if world.revision]
    assert timeless([item["world_state"] for item in timeline]) == timeless(worlds)
