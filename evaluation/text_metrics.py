"""The paper's text metrics in percent, equal to pycocoevalcap's on lower-cased, white-space tokens.

That package is a 100 MB download and gives no per-sample counts to resample, so BLEU and ROUGE-L are here.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np
from nltk.util import ngrams
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

from stepgraph.evaluation.intervals import Statistic, mean

ORDERS = (1, 2, 3, 4)
SAME_MEANING = 0.7  # the cosine of MiniLM embeddings from which two steps count as a match
_BETA = 1.2

Column = tuple[NDArray[np.float64], Statistic]


def words(text: str) -> tuple[str, ...]:
    """The text's lower-cased tokens, split at white space."""
    return tuple(text.lower().split())


def rouge_l(prediction: str, reference: str) -> float:
    """ROUGE-L of one prediction, from 0 to 100."""
    said, meant = words(prediction), words(reference)
    if not (common := LCSseq.similarity(said, meant)):
        return 0.0
    precision, recall = common / len(said), common / len(meant)
    return 100 * (1 + _BETA**2) * precision * recall / (recall + _BETA**2 * precision)


def bleu_counts(prediction: str, reference: str) -> list[int]:
    """Both lengths, then the matched and the predicted n-grams of each order."""
    said, meant = words(prediction), words(reference)
    counts = [len(said), len(meant)]
    for order in ORDERS:
        own = _grams(said, order)
        counts += [(own & _grams(meant, order)).total(), own.total()]
    return counts


def bleu(counts: NDArray[np.float64], order: int) -> float:
    """Corpus BLEU from one row of `bleu_counts` a sample."""
    said, meant, *grams = counts.sum(0)
    precisions = [(grams[2 * n] + 1e-15) / (grams[2 * n + 1] + 1e-9) for n in range(order)]
    brevity = math.exp(min(0.0, 1 - meant / said)) if said else 0.0
    return float(100 * brevity * math.prod(precisions) ** (1 / order))


def text_columns(predictions: Sequence[str], references: Sequence[str]) -> dict[str, Column]:
    """For each metric, one row a sample and the statistic that turns rows into the score."""
    pairs = list(zip(predictions, references, strict=True))
    counts = np.array([bleu_counts(*pair) for pair in pairs], np.float64)
    columns: dict[str, Column] = {f"bleu_{n}": (counts, partial(bleu, order=n)) for n in ORDERS}
    return {**columns, "rouge_l": (np.array([rouge_l(*pair) for pair in pairs]), mean)}


def overlap_counts(text: str, history: Sequence[str], order: int) -> tuple[int, int]:
    """How many of a step's n-grams are in its history, and how many it has (table 5)."""
    known = {gram for step in history for gram in ngrams(words(step), order)}
    own = list(ngrams(words(text), order))
    return sum(gram in known for gram in own), len(own)


def distinct_counts(texts: Sequence[str], order: int) -> NDArray[np.float64]:
    """For each text, its part of the different n-grams of all texts, and its n-grams (table 7)."""
    rows = [list(ngrams(words(text), order)) for text in texts]
    uses = Counter(gram for row in rows for gram in row)
    return np.array([(sum(1 / uses[gram] for gram in row), len(row)) for row in rows], np.float64)


def self_bleu(texts: Sequence[str], order: int) -> NDArray[np.float64]:
    """Each text's BLEU with all the others as references (table 6), smoothed as in Texygen."""
    sentences = [words(text) for text in texts]
    scores = np.ones(len(texts))
    for n in range(1, order + 1):
        counts = [_grams(sentence, n) for sentence in sentences]
        # A gram's two highest counts give the most that any other text has, without a pass for each text.
        highest: dict[tuple[str, ...], list[int]] = {}
        for own in counts:
            for gram, count in own.items():
                highest[gram] = sorted([*highest.get(gram, [0]), count])[-2:]
        for row, own in enumerate(counts):
            matched = sum(min(count, highest[gram][0]) for gram, count in own.items())
            scores[row] *= (matched or (0.1 if n > 1 else 0)) / max(1, own.total())
    lengths = Counter(map(len, sentences))
    brevity = [_brevity(len(sentence), lengths) for sentence in sentences]
    return np.asarray(100 * scores ** (1 / order) * brevity)


def _brevity(length: int, lengths: Counter[int]) -> float:
    others = lengths - Counter([length])
    closest = min(others, key=lambda other: (abs(other - length), other), default=length)
    return math.exp(min(0.0, 1 - closest / length)) if length else 0.0


def _grams(sentence: Sequence[str], order: int) -> Counter[tuple[str, ...]]:
    return Counter(ngrams(sentence, order))
