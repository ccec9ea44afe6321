import numpy as np

from stepgraph.planner_node.settling import Settling
from stepgraph.task.stillness import Thumbnail


def settled_at(settling, shade, start, seconds):
    """The times at which a camera at 20 Hz, whose grey level is `shade(time)`, is found to have settled."""
    return [
        now
        for now in np.arange(start, start + seconds, 0.05)
        if settling.wants(object(), now)
        and settling.settles(Thumbnail(np.full((48, 48, 3), int(shade(now)) % 256, np.uint8)), now)
    ]


def test_a_still_picture_settles_once_and_a_moving_one_never():
    settling = Settling()
    assert settled_at(settling, lambda now: 100 * now, 1, 10) == []
    (when,) = settled_at(settling, lambda now: 90 + 3 * np.sin(40 * now), 11, 30)
    assert when < 11.6


def test_a_restless_scene_is_given_up_on_until_an_instruction_comes():
    settling = Settling()
    assert 2 <= len(settled_at(settling, lambda now: 50 * (now // 2), 2, 600)) <= 4
    settling.used()
    assert settled_at(settling, lambda _: 7, 602, 1)


def test_no_frame_is_decoded_twice():
    settling, frame = Settling(), object()
    assert [settling.wants(frame, now) for now in (1, 2)] == [True, False]
