"""Bootstrap intervals."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Statistic = Callable[[NDArray[np.float64]], float]


class Estimate(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float


def mean(rows: NDArray[np.float64]) -> float:
    """The `Statistic` of scores that are averaged."""
    return float(rows.mean())


def bootstrap(
    rows: ArrayLike, groups: Sequence[Hashable] | None = None, statistic: Statistic = mean, draws: int = 1000
) -> Estimate:
    """`statistic` of one row a sample. Samples of one group, such as a task's steps, are drawn together.

    The draws are seeded, so the same rows give the same interval.
    """
    table = np.asarray(rows, np.float64)
    members: dict[Hashable, list[int]] = {}
    for number, group in enumerate(range(len(table)) if groups is None else groups):
        members.setdefault(group, []).append(number)
    if not members:
        raise ValueError("there are no samples to resample")
    parts = [np.array(numbers) for numbers in members.values()]
    random = np.random.default_rng(0)
    values = [
        statistic(table[np.concatenate([parts[n] for n in random.integers(len(parts), size=len(parts))])])
        for _ in range(draws)
    ]
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return Estimate(statistic(table), float(low), float(high))


def paired_difference(
    first: ArrayLike, second: ArrayLike, groups: Sequence[Hashable] | None = None, statistic: Statistic = mean
) -> Estimate:
    """`second` minus `first`, which score the same samples in the same order."""
    both = np.stack([np.asarray(first, np.float64), np.asarray(second, np.float64)], axis=1)
    return bootstrap(both, groups, lambda rows: statistic(rows[:, 1]) - statistic(rows[:, 0]))
