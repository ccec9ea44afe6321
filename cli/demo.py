"""`stepgraph demo`."""

from __future__ import annotations

import signal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from stepgraph.cli import options
from stepgraph.models.captioner import captioning_is_on

if TYPE_CHECKING:
    from stepgraph.node_support.client import Client
    from stepgraph.task.procedures import Procedure

Picture = bytes | str | None  # a picture file, a caption in its place, or neither
_AN_INSTANT = 1e-6


def demo(
    procedure: Annotated[
        Path | None, Argument(help="A procedure file, with or without photos. Default: a built-in task.")
    ] = None,
    checkpoint: options.Checkpoint = "general",
    library: options.NodeLibrary = None,
    skills: options.Skills = "",
    world: options.World = "",
    captioner: options.Captioner = "",
    device: options.Device = "auto",
) -> None:
    """Start the planner and the tracker, play a task to them over topics, and show their answers.

    The built-in task is followed by one that a simulated robot carries out.
    """
    from stepgraph.node_support.processes import NodeProcesses, isolate, require_ros, ros_arguments

    require_ros()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the nodes are stopped first
    script = _script(procedure)
    if not any(isinstance(picture, bytes) for _, picture in script):
        captioner = "none"
    download_models(checkpoint, captioner)
    parameters = {"checkpoint": checkpoint, "library": library or "", "skills": skills, "world": world}
    parameters |= {"captioner": captioner, "device": device}
    namespace = isolate()
    arguments = ros_arguments(namespace, {**parameters, "candidates": 3, "world_timeout": 60})

    from stepgraph.cli.display import console
    from stepgraph.node_support.client import Client

    with (
        TemporaryDirectory() as logs,
        NodeProcesses(arguments, Path(logs)) as nodes,
        Client(namespace, nodes.check, timeout=3600) as client,
    ):
        with console.status("Starting planner_node and tracker_node"):
            client.wait_until_ready()
        loaded = {pair.key: pair.value for pair in client.status("planner_node", "models").values}
        console.print(f"Both nodes are up, on {loaded['device']}.\n", style="dim")
        for instruction, picture in script:
            unseen = isinstance(picture, bytes) and not captioning_is_on(captioner)
            _play(client, instruction, None if unseen else picture)
    if procedure is None:
        from stepgraph.cli.demo_robot import run_errand

        run_errand({"checkpoint": checkpoint, "device": device, "world_timeout": 60})


def _script(file: Path | None) -> list[tuple[str, Picture]]:
    """Each instruction, with what the robot sees as it is given."""
    from stepgraph.cli import demo_scene
    from stepgraph.cli.display import console, literal
    from stepgraph.language.manuals import read_procedures

    if file is None:
        console.print("There is no camera here: this demo draws its own frames.", style="dim")
        return _with_pictures(demo_scene.TASK, list(demo_scene.frames()))
    first, *others = read_procedures(file)
    if others:
        console.print(literal(f"{file} holds {len(others) + 1} procedures; this is the first.", "dim"))
    pictures: list[Picture] = [caption or None for caption in first.captions] or [None] * len(first.steps)
    if any(first.images):
        pictures = [_photo(path) if path else None for path in first.images]
    return _with_pictures(first, [None, *pictures])


def _with_pictures(task: Procedure, pictures: list[Picture]) -> list[tuple[str, Picture]]:
    opening = [
        (f"goal: {task.goal}", pictures[0]),
        *[(f"subgoal: {task.subgoal}", None)] * bool(task.subgoal),
    ]
    return [*opening, *zip((f"step: {step}" for step in task.steps), pictures[1:], strict=True)]


def _photo(path: Path) -> bytes:
    from stepgraph.task.images import read_image

    read_image(path)  # a broken photo is named now, before any model loads
    return path.read_bytes()


def download_models(checkpoint: str, captioner: str) -> None:
    """Fetch the base models here, and not in the nodes, so that progress shows."""
    from stepgraph.models.base_models import base_models
    from stepgraph.models.hub import model_folder

    for name in base_models([checkpoint], captioner=captioner):
        model_folder(name)


def _play(client: Client, instruction: str, picture: Picture) -> None:
    from dataclasses import replace

    from sensor_msgs.msg import CompressedImage

    from stepgraph import msg
    from stepgraph.cli.display import console, show_turn

    # A step that has no picture must not be given the one before.
    client.set_parameter("planner_node", "max_frame_age", 0.0 if picture else _AN_INSTANT)
    if isinstance(picture, bytes):
        client.show(CompressedImage(format="jpeg", data=picture))
    elif picture:
        client.deliver("caption_in", msg.Caption(text=picture))
    with console.status("Thinking"):
        answer = client.instruct(instruction)
    event = client.event(answer.revision)
    if not picture:
        answer = replace(answer, message=answer.message.replace(event.note, "").strip("; "))
    show_turn(event, answer, client.world(answer.revision))
