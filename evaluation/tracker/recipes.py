"""The Recipes data set (Bosselut et al. 2018), in the JSON layout of MeeT, and its metric."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from stepgraph.evaluation.tracker.document_level import with_f1
from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.evaluation.tracker.propara import Actions, locations
from stepgraph.models.tracker.words import readable
from stepgraph.task.errors import InputError
from stepgraph.task.files.text import read_text
from stepgraph.task.files.yaml_documents import describe
from stepgraph.task.messages import UNKNOWN
from stepgraph.task.procedures import GONE


class _Sentence(BaseModel):
    sentence: str


class _Ingredient(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    entity: str
    sentence_list: list[_Sentence] = Field(min_length=1)
    gold_state_seq: list[str]  # `E` exists, `O` does not
    gold_loc_seq: list[str]  # before the first step, and after each


def is_recipes(path: Path) -> bool:
    """Whether a file is in the JSON layout of the Recipes data."""
    return path.suffix.lower() == ".json" and path.is_file() and '"gold_loc_seq"' in read_text(path)


def read_recipes(path: Path) -> list[Grid]:
    """The file has one record for each ingredient of each recipe."""
    try:
        records = TypeAdapter(list[_Ingredient]).validate_json(read_text(path))
    except ValidationError as error:
        raise InputError(f"{path} is not a Recipes file: {describe(error)}") from error
    steps: dict[str, tuple[str, ...]] = {}
    states: dict[str, dict[str, tuple[str, ...]]] = {}
    for record in records:
        count = len(steps.setdefault(record.id, tuple(item.sentence for item in record.sentence_list)))
        if (len(record.gold_state_seq), len(record.gold_loc_seq)) != (count, count + 1):
            raise InputError(
                f"{path}: {record.entity} in recipe {record.id} "
                f"needs {count} states and {count + 1} locations"
            )
        pairs = zip(["E", *record.gold_state_seq], record.gold_loc_seq, strict=True)
        row = tuple(GONE if state == "O" else place or UNKNOWN for state, place in pairs)
        states.setdefault(record.id, {})[record.entity] = row
    return [Grid(id_, steps[id_], states[id_]) for id_ in steps]


def score_location_changes(gold: Actions, predicted: Actions) -> Mapping[str, float]:
    """Precision, recall and F1, pooled over each (ingredient, step, new location)."""
    wanted, found = _changes(gold), _changes({id_: predicted[id_] for id_ in gold})
    right = len(wanted & found)
    return with_f1("", right / (len(found) or 1), right / (len(wanted) or 1))


def _changes(actions: Actions) -> set[tuple[str, str, int, str]]:
    rows = [(id_, name, locations(row)) for id_, rows in actions.items() for name, row in rows.items()]
    return {
        (id_, name, step, readable(row[step]))
        for id_, name, row in rows
        for step in range(1, len(row))
        if row[step] not in (row[step - 1], GONE)
    }
