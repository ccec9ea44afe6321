"""`stepgraph track`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from stepgraph.cli import options
from stepgraph.runtime.settings import Settings
from stepgraph.task.files.outputs import OutputFile
from stepgraph.task.vocabulary import Kind


def track(
    context: Context,
    file: options.ProcedureFile = None,
    goal: options.Goal = "",
    steps: options.Steps = None,
    images: options.Images = None,
    world: options.World = "",
    lexicon: options.Lexicon = "",
    checkpoint: options.TrackerCheckpoint = Settings.tracker_checkpoint,
    knowledge: options.Knowledge = "",
    graph: Annotated[bool, Option("--graph", help="Also draw the last scene as a tree of places.")] = False,
    dot: Annotated[
        Path | None, Option(help="Write each procedure's last scene to this Graphviz file.", dir_okay=False)
    ] = None,
    ask: Annotated[
        list[str] | None,
        Option(help="A question to answer after the last step, such as 'where is the mug?'."),
    ] = None,
    captioner: options.Captioner = "",
    device: options.Device = Settings.device,
    precision: options.Precision = Settings.precision,
    as_json: options.Json = False,
) -> None:
    """Follow where things are through each procedure, a step at a time."""
    from stepgraph.cli.display import console, literal, print_json
    from stepgraph.cli.queries import read_queries
    from stepgraph.cli.scene_views import DOT_SIGNATURE, as_dot, as_grid, as_tree
    from stepgraph.runtime.loading import load_tracker
    from stepgraph.runtime.world import World
    from stepgraph.runtime.world.questions import answer_question

    settings = options.settings_of(context, tracker_checkpoint=checkpoint)
    drawing = OutputFile(dot, DOT_SIGNATURE) if dot else None
    goal = goal or ("track the steps" if (steps or ask) and file is None else "")
    queries = read_queries(file, goal, "", steps, images, captioner=captioner, settings=settings)
    tracker = load_tracker(settings)
    drawings = []
    for query in queries:
        state = World(tracker, query.start)
        events = [replace(event, revision=n) for n, event in enumerate(query.events, 1)]
        after = [(event, state.apply(event)) for event in events]
        scenes = [(event.text, scene) for event, scene in after if event.kind == Kind.STEP]
        drawings.append(as_dot(events[0].text, state.graph) if dot else "")
        past = [(event, scene.entities) for event, scene in after]
        replies = [
            (question, answer_question(question, state.graph.entities, past)) for question in ask or ()
        ]
        if as_json:
            answers = [
                {"question": question, "known": reply.known, "answer": reply.text, "entities": reply.entities}
                for question, reply in replies
            ]
            print_json({"scenes": [scene for _, scene in scenes], **({"answers": answers} if ask else {})})
            continue
        console.print(as_grid(events[0].text, scenes))
        if graph:
            console.print(as_tree(state.graph))
        for question, reply in replies:
            console.print(literal(question, "bold"), literal(reply.text), sep="\n", soft_wrap=True)
        console.print()
    if drawing:
        drawing.write("".join(drawings))
