"""Every score that applies to one set of predictions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from stepgraph.evaluation.intervals import bootstrap
from stepgraph.evaluation.tracker.datasets import is_propara
from stepgraph.evaluation.tracker.document_level import score_documents, score_paragraph, summarise
from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.evaluation.tracker.predictions import location_accuracy, with_gold_wording
from stepgraph.evaluation.tracker.propara import ANSWERS, Actions, locations, read_actions, to_actions
from stepgraph.evaluation.tracker.recipes import is_recipes, score_location_changes
from stepgraph.evaluation.tracker.sentence_level import from_actions, read_labels, score_sentences
from stepgraph.task.errors import InputError

Scores = dict[str, dict[str, float]]  # percentages, by metric


def score(path: Path, gold: Sequence[Grid], predicted: Actions, *, unlisted: bool = False) -> Scores:
    """`gold` was read from `path`. `unlisted` says that the tracker had to find the entities itself."""
    if is_recipes(path):
        return {"location_changes": _percent(score_location_changes(to_actions(gold), predicted))}
    if not is_propara(path):
        return {"locations": _percent(location_accuracy(gold, _grids(gold, predicted)))}
    everything = read_actions(path / ANSWERS)  # a MOVE to the same place counts, and a grid cannot hold it
    answers = {grid.id: everything[grid.id] for grid in gold}
    rows = [score_paragraph(own, predicted[id_]) for id_, own in answers.items()]
    main = "moves_f1" if gold[0].robot else "f1"
    interval = bootstrap(rows, statistic=lambda drawn: summarise(drawn.tolist())[main])
    scores = {
        "document": _percent({**summarise(rows), f"{main}_low": interval.low, f"{main}_high": interval.high})
    }
    if unlisted:
        reworded = to_actions(map(with_gold_wording, _grids(gold, predicted), gold))
        scores["document_fuller_places"] = _percent(score_documents(answers, reworded))
    if (folder := path.resolve().with_name("sentence-level")).is_dir():
        labels = read_labels(folder)
        if {label.paragraph for label in labels} <= answers.keys():
            found = score_sentences(labels, from_actions(predicted, folder))
            scores["sentence"] = {name: round(value, 2) for name, value in found.items()}
    return scores


def _grids(gold: Sequence[Grid], predicted: Actions) -> list[Grid]:
    grids = []
    for grid in gold:
        states = {name: locations(row) for name, row in predicted[grid.id].items()}
        if any(len(row) != len(grid.steps) + 1 for row in states.values()):
            raise InputError(f"the predictions for {grid.id} do not have its {len(grid.steps)} steps")
        grids.append(Grid(grid.id, grid.steps, states))
    return grids


def _percent(scores: Mapping[str, float]) -> dict[str, float]:
    return {name: round(100 * value, 2) for name, value in scores.items()}
