"""Averages the weights of runs that began from one checkpoint and differ in their seeds."""

from pathlib import Path

import torch
import typer

from stepgraph.models.checkpoint import CARD, read_checkpoint, write_checkpoint


def average(kind: str, out: Path, runs: list[Path]) -> None:
    """KIND is planner or tracker. OUT, a new folder, gets the first run's settings and card."""
    if out.exists():
        raise typer.BadParameter(f"{out} exists already")
    configs, weights = zip(*(read_checkpoint(run, kind) for run in runs), strict=True)
    if len({tuple((name, tensor.shape) for name, tensor in own.items()) for own in weights}) > 1:
        raise typer.BadParameter("the runs differ in their architecture")
    mean = {name: torch.stack([own[name] for own in weights]).mean(0) for name in weights[0]}
    card = f"{(runs[0] / CARD).read_text('utf-8')}\nThese weights are the mean of {len(runs)} such runs.\n"
    write_checkpoint(out, kind, configs[0], mean, card)


if __name__ == "__main__":
    typer.run(average)
