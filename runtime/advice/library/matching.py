"""Which steps of a route a report could be, and how much of each it says was done."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from stepgraph.language.directions.counts import Tally, one_piece, pieces_left, tally_of
from stepgraph.language.directions.loops import Thing, each_in, names_one, noun_of
from stepgraph.language.quantities import Figure, find_quantities
from stepgraph.language.words import text_key
from stepgraph.runtime.advice.library.route import Route, Step, Summary

Scorer = Callable[[str, tuple[str, ...]], Sequence[float]]  # the log odds that a report is each of some texts
QUOTED = 18.0
_NAMED = 8.0  # the least odds at which a report stands for a whole procedure that is called


class Fit(NamedTuple):
    """A report as one step. `tally` is what it adds, if the step is counted."""

    odds: float
    tally: Tally | None = None

    def amount(self, left: int, total: int) -> int:
        """How much of what is `left` it does. 0 if it is more than the step asks for."""
        if self.tally is None or self.tally.number is None:
            return left
        if self.tally.number <= left:
            return self.tally.number
        return left if self.tally.number == total and not self.tally.on_top else 0

    def exceeds(self, total: int) -> bool:
        """Whether it tells of more than a step that is already done asks for."""
        tally = self.tally
        return tally is not None and tally.number is not None and (tally.on_top or tally.number > total)


class Fits(NamedTuple):
    """`steps` goes by station. A `quoted` report is in the route's very words, and so is no other step."""

    steps: dict[int, Fit]
    summaries: list[tuple[Summary, float]]
    quoted: bool = False


@lru_cache(maxsize=512)
def quoted_fits(route: Route, report: str) -> Fits:
    """What a report quotes, whether as written or as it was proposed."""
    key = text_key(report)
    steps = {at: Fit(QUOTED, _tally(s, report)) for at, s in route.steps.items() if _quotes(report, key, s)}
    summaries = [(summary, QUOTED) for summary in route.summaries if text_key(summary.text) == key]
    return Fits(steps, summaries, bool(steps or summaries))


def fits_of(route: Route, report: str, score: Scorer) -> Fits:
    """The steps and summaries that a report may be."""
    if (quoted := quoted_fits(route, report)).quoted:
        return quoted
    tallies = {at: _tally(step, report) for at, step in route.steps.items()}
    said = {at: tally.bare if tally else report for at, tally in tallies.items()}
    names = [summary for summary in route.summaries if summary.name]
    wanted: dict[str, dict[str, None]] = {report: dict.fromkeys(name.text for name in names)}
    wordings = {at: _wordings(step, report) for at, step in route.steps.items()}
    for at, own in wordings.items():
        wanted.setdefault(said[at], {}).update(dict.fromkeys(own))
    odds = {text: dict(zip(texts, score(text, tuple(texts)), strict=True)) for text, texts in wanted.items()}
    best = {at: max(map(odds[said[at]].__getitem__, own), default=-math.inf) for at, own in wordings.items()}
    steps = {at: Fit(own, tallies[at]) for at, own in best.items() if own > -math.inf}
    least = max([_NAMED, *(fit.odds for fit in steps.values())])
    return Fits(steps, [(name, odds[report][name.text]) for name in names if odds[report][name.text] > least])


def _wordings(step: Step, report: str) -> tuple[str, ...]:
    """In a loop, "the tube" is whichever is due. Outside one, "tube 2" is not all of "each tube"."""
    if step.thing and not step.count and _leaves_open(report, step.thing):
        return (step.unnamed,)
    each = each_in(step.text)
    return () if each and names_one(noun_of(each), report) else step.wordings


def _leaves_open(report: str, thing: Thing) -> bool:
    coded = any(value.kind != Figure.NUMBER for value in find_quantities(report))
    return thing.label.startswith(thing.noun) and not (coded or names_one(thing.noun, report))


def _tally(step: Step, report: str) -> Tally | None:
    return tally_of(report, step.count) if step.count else None


def _quotes(report: str, key: str, step: Step) -> bool:
    if key == text_key(step.text) or step.count is None:
        return key == text_key(step.text)
    tally = tally_of(report, step.count)
    if not step.count.noun:
        return text_key(tally.bare) == text_key(step.count.bare)
    proposed = pieces_left(step.count, tally.number or 1)
    return text_key(tally.bare) == text_key(one_piece(step.count)) or key == text_key(proposed)
