import sys

from stepgraph.cli import checkup
from stepgraph.models.hub import MODELS_VARIABLE


def test_this_install_is_healthy():
    assert [check().status for check in (checkup.python, checkup.packages, checkup.ros)] == ["ok"] * 3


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
    findings = {finding.check: finding for finding in checkup.models("general", "default", "none")}
    assert findings["planner-general"].status == "ok"
    assert findings["facebook/bart-base"].status == "error"
    assert "stepgraph download" in findings["facebook/bart-base"].message
