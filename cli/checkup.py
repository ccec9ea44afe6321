"""The checks behind `stepgraph doctor`. Risky imports run in child processes, so none can end the check."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import packages_distributions
from importlib.util import find_spec
from pathlib import Path

from stepgraph.task.errors import ModelError

_PACKAGES = (
    "accelerate cv2 graphviz huggingface_hub jinja2 lemminflect nltk numpy onnx onnxruntime peft PIL "
    "mcap pydantic rich rosbags safetensors sentence_transformers torch torch_geometric transformers yaml"
).split()
_INSTALL = "pip install torch -r requirements.txt"


@dataclass(frozen=True)
class Finding:
    check: str
    status: str
    message: str
    fix: str = ""


def examine(checkpoint: str, tracker_checkpoint: str, captioner: str) -> Iterator[Finding]:
    yield python()
    yield (installed := packages())
    yield node_python()
    yield ros()
    if find_spec("torch"):
        yield cuda()
    if installed.status == "ok":
        yield from models(checkpoint, tracker_checkpoint, captioner)


def python() -> Finding:
    found = f"{platform.python_version()} at {sys.executable}"
    if (3, 10) <= sys.version_info[:2] <= (3, 13):
        return Finding("Python", "ok", found)
    return Finding("Python", "warning", f"{found} is untried", "use Python 3.10 to 3.13")


def packages() -> Finding:
    if missing := [name for name in _PACKAGES if find_spec(name) is None]:
        return Finding("packages", "error", f"cannot import {', '.join(missing)}", _INSTALL)
    works, said = _run(
        sys.executable, "import cv2, numpy; print(f'NumPy {numpy.__version__}, OpenCV', cv2.__version__)"
    )
    if works:
        return Finding("packages", "ok", f"all there; {said}")
    return Finding(
        "packages",
        "error",
        f"OpenCV does not load: {said}",
        "if it was built for NumPy 1, pip install 'numpy<2'",
    )


def node_python() -> Finding:
    """`ros2 launch` starts the nodes with the `python3` on PATH, whatever Python runs this command."""
    launched = shutil.which("python3")
    probe = "import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, ['torch', 'transformers'])))"
    if launched and _run(launched, probe)[0]:
        return Finding("nodes' Python", "ok", f"`ros2 launch` will use {launched}, which has torch")
    activate = Path(sys.prefix) / "bin/activate"
    return Finding(
        "nodes' Python",
        "error" if shutil.which("ros2") else "warning",
        f"`ros2 launch` starts the nodes with {launched or 'python3'}, which lacks torch or transformers",
        f"run `source {activate}` before `ros2 launch`, and in any service that starts it"
        if activate.exists()
        else f"activate the venv that holds them before `ros2 launch`, or run `python3 -m {_INSTALL}`",
    )


def ros() -> Finding:
    wheels = "ros-rclpy" in {name.replace("_", "-") for name in packages_distributions().get("rclpy", ())}
    distribution = os.environ.get("ROS_DISTRO")
    if wheels and distribution and "/opt/ros" in os.environ.get("AMENT_PREFIX_PATH", ""):
        return Finding(
            "ROS",
            "error",
            f"this venv holds the ros-* wheels, and ROS {distribution} is sourced as well; they do not mix",
            "use a shell with no ROS sourced, or build with colcon in a venv without the wheels",
        )
    if find_spec("rclpy") is None:
        fix = "for the nodes, source your ROS and build with colcon, or install with pip on Linux x86-64"
        return Finding("ROS", "warning", "there is no rclpy; everything but the nodes works", fix)
    works, said = _run(
        sys.executable,
        "import rclpy.utilities, stepgraph.msg; stepgraph.msg.Event.__class__.__import_type_support__(); "
        "print(rclpy.utilities.get_rmw_implementation_identifier())",
    )
    if not works:
        fix = "run `colcon build` again with this Python active, then source install/setup.bash"
        return Finding("ROS", "error", f"rclpy or stepgraph's messages do not load: {said}", fix)
    source = "the ros-* wheels" if wheels else distribution or "a sourced install"
    return Finding("ROS", "ok", f"{source}, {said}, domain {os.environ.get('ROS_DOMAIN_ID', '0')}")


def cuda() -> Finding:
    works, said = _run(
        sys.executable,
        "import torch; print(f'torch {torch.__version__}', "
        "f'uses {torch.cuda.get_device_name()}' if torch.cuda.is_available() else 'finds no GPU')",
    )
    if not works:
        return Finding("CUDA", "error", f"torch does not load: {said}", "install torch again")
    if not said.endswith("no GPU"):
        return Finding("CUDA", "ok", said)
    if Path("/dev/nvidiactl").exists() or Path("/etc/nv_tegra_release").exists():
        fix = "install a CUDA build of torch that suits the driver; on a Jetson, NVIDIA's own"
        return Finding("CUDA", "warning", f"there is an NVIDIA GPU, but {said}", fix)
    return Finding("CUDA", "ok", f"{said}, so the models run on the CPU")


def models(checkpoint: str, tracker_checkpoint: str, captioner: str) -> Iterator[Finding]:
    from stepgraph.models.base_models import base_models, checkpoints

    try:
        ours = checkpoints("planner", [checkpoint]) + checkpoints("tracker", [tracker_checkpoint])
        bases = base_models([checkpoint], [tracker_checkpoint], captioner)
    except ModelError as error:
        yield Finding("checkpoint", "error", str(error))
        return
    yield from (_model(folder.name, str(folder.resolve())) for folder in ours)
    yield from (_model(name, name) for name in bases)


def _model(label: str, name: str) -> Finding:
    from stepgraph.models.hub import check_weights, local_folder

    try:
        if (folder := local_folder(name)) is None:
            fix = "it downloads on first use; for a robot with no network, run `stepgraph download DIR`"
            return Finding(label, "warning", "not on this machine yet", fix)
        check_weights(folder)
    except ModelError as error:
        return Finding(label, "error", str(error))
    return Finding(label, "ok", str(folder))


def _run(interpreter: str, code: str) -> tuple[bool, str]:
    """Whether the code ran, and the last line that it printed or failed with."""
    result = subprocess.run([interpreter, "-c", code], capture_output=True, text=True, check=False)
    output = result.stderr if result.returncode else result.stdout
    return not result.returncode, output.strip().rpartition("\n")[2]
