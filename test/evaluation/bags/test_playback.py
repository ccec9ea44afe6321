import pytest

from stepgraph.bags.playback import FrameSettings, play, session_without_models
from stepgraph.bags.reader import Bag
from stepgraph.bags.topics import choose_topics
from stepgraph.task import images
from stepgraph.task.messages import Caption, Entity, Event, KeyValue, Observation


def replayed(path):
    with Bag(path) as bag:
        frame_settings = FrameSettings(lambda pixels: f"grey {pixels[0, 0, 0]}")
        taken = list(play(bag, choose_topics(bag), session_without_models(), frame_settings))
    return [item.event for item in taken], bag.warnings


@pytest.mark.parametrize("stamp_offset", [0, -1_699_999_000 * 10**9], ids=["one clock", "simulated camera"])
def test_an_instruction_gets_the_newest_frame_and_no_other_is_decoded(record, monkeypatch, stamp_offset):
    decoded, decode = [], images.decode_raw
    monkeypatch.setattr(images, "decode_raw", lambda *args: decoded.append(1) or decode(*args))
    entries = [(n / 10, "/image", n) for n in range(100)]
    entries += [(1, "/instruction", "tidy up"), (5.05, "/instruction", "sweep"), (60, "/instruction", "mop")]
    events, _ = replayed(record(entries, stamp_offset=stamp_offset))
    assert [(e.kind, e.caption) for e in events] == [("goal", "grey 10"), ("step", "grey 50"), ("step", "")]
    assert "50.1 s old" in events[2].note
    assert len(decoded) == 2


def test_a_broken_frame_and_an_empty_instruction_cost_only_themselves(record):
    entries = [(0, "/image", 5), (0.1, "/image", -1), (0.2, "/instruction", "tidy up")]
    events, warnings = replayed(
        record([*entries, (0.3, "/instruction", " "), (0.4, "/instruction", "sweep")])
    )
    assert [(e.revision, e.caption) for e in events] == [(1, "grey 5"), (0, ""), (2, "grey 5")]
    assert "truncated" in warnings[0]
    assert "the instruction is empty" in warnings[1]


def test_observations_and_other_nodes_captions_are_heard(record):
    cup = Observation(entities=(Entity("cup", location="sink"),), extras=(KeyValue("camera", "wrist"),))
    entries = [(0, "/caption_in", Caption(text="a sink")), (1, "/instruction", "wash up")]
    events, _ = replayed(record([*entries, (2, "/observation", cup), (3, "/observation", cup)]))
    assert [(e.kind, e.caption) for e in events] == [("goal", "a sink"), ("observation", "")]
    assert events[1].extras == cup.extras


def test_recorded_events_stand_as_they_are_and_a_gap_is_told(record):
    goal = Event(revision=1, kind="goal", text="tidy up", caption="a room", log_id="a")
    step = Event(revision=4, kind="step", text="sweep", log_id="a")
    entries = [(0, "/image", 1), (1, "/events", goal), (2, "/events", goal), (3, "/events", step)]
    events, warnings = replayed(record(entries))
    assert events == [goal, step]
    assert "events 2 to 3 were not recorded" in warnings[0]


def log(name, count):
    return [
        Event(revision=n, kind="step" if n > 1 else "goal", text=f"{n}", log_id=name)
        for n in range(1, count + 1)
    ]


def test_latched_events_that_each_file_repeats_count_once(record):
    events = log("a", 2) + log("b", 3)
    first = [(n, "/events", event) for n, event in enumerate(events[:-1])]
    assert replayed(record.split(first, [(9, "/events", event) for event in events]))[0] == events


def test_events_come_by_revision_whatever_the_clock_did(record):
    events = log("a", 4)
    entries = [(time, "/events", event) for time, event in zip((0, 5, 3, 4), events, strict=True)]
    assert replayed(record(entries)) == (events, [])


def test_instructions_keep_their_order_and_their_frames_when_the_clock_steps_back(record):
    def file(start, *texts):
        return [
            e
            for n, text in texts
            for e in ((start + n, "/image", n), (start + n + 0.5, "/instruction", text))
        ]

    events, warnings = replayed(record.split(file(100, (1, "tidy"), (2, "sweep")), file(0, (3, "mop"))))
    assert [(e.text, e.caption) for e in events] == [
        ("tidy", "grey 1"),
        ("sweep", "grey 2"),
        ("mop", "grey 3"),
    ]
    assert "the clock steps back by 99.5 s at split_1.mcap" in warnings[-1]
