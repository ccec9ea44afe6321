"""Labelled text from any of the layouts that training and scoring take."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from stepgraph.evaluation.tracker.grids import Grid, from_procedure
from stepgraph.evaluation.tracker.propara import ANSWERS, SENTENCES, read_folder
from stepgraph.evaluation.tracker.recipes import is_recipes, read_recipes
from stepgraph.language.manuals import read_procedures
from stepgraph.task.errors import InputError


def is_propara(path: Path) -> bool:
    """Whether a path is a folder in ProPara's layout."""
    return (path / SENTENCES).exists() or (path / ANSWERS).exists()


def has_splits(path: Path) -> bool:
    """Whether a path is a folder with a ProPara folder `train` in it."""
    return is_propara(path / "train")


def read_grids(path: Path) -> list[Grid]:
    """From a ProPara folder, a Recipes file, or procedures with `locations`, skipping any without."""
    if is_propara(path):
        return read_folder(path)
    if is_recipes(path):
        return read_recipes(path)
    if has_splits(path):
        raise InputError(f"{path} holds several splits; give one of them, such as {path / 'dev'}")
    grids = [grid for grid in map(from_procedure, read_procedures(path)) if grid.states]
    if not grids:
        raise InputError(f"{path} has no procedure with `locations`, and no {SENTENCES} with {ANSWERS}")
    taken = Counter(grid.id for grid in grids)
    return [replace(g, id=f"{g.id}#{n}") if taken[g.id] > 1 else g for n, g in enumerate(grids, 1)]
