"""Lining reports up with a procedure's steps: Viterbi, where the state is the number of steps behind us."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Odds = NDArray[np.float64]

_ASIDE = -2.5  # the odds of a report that is no step of the procedure
_AGAIN = 9.0  # the cost of a report of an earlier step: a repeat, or one done late
_SKIP_ONE, _SKIP_MORE = 3.0, 7.0


class Alignment(NamedTuple):
    """`asides` counts the latest reports in a row that were no step at all."""

    next_index: int
    skipped: tuple[int, ...]
    asides: int


class Lattice:
    """`rows[report][step]` is the odds that a report is that step. `odds[n]` is for `n` steps behind us."""

    def __init__(self, rows: Sequence[Odds], length: int) -> None:
        self._rows = rows
        self._history = [np.array([0.0] + [-np.inf] * length)]
        for row in rows:
            before = self._history[-1]
            after = before + _staying(row)
            after[1:] = np.maximum(after[1:], _arriving(before) + row)
            self._history.append(after)
        self.odds = self._history[-1]

    def best(self) -> Alignment:
        """Of two places that are equally likely, it is the earlier one."""
        state = end = int(self.odds.argmax())
        reported: list[int | None] = []
        for number in reversed(range(len(self._rows))):
            row, before, odds = self._rows[number], self._history[number], self._history[number + 1][state]
            if state and _arriving(before)[state - 1] + row[state - 1] >= odds:
                reported.append(state - 1)
                gaps = np.arange(state)[::-1]
                state = int(
                    (before[:state] - np.array([0, _SKIP_ONE, _SKIP_MORE])[gaps.clip(max=2)]).argmax()
                )
            else:
                again = state and row[:state].max() - _AGAIN > _ASIDE
                reported.append(int(row[:state].argmax()) if again else None)
        asides = next((count for count, step in enumerate(reported) if step is not None), len(reported))
        return Alignment(end, tuple(sorted(set(range(end)).difference(reported))), asides)


def _staying(row: Odds) -> Odds:
    """For each state, the odds of a report that leaves it as it is."""
    return np.maximum.accumulate(np.concatenate([[_ASIDE], row - _AGAIN]))


def _arriving(before: Odds) -> Odds:
    """For each step, the odds of the best way to be about to do it."""
    ways = before[:-1].copy()
    ways[1:] = np.maximum(ways[1:], before[:-2] - _SKIP_ONE)
    ways[2:] = np.maximum(ways[2:], np.maximum.accumulate(before[:-3]) - _SKIP_MORE)
    return ways
