import numpy as np
import pytest

from stepgraph.evaluation.intervals import bootstrap, paired_difference

VALUES = np.random.default_rng(1).normal(size=100)


def test_the_interval_is_about_two_standard_errors_each_way():
    value, low, high = bootstrap(VALUES)
    assert value == pytest.approx(VALUES.mean())
    assert high - low == pytest.approx(2 * 1.96 * VALUES.std() / 10, rel=0.15)


def test_copies_within_a_group_add_no_certainty():
    assert bootstrap(VALUES.repeat(4), np.arange(100).repeat(4).tolist()) == pytest.approx(bootstrap(VALUES))


def test_pairing_removes_what_both_share():
    assert paired_difference(VALUES, VALUES + 0.01) == pytest.approx((0.01, 0.01, 0.01))
