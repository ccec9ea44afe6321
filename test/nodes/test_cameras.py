import cv2
import numpy as np
import pytest
from builtin_interfaces.msg import Time
from rclpy.qos import qos_profile_sensor_data
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header, String

from stepgraph.msg import Caption

RED = np.full((6, 8, 3), (20, 20, 200), np.uint8)  # as OpenCV orders it
JPEG, PNG = (cv2.imencode(suffix, RED)[1].tobytes() for suffix in (".jpg", ".png"))


def raw(encoding, step, data, **fields):
    return Image(**{"width": 8, "height": 6, **fields}, encoding=encoding, step=step, data=data)


def captioned(robot):
    return len((robot.folder / "captioned").read_text())


@pytest.mark.parametrize(
    "frame",
    [
        raw("bgr8", 28, (bytes([20, 20, 200]) * 8 + b"\xff" * 4) * 6),
        raw("rgb16", 48, bytes([200, 0, 20, 255, 20, 255]) * 48, is_bigendian=1),
        raw("yuv422", 16, bytes([90, 81, 240, 81]) * 24),
        raw("nv12", 8, bytes([81]) * 48 + bytes([90, 240]) * 12),
        raw("bayer_rggb8", 8, (bytes([200, 20]) * 4 + bytes([20]) * 8) * 3),
        CompressedImage(format="mono8; jpeg compressed mono8", data=JPEG),
        CompressedImage(format="jpeg", data=PNG),
    ],
    ids=lambda frame: getattr(frame, "encoding", None) or frame.format,
)
def test_a_frame_is_captioned_under_its_own_header(robot, frame):
    frame.header.frame_id = "wrist"
    robot.show(frame)
    answer = robot.instruct("look")
    assert (answer.caption, answer.frame_stamp.nanosec) == ("red 8x6", frame.header.stamp.nanosec)
    caption = robot.wait(lambda: [c for c in robot.captions if c.header.stamp == answer.frame_stamp])[0]
    assert (caption.text, caption.header.frame_id) == ("red 8x6", "wrist")


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (raw("16UC1", 16, bytes(96)), "16UC1 is a depth image"),
        (raw("rgb8", 8, bytes(144)), "step is 8 bytes"),
        (raw("rgb8", 24, bytes(100)), "truncated: 100 bytes of 144"),
        (raw("mono8", 9000, b"", width=9000, height=9000), "the limit is 64 megapixels"),
        (CompressedImage(format="jpeg", data=b"hello"), "not an image"),
        (CompressedImage(format="jpeg", data=JPEG[:-6]), "JPEG data is truncated"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_frame_gets_one_message_and_the_next_good_frame_works(robot, frame, cause):
    for _ in range(3):
        robot.show(frame)
    robot.logged(cause)
    robot.show(CompressedImage(data=JPEG) if isinstance(frame, CompressedImage) else robot.frame("red"))
    robot.wait(lambda: robot.instruct("look").caption == "red 8x6")
    assert robot.nodes.log("planner_node").count(cause) == 1


def test_a_best_effort_camera_that_starts_later_is_heard(robot):
    camera = robot.node.create_publisher(Image, "image", qos_profile_sensor_data)
    robot.wait(camera.get_subscription_count)
    robot.wait(lambda: camera.publish(robot.frame("blue")) or robot.instruct("look").caption == "blue 8x6")
    robot.node.destroy_publisher(camera)
    topic = f"{robot.node.get_namespace()}/image"
    subscribers = lambda: robot.node.get_subscriptions_info_by_topic(topic)  # noqa: E731
    robot.wait(lambda: [info.qos_profile.reliability.name for info in subscribers()] == ["RELIABLE"])


def test_roi_crops(robot):
    with robot.parameter("roi", [2, 1, 4, 0], then=[0, 0, 0, 0]):
        assert robot.instruct("look").caption == "green 4x5"
    with robot.parameter("roi", [100, 0, 0, 0], then=[0, 0, 0, 0]):
        assert "lies outside the 8x6 image" in robot.instruct("look").message


def test_an_old_frame_is_not_passed_off_as_the_present(robot):
    frame = robot.frame("red")
    frame.header.stamp.sec = robot.node.get_clock().now().to_msg().sec - 5000
    robot.deliver("image", frame)
    with robot.parameter("max_frame_age", 1000, then=0):
        answer = robot.instruct("look")
    assert (answer.status, answer.caption) == ("ok", "")
    assert "max_frame_age is 1000" in answer.message


def test_frame_after_step_waits_for_a_newer_frame_but_not_for_ever(robot):
    with robot.parameter("frame_after_step", 60, then=False):
        robot.wait(lambda: robot.values("planner_node", "answers")["queue_depth"] == "0")
        count = len(robot.answers)
        robot.send("look")
        robot.wait(lambda: robot.values("planner_node", "answers")["queue_depth"] == "1")
        robot.show_colour("blue")
        assert robot.wait(lambda: robot.answers[count:])[0].caption == "blue 8x6"
    with robot.parameter("frame_after_step", 0.1, then=False):
        answer = robot.instruct("look")
    assert (answer.caption, answer.message[:32]) == ("blue 8x6", "no frame came after the instruct")


def test_only_frames_that_instructions_need_are_captioned(robot):
    before = captioned(robot)
    for _ in range(10):
        robot.show_colour("red", 1280, 720)
    assert robot.instruct("look").caption == "red 1280x720"
    assert captioned(robot) == before + 1


def test_a_settled_picture_is_captioned_ahead_and_holds_up_no_instruction(robot):
    begun, endless = robot.folder / "begun", robot.folder / "ahead"
    begun.write_text("")
    endless.touch()
    robot.wait(lambda: robot.show_colour("blue") or begun.read_text() == "[20, 20, 200]")
    robot.show_colour("red")
    assert robot.instruct("look").caption == "red 8x6"
    endless.unlink()


def test_each_waiting_instruction_keeps_its_own_frame_up_to_a_few(robot):
    count = len(robot.answers)
    with robot.stalled("planner") as entered:
        robot.send("begin")
        entered()
        for width in range(1, 7):
            robot.show_colour("red", width)
            robot.deliver("instruction", String(data="look"))
            robot.wait(lambda n=str(width): robot.values("planner_node", "answers")["queue_depth"] == n)
    answers = robot.wait(lambda: robot.answers[count + 6 :] and robot.answers[count + 1 :])
    assert [answer.caption for answer in answers] == [f"red {n}x6" for n in range(1, 5)] + ["", ""]
    assert "answered from text" in answers[-1].message


def test_caption_rate_follows_a_changing_picture_and_makes_no_event(robot):
    revision = robot.answers[-1].revision
    with robot.parameter("caption_rate", 100, then=0):
        robot.show_colour("blue")
        robot.wait(lambda: robot.captions[-1].text == "blue 8x6")
        before = captioned(robot)
        for _ in range(5):
            robot.show_colour("blue")
        robot.show_colour("red")
        robot.wait(lambda: robot.captions[-1].text == "red 8x6")
        assert captioned(robot) == before + 1
    assert robot.instruct("look").revision == revision + 1


def test_without_a_camera_it_says_so_once_then_follows_a_remapped_one_on_a_looping_clock(new_robot):
    remap = ["-r", "image:=camera/color"]
    robot = new_robot(nodes=["planner_node"], arguments=remap, use_sim_time=True, world_timeout=0)
    topic = f"{robot.node.get_namespace()}/camera/color"
    assert "works from text" in robot.instruct("goal: tidy up").message
    assert robot.instruct("look").message == ""
    robot.logged(f"no frames on {topic} or {topic}/compressed for 5 s")
    assert robot.nodes.log("planner_node").count("no frames") == 1

    clock = robot.publisher(Clock, "/clock")

    def look_at(second):
        def look():
            clock.publish(Clock(clock=Time(sec=second)))
            answer = robot.instruct("look")
            return answer.header.stamp.sec == second and answer

        return robot.wait(look)

    for second in (500, 10):  # the bag starts again
        assert look_at(second).caption == ""
        robot.deliver(
            "camera/color/compressed", CompressedImage(header=Header(stamp=Time(sec=second)), data=JPEG)
        )
        assert look_at(second + 1).caption == "red 8x6"


def test_captions_may_come_from_another_node(new_robot):
    robot = new_robot(nodes=["planner_node"], captioner="none", world_timeout=0, max_frame_age=0)
    assert robot.values("planner_node", "models")["captioner"] == "none"
    robot.deliver("caption_in", Caption(text="a cup on a table"))
    assert robot.instruct("goal: tidy up").caption == "a cup on a table"
    assert not robot.node.count_subscribers("image")
