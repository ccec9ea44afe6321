"""The metrics that need no model beyond the sentence embedder. Rates are in percent."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from stepgraph.evaluation import text_metrics as text
from stepgraph.evaluation.intervals import mean
from stepgraph.evaluation.planner.samples import Sample
from stepgraph.evaluation.text_metrics import ORDERS, SAME_MEANING, Column
from stepgraph.language.plain_steps import unpunctuated
from stepgraph.models.embedder import Embedder
from stepgraph.models.planner.query import Proposal

_REPEAT = 70  # ROUGE-L with a done step
_BINS = 10


def accuracy_columns(samples: Sequence[Sample], steps: Sequence[str]) -> dict[str, Column]:
    """BLEU and ROUGE-L of each proposed step against its sample's true one."""
    targets = [sample.target for sample in samples]
    bare = [
        text.rouge_l(unpunctuated(step), unpunctuated(target))
        for step, target in zip(steps, targets, strict=True)
    ]
    return {**text.text_columns(steps, targets), "rouge_l_no_full_stop": (np.array(bare), mean)}


def style_columns(samples: Sequence[Sample], steps: Sequence[str]) -> dict[str, Column]:
    """What can be said of the references too: length, repeats and tables 5 to 7."""
    pairs = [(step, sample.query.steps) for step, sample in zip(steps, samples, strict=True)]
    repeats = [
        any(text.rouge_l(unpunctuated(step), unpunctuated(old)) > _REPEAT for old in done)
        for step, done in pairs
    ]
    columns: dict[str, Column] = {
        "words": (np.array([len(step.split()) for step in steps], float), mean),
        "repeats": (100.0 * np.array(repeats), mean),
    }
    for n in ORDERS:
        columns[f"history_overlap_{n}"] = (
            np.array([text.overlap_counts(*p, n) for p in pairs], float),
            _share,
        )
    columns |= {f"self_bleu_{n}": (text.self_bleu(steps, n), mean) for n in ORDERS}
    return columns | {f"distinct_{n}": (text.distinct_counts(steps, n), _share) for n in ORDERS}


def meaning_columns(
    samples: Sequence[Sample], answers: Sequence[Proposal], embedder: Embedder
) -> dict[str, Column]:
    """Whether the first candidate, or any, means the next step; and the first one's calibration."""
    cosines = similarities(samples, answers, embedder)
    chances = [answer.candidates[0].probability if answer.candidates else 0.0 for answer in answers]
    first = [any(came_next(own)[:1]) for own in cosines]
    return {
        "match_at_1": (100.0 * np.array([max(own[:1], default=0) >= SAME_MEANING for own in cosines]), mean),
        "match_at_5": (100.0 * np.array([max(own, default=0) >= SAME_MEANING for own in cosines]), mean),
        "candidate_ece": (np.column_stack([chances, first]), calibration_error),
    }


def similarities(
    samples: Sequence[Sample], answers: Sequence[Proposal], embedder: Embedder
) -> list[list[float]]:
    """Of each candidate of each answer to the true step."""
    rows = [[s.target, *(c.text for c in a.candidates)] for s, a in zip(samples, answers, strict=True)]
    return [(own[1:] @ own[0]).tolist() for own in _vectors(rows, embedder)]


def came_next(cosines: Sequence[float]) -> list[bool]:
    """What a candidate's probability is of: that it is the closest to the true step, and means the same."""
    return [cosine >= max(SAME_MEANING, *cosines) for cosine in cosines]


def text_at_1(samples: Sequence[Sample], steps: Sequence[str], embedder: Embedder) -> Column:
    """Whether the task's step that is most like the answer is still to come (section 5)."""
    vectors = _vectors([[step, *s.procedure.steps] for s, step in zip(samples, steps, strict=True)], embedder)
    hits = [(own[1:] @ own[0]).argmax() >= s.done for s, own in zip(samples, vectors, strict=True)]
    return 100.0 * np.array(hits), mean


def done_columns(samples: Sequence[Sample], answers: Sequence[Proposal]) -> dict[str, Column]:
    """Over all samples, the ends of tasks included. Both are between 0 and 1."""
    rows = np.array(
        [(a.done_probability, not s.target) for s, a in zip(samples, answers, strict=True)], float
    )
    return {"done_auc": (rows, _auc), "done_ece": (rows, calibration_error)} if rows[:, 1].any() else {}


def calibration_error(rows: NDArray[np.float64]) -> float:
    """Expected calibration error of (probability, outcome) rows, over ten equal bins."""
    bins = np.minimum((rows[:, 0] * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, rows[:, 0] - rows[:, 1])).sum() / len(rows))


def _auc(rows: NDArray[np.float64]) -> float:
    return float(roc_auc_score(rows[:, 1], rows[:, 0])) if 0 < rows[:, 1].sum() < len(rows) else np.nan


def _share(rows: NDArray[np.float64]) -> float:
    return float(100 * rows[:, 0].sum() / max(1, rows[:, 1].sum()))


def _vectors(rows: Sequence[Sequence[str]], embedder: Embedder) -> list[NDArray[np.float32]]:
    vectors = embedder.encode_stored([unpunctuated(step) for row in rows for step in row])
    return np.split(vectors, np.cumsum([len(row) for row in rows])[:-1])
