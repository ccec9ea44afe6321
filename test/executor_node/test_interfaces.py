import math
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

pytest.importorskip("rclpy")

from geometry_msgs.msg import PoseStamped, PoseWithCovariance
from rclpy.serialization import serialize_message
from sensor_msgs.msg import JointState, NavSatFix, NavSatStatus
from std_srvs.srv import SetBool
from visualization_msgs.msg import Marker

from stepgraph.executor_node import interfaces
from stepgraph.executor_node.fields import Filler
from stepgraph.task.errors import InputError
from stepgraph.task.files.skills import read_skills
from stepgraph.task.messages import Argument, Candidate, Entity, KeyValue, Time

DOCK = {"position": "1.5, -2", "Yaw": str(math.pi / 2), "open": "false", "joints": "[0.1, 0.2]", "tag": "{n}"}
SCENE = (
    Entity("dock_1", "dock", attributes=tuple(KeyValue(*pair) for pair in DOCK.items())),
    Entity("mug", "mug", location="dock_1"),
)


@pytest.fixture
def bound(tmp_path, monkeypatch):
    """Binds a skill to an action whose goal and result are ordinary message types."""

    def bind(goal, text, result=SetBool.Response):
        if goal:
            monkeypatch.setattr(
                interfaces, "message_class", lambda _: SimpleNamespace(Goal=goal, Result=result)
            )
        path = tmp_path / "skills.yaml"
        path.write_text(
            "skills:\n  go:\n    phrases: go to {place} at {n} in {gear}\n"
            "    arguments: {place: entity, n: number, gear: [1, 300]}\n"
            f"    run: {{action: go, type: nowhere_msgs/Go, {text}}}\n"
        )
        skill = read_skills(path)["go"]
        return interfaces.Interface(skill, skill.run)

    return bind


def sent(interface, place="dock_1", n="3"):
    step = Candidate(arguments=(Argument("place", "it", place), Argument("n", n), Argument("gear", "1")))
    message = interface.message(step, SCENE, Time(7, 8))
    serialize_message(message)
    return message


@pytest.mark.parametrize(
    "position",
    ['"{place.position}"', "{place.position}", '{x: "{place.position[0]}", y: {place.position.y}}'],
)
def test_a_pose_is_filled_from_a_places_coordinates(bound, position):
    pose = f"{{position: {position}, orientation: {{yaw: {{place.yaw}}}}}}"
    message = sent(bound(PoseStamped, f"goal: {{header: {{frame_id: map, stamp: now}}, pose: {pose}}}"))
    point, turn = message.pose.position, message.pose.orientation
    assert (message.header.frame_id, message.header.stamp.sec, point.x, point.y, point.z) == (
        "map",
        7,
        1.5,
        -2,
        0,
    )
    assert (turn.x, turn.y, turn.z, turn.w) == pytest.approx((0, 0, math.sqrt(0.5), math.sqrt(0.5)))


def test_text_takes_the_type_of_its_field(bound):
    fields = (
        'ns: "{place}/{place.name}/{place.tag}", id: {n}, type: ARROW, frame_locked: {place.open}, '
        "lifetime: 1.25, points: [{place.position}, [1, 2, {n}]], text: 010"
    )
    marker = sent(bound(Marker, f"goal: {{{fields}}}"))
    assert (marker.ns, marker.id, marker.type, marker.frame_locked) == ("dock_1/dock/{n}", 3, 0, False)
    assert (marker.lifetime.nanosec, marker.points[1].z, marker.text) == (250_000_000, 3.0, "010")


def test_arrays_come_from_lists_and_from_attributes(bound):
    interface = bound(
        JointState, "goal: {name: {place}, position: {place.location.joints}, effort: [{n}, 1]}"
    )
    state = sent(interface, "mug")
    assert (state.name, list(state.position), list(state.effort)) == (["mug"], [0.1, 0.2], [3.0, 1.0])


