"""Requests that move the robot itself."""

from __future__ import annotations

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.goals.manners import unmet_manner, unused
from stepgraph.language.goals.reading.draft import Change, Draft
from stepgraph.language.goals.reading.mentions import Mention, Use
from stepgraph.language.goals.reading.outcomes import question, refusal
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import ME, TARGETS, Request
from stepgraph.task.messages import ROBOT

_WAYS = (*TARGETS, Role.LANDMARK, Role.PLACE)


def go(request: Request, draft: Draft, *, goes_on: bool) -> None:
    """Add where the robot is to go. If the goal `goes_on`, directions may only say where to look."""
    clause, world, referents = request.clause, draft.world, draft.referents
    if words := unused(clause, *_WAYS, Role.SOURCE, *[Role.OTHER] * goes_on) or (
        "" if goes_on else unmet_manner(clause)
    ):
        raise refusal(f'no skill takes "{words}" into account')
    for errand in clause.phrases(Role.OTHER, Role.INSTRUMENT):  # "go to the shed for the rake"
        if things := set(filter(world.is_movable, world.ids(errand))):
            draft.doubted[clause.text] = things
            referents.mentions.append(Mention((errand,), Use.NAMED))
    referents.around = ()
    for link in request.links(*_WAYS) or ([] if goes_on else [_way_back(request, world)]):
        rooms = all(world.is_a(phrase.name, "room") for phrase in link.phrases)
        if goes_on and rooms and not world.of_kind("room"):
            continue  # the world has no map of rooms
        for place in referents.of(link, Use.PLACE, bool):
            referents.around, referents.sent = place.things, True
            fixed = not any(map(world.is_movable, place.things))
            if goes_on and not (world.drives and fixed and not place.is_open):
                continue
            stops = [place] if place.count == 1 else [place.of([stop]) for stop in place.settle(world)]
            draft.steps += [Change(place.of([ROBOT]), stop) for stop in stops]


def _way_back(request: Request, world: World) -> Link:
    clause = request.clause
    if clause.verb == "come" and world.speaker:
        return Link(Role.DESTINATION, "to", (ME,))
    if ("back" in clause.manner or clause.verb == "return") and world.robot_at:
        return Link(Role.DESTINATION, "to", (NounPhrase(world.robot_at, head=world.robot_at),))
    raise question("Where should I go? Please say the request again with the place.")
