"""`stepgraph eval performances`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from stepgraph.cli import options

_TITLES = {
    "skipping_run_caught": "Runs that left a step out, and were not called done",
    "skipped_step_caught": "Left-out steps that were listed as skipped, or still due",
    "other_mistake_flagged": "Runs with other mistakes that got a question or a skipped step",
    "right_interrupted": "Right runs that were interrupted by a question",
    "right_warned": "Right runs that had a step listed as skipped for a while",
    "right_done": "Right runs that ended as done",
    "absent_matched": "Followed another procedure, with its own taken out",
}


def eval_performances(
    file: Annotated[Path, Argument(metavar="FILE", help="JSON Lines with goal, steps and has_errors.")],
    device: options.Device = "auto",
    as_json: options.Json = False,
) -> None:
    """Put one right performance of each goal in a library, and follow it with the others."""
    from stepgraph.cli.display import print_json
    from stepgraph.cli.eval_library import show_scores
    from stepgraph.evaluation.library_performances import read_performances, score_performances
    from stepgraph.models.embedder import Embedder

    performances = read_performances(file)
    scores = score_performances(performances, Embedder.load(device))
    if as_json:
        print_json({"performances": len(performances), **scores})
    else:
        show_scores(f"{len(performances):,} performances", scores, _TITLES)
