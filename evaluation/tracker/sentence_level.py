"""ProPara's sentence-level metric (Dalvi et al. 2018): ten questions in three categories."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import snowballstemmer

from stepgraph.evaluation.tracker.propara import Actions
from stepgraph.task.errors import InputError
from stepgraph.task.files.text import read_text
from stepgraph.task.messages import UNKNOWN
from stepgraph.task.procedures import GONE

NULL, UNK = "null", "unk"
_SPELLING = {GONE: NULL, UNKNOWN: UNK, "": UNK}
_CATEGORIES = {"cat1": (1, 4, 7), "cat2": (2, 5, 8), "cat3": (3, 6, 9, 10)}
_MICRO_WEIGHTS = (750, 601, 823)
_STEMMER = snowballstemmer.stemmer("english")

Row = Mapping[int, tuple[str, str]]  # from and to, by step
Predictions = Mapping[tuple[str, str], Row]  # by paragraph and name
Counts = Mapping[int, Counter[str]]  # tp, fp, tn and fn, by question


@dataclass(frozen=True)
class Label:
    """One event that one annotator listed."""

    paragraph: str
    annotator: str
    step: int
    name: str
    event: str
    before: str
    after: str


def _table(path: Path, width: int) -> list[list[str]]:
    rows = [line.split("\t") for line in read_text(path).split("\n") if line.strip()][1:]
    if not rows or any(len(row) != width or (width > 3 and not row[2].isdecimal()) for row in rows):
        raise InputError(f"{path} is not ProPara's sentence-level table of {width} columns")
    return rows


def read_labels(folder: Path) -> list[Label]:
    """The annotators' events in a `sentence-level` folder."""
    return [Label(row[0], row[1], int(row[2]), *row[3:]) for row in _table(folder / "events.tsv", 7)]


def from_actions(actions: Actions, folder: Path) -> Predictions:
    """Each annotated name gets the row of the participant that `names.tsv` gives it."""
    return {
        (paragraph, name): {
            step: (_SPELLING.get(action.before, action.before), _SPELLING.get(action.after, action.after))
            for step, action in enumerate(actions[paragraph].get(participant, ()), 1)
        }
        for paragraph, name, participant in _table(folder / "names.tsv", 3)
    }


def score_sentences(labels: Sequence[Label], predictions: Predictions) -> dict[str, float]:
    """Percentages: `q1` to `q10`, `cat1` to `cat3`, `macro` and `micro`."""
    scores = {}
    for question, count in sorted(count_answers(labels, predictions).items()):
        right = 2 * count["tp"] if question == 8 else count["tp"] + count["tn"]  # 8 is an F1
        scores[f"q{question}"] = 100 * right / ((right + count["fp"] + count["fn"]) or 1)
    for category, questions in _CATEGORIES.items():
        scores[category] = fmean(scores[f"q{question}"] for question in questions)
    categories = [scores[category] for category in _CATEGORIES]
    weighted = sum(score * weight for score, weight in zip(categories, _MICRO_WEIGHTS, strict=True))
    return {**scores, "macro": fmean(categories), "micro": weighted / sum(_MICRO_WEIGHTS)}


def count_answers(labels: Sequence[Label], predictions: Predictions) -> Counts:
    """How the predictions fare on each of the ten questions."""
    counts: dict[int, Counter[str]] = {question: Counter() for question in range(1, 11)}
    listed: dict[tuple[str, str, str, str], set[int]] = defaultdict(set)
    for label in labels:
        listed[label.paragraph, label.annotator, label.name, label.event].add(label.step)
        _count_label(counts, label, predictions.get((label.paragraph, label.name), {}))
    annotators = {(label.paragraph, label.annotator) for label in labels}
    for paragraph, name in {(label.paragraph, label.name) for label in labels}:
        row = predictions.get((paragraph, name), {})
        for annotator in (who for where, who in annotators if where == paragraph):
            for question, event in ((1, "create"), (4, "destroy"), (7, "move")):
                counts[question][_verdict(_steps(row, event), listed[paragraph, annotator, name, event])] += 1
            if moved := listed[paragraph, annotator, name, "move"]:
                found = _steps(row, "move")
                counts[8].update(_verdict(step in found, step in moved) for step in {*row, *moved})
    return counts


def _verdict(predicted: object, gold: object) -> str:
    return ("t" if bool(predicted) == bool(gold) else "f") + ("p" if predicted else "n")


def _count_label(counts: Counts, label: Label, row: Row) -> None:
    before, after = row.get(label.step, (UNK, UNK))
    if label.event != "move":
        steps = _steps(row, label.event)
        verdict = "tp" if label.step in steps else "fp" if steps else "fn"
        counts[2 if label.event == "create" else 5][verdict] += 1
    asked = {
        "create": [(3, after, label.after)],
        "destroy": [(6, before, label.before)],
        "move": [(9, before, label.before), (10, after, label.after)],
    }
    for question, predicted, gold in asked.get(label.event, ()):
        if gold != UNK:
            verdict = "fn" if predicted in (NULL, UNK) else "tp" if _within(predicted, gold) else "fp"
            counts[question][verdict] += 1


def _steps(row: Row, event: str) -> set[int]:
    order = sorted(row)
    if event == "move":
        return {step for step in order if row[step][0] != row[step][1] and NULL not in row[step]}
    if event == "create":
        return set([s for s in order if row[s][1] != NULL][:1] if order and row[order[0]][0] == NULL else [])
    return set([s for s in order if row[s][0] != NULL][-1:] if order and row[order[-1]][1] == NULL else [])


def _within(predicted: str, gold: str) -> bool:
    part, whole = (_STEMMER.stemWords(place.lower().replace('"', "").split()) for place in (predicted, gold))
    return predicted == gold or any(whole[start : start + len(part)] == part for start in range(len(whole)))
