"""Where things go: to the places that are named, or to those that "throw away" and "put away" imply."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.goals.manners import pairing, without_pairing
from stepgraph.language.goals.parts import is_spot
from stepgraph.language.goals.quantifiers import means_the_others
from stepgraph.language.goals.reading.draft import Draft
from stepgraph.language.goals.reading.mentions import Use
from stepgraph.language.goals.reading.outcomes import Unclear, key_of, question, refusal
from stepgraph.language.goals.reading.pairs import Pair, apart, matched, shared_out
from stepgraph.language.goals.reading.selections import Selection
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import Intent, Request
from stepgraph.language.lexicon import lexicon
from stepgraph.task.messages import ROBOT

_BINS = {"recycle": "recycling bin", "compost": "compost bin"}


def geometry(words: str) -> Unclear:
    """What to raise for a place that is only relative to others."""
    return refusal(f'"{words}" needs geometry, which the world does not have')


def where(things: Selection, world: World) -> Unclear:
    """What to raise for things that have no place to go."""
    return question(f"Where should {world.names.listed(things.things)} go?", things.phrase)


def paired(things: Sequence[Selection], target: Link, clause: Clause, draft: Draft) -> list[Pair]:
    """Each selection, or each thing of it, with the places that a link sends it to."""
    world, phrase = draft.world, target.phrases[0]
    for said in target.phrases:
        _check_geometry(said, world)
    if how := pairing(clause, phrase):
        wide = replace(target, phrases=tuple(map(without_pairing, target.phrases)))
        moved, every = _merged(things, world), _merged(draft.referents.of(wide, Use.PLACE), world)
        return matched(moved, every, *how, world) if how != (False, "") else apart(moved, every, world)
    places = draft.referents.of(target, Use.PLACE)
    first = places[0]
    if means_the_others(phrase):
        first.drop({world.place(thing) for selection in things for thing in selection.things})
    if "respectively" in clause.manner and len(things) == len(places):
        return list(zip(things, places, strict=True))
    if len(places) == 1 and first.size == 1:
        return [(selection, first) for selection in things]
    people = all(world.is_a(thing, "person") for place in places for thing in place.things)
    counted = all(selection.count and not selection.particular for selection in things)
    all_of_them = people or len(places) > 1 or first.phrase.determiner in ("both", "all")
    if first.phrase.determiner == "each" or "each" in clause.manner or (counted and all_of_them):
        return [pair for group in things for pair in shared_out(group, _merged(places, world), world)]
    if len(places) > 1 or people or first.count:
        names = world.names.listed(_merged(places, world).things, "and which to")
        raise question(f"Which goes to {names}? Please say it thing by thing.")
    return [(selection, first) for selection in things]


def _merged(selections: Sequence[Selection], world: World) -> Selection:
    return selections[0].of(dict.fromkeys(thing for each in selections for thing in each.settle(world)))


def _check_geometry(place: NounPhrase, world: World) -> None:
    if is_spot(place) and not any(world.is_a(thing, place.head) for thing in world.ids(place)):
        raise geometry(place.text)
    for link in place.links:
        # "On the table next to the lamp" says where on the table, if the lamp is on it.
        under = {outer for mark in world.ids(*link.phrases) for outer in world.around(mark)}
        marked = link.role == Role.LANDMARK and under & world.ids(place.unlinked)
        own = (p for p in link.phrases if all(whole.is_pronoun for k in p.links for whole in k.phrases))
        if marked or (link.role != Role.LANDMARK and any(map(is_spot, own))):
            raise geometry(f"{link.preposition} {link.phrases[0].text}")


def check_sense(things: Selection, places: Selection, target: Link, clause: Clause, world: World) -> None:
    """Raise Unclear for a move that would not do what its words say, such as pouring without a skill."""
    place, said = places.things[0], things.phrase
    if world.is_a(place, "person") and target.preposition in ("in", "into", "at"):
        raise refusal(f'no skill can do this: "{clause.text}"')
    liquid = said.is_a("poured") and not (said.portion or said.plural)
    loose = said.determiner in ("", "some") or clause.action == "add"
    narrow = world.is_a(place, "drinkware", "glassware", "test tube", "kettle")
    if (
        liquid
        and target.preposition != "on"
        and (narrow or (loose and world.is_a(place, "bowl", "cookware")))
    ):
        raise refusal(f'no skill can pour "{said.text}" into {world.names.of(place)}')


def one_of(said: NounPhrase, places: Sequence[str], draft: Draft) -> Selection:
    """One of some places, which the speaker is asked to choose among if there are several."""
    return Selection(said, list(draft.settled.things.get(key_of(said), places)), 1, particular=True)


def in_room(things: Selection, room: Selection, world: World) -> Selection:
    """A thing is taken to a room by putting it on a table there, if there is one."""
    name = room.settle(world)[0]
    tables = [t for t in world.contents(name) if world.is_a(t, "table", "counter", "desk", "workbench")]
    tables = [table for table in tables if world.state(table, "open") != "false"]
    there = [world.place(thing) for thing in things.things if name in world.around(thing)]
    return room.of(dict.fromkeys([*tables[:1], *there, name]))


def bin_for(things: Selection, action: str, draft: Draft) -> Selection:
    """Where an action of throwing away sends things. Any trash can will do, but not just any bin."""
    world, kind = draft.world, _BINS.get(action, "trash can")
    sharp = all(lexicon().is_a(world.profile(thing).noun, "sharps") for thing in things.things)
    kind = "sharps bin" if kind == "trash can" and sharp and world.of_kind("sharps bin") else kind
    bins = proper = world.of_kind(kind)
    if kind == "trash can" and not bins:
        plain = ("bin", "dumpster", "scrap bin", "trash")
        bins = [t for t in world.entities if world.profile(t).noun in plain and world.takes_things(t)]
    if not bins and kind == "trash can" and (others := world.of_kind("bin")):
        said = NounPhrase(kind, things.phrase.start)
        answered = draft.settled.things.get(key_of(said))
        return Selection(said, list(answered or others), 1, doubt="" if answered else f"There is no {kind}.")
    if not bins:
        raise refusal(f"there is no {kind} in the world")
    chosen = one_of(NounPhrase(kind, things.phrase.start), bins, draft)
    chosen.particular = not proper
    chosen.prefer(lambda other: world.room(other) == world.room(things.things[0]))
    return chosen


def homes(things: Selection, request: Request, draft: Draft) -> list[Pair]:
    """Each thing with the place that the goal took it from, or else where things of its kind are kept."""
    world, action = draft.world, request.clause.action
    found: dict[tuple[str, ...], list[str]] = {}
    things.drop(draft.left_alone | draft.spared)
    for thing in things.settle(world):
        taken = thing in draft.referents.mentions.arrivals and world.place(thing) not in ("", ROBOT)
        kinds = ["fridge"] if action == "refrigerate" else lexicon().homes(world.profile(thing).kinds)
        kinds = ["hook", "coat rack", "rail", "wardrobe"] if action == "hang" else kinds
        places = next(filter(None, map(world.of_kind, kinds)), [])
        if world.is_a(thing, "trash"):
            places = bin_for(things, "discard", draft).things
        if taken and action in ("put", "return"):
            places = [world.place(thing)]
        elif draft.moves and not taken and {"where it was", "where they were"} & {*request.clause.manner}:
            places = []  # it may be where something else was
        if request.intent == Intent.CLEAR:
            places = [place for place in places if place != world.place(thing)]
        if not places:
            raise where(things, world)
        found.setdefault(tuple(places), []).append(thing)
    return [
        (things.of(moved), one_of(NounPhrase(places[0], things.phrase.start), places, draft))
        for places, moved in found.items()
    ]
