import cv2
import numpy as np
import pytest
from rosbags.highlevel import AnyReader

from stepgraph.bags.procedures import read_sources
from stepgraph.cli.pack import pack
from stepgraph.task.errors import InputError


def colour(pixels):
    return ("red", "green", "blue")[pixels.mean((0, 1)).argmax()]


def frame(channel):
    return np.full((32, 32, 3), np.eye(3)[2 - channel] * 255, np.uint8)


@pytest.fixture
def tea(tmp_path):
    cv2.imwrite(str(tmp_path / "red.png"), frame(0))
    video = cv2.VideoWriter(str(tmp_path / "tea.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 5, (32, 32))
    for number in range(15):
        video.write(frame(number // 5))
    video.release()
    path = tmp_path / "tea.yaml"
    path.write_text(
        "goal: tea\nsubgoal: green\nsteps: ['done: or not', boil, pour]\n"
        "images: [red.png, null, null]\ncaptions: [null, null, a cup]\n"
    )
    return path


def test_photos_and_captions_come_back_with_their_steps(tea, tmp_path):
    pack(tea, tmp_path / "bag")
    (procedure,) = read_sources(tmp_path / "bag", captioning=colour)
    assert (procedure.subgoal, procedure.steps) == ("green", ("done: or not", "boil", "pour"))
    assert procedure.captions[0] == "red"
    assert read_sources(tmp_path / "bag")[0].captions == ("", "", "a cup")
    with AnyReader([tmp_path / "bag"]) as reader:
        assert len(list(reader.messages())) == reader.message_count == 8


def test_a_video_shows_each_step_at_its_time(tea, tmp_path):
    pack(tea, tmp_path / "bag", tmp_path / "tea.avi", "0.5, 1.5,0:02.5")
    assert read_sources(tmp_path / "bag", captioning=colour)[0].captions == ("red", "green", "blue")


@pytest.mark.parametrize(
    ("video", "times", "message"),
    [
        ("tea.avi", "1,2", "3 steps but 2 times"),
        ("tea.avi", "2,1,3", "backwards"),
        ("tea.avi", "1,2,30", "ends at 2.8 s"),
        ("tea.avi", "", "go together"),
        ("tea.yaml", "1,2,3", "not a video"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_bag(tea, tmp_path, video, times, message):
    with pytest.raises(InputError, match=message):
        pack(tea, tmp_path / "bag", tmp_path / video, times)
    assert not (tmp_path / "bag").exists()


def test_nothing_is_overwritten(tea, tmp_path):
    with pytest.raises(InputError, match="exists already"):
        pack(tea, tmp_path)
    assert tea.exists()
