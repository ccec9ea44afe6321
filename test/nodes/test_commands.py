import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from stepgraph.cli.demo_scene import TASK
from stepgraph.node_support.client import Client
from stepgraph.node_support.processes import NODES, isolate, ros_arguments

STEPGRAPH = [sys.executable, str(Path(__file__).parents[2] / "scripts/stepgraph")]


def run(*arguments):
    isolate()
    return subprocess.run([*STEPGRAPH, *arguments], capture_output=True, text=True, timeout=110)


def test_the_built_in_demo_shows_a_caption_next_steps_and_changes_for_each_step():
    shown = run("demo")
    assert shown.returncode == 0, shown.stderr
    opening, *turns, errand = shown.stdout.strip().split("\n\n")
    assert "draws its own frames" in opening
    assert [turn.split("\n")[0] for turn in turns] == [
        f"goal: {TASK.goal}",
        *(f"step: {s}" for s in TASK.steps),
    ]
    assert all(" sees " in turn and "%" in turn for turn in turns)
    assert "robot →" in turns[-1]
    assert errand.count(" did ") >= 8 and "the grasp slipped" in errand
    assert errand.endswith("the world shows all that was asked for")


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"goal": ', "not valid JSON"), ('{"goal": "a", "steps": ["b"], "images": ["gone.jpg"]}', "gone.jpg")],
)
def test_the_demo_names_what_is_wrong_with_a_procedure(tmp_path, content, cause):
    (tmp_path / "task.json").write_text(content)
    shown = run("demo", str(tmp_path / "task.json"))
    assert shown.returncode == 1
    assert cause in shown.stderr and len(shown.stderr.splitlines()) == 1


def test_up_passes_its_arguments_to_both_nodes_and_stops_them_on_ctrl_c():
    namespace = isolate()
    command = [*STEPGRAPH, "up", *ros_arguments(namespace, {"autostart": False})]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as up:
        try:
            with Client(namespace) as client:
                client.wait(
                    lambda: all(client.status(node, "models").message == "unconfigured" for node in NODES)
                )
        finally:
            os.killpg(up.pid, signal.SIGINT)
        assert up.communicate(timeout=60)[1] == ""  # the pipe closes only once the nodes have gone too
    assert up.returncode == 0


def test_up_refuses_launch_style_arguments():
    assert "--ros-args -p NAME:=VALUE" in run("up", "device:=cpu").stderr
