"""`stepgraph train tracker`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from stepgraph.cli import options


def train_tracker(
    data: Annotated[list[Path], Argument(help="Procedures with `locations`, or ProPara folders.")],
    out: Annotated[Path, Option(help="The checkpoint's folder. The same command resumes a killed run.")],
    dev: Annotated[
        list[Path] | None,
        Option(help="Data that chooses the checkpoint. Default: a `dev` folder in DATA, or a tenth of DATA."),
    ] = None,
    recipe: Annotated[
        str, Option(help="default, paper, no-graph, no-context, no-pretraining, or a YAML file.")
    ] = "default",
    start: Annotated[
        str | None, Option(help="default, a checkpoint's folder, or base for the plain encoder.")
    ] = None,
    knowledge: Annotated[Path | None, Option(help="ConceptNet triples to train with.")] = None,
    full: Annotated[bool, Option("--full", help="Tune every weight, not a low-rank delta.")] = False,
    steps: Annotated[int | None, Option(min=1, help="Train for this many batches.")] = None,
    batch_size: Annotated[int | None, Option(min=1, help="Samples a batch, on each process.")] = None,
    learning_rate: Annotated[float | None, Option(help="The peak learning rate.")] = None,
    seed: Annotated[int | None, Option(min=0, help="Decides the samples and the dropout.")] = None,
    device: options.Device = "auto",
) -> None:
    """Train the tracker on text labelled with where things are. Options override the recipe."""
    from stepgraph.training.recipe_files import read_recipe, with_changes
    from stepgraph.training.tracker.recipe import Recipe
    from stepgraph.training.tracker.splits import read_splits

    schedule = {"steps": steps, "learning_rate": learning_rate, "seed": seed}
    changes = {
        "start": start,
        "batch_size": batch_size,
        "schedule": {name: value for name, value in schedule.items() if value is not None},
        **({"model": {"lora_rank": 0}, "frozen_layers": 0} if full else {}),
    }
    given = {name: value for name, value in changes.items() if value is not None}
    settings = with_changes(read_recipe(Recipe, "tracker", recipe), given)
    splits = read_splits(data, dev or ())

    from accelerate import PartialState

    from stepgraph.training.loop import train
    from stepgraph.training.tracker.run import make_objective

    progress = train(make_objective(splits, settings, knowledge), settings.schedule, out, device)
    if PartialState().is_main_process:
        echo(f"{out} holds step {progress.best_step} of {progress.step}, the best on dev.")
        echo(f"Try it with `stepgraph eval tracker DATA --online --checkpoint {out}`")
