import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path

import pytest

pytest.importorskip("rclpy")

from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState
from rclpy.action import ActionClient
from sensor_msgs.msg import Image

from stepgraph import action
from stepgraph.node_support.client import Client
from stepgraph.node_support.processes import NODES, NodeProcesses, isolate, ros_arguments
from stepgraph.node_support.topics import ros
from stepgraph.runtime.conversion import from_message
from stepgraph.task.messages import Event, NextSteps

STAND_INS = Path(__file__).with_name("stand_ins.py")
COLOURS = {"red": (200, 20, 20), "green": (20, 200, 20), "blue": (20, 20, 200), "black": (0, 0, 0)}


class Robot(Client):
    """Both nodes as processes, and a client of them."""

    def __init__(self, namespace, nodes, folder):
        super().__init__(namespace, nodes.check, timeout=100)
        self.nodes, self.folder = nodes, folder
        self._actions = {}

    def logged(self, text, node="planner_node"):
        """Wait for a line of the node's log, and return it."""
        return self.wait(lambda: [line for line in self.nodes.log(node).splitlines() if text in line], text)[
            0
        ]

    def values(self, node, part):
        return {pair.key: pair.value for pair in self.status(node, part).values}

    def change(self, node, transition):
        request = Transition(id=getattr(Transition, f"TRANSITION_{transition.upper()}"))
        return self.call(ChangeState, f"{node}/change_state", transition=request).success

    def show_colour(self, name, width=8, height=6):
        self.show(self.frame(name, width, height))

    @staticmethod
    def frame(name, width=8, height=6):
        data = bytes(COLOURS[name]) * (width * height)
        return Image(width=width, height=height, step=3 * width, encoding="rgb8", data=data)

    def begin(self, name, feedback=None, **goal):
        kind = getattr(action, name.title())
        if name not in self._actions:
            self._actions[name] = ActionClient(self.node, kind, name)
        self.wait(self._actions[name].server_is_ready)
        repeatable, sent = "event" in goal and goal["event"].request_id, []

        def accepted():
            # Just after a kill, a goal may go to the dead server. A request id makes a repeat safe.
            if not sent or (repeatable and time.monotonic() > sent[-1][0] + 10):
                sent.append(
                    (time.monotonic(), self._actions[name].send_goal_async(kind.Goal(**goal), feedback))
                )
            return next(filter(None, (future.result() for _, future in sent)), None)

        return self.wait(accepted)

    def outcome(self, goal):
        outcome = self.wait(goal.get_result_async().result)
        answer = getattr(outcome.result, "next_steps", None)
        if answer and answer.revision:
            # The copy on next_steps may come later, and `instruct` would take it for its own answer.
            self.answer(answer.revision)
        return outcome

    def request(self, **event):
        outcome = self.outcome(self.begin("instruct", event=ros(Event(**event))))
        return from_message(outcome.result.next_steps, NextSteps)

    def restart(self, *nodes):
        for node in nodes:
            self.nodes.kill(node)
        for node in nodes:
            self.nodes.start(node)

    @contextmanager
    def stalled(self, model):
        """Gives a function that waits until the model has been entered."""
        entered = self.folder / f"{model}.entered"
        entered.unlink(missing_ok=True)
        (self.folder / model).touch()
        try:
            yield lambda: self.wait(entered.exists, f"the {model} to be called")
        finally:
            (self.folder / model).unlink()

    @contextmanager
    def parameter(self, name, value, then):
        self.set_parameter("planner_node", name, value)
        try:
            yield
        finally:
            self.set_parameter("planner_node", name, then)


@contextmanager
def running(folder, *, real=False, nodes=NODES, ready=True, arguments=(), **parameters):
    namespace = isolate()
    os.environ.setdefault("ROS_LOG_DIR", str(folder))
    arguments = [*ros_arguments(namespace, {"world_timeout": 90, **parameters}), *arguments]
    with (
        NodeProcesses(arguments, folder, nodes, () if real else [STAND_INS, folder]) as processes,
        Robot(namespace, processes, folder) as robot,
    ):
        if ready:
            robot.wait_until_ready(nodes)
        yield robot
    assert not [
        node for node in nodes if "Traceback" in processes.log(node) or "unexpected" in processes.log(node)
    ]


@pytest.fixture(scope="session")
def run_robot():
    return running


@pytest.fixture
def new_robot(tmp_path):
    with ExitStack() as stack:
        yield lambda folder=tmp_path, **options: stack.enter_context(running(folder, **options))


@pytest.fixture(scope="module")
def vision_msgs(tmp_path_factory):
    """A message package of our own making, which nodes that start from now on can import too."""
    folder = tmp_path_factory.mktemp("vision")
    builder = Path(__file__).with_name("vision_package.py")
    subprocess.run([sys.executable, builder, folder], check=True, stdout=subprocess.DEVNULL, timeout=110)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        yield import_module("vision_msgs.msg")


@pytest.fixture(scope="package")
def shared_robot(tmp_path_factory):
    with running(tmp_path_factory.mktemp("robot"), max_frame_age=0) as robot:
        yield robot


@pytest.fixture
def robot(shared_robot):
    """Nodes with stand-in models, an empty world and a fresh task."""
    shared_robot.show_colour("green")
    shared_robot.instruct("reset:")
    shared_robot.world(shared_robot.instruct("goal: tidy up").revision)
    return shared_robot
