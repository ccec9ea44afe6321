"""Which tasks a run learns from, and which choose its checkpoint."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from stepgraph.evaluation.tracker.datasets import has_splits, is_propara, read_grids
from stepgraph.evaluation.tracker.grids import Grid

_HELD_OUT = 10  # with no dev data, one task in this many
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Splits:
    train: Sequence[Grid]
    dev: Sequence[Grid]
    names: Sequence[str] = ()  # for the card


def read_splits(data: Sequence[Path], dev: Sequence[Path] = ()) -> Splits:
    """A folder of splits gives its `train` and its `dev`; its `test` is never read."""
    names = ["/".join(path.resolve().parts[-2:]) if is_propara(path) else path.name for path in data]
    train = [grid for path in data for grid in read_grids(path / "train" if has_splits(path) else path)]
    own = [path / "dev" for path in data if has_splits(path) and is_propara(path / "dev")]
    if held := [grid for path in (*own, *dev) for grid in read_grids(path)]:
        return Splits(train, held, names)
    if len(train) < _HELD_OUT:
        log.warning("too few tasks to hold any out: the dev score is on the training data; give --dev")
        return Splits(train, train, names)
    Random(0).shuffle(train)
    return Splits(train[len(train) // _HELD_OUT :], train[: len(train) // _HELD_OUT], names)
