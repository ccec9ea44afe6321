"""Requests that open, switch or otherwise change a thing where it stands."""

from __future__ import annotations

from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, Role
from stepgraph.language.goals.manners import unused
from stepgraph.language.goals.quantifiers import as_everything
from stepgraph.language.goals.reading.destinations import one_of
from stepgraph.language.goals.reading.draft import Change, Draft
from stepgraph.language.goals.reading.mentions import Use
from stepgraph.language.goals.reading.outcomes import Unclear, question, refusal
from stepgraph.language.goals.reading.selections import Selection
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import IT, Intent, Request, opposite
from stepgraph.language.lexicon import State
from stepgraph.task.goals import Condition

# Only a thing that has one of these attributes can be changed in it.
_MUST_HAVE = {"open": "opens and shuts", "on": "switches on and off"}


def no_skill(clause: Clause) -> Unclear:
    """What to raise for a request that no skill serves."""
    if clause.verb in ("", "do", "be"):
        return question(f'I do not understand "{clause.text}". Please say it another way.')
    return refusal(f'no skill can do this: "{clause.text}"')


def as_change_of_state(request: Request, world: World) -> Request:
    """To push a drawer is to close it, and to toggle a lamp is to switch it over."""
    clause = request.clause
    action = "pull" if clause.verb in ("pull", "slide") and clause.particle == "out" else clause.action
    action = "push" if clause.verb in ("push", "slide") and clause.particle == "in" else action
    things = sorted(world.ids(*clause.objects))
    if request.states or not things or len(clause.links) > 1:
        return request
    now = world.state(things[0], "on") if len(things) == 1 else ""
    if action in ("toggle", "flip") and not clause.particle and now:
        return Request(Intent.SET, clause, (opposite(("on", now)),))
    if action in ("push", "pull") and all(world.is_a(thing, "drawer") for thing in things):
        return Request(Intent.SET, clause, (("open", "false" if action == "push" else "true"),))
    return request


def set_states(request: Request, draft: Draft) -> None:
    """Add the states that a request asks for. Raises Unclear if no skill or thing has them."""
    clause, world = request.clause, draft.world
    by_hand = [
        k for k in request.links(Role.INSTRUMENT) if world.is_a(k.phrases[0].head, "control", "remote")
    ]
    said = request.with_links(link for link in clause.links if link not in by_hand).clause
    for state in request.states:
        if state[0] not in _MUST_HAVE and not clause.ensured and not world.spelled(state):
            raise no_skill(clause)
        if words := unused(said, Role.OBJECT, Role.PLACE, Role.SOURCE):
            raise refusal(f'no skill takes "{words}" into account')
        able = {t for t in world.entities if state[0] not in _MUST_HAVE or world.state(t, state[0])}
        for link in request.links(Role.OBJECT) or [Link(Role.OBJECT, "", (IT,))]:
            link = replace(link, phrases=tuple(map(as_everything, link.phrases)))
            where = request.links(Role.PLACE, Role.SOURCE)
            for things in draft.referents.of(link, Use.WORKED, able.__contains__, where):
                parts = [part for thing in things.things for part in world.contents(thing) if part in able]
                built_in = all(world.is_a(part, "faucet", "burner", "closure", "drawer") for part in parts)
                if able.isdisjoint(things.things) and parts and built_in:
                    things = one_of(things.phrase, parts, draft)  # to turn on the sink is to turn on its tap
                things.drop({*things.things} - able)
                _set(request, things, state, draft)


def _set(request: Request, things: Selection, state: State, draft: Draft) -> None:
    world, clause, (attribute, value) = draft.world, request.clause, state
    if request.intent == Intent.LEAVE:
        things.prefer(lambda thing: world.state(thing, attribute) == value)
    elif not clause.ensured:
        things.prefer(lambda thing: world.state(thing, attribute) != value or thing in draft.worked)
    spelled = world.spelled(state, things.things[0])
    lacking = [t for t in things.things if attribute in _MUST_HAVE and not world.state(t, attribute)]
    if lacking or spelled is None:
        things.confirm(world)
        what = _MUST_HAVE.get(attribute, f"is {attribute}")
        raise refusal(f"the world does not show that {world.names.listed(lacking or things.things)} {what}")
    if state == ("on", "true") and request.intent == Intent.SET and not things.is_open:
        _shut_first(things, draft)
    change = Change(things, None, *spelled, implied=request.implied)
    draft.steps.append(replace(change, sequel=clause.connective == "then"))
    # "Put it in the fridge and keep the door shut" opens the fridge first.
    lasting = request.intent == Intent.LEAVE and (clause.verb != "leave" or attribute == "on")
    if lasting and not things.is_open and draft.filled.isdisjoint(things.things):
        draft.kept.append(Condition(tuple(things.things), (), *spelled))


def _shut_first(things: Selection, draft: Draft) -> None:
    """A microwave or the like is not run with its door open, unless the goal says how the door is to be."""
    world = draft.world
    doors = [t for t in things.things if world.is_a(t, "enclosed appliance") and world.state(t, "open")]
    doors = [door for door in doors if door in draft.filled or world.state(door, "open") == "true"]
    if doors and (shut := world.spelled(("open", "false"))):
        draft.steps.append(Change(things.of(doors), None, *shut, implied=True))
