from types import SimpleNamespace

import numpy as np
import pytest

from stepgraph.runtime.checking.attempts import Attempt, Shot
from stepgraph.runtime.checking.watch import Watch
from stepgraph.runtime.frames import Frame
from stepgraph.runtime.world.detectors import Detection, Detections
from stepgraph.runtime.world.detectors.boxes import Box
from stepgraph.task.checks import Change, Check, Claim
from stepgraph.task.events import parse_instruction
from stepgraph.task.messages import Event, Header, KeyValue, Time

NO = Event(kind="failed", text="pick up the cup", extras=(KeyValue("step", "2"),))


@pytest.mark.parametrize(
    ("events", "before"),
    [
        (["step: open the box"], 1),
        (["step: turn on the lamp", "step: open the box"], 2),
        (["failed: open the box", "step: open the box"], 2),
        (["step: pick up the cup", "step: put it in the sink"], 1),
        (["step: pick up the cup", "step: go to the sink", "step: put the cup in the sink"], 3),
        (["step: pick up the cup", NO, "step: pick up the cup"], 3),
        (["step: open the box", "undo:", "step: open the bin"], None),
    ],
)
def test_which_frame_a_step_is_compared_with(events, before):
    watch = Watch()
    for number, event in enumerate(["goal: tidy up", *events], 1):
        attempt = watch.follow(parse_instruction(event) if isinstance(event, str) else event, number)
    assert (attempt.before, attempt.after) == (before, len(events) + 1)


@pytest.mark.parametrize(("nanoseconds", "before"), [(10**8, None), (3 * 10**9, "first")])
def test_steps_reported_together_have_no_frame_between_them(nanoseconds, before):
    watch = Watch()
    watch.follow(Event(Header(Time(10)), kind="step", text="open the box"), "first")
    second = Event(Header(Time.from_nanoseconds(10**10 + nanoseconds)), kind="step", text="open the bin")
    assert watch.follow(second, "second").before == before


def shot(*found, camera="head", seconds=10):
    data = np.zeros(200 * 100, np.uint8)
    image = SimpleNamespace(data=data, width=200, height=100, step=200, encoding="mono8", is_bigendian=0)
    return Shot(
        Frame(Header(Time(10), "head"), Time(10), image), Detections(Header(Time(seconds), camera), found)
    )


CUP = Detection("cup", 0.9, Box.of_corners(100, 50, 150, 75))


@pytest.mark.parametrize(
    ("before", "known"),
    [
        (shot(CUP), {"cup": (0.0, 0.5, 0.5, 0.75)}),
        (shot(CUP, CUP), {}),
        (shot(CUP, camera="wrist"), {}),
        (shot(CUP, seconds=5), {}),
        (shot(Detection("cup", 0.9, Box.of_corners(0, 0, 50, 50))), {}),
    ],
)
def test_the_users_box_is_taken_only_if_it_is_surely_of_the_thing(before, known):
    given = []

    def check(claims, first, second, boxes):
        given.append(boxes)
        return Check(boxes=tuple(boxes.items()))

    attempt = Attempt(Event(), (Claim(Change.HELD, "cup"),), before, shot())
    found = attempt.check(SimpleNamespace(check=check), roi=(100, 0, 0, 0))
    assert given == [known]
    assert found.boxes == ((("cup", (0.5, 0.5, 0.75, 0.75)),) if known else ())


def test_a_checker_that_fails_is_unsure():
    attempt = Attempt(Event(), (Claim(Change.HELD, "cup"),), shot(), shot())
    found = attempt.check(SimpleNamespace(check=lambda *_: 1 / 0))
    assert (found.verdict, found.reason) == ("unsure", "the checker failed: division by zero")
