import pytest

from stepgraph.bags.playback import Sight, play, session_without_models
from stepgraph.bags.reader import Bag
from stepgraph.bags.topics import choose_topics
from stepgraph.task import images
from stepgraph.task.messages import Caption, Entity, Event, Observation


def played(path):
    with Bag(path) as bag:
        sight = Sight(lambda pixels: f"grey {pixels[0, 0, 0]}")
        taken = list(play(bag, choose_topics(bag), session_without_models(), sight))
    return [item.event for item in taken], bag.warnings


@pytest.mark.parametrize("stamp_offset", [0, -1_699_999_000 * 10**9], ids=["one clock", "simulated camera"])
def test_an_instruction_gets_the_newest_frame_and_no_other_is_decoded(record, monkeypatch, stamp_offset):
    decoded, decode = [], images.decode_raw
    monkeypatch.setattr(images, "decode_raw", lambda *args: decoded.append(1) or decode(*args))
    entries = [(n / 10, "/image", n) for n in range(100)]
    entries += [(1, "/instruction", "tidy up"), (5.05, "/instruction", "sweep"), (60, "/instruction", "mop")]
    events, _ = played(record(entries, stamp_offset=stamp_offset))
    assert [(e.kind, e.caption) for e in events] == [("goal", "grey 10"), ("step", "grey 50"), ("step", "")]
    assert "50.1 s old" in events[2].note
    assert len(decoded) == 2


def test_a_broken_frame_and_an_empty_instruction_cost_only_themselves(record):
    entries = [(0, "/image", 5), (0.1, "/image", -1), (0.2, "/instruction", "tidy up")]
    events, warnings = played(record([*entries, (0.3, "/instruction", " "), (0.4, "/instruction", "sweep")]))
    assert [(e.revision, e.caption) for e in events] == [(1, "grey 5"), (0, ""), (2, "grey 5")]
    assert "truncated" in warnings[0]
    assert "the instruction is empty" in warnings[1]


def test_observations_and_other_nodes_captions_are_heard(record):
    cup = Observation(entities=(Entity("cup", location="sink"),))
    entries = [(0, "/caption_in", Caption(text="a sink")), (1, "/instruction", "wash up")]
    events, _ = played(record([*entries, (2, "/observation", cup), (3, "/observation", cup)]))
    assert [(e.kind, e.caption) for e in events] == [("goal", "a sink"), ("observation", "")]


def test_recorded_events_stand_as_they_are_and_a_gap_is_told(record):
    goal = Event(revision=1, kind="goal", text="tidy up", caption="a room", log_id="a")
    step = Event(revision=4, kind="step", text="sweep", log_id="a")
    entries = [(0, "/image", 1), (1, "/events", goal), (2, "/events", goal), (3, "/events", step)]
    events, warnings = played(record(entries))
    assert events == [goal, step]
    assert "events 2 to 3 were not recorded" in warnings[0]
