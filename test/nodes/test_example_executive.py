import subprocess
import sys
from pathlib import Path

EXECUTIVE = Path(__file__).resolve().parents[2] / "examples" / "executive.py"


def test_the_example_finishes_tasks_through_failures_and_disturbances(new_robot):
    robot = new_robot(real=True, skills="tabletop", captioner="none", preload=False)
    namespace = f"__ns:={robot.node.get_namespace()}"
    command = [sys.executable, EXECUTIVE, "--tasks", "3", "--seed", "12", "--ros-args", "-r", namespace]
    printed = subprocess.run(command, capture_output=True, text=True, check=True, timeout=110).stdout
    assert "failed" in printed
    assert "something was moved" in printed
    assert printed.endswith("finished 3 of 3 tasks\n")
