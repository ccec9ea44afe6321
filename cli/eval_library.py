"""`stepgraph eval library`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stepgraph.cli import options

_TITLES = {
    "found": "Follows its own procedure",
    "found_at_goal": "  from the goal alone",
    "asked_at_goal": "  or asks about it there",
    "next_step": "Right next step, with no question answered",
    "wrong_step": "Wrong next step",
    "next_step_confirmed": "Right next step, after a yes to that question",
    "next_call": "  or one with the right skill call",
    "next_step_after_a_gap": "  just after an unreported step",
    "absent_matched": "Follows another, with its own taken out",
    "absent_asked": "  or asks",
    "stranger_matched": "Strangers matched, a step",
    "stranger_matched_ever": "Strangers matched at any step",
}


def eval_library(
    file: Annotated[
        Path, Argument(metavar="FILE", help="Procedures. Ids such as kit-1 and kit-2 describe the same job.")
    ],
    strangers: Annotated[Path | None, Option(help="Tasks that should match nothing.")] = None,
    size: Annotated[int, Option(min=1, help="Procedures in each library.")] = 20,
    seed: Annotated[int, Option(help="Decides which procedures share a library.")] = 0,
    in_order: Annotated[
        bool, Option("--in-order", help="Group the procedures as they come instead.")
    ] = False,
    time: Annotated[
        int | None,
        Option(min=1, max=1_000_000, help="Only time a step, in a library of this many procedures."),
    ] = None,
    device: options.Device = "auto",
    as_json: options.Json = False,
) -> None:
    """Put one description of each job in a library, and follow it with the others."""
    from stepgraph.cli.display import console, print_json
    from stepgraph.evaluation.library import find_runs, score_following, time_following
    from stepgraph.language.manuals import read_procedures
    from stepgraph.models.embedder import Embedder

    runs = find_runs(read_procedures(file))
    others = read_procedures(strangers) if strangers else []
    embedder = Embedder.load(device)
    if time:
        timing = time_following(runs, embedder, time)
        line = (
            "{procedures:,} procedures: {median_ms:.1f} ms a step, {p95_ms:.1f} at p95, over {samples} steps"
        )
        print_json(timing) if as_json else console.print(line.format(**timing))
        return
    scores = score_following(runs, others, embedder, size, None if in_order else seed)
    if as_json:
        print_json({"runs": len(runs), **scores})
        return
    show_scores(f"{len(runs)} jobs, in libraries of {min(size, len(runs))}", scores, _TITLES)


def show_scores(heading: str, scores: Mapping[str, Mapping[str, float]], titles: Mapping[str, str]) -> None:
    """Print a table of those measures in `titles` that were scored."""
    from rich import box
    from rich.table import Table

    from stepgraph.cli.display import console

    table = Table("", "%", "95% interval", "Samples", box=box.SIMPLE_HEAD, show_edge=False)
    for measure, title in titles.items():
        if score := scores.get(measure):
            interval = f"{score['low']:.1f} to {score['high']:.1f}"
            table.add_row(title, f"{score['value']:.1f}", interval, f"{score['samples']:,}")
    console.print(heading)
    console.print(table)
