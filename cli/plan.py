"""`stepgraph plan`."""

from typing import Annotated

from typer import Context, Option

from stepgraph.cli import options
from stepgraph.runtime.settings import Settings
from stepgraph.task.vocabulary import Status


def plan(
    context: Context,
    file: options.ProcedureFile = None,
    goal: options.Goal = "",
    subgoal: options.Subgoal = "",
    steps: options.Steps = None,
    answers: options.Answers = None,
    max_steps: Annotated[
        int,
        Option(min=0, max=200, help="Stop after this many steps. Default: 20 if generated, or else 200."),
    ] = 0,
    checkpoint: options.Checkpoint = Settings.checkpoint,
    corpus: options.Corpus = None,
    library: options.Library = None,
    mode: options.Mode = Settings.mode,
    skills: options.Skills = "",
    world: options.World = "",
    lexicon: options.Lexicon = "",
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
    from stepgraph.runtime.loading import load_on_demand
    from stepgraph.runtime.session import Session

    settings = options.settings_of(context)
    queries = read_queries(file, goal, subgoal, steps, answers=answers, captioner="none", settings=settings)
    advisor, tracker = load_on_demand(settings, read_sources)
    for query in queries:
        session = Session(advisor, tracker, query.start)
        for event in query.events:
            session.take(event)
        task, scene = session.planning.task, session.world.graph.entities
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
        console.print(
            literal(f"      {ending}\n", "green" if rollout.stop_reason == Status.DONE else "yellow")
        )
