"""`stepgraph predict`."""

from typer import Context

from stepgraph.cli import options
from stepgraph.runtime.settings import Settings
from stepgraph.task.errors import ModelError
from stepgraph.task.vocabulary import Kind, Status


def predict(
    context: Context,
    file: options.ProcedureFile = None,
    goal: options.Goal = "",
    subgoal: options.Subgoal = "",
    steps: options.Steps = None,
    answers: options.Answers = None,
    images: options.Images = None,
    checkpoint: options.Checkpoint = Settings.checkpoint,
    corpus: options.Corpus = None,
    library: options.Library = None,
    mode: options.Mode = Settings.mode,
    skills: options.Skills = "",
    world: options.World = "",
    lexicon: options.Lexicon = "",
    check_world: options.CheckWorld = Settings.check_world,
    tracker_checkpoint: options.TrackerCheckpoint = Settings.tracker_checkpoint,
    candidates: options.Candidates = Settings.candidates,
    explain: options.Explain = False,
    captioner: options.Captioner = "",
    device: options.Device = Settings.device,
    precision: options.Precision = Settings.precision,
    as_json: options.Json = False,
) -> None:
    """Rank the next steps of each procedure, after its last step."""
    from stepgraph.bags.procedures import read_sources
    from stepgraph.cli.display import console, literal, print_json, show_turn
    from stepgraph.cli.queries import read_queries
    from stepgraph.runtime.loading import load_on_demand
    from stepgraph.runtime.session import Session

    settings = options.settings_of(context)
    queries = read_queries(file, goal, subgoal, steps, images, answers, captioner, settings)
    advisor, tracker = load_on_demand(settings, read_sources)
    failures = []
    for query in queries:
        events, session = query.events, Session(advisor, tracker, query.start)
        *_, last = filter(None, map(session.take, events))
        answer = session.planning.answer(last)
        failures += [answer.message] * (answer.status == Status.ERROR)
        if as_json:
            print_json(answer)
            continue
        for event in events[:-1]:
            style = "bold" if event.kind == Kind.GOAL else "dim"
            console.print(literal(f"{event.kind}: {event.text}", style))
        show_turn(last, answer)
    if failures:  # models load at their first use, so one that cannot load shows only here
        raise ModelError(failures[0])
