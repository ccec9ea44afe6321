import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from stepgraph.cli import checkup, model_checkup
from stepgraph.models.hub import MODELS_VARIABLE

ROOT = Path(__file__).parents[2]
REQUIRED = {
    canonicalize_name(requirement.name): requirement
    for requirement in map(Requirement, re.findall(r"(?m)^\w.*", (ROOT / "requirements.txt").read_text()))
}


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a module of the given source before the real one, for child processes."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return lambda name, source: (tmp_path / f"{name}.py").write_text(source)


def test_this_install_is_healthy_and_imports_without_onnx(install):
    for name in checkup.INT8_PACKAGES:
        install(name, "raise ImportError")
    assert [check().status for check in (checkup.python, checkup.packages, checkup.ros)] == ["ok"] * 3


def test_every_requirement_is_imported():
    owners = packages_distributions()
    imported = {
        canonicalize_name(d) for name in (*checkup.PACKAGES, *checkup.INT8_PACKAGES) for d in owners[name]
    }
    assert REQUIRED.keys() <= imported


@pytest.mark.parametrize(("python", "capped"), [("3.10", True), ("3.12", True), ("3.14", False)])
def test_a_robot_keeps_the_numpy_that_its_opencv_was_built_for(python, capped):
    numpy = REQUIRED["numpy"]
    assert numpy.marker.evaluate({"python_version": python}) == capped
    assert "2.0" not in numpy.specifier


def test_rosdep_is_told_of_all_that_the_launch_files_start():
    declared = {element.text for element in ElementTree.parse(ROOT / "package.xml").getroot()}
    source = "".join(file.read_text() for file in (ROOT / "launch").glob("*.py"))
    started = {
        *re.findall(r'package="(\w+)"', source),
        *("ros2" + verb for verb in re.findall(r'"ros2", "(\w+)"', source)),
    }
    assert started | {"ros2launch", "rosbag2_storage_mcap"} <= declared


@pytest.mark.parametrize("source", ["raise ImportError('built for NumPy 1')", "import os; os._exit(4)"])
def test_a_package_that_is_there_but_does_not_load_is_named(install, source):
    install("cv2", source)
    finding = checkup.packages()
    assert (finding.status, finding.message.startswith("cv2 does not load")) == ("error", True)
    assert "-r requirements.txt" in finding.fix


@pytest.mark.parametrize(
    ("version", "gpu", "statuses"),
    [
        ("2.5.0a0+872d972e41.nv24.08", True, {"torch": "error"}),
        ("2.10.0", True, {"CUDA": "ok", "int8": "ok"}),
        ("2.6.0", False, {"int8": "error"}),
    ],
)
def test_torch_must_be_new_and_only_a_cpu_needs_onnx(install, version, gpu, statuses):
    cuda = f"class cuda: is_available, get_device_name = lambda: {gpu}, lambda: 'Orin'"
    install("torch", f"__version__ = {version!r}\n{cuda}")
    install("onnx", "raise ImportError")
    assert statuses.items() <= {f.check: f.status for f in checkup.torch_and_devices()}.items()


def test_a_venv_that_the_nodes_would_not_use_is_found(tmp_path, monkeypatch):
    for name in ("python3", "ros2"):
        (tmp_path / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    finding = checkup.node_python()
    assert (finding.status, str(tmp_path) in finding.message) == ("error", True)
    assert "before `ros2 launch`" in finding.fix


def test_a_model_missing_from_a_prepared_folder_comes_with_its_fix(tmp_path, monkeypatch):
    monkeypatch.setenv(MODELS_VARIABLE, str(tmp_path))
    findings = {finding.check: finding for finding in model_checkup.models("general", "default", "none")}
    assert findings["planner-general"].status == "ok"
    assert findings["facebook/bart-base"].status == "error"
    assert "stepgraph download" in findings["facebook/bart-base"].message
