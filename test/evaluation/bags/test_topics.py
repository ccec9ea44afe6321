import pytest

from stepgraph.bags.reader import Bag
from stepgraph.bags.topics import choose_topics
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event

GOAL = "goal: tidy up"


def choose(record, values, **flags):
    with Bag(record([(0, topic, value) for topic, value in values.items()])) as bag:
        topics = choose_topics(bag, **flags)
    return [topic and topic.name for topic in (topics.instructions, topics.images)]


def test_topics_are_found_in_any_namespace_among_others(record):
    values = {"/r1/instruction": GOAL, "/status": "ok", "/cam/color/image_raw": 1, "/cam/depth/image_raw": 1}
    assert choose(record, values) == ["/r1/instruction", "/cam/color/image_raw"]


def test_events_come_before_instructions(record):
    values = {"/instruction": GOAL, "/events": Event(revision=1, kind="goal", text="tidy up")}
    assert choose(record, values) == ["/events", None]


def test_a_remapped_topic_is_known_by_its_goal(record):
    assert choose(record, {"/speech": GOAL, "/status": "ok"}) == ["/speech", None]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"/instruction": GOAL, "/left": 1, "/right": 1}, r"/left \(1\), /right \(1\).*--image-topic"),
        (
            {"/a/instruction": GOAL, "/b/instruction": GOAL},
            "/a/instruction.*/b/instruction.*--instruction-topic",
        ),
        ({"/image": 1}, "no instructions.*--annotations"),
    ],
)
def test_doubt_lists_the_topics_and_asks_for_a_flag(record, values, message):
    with pytest.raises(InputError, match=message):
        choose(record, values)


def test_a_chosen_robot_brings_its_own_camera(record):
    values = {"/a/instruction": GOAL, "/b/instruction": GOAL, "/a/image": 1, "/b/image": 1}
    assert choose(record, values, instruction_topic="b/instruction") == ["/b/instruction", "/b/image"]
