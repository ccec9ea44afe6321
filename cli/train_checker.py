"""`stepgraph train checker`."""

from pathlib import Path
from typing import Annotated

from typer import Option, echo

from stepgraph.cli import options
from stepgraph.cli.checker_data import Data, samples_in, show_scores


def train_checker(
    data: Data,
    out: Annotated[Path, Option(help="A new folder for the checkpoint.")] = Path("checker"),
    start: Annotated[
        str, Option(help="default, a checker's folder, or base to fit from nothing.")
    ] = "default",
    annotations: options.Annotations = None,
    instruction_topic: options.InstructionTopic = "",
    image_topic: options.ImageTopic = "",
    roi: options.Roi = "",
    device: options.Device = "auto",
    precision: options.Precision = "auto",
    as_json: options.Json = False,
) -> None:
    """Fit the checker to a site's camera, from the steps and failures in its recordings."""
    from stepgraph.models.checkpoint import check_unused

    check_unused(out)
    samples = samples_in(data, annotations, instruction_topic, image_topic, roi)
    out.mkdir(parents=True, exist_ok=True)

    from stepgraph.evaluation.checker.readings import read_all
    from stepgraph.evaluation.checker.scores import score
    from stepgraph.models.checker.checker import DEFAULT_BASES, Checker, Networks
    from stepgraph.training.checker.card import card
    from stepgraph.training.checker.fitting import check_enough, fit, held_out

    first = None if start == "base" else Checker.load(start, device=device, precision=precision)
    networks = first.networks if first else Networks(DEFAULT_BASES, device, precision)
    readings, judge = read_all(networks, samples), first.judge if first else None
    check_enough(readings, judge)
    scores = score(readings, held_out(readings, judge))
    Checker(str(out), networks, fit(readings, judge)).save(out, card(start, scores))
    if judge:
        before = score(readings, [judge.check(reading.found) for reading in readings])
        show_scores(f"Before: the checker {start}", before, as_json)
    show_scores("After: each pair judged by a fit that left it out", scores, as_json)
    echo(f"Use it with `--checker {out}`, or the planner's parameter checker", err=True)
