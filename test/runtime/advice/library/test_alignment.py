import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.runtime.advice.library.alignment import Lattice


def align(steps, reports):
    rows = [np.array([18.0 if step == report else -np.inf for step in steps]) for report in reports]
    return Lattice(rows, len(steps)).best()


@given(st.text("abc", min_size=1, max_size=20), st.integers(0, 20))
def test_steps_reported_in_order_are_counted_however_they_repeat(steps, done):
    assert align(steps, steps[:done]) == (len(steps[:done]), (), 0)


@given(st.sets(st.integers(0, 11), min_size=1), st.integers(0, 4))
def test_gaps_are_named_and_asides_move_nothing(reported, asides):
    skipped = tuple(sorted(set(range(max(reported))) - reported))
    assert align(range(12), [*sorted(reported), *[None] * asides]) == (max(reported) + 1, skipped, asides)


def test_a_step_done_late_is_no_longer_skipped():
    assert align("abcd", "acb") == (3, (), 0)
