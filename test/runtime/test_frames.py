from types import SimpleNamespace

import pytest

from stepgraph.runtime.frames import NO_CAMERA, Frame, Frames, View
from stepgraph.task.messages import Caption, Event, Header, Time

STEP = Event(kind="step", text="look")


def frames_with(stamp, received):
    frames = Frames()
    frames.newest = Frame.of_caption(Caption(Header(Time(stamp)), "a cup"), Time(received))
    return frames


@pytest.mark.parametrize(
    ("stamp", "received", "now", "used"),
    [
        (100, 100, 104, True),
        (100, 100, 106, False),
        (0, 100, 104, True),  # the driver sets no stamp
        (900, 100, 106, False),  # the camera's clock runs ahead
        (100, 100, 10, False),  # the bag has looped
        (10, 100, 100, False),  # it was long on its way
    ],
)
def test_which_frames_count_as_the_present(stamp, received, now, used):
    event = frames_with(stamp, received).view(STEP, Time(now), 5).added_to(STEP, None)
    assert (event.caption, "max_frame_age" in event.note) == ("a cup" if used else "", not used)


def test_no_camera_is_said_once():
    frames = Frames()
    assert [frames.view(STEP, Time(1), 5).note for _ in range(2)] == [NO_CAMERA, ""]


@pytest.mark.parametrize("draft", [Event(kind="undo"), Event(kind="observation"), Event(caption="its own")])
def test_some_events_take_no_frame(draft):
    assert frames_with(1, 1).view(draft, Time(1), 5) == View()


def test_a_frame_that_cannot_be_decoded_costs_only_the_caption():
    frame = Frame(Header(), Time(), SimpleNamespace(format="jpeg", data=b"noise"))
    event = View(frame).added_to(STEP, lambda _: "a cup")
    assert (event.text, event.caption) == ("look", "")
    assert "not an image" in event.note
