"""What a place on a route calls for, how a person is asked about it, and what the reply does."""

from __future__ import annotations

from enum import Enum, auto

from stepgraph.language.commands import Reply, read_reply
from stepgraph.language.comparison import difference
from stepgraph.language.directions.conditions import as_question, truth_in
from stepgraph.language.gists import gist
from stepgraph.language.topics import topics
from stepgraph.runtime.advice.library.place import Owed, Place, decided, due, having_done, settled
from stepgraph.runtime.advice.library.route import Fork, Goto, Halt, Route, Which


class Need(Enum):
    """What has to happen before the task can go on."""

    STEP = auto()
    HELP = auto()  # the step has failed too often
    CLARITY = auto()  # the latest report fitted nothing
    FINDING = auto()
    THINGS = auto()
    PATIENCE = auto()  # a loop has reached its limit
    ACCOUNT = auto()  # of a step that nobody reported
    GIVING_UP = auto()
    NOTHING = auto()


_AT_STATION = {Fork: Need.FINDING, Which: Need.THINGS, Goto: Need.PATIENCE, Halt: Need.GIVING_UP}


def need_at(route: Route, place: Place, max_retries: int) -> Need:
    """What the place calls for, given how often a step may fail."""
    if due(route, place):
        return Need.HELP if place.failures >= max_retries else Need.CLARITY if place.stray else Need.STEP
    station = route.at(place.at)
    return _AT_STATION[type(station)] if station else Need.ACCOUNT if place.skipped else Need.NOTHING


def question(route: Route, place: Place, need: Need) -> str:
    """What a person is told or asked. It is "" where a step is due, or nothing is left."""
    station = route.at(place.at)
    if need in (Need.HELP, Need.CLARITY, Need.ACCOUNT):
        step = route.steps[_subject(route, place).at]
        named = f'step {step.number}, "{step.text}"'
        if need == Need.HELP:
            failed = f"has failed {place.failures} time{'s' * (place.failures > 1)}"
            return f"{named}, {failed}. What now? Answer retry, skip or cancel, or do it and report it"
        if need == Need.ACCOUNT:
            _, left, undone = _subject(route, place)
            done = step.total - left
            lack = f"was reported for only {done} of {step.total}" if done else "was never reported"
            lack += f' in full: not "{undone[0]}"' if undone else ""
            return f"{named}, {lack}. Was it done? Answer yes, no (to do it now), skip or cancel"
        alike = not topics(gist(place.stray)).isdisjoint(topics(gist(step.text)))
        reason = difference(place.stray, step.wordings[0]) or "does not fit it"
        reason = reason if alike else "says something else"
        problem = f'{named}, is due, but "{place.stray}" {reason}'
        return f"{problem}. Is the step done? Answer yes, retry, skip or cancel"
    stray = f'"{place.stray}" fits no step. ' if place.stray else ""
    match station:
        case Fork(number, _, condition) if need == Need.FINDING:
            return f"{stray}Step {number}: {as_question(condition)} Answer yes or no"
        case Which(number, _, noun) if need == Need.THINGS:
            return f'{stray}Step {number} is for each {noun}. How many, or which ("{noun} 1, 2 and 5")?'
        case Goto(number, _, to) if need == Need.PATIENCE:
            rounds = place.rounds.count(place.at)
            return (
                f"step {number} has led back to step {route.stations[to].number} {rounds} "
                f"time{'s' * (rounds != 1)}, "
                "which is its limit. What now? Answer retry (to go round again), skip (to go on) or cancel"
            )
        case Halt(number) if need == Need.GIVING_UP:
            return f"step {number} says to stop here; end the task with `cancel:`"
    return ""


def replied(route: Route, place: Place, need: Need, text: str) -> Place | None:
    """The place after an answer, or None if it is no answer to what was asked there."""
    reply, station, calm = read_reply(text), route.at(place.at), place._replace(stray="", failures=0)
    match station:
        case Fork(_, _, condition, after) if need == Need.FINDING:
            truth = truth_in(text, condition, after)
            truth = {Reply.YES: True, Reply.NO: False}.get(reply) if reply and truth is None else truth
            return None if truth is None else decided(route, calm, {place.at: truth})
        case Which(to=to) if need == Need.THINGS and reply == Reply.SKIP:
            return settled(route, calm._replace(at=to))
        case Goto(to=to) if need == Need.PATIENCE and reply in (Reply.RETRY, Reply.SKIP):
            rounds = tuple(at for at in place.rounds if at != place.at)
            at = to if reply == Reply.RETRY else place.at + 1
            return settled(route, calm._replace(at=at, rounds=rounds))
    asked = need in (Need.HELP, Need.CLARITY, Need.ACCOUNT, Need.STEP)
    return _about_step(route, calm, need, reply) if asked and reply else None


def _about_step(route: Route, place: Place, need: Need, reply: Reply) -> Place | None:
    owed = _subject(route, place)
    if reply == Reply.SKIP:
        return having_done(route, place._replace(waived=(*place.waived, owed.at)), owed, owed.left)
    if reply == Reply.DONE or (reply == Reply.YES and need in (Need.CLARITY, Need.ACCOUNT)):
        return having_done(route, place, owed, owed.left)
    if need == Need.ACCOUNT:
        return place._replace(pending=(owed,), skipped=place.skipped[1:])
    return place if reply == Reply.RETRY or need == Need.CLARITY else None


def _subject(route: Route, place: Place) -> Owed:
    """The step that is due, or at the end the first that was skipped."""
    return (*due(route, place), *place.skipped)[0]
