"""Which checkpoints and base models a set-up needs."""

from collections.abc import Iterable
from pathlib import Path

from stepgraph.models.captioner import DEFAULT_CAPTIONER, captioning_is_on
from stepgraph.models.checker import checking_is_on
from stepgraph.models.checkpoint import bases_of, find_checkpoint, read_config, shipped_checkpoints
from stepgraph.models.embedder import DEFAULT_EMBEDDER


def base_models(
    planners: Iterable[str] = (),
    trackers: Iterable[str] = (),
    captioner: str = "",
    checkers: Iterable[str] = (),
) -> list[str]:
    """The ids or folders of the bases of `checkpoints`, the embedder, and the captioner unless `none`."""
    ours = checkpoints(planners, trackers, checkers)
    names = [name for folder, kind in ours.items() for name in bases_of(read_config(folder, kind))]
    names.append(DEFAULT_EMBEDDER)
    if captioning_is_on(captioner):
        names.append(captioner or DEFAULT_CAPTIONER)
    return list(dict.fromkeys(names))


def checkpoints(planners: Iterable[str], trackers: Iterable[str], checkers: Iterable[str]) -> dict[Path, str]:
    """The folder and kind of each checkpoint named, and of the shipped planners and trackers."""
    names: dict[str, Iterable[str]] = {
        "planner": [*shipped_checkpoints("planner"), *planners],
        "tracker": [*shipped_checkpoints("tracker"), *trackers],
        "checker": filter(checking_is_on, checkers),
    }
    return {find_checkpoint(kind, name): kind for kind, own in names.items() for name in own}
