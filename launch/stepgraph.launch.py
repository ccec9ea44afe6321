"""The nodes, with Nav2's launch arguments. `ros2 launch stepgraph stepgraph.launch.py -s` lists them."""

import os
import re
import sys
import time
from pathlib import Path

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction, Shutdown
from launch.events.process import ProcessExited
from launch.utilities.type_utils import coerce_to_type
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

CONFIG = Path(__file__).absolute().parents[1] / "config"
ROS_HOME = Path(os.environ.get("ROS_HOME") or Path.home() / ".ros")
ARGUMENTS = {
    "namespace": ("", "The robot's namespace."),
    "use_sim_time": ("false", "Take the time from /clock."),
    "params_file": (str(CONFIG / "stepgraph.yaml"), "The parameters of the nodes."),
    "autostart": ("true", "Configure and activate the nodes; false leaves that to a lifecycle manager."),
    "use_respawn": ("false", "Start a node again if it ends."),
    "log_level": ("info", "debug, info, warn, error or fatal."),
    "image_topic": ("image", "The camera's topic; its /compressed twin is heard too."),
    "detections_topic": ("detections", "A detector's Detection2DArray or Detection3DArray topic."),
    "state_dir": (str(ROS_HOME / "stepgraph"), "Journals go here, in a folder per namespace; or none."),
    "rviz": ("false", "Show the world in RViz."),
    "record": ("false", "Record what `stepgraph replay` needs."),
    "record_dir": ("", "The bag to record. Empty: stepgraph-DATE-TIME in the working directory."),
}
# Each overrides the parameter of its name in params_file, unless it is left empty.
OVERRIDES = {
    "device": "auto, cpu, cuda or cuda:N.",
    "checkpoint": "general, household, or a folder from `stepgraph train planner`.",
    "captioner": "A BLIP model id or folder, or none to listen on caption_in.",
    "library": "A file or folder of the site's own procedures.",
    "mode": "auto, or library_only to never generate.",
    "skills": "A YAML file of the robot's skills, or tabletop, mobile or alfred.",
    "execute": "true lets the executor run calls.",
    "checker": "default, none, or a folder from `stepgraph train checker`: checks steps with the camera.",
    "lexicon": "A YAML file of the site's own words.",
    "world": "A YAML file of what is in the room at the start.",
}
NODES = ("planner_node", "tracker_node", "executor_node")
RECORDED = (
    "instruction observation caption_in events next_steps world_state caption world_markers execution"
).split()


def started_by_name() -> set[str]:
    """Which of our launch files `ros2 launch` was given. It is none if a robot's own includes this one."""
    return {Path(word).name for word in sys.argv} & {"stepgraph.launch.py", "replay.launch.py"}


def check_arguments(context: LaunchContext) -> None:
    """`ros2 launch` takes any name. Under another's launch file, a name may be meant for that one."""
    declared = [*ARGUMENTS, *OVERRIDES, *["bag", "rate", "loop"] * ("replay.launch.py" in started_by_name())]
    for name in (word.partition(":=")[0] for word in context.argv):
        if name not in declared and started_by_name():
            raise ValueError(f"{name} is no launch argument (-s lists them); set parameters in params_file")


def stop_if_refused(ended: ProcessExited, _: LaunchContext) -> Action | None:
    """A node ends with 1 only when it cannot start, as with a bad parameter. The rest must not go on."""
    refused = ended.returncode == 1 and started_by_name()
    return Shutdown(reason=f"{ended.process_name} could not start") if refused else None


def recorder(given: dict[str, str], root: Path, use_sim_time: bool) -> Action:
    bag = given["record_dir"] or "-".join(["stepgraph", *root.parts[1:], time.strftime("%Y%m%d-%H%M%S")])
    names = [*RECORDED, given["detections_topic"], given["image_topic"], f"{given['image_topic']}/compressed"]
    # Only a pattern works everywhere: Humble has no --topics, and Lyrical takes no topics by position.
    pattern = "|".join(re.escape(str(root / name)) for name in names)
    command = ["ros2", "bag", "record", "--output", str(Path(bag).expanduser()), "--regex", f"^({pattern})$"]
    return ExecuteProcess(cmd=command + ["--use-sim-time"] * use_sim_time, output="screen")


def actions(context: LaunchContext) -> list[Action]:
    check_arguments(context)
    given = context.launch_configurations
    on = {
        name: coerce_to_type(given[name], bool)
        for name in ("use_sim_time", "autostart", "use_respawn", "rviz", "record")
    }
    params_file = Path(given["params_file"]).expanduser()
    if not params_file.is_file():  # launch_ros would warn, and start with the defaults
        raise FileNotFoundError(f"params_file {params_file} does not exist")
    namespace = given["namespace"].strip("/")
    # A launch file that includes this one may have pushed a namespace of its own.
    root = Path("/", given.get("ros_namespace") or "", namespace)
    texts = {name: given[name] for name in OVERRIDES if given[name]}
    keeps_state = given["state_dir"].lower() not in ("", "none")
    texts["state_dir"] = str(Path(given["state_dir"], root.relative_to("/"))) if keeps_state else ""
    parameters = {
        name: coerce_to_type(text, bool) if name == "execute" else ParameterValue(text, value_type=str)
        for name, text in texts.items()
    }
    started: list[Action] = [
        Node(
            package="stepgraph",
            executable=name,
            name=name,
            namespace=namespace,
            parameters=[
                str(params_file),
                {**parameters, "use_sim_time": on["use_sim_time"], "autostart": on["autostart"]},
            ],
            remappings=[("image", given["image_topic"]), ("detections", given["detections_topic"])],
            ros_arguments=["--log-level", given["log_level"]],
            respawn=on["use_respawn"],
            respawn_delay=2.0,
            on_exit=stop_if_refused,
            output="screen",
        )
        for name in NODES
    ]
    if on["rviz"]:
        view = ["-d", str(CONFIG / "stepgraph.rviz")]
        clock = {"use_sim_time": on["use_sim_time"]}
        started.append(
            Node(package="rviz2", executable="rviz2", namespace=namespace, arguments=view, parameters=[clock])
        )
    if on["record"]:
        started.append(recorder(given, root, on["use_sim_time"]))
    return started


def generate_launch_description() -> LaunchDescription:
    described = ARGUMENTS | {
        name: ("", f"{text} Empty: as in params_file.") for name, text in OVERRIDES.items()
    }
    declared = [
        DeclareLaunchArgument(name, default_value=default, description=text)
        for name, (default, text) in described.items()
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=actions)])
