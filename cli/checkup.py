"""The checks behind `stepgraph doctor`. Risky imports run in child processes, so none can end the check."""

import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import packages_distributions
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import stepgraph.models  # noqa: F401  (it turns off the telemetry of ONNX Runtime, which is imported here)
from stepgraph.task.vocabulary import Term

# Those of requirements.txt and the robot's own, by the names that they are imported by.
PACKAGES = (
    "numpy cv2 torch accelerate graphviz huggingface_hub jinja2 lemminflect lz4 markdown_it mcap nltk peft "
    "PIL pint pydantic rapidfuzz rich rosbags safetensors scipy sentence_transformers sklearn "
    "snowballstemmer text_to_num textual tokenizers tqdm transformers typer unified_planning yaml "
    "xxhash zstandard"
).split()
INT8_PACKAGES = ("onnx", "onnxruntime")
_INSTALL = "pip install torch -r requirements.txt"
_OLDEST_TORCH = (2, 6)
_IMPORT_EACH = "import sys\nfor name in sys.argv[1:]: print(name, flush=True); __import__(name)"


class Health(Term):
    OK = "ok"
    WARNING = "warning"
    ERROR = "error"


@dataclass(frozen=True)
class Finding:
    check: str
    status: Health
    message: str
    fix: str = ""


class _Outcome(NamedTuple):
    """The last line that a child process printed, and the one that it failed with, if it did."""

    said: str
    failure: str


def python() -> Finding:
    """Whether this Python is one that has been tried."""
    found = f"{platform.python_version()} at {sys.executable}"
    if (3, 10) <= sys.version_info[:2] <= (3, 13):
        return Finding("Python", Health.OK, found)
    return Finding("Python", Health.WARNING, f"{found} is untried", "use Python 3.10 to 3.13")


def packages() -> Finding:
    """Whether every requirement imports, and with them the models and all that the nodes run."""
    if missing := [name for name in PACKAGES if find_spec(name) is None]:
        return Finding("packages", Health.ERROR, f"cannot import {', '.join(missing)}", _INSTALL)
    if failure := _first_failure([*PACKAGES, *_own_modules("models", "runtime")]):
        fix = f"run `{_INSTALL}`, which chooses versions that suit each other and the system's OpenCV"
        return Finding("packages", Health.ERROR, failure, fix)
    return Finding("packages", Health.OK, "all import")


def torch_and_devices() -> Iterator[Finding]:
    """Whether torch is new enough, what it runs on, and whether int8 works."""
    said, failure = _run(
        "import torch; print(f'torch {torch.__version__}', "
        "f'uses {torch.cuda.get_device_name()}' if torch.cuda.is_available() else 'finds no GPU')"
    )
    fix = "install torch 2.6 or newer; for an NVIDIA GPU, a CUDA build that suits the driver or JetPack"
    if failure or tuple(map(int, re.findall(r"\d+", said)[:2])) < _OLDEST_TORCH:
        yield Finding("torch", Health.ERROR, failure or f"{said}, and is too old for transformers", fix)
        return
    if has_gpu := not said.endswith("no GPU"):
        yield Finding("CUDA", Health.OK, said)
    elif Path("/dev/nvidiactl").exists() or Path("/etc/nv_tegra_release").exists():
        yield Finding("CUDA", Health.WARNING, f"there is an NVIDIA GPU, but {said}", fix)
    else:
        yield Finding("CUDA", Health.OK, f"{said}, so the models run on the CPU")
    if not (failure := _first_failure(INT8_PACKAGES)):
        yield Finding("int8", Health.OK, "ONNX Runtime imports")
    elif has_gpu:
        yield Finding("int8", Health.OK, f"not needed on the GPU; {failure}")
    else:
        yield Finding("int8", Health.ERROR, failure, f"run `{_INSTALL}`, or use precision fp32")


def node_python() -> Finding:
    """`ros2 launch` starts the nodes with the `python3` on PATH, whatever Python runs this command."""
    launched = shutil.which("python3")
    probe = "import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, ['torch', 'transformers'])))"
    if launched and not _run(probe, interpreter=launched).failure:
        return Finding("nodes' Python", Health.OK, f"`ros2 launch` will use {launched}, which has torch")
    activate = Path(sys.prefix) / "bin/activate"
    return Finding(
        "nodes' Python",
        Health.ERROR if shutil.which("ros2") else Health.WARNING,
        f"`ros2 launch` starts the nodes with {launched or 'python3'}, which lacks torch or transformers",
        f"run `source {activate}` before `ros2 launch`, and in any service that starts it"
        if activate.exists()
        else f"activate the venv that holds them before `ros2 launch`, or run `python3 -m {_INSTALL}`",
    )


def ros() -> Finding:
    """Whether rclpy, our messages and the nodes' own modules load."""
    wheels = "ros-rclpy" in {name.replace("_", "-") for name in packages_distributions().get("rclpy", ())}
    distribution = os.environ.get("ROS_DISTRO")
    if wheels and distribution and "/opt/ros" in os.environ.get("AMENT_PREFIX_PATH", ""):
        return Finding(
            "ROS",
            Health.ERROR,
            f"this venv holds the ros-* wheels, and ROS {distribution} is sourced as well; they do not mix",
            "use a shell with no ROS sourced, or build with colcon in a venv without the wheels",
        )
    if find_spec("rclpy") is None:
        fix = "for the nodes, source your ROS and build with colcon, or install with pip on Linux x86-64"
        return Finding("ROS", Health.WARNING, "there is no rclpy; everything but the nodes works", fix)
    said, failure = _run(
        "import rclpy.utilities, stepgraph.msg; stepgraph.msg.Event.__class__.__import_type_support__(); "
        "print(rclpy.utilities.get_rmw_implementation_identifier())"
    )
    if failure:
        fix = "run `colcon build` again with this Python active, then source install/setup.bash"
        return Finding("ROS", Health.ERROR, f"rclpy or stepgraph's messages do not load: {failure}", fix)
    if failure := _first_failure(_own_modules("planner_node", "tracker_node", "executor_node")):
        return Finding("ROS", Health.ERROR, failure, "mend `packages` first; then run `rosdep install` again")
    source = "the ros-* wheels" if wheels else distribution or "a sourced install"
    return Finding("ROS", Health.OK, f"{source}, {said}, domain {os.environ.get('ROS_DOMAIN_ID', '0')}")


def _own_modules(*folders: str) -> list[str]:
    root = Path(__file__).parents[1]
    files = sorted(file for folder in folders for file in (root / folder).rglob("[!_]*.py"))
    return [".".join(["stepgraph", *file.relative_to(root).with_suffix("").parts]) for file in files]


def _first_failure(modules: Sequence[str]) -> str:
    name, failure = _run(_IMPORT_EACH, *modules)
    return failure and f"{name} does not load: {failure}"


def _run(code: str, *arguments: str, interpreter: str = sys.executable) -> _Outcome:
    # From the root folder, so that a file of the user's cannot stand in for a package.
    result = subprocess.run([interpreter, "-c", code, *arguments], capture_output=True, text=True, cwd="/")
    said, error = (output.strip().rpartition("\n")[2] for output in (result.stdout, result.stderr))
    return _Outcome(said, (error or f"it ended with code {result.returncode}") if result.returncode else "")
