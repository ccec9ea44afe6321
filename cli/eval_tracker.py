"""`stepgraph eval tracker`."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from stepgraph.cli import options
from stepgraph.task.errors import InputError
from stepgraph.task.files.outputs import OutputFile

_TIMING = "{entities:3} entities: {together_ms:6.0f} ms a step together, {one_by_one_ms:6.0f} ms one by one"
_TITLES = {
    "document": "Document level",
    "document_fuller_places": "The same, where `round table` may stand for `table`",
    "location_changes": "Location changes",
}


def eval_tracker(
    context: Context,
    data: Annotated[
        Path,
        Argument(metavar="DIR", help="A ProPara folder, a Recipes file, or procedures with `locations`."),
    ],
    online: Annotated[
        bool, Option("--online", help="As on a robot: one step at a time, with no list of entities.")
    ] = False,
    entities_given: Annotated[
        bool, Option("--entities-given", help="One step at a time, but with the list of entities.")
    ] = False,
    predictions: Annotated[Path | None, Option(help="Score this action file and run no model.")] = None,
    out: Annotated[
        Path | None, Option(help="Write the predictions to this new action file.", dir_okay=False)
    ] = None,
    limit: Annotated[
        int | None, Option(min=1, help="Score this many tasks, drawn with a fixed seed.")
    ] = None,
    speed: Annotated[
        bool, Option("--speed", help="Time a step against the number of entities, and score nothing.")
    ] = False,
    prose: Annotated[
        str,
        Option(metavar="CHECKPOINT", help="Read whole texts with a prose tracker: `default`, or a folder."),
    ] = "",
    checkpoint: options.TrackerCheckpoint = "default",
    knowledge: options.Knowledge = "",
    device: options.Device = "auto",
    precision: options.Precision = "auto",
    as_json: options.Json = False,
) -> None:
    """Score the tracker, or a file of predictions, with the papers' metrics."""
    from random import Random

    from tqdm.auto import tqdm

    from stepgraph.cli.display import console, print_json
    from stepgraph.evaluation.tracker.datasets import read_grids
    from stepgraph.evaluation.tracker.document_level import check_coverage
    from stepgraph.evaluation.tracker.predictions import as_on_a_robot, as_prose, with_entities_given
    from stepgraph.evaluation.tracker.propara import as_action_file, read_actions, to_actions
    from stepgraph.evaluation.tracker.report import score
    from stepgraph.runtime.loading import load_tracker

    if predictions and (online or entities_given or out):
        raise InputError(
            "--predictions scores a file as it is; leave out --online, --entities-given and --out"
        )
    if prose and (online or entities_given or predictions or speed):
        raise InputError(
            "--prose reads whole texts; leave out --online, --entities-given, --predictions and --speed"
        )
    gold = read_grids(data)
    output = OutputFile(out) if out else None
    if limit and limit < len(gold):
        gold = Random(0).sample(gold, limit)
    settings = options.settings_of(context, tracker_checkpoint=checkpoint)
    if speed:
        from stepgraph.evaluation.tracker.speed import time_steps

        for row in time_steps(load_tracker(settings).tracker, gold):
            print_json(row) if as_json else console.print(_TIMING.format(**row))
        return
    unlisted = online and not entities_given
    if predictions:
        mode, predicted = "from a file", read_actions(predictions)
        check_coverage(to_actions(gold), predicted)
    else:
        mode = "online" if unlisted else "online, entities given" if entities_given else "whole text"
        if prose:
            from stepgraph.models.tracker.prose import ProseTracker

            follow = partial(as_prose, ProseTracker.load(prose, device=device, precision=precision))
        elif unlisted:
            follow = partial(as_on_a_robot, load_tracker(settings))
        else:
            follow = partial(with_entities_given, load_tracker(settings).tracker, online=entities_given)
        predicted = to_actions(map(follow, tqdm(gold, unit="task", leave=False, disable=None)))
    if output:
        output.write(as_action_file({g.id: {name: predicted[g.id][name] for name in g.states} for g in gold}))
    scores = score(data, gold, predicted, unlisted=unlisted)
    if as_json:
        print_json({"mode": mode, "tasks": len(gold), **scores})
        return
    console.print(f"{len(gold)} tasks, {mode}")
    for metric, values in scores.items():
        _show(metric, values)


def _show(metric: str, values: Mapping[str, float]) -> None:
    from rich import box
    from rich.table import Table

    from stepgraph.cli.display import console

    if metric not in _TITLES:
        shown = {name: value for name, value in values.items() if not name.startswith("q")}
        console.print(f"\n{metric.capitalize()}: " + ", ".join(f"{n} {v:.1f}" for n, v in shown.items()))
        return
    table = Table("", "Precision", "Recall", "F1", "95% interval", box=box.SIMPLE_HEAD, show_edge=False)
    for prefix in (name.removesuffix("f1") for name in values if name.endswith("f1")):
        cells = [f"{values[prefix + column]:.1f}" for column in ("precision", "recall", "f1")]
        ends = [f"{values[key]:.1f}" for key in (f"{prefix}f1_low", f"{prefix}f1_high") if key in values]
        table.add_row(prefix.rstrip("_") or "overall", *cells, " to ".join(ends))
    console.print(f"\n{_TITLES[metric]}")
    console.print(table)