@pytest.mark.parametrize(
    ("kind", "text", "problem"),
    [
        (None, "goal: {}", "nowhere_msgs/action/Go is not installed"),
        (PoseStamped, "goal: {pose: {postion: {x: 1}}}", "goal.pose.postion is not a field of Pose; it has"),
        (PoseStamped, "goal: {pose: {position: {x: far}}}", "goal.pose.position.x is a double"),
        (PoseStamped, "goal: {pose: {position: {x: {place}}}}", "goal.pose.position.x is a double"),
        (PoseStamped, "goal: {pose: {position: {x: nan}}}", "cannot be 'nan'"),
        (PoseStamped, "goal: {pose.orientation.z: 1}", "goal.pose.orientation needs w too"),
        (PoseStamped, "goal: {pose: 3, pose.position.x: 1}", "pose.position.x is set twice"),
        (PoseStamped, "goal: {pose: 3}", "goal.pose is a Pose"),
        (PoseStamped, "goal: {header: {frame_id: [a]}}", "takes one value"),
        (PoseWithCovariance, "goal: {covariance: [1, {n}]}", "takes 36 values, not 2"),
        (NavSatStatus, "goal: {status: {gear}}", "int8, which cannot be '300'"),
        (Marker, "goal: {ns: {thing}}", "skills.yaml:5: {thing} is not an argument"),
        (Marker, "goal: {ns: {n.x}}", "n names no entity"),
        (Marker, 'goal: {ns: "{place"}', "has a brace"),
        (Marker, "request: {ns: a}", "an action takes `goal`"),
        (Marker, "timeout: 0", "timeout"),
        (Marker, "success: worked", "success: worked is not a field"),
        (Marker, "success: message", "is not true or false"),
    ],
)
def test_a_mistake_is_named_at_start_up(bound, kind, text, problem):
    with pytest.raises(InputError) as raised:
        bound(kind, text)
    assert problem in str(raised.value)


@pytest.mark.parametrize(
    ("text", "place", "problem"),
    [
        ("pose: {position: {place.position}}", "mug", "mug has no position"),
        ("pose: {position: {place.position}}", "moon", "moon is not in the world"),
        ("pose: {position: {z: {place.position.z}}}", "dock_1", "which has no z"),
        ("pose: {orientation: {place.position}}", "dock_1", "is a Quaternion"),
        ("id: {n}", "dock_1", "cannot be '2.5'"),
    ],
)
def test_nothing_is_made_up_for_what_the_world_lacks(bound, text, place, problem):
    with pytest.raises(InputError, match=problem):
        sent(bound(Marker, f"goal: {{{text}}}"), place, "2.5")


def test_a_false_success_or_an_abort_is_a_failure(bound):
    interface = bound(Marker, "goal: {}")
    assert interface.objection(SetBool.Response(success=True)) == ""
    assert interface.objection(SetBool.Response(message="jammed")) == "go failed: jammed"
    assert interface.objection(SetBool.Response(success=True), aborted=True) == "go aborted"


@pytest.mark.parametrize(
    "success", ["{status.status: [0, 1]}", "{status: {status: STATUS_SBAS_FIX}}", "{status: 1}"]
)
def test_another_field_can_say_what_success_is(bound, success):
    interface = bound(Marker, f"success: {success}", NavSatFix)
    assert interface.objection(NavSatFix(status=NavSatStatus(status=1))) == ""
    objection = interface.objection(NavSatFix(status=NavSatStatus(status=-1)))
    assert objection == "go failed: status.status is -1 (STATUS_NO_FIX)"


class Code(NavSatStatus):
    SUCCESS = 1


class Planned:
    """A result with its verdict wrapped in a message, as MoveIt's is."""

    SLOT_TYPES = NavSatFix.SLOT_TYPES[1:2]

    def __init__(self, code):
        self.error_code = Code(status=code)

    @staticmethod
    def get_fields_and_field_types():
        return {"error_code": ""}


@pytest.mark.parametrize("text", ["success: error_code", "goal: {}"])
def test_an_error_code_counts_whether_or_not_it_is_named(bound, monkeypatch, text):
    monkeypatch.setattr(interfaces, "class_of", lambda _: Code)
    interface = bound(Marker, text, Planned)
    assert [bool(interface.objection(Planned(code))) for code in (1, 0, -1)] == [False, True, True]


NAMES = st.sampled_from(
    "header stamp ns id type pose position orientation x yaw points lifetime data".split()
)
LEAVES = st.none() | st.text(max_size=5) | st.sampled_from(["1", "-1", "1e400", "1e30", "1 2", "now", "ADD"])
TREES = st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=2)
)


@settings(max_examples=30)
@given(st.dictionaries(NAMES, TREES, max_size=2))
def test_any_fields_give_a_message_that_can_be_sent_or_an_error(fields):
    try:
        assert serialize_message(Filler(str).message(Marker, fields, "goal"))
    except InputError as error:
        assert str(error).startswith("goal.")
