"""Where on its route a task is, and how that changes when a step is done or a fork is decided."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice, takewhile
from typing import NamedTuple

from stepgraph.language.directions.phrases import is_check
from stepgraph.runtime.advice.library.route import Fork, Goto, Halt, Route, Step

_LOOKAHEAD = 64  # steps that are weighed as the next one, where the order is free


class Owed(NamedTuple):
    """A step that the task has gone past, and how many of its times or pieces are `left`.

    `undone` are the actions that are left of one that has several, once some are reported.
    """

    at: int
    left: int
    undone: tuple[str, ...] = ()


class Place(NamedTuple):
    """`at` is the next station. Behind it, `pending` steps are still in time, and `skipped` ones are late.

    A person has `waived` some. `done` has a bit for each step that was reported, `last` the latest of them.
    `known` are the findings for forks still ahead, and `rounds` has each way back that was taken.
    `stray` is the latest report, if it fitted nothing. `failures` counts those that nobody has decided on.
    """

    at: int = 0
    pending: tuple[Owed, ...] = ()
    skipped: tuple[Owed, ...] = ()
    waived: tuple[int, ...] = ()
    done: int = 0
    last: int = -1
    known: frozenset[tuple[int, bool]] = frozenset()
    rounds: tuple[int, ...] = ()
    stray: str = ""
    failures: int = 0


class Way(NamedTuple):
    """How a station is reached from a place: the way to the one `before` it, and what lies on all of it."""

    at: int
    before: Way | None = None
    steps: int = 0
    guesses: int = 0  # forks that nobody has decided

    def stations(self) -> list[int]:
        """Those passed on the way, in order."""
        passed, way = [], self.before
        while way:
            passed.append(way.at)
            way = way.before
        return passed[::-1]


def ways(route: Route, place: Place) -> Iterator[Way]:
    """The way to each station ahead that passes the fewest steps, the nearest first."""
    waiting, seen, known = deque([Way(place.at)]), set(), dict(place.known)
    while waiting:
        way = waiting.popleft()
        if way.at in seen or (station := route.at(way.at)) is None:
            continue
        seen.add(way.at)
        yield way
        straight = Way(way.at + 1, way, way.steps, way.guesses)
        if isinstance(station, Step):
            waiting.append(straight._replace(steps=way.steps + 1))
        elif isinstance(station, Fork) and way.at in known:
            waiting.appendleft(straight if known[way.at] else straight._replace(at=station.to))
        elif isinstance(station, Fork):
            waiting.extendleft(Way(at, way, way.steps, way.guesses + 1) for at in (station.to, way.at + 1))
        elif isinstance(station, Goto):
            # A step reported twice is no sign of rework, unless the task has come to the place for it.
            if not (station.rework and station.to <= way.at and way.steps):
                waiting.appendleft(straight._replace(at=station.to))
        elif not isinstance(station, Halt):
            waiting.appendleft(straight)


def due(route: Route, place: Place) -> list[Owed]:
    """The steps that may come next, the best first: one that goes on with what was begun leads."""
    steps = route.steps
    ahead = takewhile(steps.__contains__, range(place.at, place.at + _LOOKAHEAD))
    ready: list[Owed] = []
    earlier: list[Step] = []
    for owed in (*place.pending, *(Owed(at, steps[at].total) for at in ahead)):
        if all(map(steps[owed.at].is_free_of, reversed(earlier))):
            ready.append(owed)
        elif not steps[owed.at].lanes:
            break
        earlier.append(steps[owed.at])
    last = steps.get(place.last)
    return sorted(ready, key=lambda owed: bool(last and last.is_free_of(steps[owed.at])))


def moved(route: Route, place: Place, way: Way) -> Place:
    """The place at the end of a way. The steps on it are pending, until a later one is done."""
    for at in way.stations():
        if isinstance(station := route.stations[at], Step):
            place = place._replace(pending=(*place.pending, Owed(at, station.total)))
        elif isinstance(station, Goto):
            place = _through(station, place._replace(at=at))
    return place._replace(at=way.at)


def having_done(route: Route, place: Place, owed: Owed, amount: int, undone: tuple[str, ...] = ()) -> Place:
    """The place once so much is done of a step that is pending, skipped, or the next station."""
    rest = [Owed(owed.at, owed.left - amount, undone)] if owed.left > amount else []
    place = place._replace(done=place.done | 1 << owed.at, stray="", failures=0)
    if owed not in place.pending and owed.at != place.at:
        index = place.skipped.index(owed)
        return place._replace(skipped=(*place.skipped[:index], *rest, *place.skipped[index + 1 :]))
    step, ahead = route.steps[owed.at], owed not in place.pending
    earlier = place.pending if ahead else place.pending[: place.pending.index(owed)]
    late = tuple(other for other in earlier if not step.is_free_of(route.steps[other.at]))
    pending = sorted([*(other for other in place.pending if other != owed and other not in late), *rest])
    place = place._replace(
        at=place.at + ahead, pending=tuple(pending), skipped=place.skipped + late, last=owed.at
    )
    return settled(route, place)


def having_covered(route: Route, place: Place, start: int, end: int) -> Place:
    """The place once all the stations from `start` to `end` are reported as one."""
    pending = [owed for owed in place.pending if not start <= owed.at < end]
    skipped = tuple(owed for owed in place.skipped if not start <= owed.at < end)
    first, earlier = route.steps.get(start), [owed for owed in pending if owed.at < start < end]
    late = tuple(owed for owed in earlier if not (first and first.is_free_of(route.steps[owed.at])))
    place = place._replace(
        at=max(place.at, end),
        pending=tuple(owed for owed in pending if owed not in late),
        skipped=skipped + late,
        done=place.done | (1 << end) - (1 << start),
        stray="",
        failures=0,
    )
    return settled(route, place)


def forks_in_view(route: Route, place: Place) -> list[int]:
    """Those that a finding can be about now: no step is to come first, except the check that makes it."""
    step = route.steps.get(place.at)
    start = place._replace(at=place.at + bool(step and is_check(step.text)))
    near = islice(takewhile(lambda way: not way.steps, ways(route, start)), _LOOKAHEAD)
    return [] if place.pending else [way.at for way in near if way.at in route.forks]


def decided(route: Route, place: Place, truths: Mapping[int, bool]) -> Place:
    """The place once the statements of those forks are found true or false. A finding implies its check."""
    met = {at: truth != route.forks[at].condition.negated for at, truth in truths.items()}
    place = place._replace(known=frozenset({**dict(place.known), **met}.items()), stray="")
    checking = place.at in route.steps
    return having_done(route, place, Owed(place.at, 1), 1) if checking else settled(route, place)


def settled(route: Route, place: Place) -> Place:
    """The place after every jump and known fork that lies right ahead. It stops at a loop's limit."""
    while not place.pending:
        station, known, rounds = route.at(place.at), dict(place.known), place.rounds.count(place.at)
        if isinstance(station, Fork) and place.at in known:
            at = place.at + 1 if known.pop(place.at) else station.to
            place = place._replace(at=at, known=frozenset(known.items()))
        elif isinstance(station, Goto) and (station.to > place.at or rounds < station.limit):
            place = _through(station, place)
        else:
            break
    return place


def _through(goto: Goto, place: Place) -> Place:
    if goto.to > place.at:
        return place._replace(at=goto.to)
    skipped = tuple(o for o in place.skipped if not (goto.rework and goto.to <= o.at < place.at))
    return place._replace(at=goto.to, skipped=skipped, rounds=(*place.rounds, place.at), known=frozenset())
