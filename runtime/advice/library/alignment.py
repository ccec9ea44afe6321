"""Lining reports up with a route: a beam search over places, at a cost for each gap, repeat or aside."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from stepgraph.language.comparison import Match, compare
from stepgraph.language.directions.actions import actions_in, left_out
from stepgraph.language.directions.conditions import truth_in
from stepgraph.language.directions.counts import adds_more
from stepgraph.language.directions.reports import numbers_reported, parts_of
from stepgraph.runtime.advice.library.matching import QUOTED, Fits, Scorer, fits_of, quoted_fits
from stepgraph.runtime.advice.library.place import (
    Owed,
    Place,
    Way,
    decided,
    due,
    forks_in_view,
    having_covered,
    having_done,
    moved,
    ways,
)
from stepgraph.runtime.advice.library.rounds import steps_in_rounds
from stepgraph.runtime.advice.library.route import Route, Summary

Beam = tuple[tuple[Place, float], ...]  # places and their log odds, the best first
_WIDTH, _BEHIND, _TRIED = 8, 12.0, 5
_ASIDE = -2.5  # the odds of a report that is no step of the procedure
_AGAIN = 9.0  # the cost of a step that is reported twice
_LATE = 4.0
_SKIPS = (0.0, 3.0, 7.0)  # of none, one and more steps
_UNEXPECTED = 0.3  # another step than the one proposed, or a fork that nobody decided
_FINDING = 12.0  # the odds of a report that decides a fork and says no more
_SPLIT = 1.0  # for each further step of a report that is read in parts


class Report(NamedTuple):
    """A `routine` report is a call of a kind that the search inserts: it is the step due, or else nothing.

    So is one that is only `in_skill_words`, the sentence of such a call, unless it quotes a step.
    """

    text: str
    routine: bool = False
    in_skill_words: bool = False


@dataclass(frozen=True)
class Aligner:
    """`strict` allows no gap and no repeat: such a report is left as the place's `stray`.

    `loose` is for a task that did not name the procedure, and so tells the job in its own way.
    """

    route: Route
    score: Scorer
    strict: bool
    loose: bool = False

    def after(self, beam: Beam, report: Report) -> Beam:
        """The places that are likely once the report has come."""
        text = report.text
        quoted = quoted_fits(self.route, text)
        if report.routine or (report.in_skill_words and not quoted.quoted):
            return _pruned(self._after_routine(place, odds, text, quoted) for place, odds in beam)
        if numbers := numbers_reported(text):
            return self._after_numbers(beam, numbers, text)
        if not quoted.quoted and (steps := steps_in_rounds(self.route, beam[0][0], text, self.score)):
            return reduce(self.after, map(Report, steps), beam)
        fits, parts = fits_of(self.route, text, self.score), () if quoted.quoted else parts_of(text)
        whole = [
            (after, odds + own - cost)
            for place, odds in beam
            for after, own, cost in self._moves(place, text, fits, alone=not parts)
        ]
        return _pruned([*whole, *(self._in_parts(beam, parts) if parts else ())])

    def after_failure(self, beam: Beam, text: str) -> Beam:
        """The places after a failure. "The test failed" may be a finding, and anything else is counted."""
        own = quoted_fits(self.route, text).quoted
        found = [(place if own else self._with_findings(place, text), place, odds) for place, odds in beam]
        return _pruned(
            (place._replace(failures=place.failures + 1) if after is place else after, odds)
            for after, place, odds in found
        )

    def _after_routine(self, place: Place, odds: float, text: str, quoted: Fits) -> tuple[Place, float]:
        fits = quoted if quoted.quoted else fits_of(self.route, text, _by_words)
        timely = (
            move for move in self._as_step(place, text, fits) if len(move[0].skipped) <= len(place.skipped)
        )
        after, own, _ = min(timely, key=lambda move: move[2], default=(place, 0.0, 0.0))
        return after, odds + own

    def _after_numbers(self, beam: Beam, numbers: Sequence[int], text: str) -> Beam:
        for number in numbers[: len(self.route.stations) + 1]:
            own = [at for at, station in enumerate(self.route.stations) if station.number == number]
            fits = Fits({}, [(Summary(text, own[0], own[-1] + 1), QUOTED)] if own else [], quoted=True)
            beam = _pruned(
                (after, odds + gain - cost)
                for place, odds in beam
                for after, gain, cost in self._moves(place, text, fits, alone=True)
            )
        return beam

    def _in_parts(self, beam: Beam, parts: Sequence[str]) -> Beam:
        """The parts share the odds of one report. Two in a row may be of one step."""
        for index, part in enumerate(parts):
            fits, moves = fits_of(self.route, part, self.score), []
            for place, odds in beam:
                begun = any(owed.undone for owed in place.pending)
                if index and (same := fits.steps.get(place.last)) and not (same.tally or begun):
                    moves.append((place, odds + same.odds / len(parts)))
                for after, own, cost in self._moves(place, part, fits, alone=True):
                    further = _SPLIT * bool(index and after.done != place.done)
                    stray = after.stray or (place.stray if index else "")
                    moves.append((after._replace(stray=stray), odds + own / len(parts) - cost + further))
            beam = _pruned(moves)
        return beam

    def _moves(
        self, place: Place, text: str, fits: Fits, alone: bool
    ) -> Iterator[tuple[Place, float, float]]:
        """Each place that one report may lead to, with the report's odds and the move's cost."""
        place = place._replace(stray="")
        if not fits.quoted and (found := self._with_findings(place, text)) is not place:
            yield found, _FINDING if alone else _FINDING / 2, 0.0
            if alone:
                return
        remark = alone and not fits.quoted and self._is_finding(text)  # "it is clear now", a little late
        for after, odds, cost in (*self._as_step(place, text, fits), *self._as_summary(place, fits)):
            if len(after.skipped) <= len(place.skipped) or not (self.strict or remark):
                yield after if fits.quoted else self._with_findings(after, text), odds, cost
        yield (place, 0.0, 0.0) if remark else self._staying(place, text, fits)

    def _staying(self, place: Place, text: str, fits: Fits) -> tuple[Place, float, float]:
        """The report as a repeat of what was done, or else as one that fits nothing."""
        open_steps, further = {owed.at for owed in (*place.pending, *place.skipped)}, adds_more(text)
        named = []
        for at, fit in fits.steps.items():
            closed = bool(place.done >> at & 1) and at not in open_steps
            named.append((fit.odds, closed and not (further or fit.exceeds(self.route.steps[at].total))))
        named += [(odds, summary.end <= place.at) for summary, odds in fits.summaries]
        odds, repeated = max(named, default=(_ASIDE, False))
        # A step that is quoted early stays done, however many others then come late.
        if odds - _AGAIN <= _ASIDE or self.strict or (fits.quoted and not repeated):
            return place._replace(stray=text), _ASIDE, 0.0
        return place if repeated else place._replace(stray=text), odds, _AGAIN

    def _as_step(self, place: Place, text: str, fits: Fits) -> Iterator[tuple[Place, float, float]]:
        expected = [owed.at for owed in due(self.route, place)[:1]]
        for owed, way in self._targets(place, fits):
            fit = fits.steps[owed.at]
            meant = fit.tally is None or fit.tally.named or [owed.at] == expected
            step = self.route.steps[owed.at]
            if meant and (amount := fit.amount(owed.left, step.total)):
                undone = () if fits.quoted or step.count else self._undone(text, step.text, owed)
                start = moved(self.route, place, way) if way else place
                after = having_done(self.route, start, owed, 0 if undone else amount, undone)
                cost = _cost(place, after, way) + _UNEXPECTED * ([owed.at] != expected)
                yield after, fit.odds, cost + _LATE * (way is None and owed not in place.pending)

    def _undone(self, report: str, step: str, owed: Owed) -> tuple[str, ...]:
        texts = (step, *actions_in(step, self.loose))

        def nearest(words: str) -> str:
            return texts[int(np.argmax(self.score(words, texts)))]

        return left_out(report, texts[1:], owed.undone, nearest)

    def _targets(self, place: Place, fits: Fits) -> list[tuple[Owed, Way | None]]:
        """The few steps that are worth trying, with the way to those that lie ahead."""
        steps, likely = self.route.steps, {at for at, fit in fits.steps.items() if fit.odds > _ASIDE}
        behind = [(owed, None) for owed in (*place.pending, *place.skipped) if owed.at in likely]
        ahead = ((Owed(w.at, steps[w.at].total), w) for w in ways(self.route, place) if w.at in likely)
        ready = {owed.at for owed in due(self.route, place)}

        def promise(target: tuple[Owed, Way | None]) -> float:
            owed, way = target
            skips = 0 if owed.at in ready else min(way.steps if way else 1, 2)
            return fits.steps[owed.at].odds - _SKIPS[skips]

        return nlargest(_TRIED, [*behind, *ahead] if likely else [], key=promise)

    def _as_summary(self, place: Place, fits: Fits) -> Iterator[tuple[Place, float, float]]:
        ahead = {way.at: way for way in ways(self.route, place)} if fits.summaries else {}
        for summary, odds in fits.summaries:
            owed = any(summary.start <= o.at < summary.end for o in (*place.pending, *place.skipped))
            way = ahead.get(summary.start) if summary.start > place.at else None
            if way or owed or summary.start <= place.at < summary.end:
                start = moved(self.route, place, way) if way else place
                after = having_covered(self.route, start, summary.start, summary.end)
                yield after, odds, _cost(place, after, way)
            elif summary.start == summary.end:  # a warning that was read back
                yield place, odds, 0.0

    def _with_findings(self, place: Place, text: str) -> Place:
        forks = self.route.forks
        near = forks_in_view(self.route, place) if forks else ()
        found = ((at, truth_in(text, forks[at].condition, forks[at].after)) for at in near)
        truths = {at: truth for at, truth in found if truth is not None}
        return decided(self.route, place, truths) if truths else place

    def _is_finding(self, text: str) -> bool:
        conditions = {(fork.condition, fork.after) for fork in self.route.forks.values()}
        return any(truth_in(text, *condition) is not None for condition in conditions)


def _by_words(report: str, steps: tuple[str, ...]) -> list[float]:
    return [QUOTED if compare(report, step) >= Match.ALIKE else -float("inf") for step in steps]


def _cost(before: Place, after: Place, way: Way | None) -> float:
    skips = min(max(len(after.skipped) - len(before.skipped), 0), 2)
    return _SKIPS[skips] + _UNEXPECTED * (way.guesses if way else 0)


def _pruned(moves: Iterable[tuple[Place, float]]) -> Beam:
    """Of two places that are equally likely, the earlier one leads."""
    best: dict[Place, float] = {}
    for place, odds in moves:
        best[place] = max(odds, best.get(place, odds))
    ranked = sorted(best.items(), key=lambda move: (-move[1], move[0].done.bit_count(), move[0].at))[:_WIDTH]
    return tuple(move for move in ranked if move[1] >= ranked[0][1] - _BEHIND)
