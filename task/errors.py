"""Errors whose message is meant for the user."""

import sys


class StepgraphError(Exception):
    """Something the user can put right. The message names the cause."""


class InputError(StepgraphError):
    """An instruction, image, file or setting that cannot be used."""


class ModelError(StepgraphError):
    """A model that cannot be found, read or run on the device asked for."""


def missing_package(module: str) -> str:
    """What to say when an import fails. On a robot, the usual cause is a venv that is not active."""
    if module.partition(".")[0] in ("rclpy", "std_msgs", "sensor_msgs") or module == "stepgraph.msg":
        return (
            f"this needs ROS 2, and {sys.executable} cannot import {module}; source your ROS workspace, "
            "or install with pip on Linux x86-64 without STEPGRAPH_NO_ROS"
        )
    return (
        f"{sys.executable} cannot import {module}; activate the venv that holds stepgraph's requirements, "
        "or install them with `pip install torch -r requirements.txt`"
    )
