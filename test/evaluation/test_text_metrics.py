import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

from stepgraph.evaluation.text_metrics import distinct_counts, overlap_counts, self_bleu, text_columns

steps = st.lists(st.sampled_from(["cut", "the", "cord", "cord.", "tie", "a"]), min_size=1, max_size=9).map(
    " ".join
)


@given(st.lists(st.tuples(steps, steps), min_size=1, max_size=6))
def test_bleu_and_rouge_equal_pycocoevalcap(pairs):
    bleu = pytest.importorskip("pycocoevalcap.bleu.bleu").Bleu(4)
    rouge = pytest.importorskip("pycocoevalcap.rouge.rouge").Rouge()
    said, meant = ({n: [pair[side]] for n, pair in enumerate(pairs)} for side in (0, 1))
    theirs = [*bleu.compute_score(meant, said, verbose=0)[0], rouge.compute_score(meant, said)[0]]
    ours = [statistic(rows) / 100 for rows, statistic in text_columns(*zip(*pairs, strict=True)).values()]
    assert ours == pytest.approx(theirs, abs=1e-6)


@given(st.lists(steps, min_size=2, max_size=6), st.integers(1, 4))
def test_self_bleu_equals_nltk_with_the_others_as_references(texts, order):
    rows, smooth = [text.split() for text in texts], SmoothingFunction().method1
    theirs = [
        100 * sentence_bleu(rows[:n] + rows[n + 1 :], row, [1 / order] * order, smooth)
        for n, row in enumerate(rows)
    ]
    assert self_bleu(texts, order).tolist() == pytest.approx(theirs)


def test_distinct_and_history_overlap():
    assert distinct_counts(["cut the cord", "tie the cord"], 2).sum(0).tolist() == [3, 4]
    assert overlap_counts("Tie the cord", ["cut the cord", "tie it"], 2) == (1, 2)
