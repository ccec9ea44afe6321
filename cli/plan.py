"""`stepgraph plan`."""

from typing import Annotated

from typer import Context, Option

from stepgraph.cli import options
from stepgraph.runtime.settings import Settings


def plan(
    context: Context,
    file: options.ProcedureFile = None,
    goal: options.Goal = "",
    subgoal: options.Subgoal = "",
    steps: options.Steps = None,
    max_steps: Annotated[
        int,
        Option(min=0, max=200, help="Stop after this many steps. Default: 20, or a library procedure's end."),
    ] = 0,
    checkpoint: options.Checkpoint = Settings.checkpoint,
    corpus: options.Corpus = None,
    library: options.Library = None,
    mode: options.Mode = Settings.mode,
    skills: options.Skills = "",
    world: options.World = "",
    check_world: options.CheckWorld = Settings.check_world,
    tracker_checkpoint: options.TrackerCheckpoint = Settings.tracker_checkpoint,
    device: options.Device = Settings.device,
    precision: options.Precision = Settings.precision,
    as_json: options.Json = False,
) -> None:
    """Plan each goal to its end, after any steps already done."""
    from stepgraph.bags.procedures import read_sources
    from stepgraph.cli.display import console, describe_candidate, literal, print_json
    from stepgraph.cli.queries import read_queries
    from stepgraph.runtime.advice.rollout import Rollout
    from stepgraph.runtime.loading import load_advisor, load_start, load_tracker
    from stepgraph.runtime.session import Session
    from stepgraph.task.progress import Task

    settings = options.settings_of(context)
    start = load_start(settings)
    queries = read_queries(file, goal, subgoal, steps, captioner="none")
    advisor = load_advisor(settings, read_sources)
    has_steps = any(event.kind == "step" for events in queries for event in events)
    tracker = load_tracker(settings) if has_steps else None
    for events in queries:
        task, scene = Task(), start
        session = Session(advisor, tracker, start) if tracker else None
        for event in events:
            task = task.after(event)
            if session and session.take(event):
                scene = session.world.graph.entities
        rollout = Rollout(advisor, task, scene, max_steps)
        if as_json:
            print_json(
                {"steps": list(rollout), "stop_reason": rollout.stop_reason, "message": rollout.message}
            )
            continue
        console.print(literal(f"goal: {task.goal}", "bold"))
        for number, step in enumerate(rollout, task.steps_done + 1):
            console.print(literal(f"{number:4}. ", "dim") + describe_candidate(step))
        ending = ": ".join(filter(None, [rollout.stop_reason, rollout.message]))
        console.print(literal(f"      {ending}\n", "green" if rollout.stop_reason == "done" else "yellow"))
