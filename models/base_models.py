"""Which base models a set-up needs."""

from collections.abc import Iterable
from pathlib import Path

from stepgraph.models.captioner import DEFAULT_CAPTIONER, captioning_is_on
from stepgraph.models.checkpoint import find_checkpoint, read_config, shipped_checkpoints
from stepgraph.models.embedder import DEFAULT_EMBEDDER
from stepgraph.models.planner.config import read_planner_config


def base_models(planners: Iterable[str] = (), trackers: Iterable[str] = (), captioner: str = "") -> list[str]:
    """The ids or folders behind the shipped checkpoints and those given. `captioner` may be `none`."""
    names = [read_planner_config(folder).architecture.base for folder in checkpoints("planner", planners)]
    names += [read_config(folder, "tracker")["base"] for folder in checkpoints("tracker", trackers)]
    names.append(DEFAULT_EMBEDDER)
    if captioning_is_on(captioner):
        names.append(captioner or DEFAULT_CAPTIONER)
    return list(dict.fromkeys(names))


def checkpoints(kind: str, names: Iterable[str] = ()) -> list[Path]:
    """The folders of the shipped checkpoints of one kind, and of those named."""
    named = [find_checkpoint(kind, name) for name in names]
    return list(dict.fromkeys([*shipped_checkpoints(kind).values(), *named]))
