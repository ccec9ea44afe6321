"""`stepgraph track`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from stepgraph.cli import options
from stepgraph.runtime.settings import Settings
from stepgraph.task.files.outputs import OutputFile


def track(
    file: options.ProcedureFile = None,
    goal: options.Goal = "",
    steps: options.Steps = None,
    images: options.Images = None,
    world: options.World = "",
    checkpoint: options.TrackerCheckpoint = Settings.tracker_checkpoint,
    knowledge: options.Knowledge = "",
    graph: Annotated[bool, Option("--graph", help="Also draw the last scene as a tree of places.")] = False,
    dot: Annotated[
        Path | None, Option(help="Write each procedure's last scene to this Graphviz file.", dir_okay=False)
    ] = None,
    captioner: options.Captioner = "",
    device: options.Device = Settings.device,
    precision: options.Precision = Settings.precision,
    as_json: options.Json = False,
) -> None:
    """Follow where things are through each procedure, a step at a time."""
    from stepgraph.cli.display import console, print_json
    from stepgraph.cli.queries import read_queries
    from stepgraph.cli.scene_views import DOT_SIGNATURE, as_dot, as_grid, as_tree
    from stepgraph.runtime.loading import load_start, load_tracker
    from stepgraph.runtime.world import World

    settings = Settings(
        tracker_checkpoint=checkpoint, knowledge=knowledge, world=world, device=device, precision=precision
    )
    drawing = OutputFile(dot, DOT_SIGNATURE) if dot else None
    goal = goal or ("track the steps" if steps and file is None else "")
    queries = read_queries(
        file,
        goal,
        "",
        steps,
        images,
        captioner=captioner,
        device=device,
        precision=precision,
        start=load_start(settings),
    )
    tracker = load_tracker(settings)
    drawings = []
    for query in queries:
        events, state = query.events, World(tracker, query.start)
        after = [(event, state.apply(replace(event, revision=n))) for n, event in enumerate(events, 1)]
        scenes = [(event.text, scene) for event, scene in after if event.kind == "step"]
        drawings.append(as_dot(events[0].text, state.graph) if dot else "")
        if as_json:
            print_json({"scenes": [scene for _, scene in scenes]})
            continue
        console.print(as_grid(events[0].text, scenes))
        if graph:
            console.print(as_tree(state.graph))
        console.print()
    if drawing:
        drawing.write("".join(drawings))
