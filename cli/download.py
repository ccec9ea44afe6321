"""`stepgraph download`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stepgraph.cli import options
from stepgraph.runtime.settings import Settings


def download(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where the models go.", file_okay=False)],
    checkpoint: options.Checkpoint = Settings.checkpoint,
    tracker_checkpoint: options.TrackerCheckpoint = Settings.tracker_checkpoint,
    captioner: options.Captioner = "",
    checker: options.CheckerOrNone = "default",
    models: Annotated[list[str] | None, Option("--model", help="One more hub model to fetch.")] = None,
) -> None:
    """Put every base model in a folder, for a robot with no network."""
    from stepgraph.models.base_models import base_models
    from stepgraph.models.hub import MODELS_VARIABLE, prepare

    names = base_models([checkpoint], [tracker_checkpoint], captioner, [checker])
    for name in dict.fromkeys([*names, *(models or ())]):
        if Path(name).expanduser().is_dir():
            print(f"{name} is a folder already; copy it to the robot as it is")
            continue
        size = sum(file.stat().st_size for file in prepare(name, folder.expanduser()).rglob("*"))
        print(f"{name}  {size / 1e6:,.0f} MB", flush=True)
    print("\nWith this set, stepgraph loads models from that folder and never uses the network:")
    print(f"export {MODELS_VARIABLE}={shlex.quote(str(folder.expanduser().resolve()))}")
