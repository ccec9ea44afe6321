"""Plays a bag's inputs into live nodes, on simulated time. The main launch file's arguments apply too."""

from pathlib import Path

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import (
    DeclareLaunchArgument,
    ExecuteProcess,
    IncludeLaunchDescription,
    OpaqueFunction,
    Shutdown,
)
from launch.events.process import ProcessExited
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch.utilities.type_utils import coerce_to_type

MAIN = Path(__file__).absolute().with_name("stepgraph.launch.py")
ARGUMENTS = {
    "bag": (None, "The bag to play."),
    "rate": ("1.0", "The speed of play. Lower it where captions take longer than the steps did."),
    "loop": ("false", "Play the bag again and again."),
}
# Set apart from a robot's own run, whose journal a replay must not touch, and which it must not move.
FIXED = {"use_sim_time": "true", "autostart": "true", "state_dir": "none", "execute": "false"}
# A recorded bag also holds what the nodes published then, and that must not be heard again.
PLAYED = ("instruction", "observation", "caption_in")


def play_when_ready(context: LaunchContext) -> list[Action]:
    given = context.launch_configurations
    bag = Path(given["bag"]).expanduser()
    root = Path("/", given.get("ros_namespace") or "", given["namespace"].strip("/"))
    names = [*PLAYED, given["detections_topic"], given["image_topic"], f"{given['image_topic']}/compressed"]
    command = ["ros2", "bag", "play", str(bag), "--clock", "100", "--delay", "2", "--rate", given["rate"]]
    command += ["--loop"] * coerce_to_type(given["loop"], bool)
    command += ["--topics", *(str(root / name) for name in names)]

    def play(ended: ProcessExited, _: LaunchContext) -> Action:
        if ended.returncode:
            return Shutdown(reason="the nodes did not become ready")
        return ExecuteProcess(cmd=command, output="screen")

    ready = ["python3", "-m", "stepgraph.node_support.ready", str(root)]
    return [ExecuteProcess(cmd=ready, name="wait_until_ready", output="screen", on_exit=play)]


def check_bag(context: LaunchContext) -> None:
    if not (bag := Path(context.launch_configurations["bag"]).expanduser()).exists():
        raise FileNotFoundError(f"the bag {bag} does not exist")


def generate_launch_description() -> LaunchDescription:
    declared = [
        DeclareLaunchArgument(name, default_value=default, description=text)
        for name, (default, text) in ARGUMENTS.items()
    ]
    nodes = IncludeLaunchDescription(PythonLaunchDescriptionSource(str(MAIN)), launch_arguments=FIXED.items())
    return LaunchDescription(
        [*declared, OpaqueFunction(function=check_bag), nodes, OpaqueFunction(function=play_when_ready)]
    )
