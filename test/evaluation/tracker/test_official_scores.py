"""Both ProPara metrics against every value that the official scorers gave."""

import csv
from collections import defaultdict

import pytest

from stepgraph.evaluation.tracker.document_level import score_documents
from stepgraph.evaluation.tracker.propara import read_actions, read_rows
from stepgraph.evaluation.tracker.sentence_level import (
    count_answers,
    from_actions,
    read_labels,
    score_sentences,
)


@pytest.fixture(scope="module")
def propara(shared):
    return shared / "data/propara"


def expected(propara, level):
    groups = defaultdict(dict)
    with (propara / "expected-scores.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["level"] == level:
                groups[propara / row["predictions"], propara / row["answers"]][row["metric"]] = row["value"]
    assert groups
    return groups.items()


def test_document_level(propara):
    for (predictions, answers), values in expected(propara, "document"):
        scores = score_documents(read_actions(answers), read_actions(predictions))
        assert scores == pytest.approx({k: float(v) for k, v in values.items()}, abs=0.00051), predictions


def read_sentence_predictions(path):
    rows = defaultdict(dict)
    for _, paragraph, step, (name, before, after) in read_rows(path, "paragraph, step, name, from, to"):
        rows[paragraph, name][step] = before, after
    return rows


@pytest.mark.parametrize("level", ["sentence", "sentence-from-actions"])
def test_sentence_level(propara, level):
    for (path, answers), values in expected(propara, level):
        labels = read_labels(answers.parent)
        if level == "sentence":
            predictions = read_sentence_predictions(path)
        else:
            predictions = from_actions(read_actions(path), answers.parent)
        found = {name: f"{value:.2f}" for name, value in score_sentences(labels, predictions).items()}
        for question, count in count_answers(labels, predictions).items():
            found[f"q{question}_tp_fp_tn_fn"] = ",".join(str(count[key]) for key in ("tp", "fp", "tn", "fn"))
        assert found == {k: v if "," in v else f"{float(v):.2f}" for k, v in values.items()}, path
