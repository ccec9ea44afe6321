"""`stepgraph train planner`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, echo

from stepgraph.cli import options


def train_planner(
    data: Annotated[list[Path], Argument(help="Procedure files, the authors' JSON Lines, bags, or folders.")],
    out: Annotated[Path, Option(help="The checkpoint's folder. The same command resumes a killed run.")],
    dev: Annotated[
        list[Path] | None, Option(help="Procedures that choose the checkpoint. Default: a tenth of DATA.")
    ] = None,
    recipe: Annotated[
        str, Option(help="finetune, general, household, gardening, crafts, ablation, ablation-cpu, or YAML.")
    ] = "finetune",
    start: Annotated[
        str | None, Option(help="general, household, a checkpoint's folder, or base for plain BART.")
    ] = None,
    variant: Annotated[
        str | None, Option(help="An ablation: bart, retrieval-bart, cp, cp+m, cp+m+r or cp+m+r+cl.")
    ] = None,
    full: Annotated[bool, Option("--full", help="Tune every weight, not a low-rank delta.")] = False,
    steps: Annotated[int | None, Option(min=0, help="Train for exactly this many steps.")] = None,
    batch_size: Annotated[int | None, Option(min=1, help="Samples a step, on each process.")] = None,
    learning_rate: Annotated[float | None, Option(help="The peak learning rate.")] = None,
    seed: Annotated[int | None, Option(min=0, help="Decides the samples and the dropout.")] = None,
    annotations: Annotated[Path | None, Option(help="A CSV of instructions for bags that have none.")] = None,
    episodes: Annotated[
        list[Path] | None,
        Option(help="Folders of robot episodes, whose real captions teach the caption gate."),
    ] = None,
    captioner: options.Captioner = "",
    device: options.Device = "auto",
) -> None:
    """Train the planner on your own procedures or recordings. Options override the recipe."""
    from stepgraph.bags.procedures import read_sources
    from stepgraph.evaluation.planner.episodes import read_episodes
    from stepgraph.evaluation.planner.photos import PhotoCaptions
    from stepgraph.evaluation.planner.samples import whole_procedures
    from stepgraph.training.planner.recipe import Recipe, variant_changes
    from stepgraph.training.recipe_files import read_recipe, with_changes

    settings = read_recipe(Recipe, "planner", recipe)
    if variant:
        settings = with_changes(settings, variant_changes(variant))
    schedule = _given(steps=steps, learning_rate=learning_rate, seed=seed)
    settings = with_changes(settings, _given(start=start, batch_size=batch_size, schedule=schedule))
    if steps is not None:
        settings = with_changes(settings, {"epochs": None})
    if full:
        settings = with_changes(settings, {"architecture": {"rank": 0}})

    photos = PhotoCaptions(captioner, device)
    training, held_out = (
        photos.captioned(whole_procedures(read_sources(*paths, annotations=annotations))) if paths else []
        for paths in (data, dev)
    )
    recorded = read_episodes(episodes or (), photos)
    del photos  # BLIP is large

    from accelerate import PartialState

    from stepgraph.training.planner.run import train_planner as run

    progress = run(training, held_out, settings, out, device, recorded)
    if PartialState().is_main_process:
        echo(f"{out} holds step {progress.best_step} of {progress.step}, the best on dev.")
        echo(f"Use it with --checkpoint {out}")


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
