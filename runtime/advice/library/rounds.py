"""One report for several rounds of a loop: "uncapped tubes 1 to 3", "did the same for tube 2"."""

from __future__ import annotations

from collections.abc import Sequence

from stepgraph.language.directions.loops import things_reported
from stepgraph.language.directions.reports import is_all_done, is_the_same_again, parts_of
from stepgraph.runtime.advice.library.matching import Scorer
from stepgraph.runtime.advice.library.place import Place
from stepgraph.runtime.advice.library.route import Route, Step

_CLEAR = 6.0  # the least odds at which a report stands for one step of each round


def steps_in_rounds(route: Route, place: Place, report: str, score: Scorer) -> list[str]:
    """The steps that such a report stands for, in the route's own words. Any other report has none."""
    owed = sorted(owed.at for owed in (*place.pending, *place.skipped))
    left = [route.steps[at] for at in (*owed, *(at for at in route.steps if at >= place.at))]
    first = next((step for step in left if step.thing), None)
    if first is None or first.thing is None:
        return []
    loop = [step for step in left if step.thing and step.loop == first.loop]
    every = list(dict.fromkeys(step.thing for step in loop if step.thing))
    things, said = things_reported(first.thing.noun, report, every)
    labels = {thing.label for thing in things}
    own = [step for step in loop if step.thing and step.thing.label in labels]
    if not own or is_all_done(said):
        return [step.text for step in own]
    if is_the_same_again(said):
        last = route.steps.get(place.last)
        reported = (step for at, step in route.steps.items() if place.done >> at & 1)
        done = {step.unnamed for step in reported if last and step.thing == last.thing}
        return [step.text for step in own if step.unnamed in done]
    meant = _meant(route, first.loop, report, said, score) if len(things) > 1 else ()
    return [step.text for step in own if step.unnamed in meant]


def _meant(route: Route, loop: int, report: str, said: str, score: Scorer) -> Sequence[str]:
    """The loop's steps that the words for one thing tell of, unless the report is a step outside it."""
    inside: list[Step] = [step for step in route.steps.values() if step.thing and step.loop == loop]
    texts = tuple(dict.fromkeys(step.unnamed for step in inside))
    outside = tuple(dict.fromkeys(step.text for step in route.steps.values() if not step.thing))
    best = [max(zip(score(part, texts), texts, strict=True)) for part in parts_of(said) or (said,)]
    least = max([_CLEAR, *(score(report, outside) if outside else ())])
    return [text for _, text in best] if all(odds > least for odds, _ in best) else ()
