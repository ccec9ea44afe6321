"""A goal in plain words, so that whoever gave it can see what was understood."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import groupby

from stepgraph.language.goals.reading.world import World
from stepgraph.language.naming import state_in_words
from stepgraph.task.facts import evened
from stepgraph.task.goals import Condition, Errand, Want
from stepgraph.task.messages import ROBOT

_VERBS = {
    ("open", "true"): "open",
    ("open", "false"): "close",
    ("on", "true"): "turn on",
    ("on", "false"): "turn off",
}


def summary(
    wants: Sequence[Want], untouched: Collection[str], kept: Sequence[Condition], world: World
) -> str:
    """The wants in order, then what is ruled out, with semicolons between."""
    parts = [_errand(want, world) if isinstance(want, Errand) else _wanted(want, world) for want in wants]
    parts += [f"leave {world.names.listed(sorted(untouched))} alone"] if untouched else []
    parts += [f"keep {_things(condition, world)} {_state(condition, world)}" for condition in kept]
    repeats = ((part, len(list(run))) for part, run in groupby(parts))
    errands = {_errand(want, world) for want in wants if isinstance(want, Errand)}
    parts = [f"{part}, {times} times" if times > 1 and part in errands else part for part, times in repeats]
    return "; ".join(parts) or "nothing needs doing"


def _errand(errand: Errand, world: World) -> str:
    sentence = world.skills.describe(errand.skill, errand.arguments).rstrip(".")
    return sentence[0].lower() + sentence[1:]


def _things(condition: Condition, world: World) -> str:
    if condition.count is None:
        return world.names.listed(condition.things)
    return f"{'one' if condition.count == 1 else condition.count} of {world.names.listed(condition.things)}"


def _state(condition: Condition, world: World) -> str:
    if condition.attribute:
        said = state_in_words(condition.attribute, condition.value)
        plain = condition.value in ("true", "false")
        return "not " * condition.negated + (said if plain else f"with {condition.attribute} {said}")
    if condition.negated:
        return f"away from {world.names.listed(condition.places)}"
    preposition = condition.relation or world.names.preposition(condition.places[0])
    return f"{preposition} {world.names.listed(condition.places, 'or')}"


def _wanted(condition: Condition, world: World) -> str:
    things = _things(condition, world)
    if condition.attribute:
        verb = None if condition.negated else _VERBS.get(evened(condition.attribute, condition.value))
        return f"{verb} {things}" if verb else f"get {things} {_state(condition, world)}"
    if condition.places == (ROBOT,):
        return f"{'put down' if condition.negated else 'pick up'} {things}"
    places = world.names.listed(condition.places, "or")
    if condition.things == (ROBOT,):
        return f"{'leave' if condition.negated else 'go to'} {places}"
    if world.is_a(condition.places[-1], "room") and not condition.negated:
        return f"take {things} to {world.names.of(condition.places[-1])}"
    if world.is_a(condition.places[0], "person") and not condition.negated:
        return f"give {things} to {places}"
    return f"{'take' if condition.negated else 'put'} {things} {_state(condition, world)}"
