"""`stepgraph train prose`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from stepgraph.cli import options


def train_prose(
    data: Annotated[list[Path], Argument(help="ProPara folders. Of a folder of splits, `train` and `dev`.")],
    out: Annotated[Path, Option(help="The checkpoint's folder.")],
    extra: Annotated[
        list[Path] | None, Option(help="More text to learn from, which is never scored.")
    ] = None,
    device: options.Device = "auto",
    precision: options.Precision = "auto",
) -> None:
    """Train the optional tracker for whole texts, by cross-validation."""
    from stepgraph.evaluation.tracker.datasets import has_splits, is_propara, read_grids
    from stepgraph.models.checkpoint import check_unused

    check_unused(out)
    splits = [
        [path / "train", *filter(is_propara, [path / "dev"])] if has_splits(path) else [path] for path in data
    ]
    grids = [grid for paths in splits for path in paths for grid in read_grids(path)]
    more = [grid for path in extra or () for grid in read_grids(path)]

    import torch

    from stepgraph.models.tracker.prose import ProseConfig, ProseTracker
    from stepgraph.training.tracker.prose import EPOCHS, fit, read_topics, save

    torch.manual_seed(0)
    tracker = ProseTracker(ProseConfig(), device, precision)
    score = fit(tracker, grids, more, read_topics(data), EPOCHS)
    save(tracker, out, [f"`{path.resolve().name}`" for path in (*data, *(extra or ()))], score)
    echo(f"Cross-validated F1: {100 * score:.1f}. Try it with `stepgraph eval tracker DATA --prose {out}`")
