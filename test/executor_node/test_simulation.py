"""The three nodes and the simulated robot, as processes. They are started once, and the tests take turns."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytest.importorskip("rclpy")

from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState
from std_msgs.msg import String
from std_srvs.srv import SetBool

from stepgraph.executor_node.simulator.bringup import simulation, write_skills
from stepgraph.node_support.client import Client
from stepgraph.node_support.processes import ALL_NODES, isolate

TREE = Path(__file__).parents[2] / "examples" / "behaviour_tree.py"
BELL = """
  ring:
    phrases: [ring the bell]
    run: {service: bell, type: std_srvs/srv/SetBool, request: {data: true}, timeout: 1}
"""


class Robot(Client):
    def __init__(self, namespace, running):
        super().__init__(namespace, running.check, timeout=25)
        self.running, self.known = running, 0

    def calls(self, stage):
        """Those of the present test."""
        entries = self.running.record()[self.known :]
        return [" ".join(entry.call).strip() for entry in entries if entry.stage == stage]

    def say(self, text, state):
        """Returns what the executor shows once it has taken the text in and is in that state."""
        revision = self.events[-1].revision
        self.send(text)
        return self.reaches(state, revision)

    def reaches(self, state, after=0):
        def shown():
            return [e for e in self.executions[-1:] if e.state == state and e.revision > after]

        return self.wait(shown, f"the executor's state {state}")[0]

    def start(self, goal):
        """Give a goal whose first call never ends."""
        self.set_parameter("simulator", "seconds", 1000.0)
        self.send(goal)
        self.wait(lambda: self.calls("received"))

    def hurry(self):
        self.set_parameter("simulator", "seconds", 0.0)


@pytest.fixture(scope="module")
def shared_robot(tmp_path_factory):
    namespace, folder = isolate(), tmp_path_factory.mktemp("sim")
    skills = folder / "skills.yaml"
    skills.write_text(write_skills(folder).read_text() + BELL)
    parameters = {"skills": skills, "world_timeout": 60, "server_timeout": 0.1, "settle_time": 0}
    with (
        simulation(namespace, folder, parameters, {"seconds": 0, "moves": 0, "seed": 4}) as running,
        Robot(namespace, running) as robot,
    ):
        robot.wait_until_ready([*ALL_NODES, "simulator"])
        robot.wait(
            lambda: robot.events and robot.status("executor_node", "calls").message == "nothing serves bell"
        )
        yield robot
    assert not [node for node in ALL_NODES if "unexpected" in running.nodes.log(node)]


@pytest.fixture
def robot(shared_robot):
    shared_robot.say("cancel:", "idle")
    shared_robot.hurry()
    shared_robot.known = len(shared_robot.running.record())
    return shared_robot


def test_one_sentence_is_carried_out_through_slips(robot):
    robot.say("Bring me a soda, and put the milk in the fridge.", "done")
    places = {entity.id: entity.location for entry in robot.running.record() for entity in entry.changed}
    assert (places["soda"], places["milk"]) == ("user", "fridge")
    assert robot.calls("failed")
    assert "pick(soda) succeeded" in robot.running.nodes.log("executor_node")
    counts = {"succeeded": len(robot.calls("succeeded")), "failed": len(robot.calls("failed"))}
    assert counts["succeeded"] == robot.answers[-1].steps_done

    def reported():
        return {pair.key: pair.value for pair in robot.status("executor_node", "calls").values}

    robot.wait(lambda: all(reported()[outcome] == str(n) for outcome, n in counts.items()))


def test_a_service_may_be_missing_say_no_stay_silent_or_succeed(robot):
    assert "nothing serves bell" in robot.say("goal: Ring the bell.", "blocked").message
    script = [(0, False), (1.5, True), (0, True)]

    def ring(request, _):
        seconds, works = script.pop(0)
        time.sleep(seconds)
        return SetBool.Response(success=works and request.data)

    robot.set_parameter("executor_node", "server_timeout", 30.0)
    robot.node.create_service(SetBool, "bell", ring)
    assert "did not respond within 1 s" in robot.say("goal: Ring the bell.", "ask").message
    assert len(script) == 1
    robot.say("answer: no", "done")
    assert not script


def test_a_stop_word_cancels_and_the_call_is_asked_about(robot):
    robot.say("goal: Go to the fridge.", "done")
    robot.known = len(robot.running.record())
    robot.start("goal: Close the fridge.")
    robot.say("Stop!", "paused")
    assert "Did it happen?" in robot.say("resume:", "ask").message
    assert robot.calls("received") == robot.calls("cancelled") == ["close fridge"]
    robot.hurry()
    robot.say("no", "done")
    assert robot.calls("succeeded") == ["close fridge"]


def test_deactivating_cancels_and_activating_moves_nothing(robot):
    robot.start("goal: Go to the sink.")
    for transition in (Transition.TRANSITION_DEACTIVATE, Transition.TRANSITION_ACTIVATE):
        robot.call(ChangeState, "executor_node/change_state", transition=Transition(id=transition))
        robot.wait(lambda: robot.calls("cancelled"))
    robot.reaches("paused")
    assert robot.calls("received") == ["go_to sink"]


def test_a_goal_from_a_bag_player_moves_nothing(robot):
    player = type(robot.node)(
        "rosbag2_player", namespace=robot.node.get_namespace(), context=robot.node.context
    )
    publisher = player.create_publisher(String, "instruction", 10)
    robot.wait(lambda: "playing a bag" in robot.status("executor_node", "calls").message)
    revision = robot.events[-1].revision
    publisher.publish(String(data="goal: Go to the sink."))
    robot.reaches("paused", revision)
    player.destroy_node()
    robot.wait(lambda: robot.status("executor_node", "calls").message.startswith("paused"))
    assert not robot.calls("received")


def test_the_behaviour_tree_falls_back_and_finishes(robot):
    command = [sys.executable, TREE, "--ros-args", "-r", f"__ns:={robot.node.get_namespace()}"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout
    assert "blocked after 0 steps" in printed
    assert {"hand_over apple user", "turn_on lamp"} <= set(robot.calls("succeeded"))


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_the_console_shows_and_steers_in_a_terminal(robot, tmp_path):
    def tmux(*words):
        command = ["tmux", "-u", "-S", tmp_path / "tmux", *words]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def shows(*texts):
        robot.wait(
            lambda: all(map(tmux("capture-pane", "-p").__contains__, texts)), f"the console to show {texts}"
        )

    program = [sys.executable, "-c", "from stepgraph.cli.main import main; main()", "console"]
    tmux("new", "-d", "-x", "100", "-y", "30", *program, "--namespace", robot.node.get_namespace())
    try:
        shows("● planner_node", "blue_mug")
        robot.set_parameter("simulator", "seconds", 1000.0)
        tmux("send-keys", "Bring me the mug.", "Enter")
        shows("the red mug or the blue mug?")
        tmux("send-keys", "the blue one", "Enter")
        shows("understood: give the blue mug", "▶ Go to the", "  Pick up the")
        tmux("send-keys", "Turn off the lamp.", "Enter")
        shows("A task is open", "goal: Turn off the lamp.")
        tmux("send-keys", "Escape")
        shows("paused")
        assert robot.wait(lambda: robot.calls("cancelled"))
    finally:
        tmux("kill-server")


def test_a_restarted_executor_cancels_its_leftover_and_asks(robot):
    """It comes last, since a killed process stays in the ROS graph for a while."""
    robot.say("goal: Go to the lamp.", "done")
    robot.known = len(robot.running.record())
    robot.start("goal: Turn off the lamp.")
    robot.running.nodes.kill("executor_node")
    robot.running.nodes.start("executor_node")
    assert "the executor was restarted" in robot.reaches("ask").message
    assert robot.calls("received") == robot.calls("cancelled") == ["turn_off lamp"]
