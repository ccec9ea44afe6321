"""ProPara's document-level metric (Tandon et al. 2018): inputs, outputs, conversions and moves."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import fmean

from nltk.stem import PorterStemmer

from stepgraph.evaluation.tracker.propara import CREATE, DESTROY, MOVE, Actions, Paragraph, locations
from stepgraph.task.errors import InputError
from stepgraph.task.messages import UNKNOWN
from stepgraph.task.procedures import GONE

QUESTIONS = ("inputs", "outputs", "conversions", "moves")
_DETERMINER = re.compile(r"^(?:a|an|the|your|his|their|my|another|other|this|that) ")
_SPELLING = {GONE: "null", UNKNOWN: "unk"}
_STEMMER = PorterStemmer()

Field = tuple[frozenset[str], ...]  # its members, each a set of alternatives
Item = tuple[int, tuple[Field, ...]]  # the step, or 0, and the fields


def check_coverage(gold: Actions, predicted: Actions) -> None:
    """Raise InputError unless the predictions have just the answers' participants."""
    for paragraph, participants in gold.items():
        if paragraph not in predicted:
            raise InputError(f"the predictions lack paragraph {paragraph}")
        if odd := sorted(participants.keys() ^ predicted[paragraph].keys()):
            problem = "lack the participant" if odd[0] in participants else "have the unknown participant"
            raise InputError(f"the predictions for paragraph {paragraph} {problem} {odd[0]!r}")


def score_documents(gold: Actions, predicted: Actions) -> dict[str, float]:
    """Precision, recall and F1 from 0 to 1, overall and as `moves_f1` and the like. Rounded as officially."""
    return summarise([score_paragraph(answers, predicted[id_]) for id_, answers in gold.items()])


def score_paragraph(gold: Paragraph, predicted: Paragraph) -> list[float]:
    """Precision and then recall, for each question in turn."""
    pairs = zip(_answers(gold), _answers(predicted), strict=True)
    return [value for own, other in pairs for value in _precision_and_recall(own, other)]


def summarise(rows: Sequence[Sequence[float]]) -> dict[str, float]:
    """The scores of a corpus, from the rows that `score_paragraph` gives."""
    means = [round(fmean(column), 3) for column in zip(*rows, strict=True)]
    precisions, recalls = means[::2], means[1::2]
    scores = with_f1("", fmean(precisions), fmean(recalls))
    for question, precision, recall in zip(QUESTIONS, precisions, recalls, strict=True):
        scores |= with_f1(f"{question}_", precision, recall)
    return scores


def with_f1(prefix: str, precision: float, recall: float) -> dict[str, float]:
    """Precision, recall and their F1, by names that start with `prefix`."""
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return {f"{prefix}precision": precision, f"{prefix}recall": recall, f"{prefix}f1": f1}


def _answers(paragraph: Paragraph) -> tuple[list[Item], ...]:
    inputs: list[Item] = []
    outputs: list[Item] = []
    moves: list[Item] = []
    for name, actions in paragraph.items():
        kinds, places = [action.kind for action in actions], locations(actions)
        splits = [(kind, {*kinds[:step]}, {*kinds[step + 1 :]}) for step, kind in enumerate(kinds)]
        if any(k == DESTROY and CREATE not in was and not {CREATE, MOVE} & later for k, was, later in splits):
            inputs.append((0, (_things([name]),)))
        if any(
            k == CREATE and not {DESTROY, MOVE} & was and DESTROY not in later for k, was, later in splits
        ):
            outputs.append((0, (_things([name]),)))
        for step, kind in enumerate(kinds, 1):
            before, after = places[step - 1 : step + 1]
            if kind == MOVE or (before != after and GONE not in (before, after)):
                moves.append((step, (_things([name]), _places([before]), _places([after]))))
    return inputs, outputs, list(_conversions(paragraph)), moves


def _conversions(paragraph: Paragraph) -> Iterator[Item]:
    rows = {name: locations(actions) for name, actions in paragraph.items()}
    last = max(map(len, rows.values()), default=1) - 1

    def changes(t: int) -> tuple[dict[str, str], dict[str, str]]:
        return (
            {name: row[t - 1] for name, row in rows.items() if row[t] == GONE != row[t - 1]},
            {name: row[t] for name, row in rows.items() if row[t - 1] == GONE != row[t]},
        )

    for step in range(1, last + 1):
        destroyed, created = changes(step)
        places = [*destroyed.values(), *created.values()]
        if bool(destroyed) != bool(created) and step <= last - 2:  # the official bound
            next_destroyed, next_created = changes(step + 1)
            if destroyed and not next_destroyed:
                created = {name: place for name, place in next_created.items() if name not in destroyed}
            elif created and not next_created:
                destroyed = {name: place for name, place in next_destroyed.items() if name not in created}
            places += [*next_destroyed.values(), *next_created.values()]
        if destroyed and created:
            yield step, (_things(list(destroyed)), _things(list(created)), _places(sorted(set(places))))


def _things(names: Sequence[str]) -> Field:
    return tuple(frozenset(synonym.strip() for synonym in name.split(";")) for name in sorted(names))


def _places(places: Sequence[str]) -> Field:
    members = [member for place in places for member in _SPELLING.get(place, place).split(" AND ")]
    return tuple(frozenset(map(_normal_form, member.split(" OR "))) for member in members)


@lru_cache(maxsize=10_000)
def _normal_form(place: str) -> str:
    """The whole phrase is stemmed as one word, as the official scorer does."""
    return str(_STEMMER.stem(_DETERMINER.sub("", place.strip().lower()))).strip()


def _overlap(gold: Field, predicted: Field) -> float:
    shared = sum(bool(one & other) for one in gold for other in predicted)
    total = len(gold) + len(predicted) - shared
    return 1.0 if gold == predicted or total <= 0 else shared / total


def _similarity(gold: Item, predicted: Item) -> float:
    return fmean(map(_overlap, gold[1], predicted[1])) if gold[0] == predicted[0] else 0.0


def _precision_and_recall(gold: Sequence[Item], predicted: Sequence[Item]) -> tuple[float, float]:
    if not gold or not predicted:
        return float(not predicted), float(not gold)
    table = [[_similarity(own, other) for other in predicted] for own in gold]
    found = sum(map(max, zip(*table, strict=True)))
    covered = found if len(gold) == len(predicted) else sum(map(max, table))
    return found / len(predicted), covered / len(gold)
