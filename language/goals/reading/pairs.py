"""Which thing goes to which place, where a goal sends several to several."""

from __future__ import annotations

from stepgraph.language.goals.reading.outcomes import refusal
from stepgraph.language.goals.reading.selections import Selection
from stepgraph.language.goals.reading.world import World
from stepgraph.language.inflection import name_words

Pair = tuple[Selection, Selection]
_RESPECTS = ("colour", "code", "type", "shape", "size")
_LABELS = frozenset({"label", "number", "letter"})


def matched(things: Selection, places: Selection, alike: bool, respect: str, world: World) -> list[Pair]:
    """Each thing with the places that are like it, or unlike it. With no `respect`, the first that tells."""
    moved = [thing for thing in things.things if thing not in places.things]
    homes: dict[str, list[str]] = {}
    for tried in [respect] if respect else _RESPECTS:
        marks = {thing: _marks(thing, tried, world) for thing in (*moved, *places.things)}
        if tried == "type":
            shared = frozenset.intersection(*(marks[place] for place in places.things))
            marks = {thing: found - shared for thing, found in marks.items()}
        marked = [place for place in places.things if marks[place]]
        homes = {t: [p for p in marked if marks[t] and bool(marks[p] & marks[t]) == alike] for t in moved}
        if any(homes.values()):
            break
    homeless = [thing for thing in moved if not homes[thing]]
    if not any(homes.values()) or (homeless and things.phrase.determiner not in ("", "any")):
        raise refusal(
            f'nothing is "{places.phrase.text}" for {world.names.listed(homeless or things.things)}'
        )
    return [
        (things.of([thing]), Selection(places.phrase, homes[thing], 1)) for thing in moved if homes[thing]
    ]


def _marks(thing: str, respect: str, world: World) -> frozenset[str]:
    profile = world.profile(thing)
    if respect == "code":
        labels = {word for word, key in profile.traits.items() if key in _LABELS} - _LABELS
        return frozenset(labels or profile.codes & {*name_words(world.entities[thing].name)})
    if respect == "type":  # a "fruit bowl", or a bin with the label "glass", is for such things
        kinds = frozenset() if world.takes_things(thing) else profile.kinds
        return kinds | {word for word, key in profile.traits.items() if word != key}
    return frozenset(profile.qualities(respect))


def apart(things: Selection, places: Selection, world: World) -> list[Pair]:
    """A place of its own for each thing, and no place where it already is."""
    pairs, free = [], [place for place in places.things if place not in things.things]
    for thing in things.things:
        place = next((place for place in free if place != world.place(thing)), "")
        if not place:
            raise refusal(f'there are too few of "{places.phrase.text}" for each thing to have its own')
        free.remove(place)
        pairs.append((things.of([thing]), places.of([place])))
    return pairs


def shared_out(things: Selection, places: Selection, world: World) -> list[Pair]:
    """An equal share of the things for each place. What is there already counts."""
    things.drop(places.things)
    if things.count is None and len(things.things) != len(places.things):
        raise refusal(f'"{things.phrase.text}" does not say how many go to each')
    share, things.particular = things.count or 1, False
    things.confirm(world)
    there = {place: [t for t in things.things if world.place(t) == place][:share] for place in places.things}
    spare = sorted({*things.things}.difference(*there.values()), key=world.effort)
    for kept in there.values():
        while len(kept) < share and spare:
            kept.append(spare.pop(0))
        if len(kept) < share:
            names = world.names.listed(places.things)
            raise refusal(f'there are too few for "{things.phrase.text}" to go to each of {names}')
    things.things, things.count = [thing for kept in there.values() for thing in kept], None
    return [(things.of(kept), places.of([place])) for place, kept in there.items()]
