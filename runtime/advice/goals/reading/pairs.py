"""Which thing goes to which place, where a goal sends several to several."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from stepgraph.runtime.advice.goals.reading.outcomes import refusal
from stepgraph.runtime.advice.goals.reading.selections import Selection
from stepgraph.runtime.advice.goals.reading.world import World

Pair = tuple[Selection, Selection]
_RESPECTS = ("colour", "code", "type", "shape", "size")


def matched(things: Selection, places: Selection, alike: bool, respect: str, world: World) -> list[Pair]:
    """Each thing with the places that are like it, or unlike it. With no `respect`, the first that tells."""
    moved = (
        [thing for thing in things.settle(world) if thing not in places.things]
        if things.count
        else [t for t in things.things if t not in places.things]
    )
    things.confirm(world)
    if not alike and not respect:
        return list(dealt([Selection(things.phrase, moved)], places, world, every=False))
    for tried in [respect] if respect else _RESPECTS:
        marks = {thing: _marks(thing, tried, world) for thing in (*moved, *places.things)}
        if tried == "type":
            shared = frozenset.intersection(*(marks[place] for place in places.things))
            marks = {thing: found - shared for thing, found in marks.items()}
        homes = {
            thing: [
                p
                for p in places.things
                if marks[p] and marks[thing] and bool(marks[p] & marks[thing]) == alike
            ]
            for thing in moved
        }
        if any(homes.values()):
            break
    homeless = [thing for thing in moved if not homes[thing]]
    if homeless and (len(homeless) == len(moved) or things.phrase.determiner not in ("", "any")):
        raise refusal(f'nothing is "{places.phrase.text}" for {world.names.listed(homeless)}')
    return [(Selection(things.phrase, [t]), Selection(places.phrase, homes[t], 1)) for t in moved if homes[t]]


def _marks(thing: str, respect: str, world: World) -> frozenset[str]:
    profile = world.profile(thing)
    if respect == "code":
        labels = {word for word, key in profile.traits.items() if key in ("label", "number", "letter")} - {
            "label",
            "number",
            "letter",
        }
        return frozenset(
            labels
            or (word for word in profile.codes if word in world.entities[thing].name.casefold().split())
        )
    if respect == "type":  # a "fruit bowl" or a bin with the label "glass" is for such things
        return frozenset(
            profile.traits if world.takes_things(thing) else profile.kinds | {*profile.traits}
        ) - {"type", "label", "colour", "material"}
    return frozenset(profile.qualities(respect))


def dealt(groups: Sequence[Selection], places: Selection, world: World, *, every: bool) -> Iterator[Pair]:
    """A share of the things for `every` place, or else a place of its own for each thing."""
    places.confirm(world)
    for group in groups:
        share = group.count or 1 if every else 1
        if every:
            group.drop(places.things)
            if group.count is None and len(group.things) != len(places.things):
                raise refusal(f'"{group.phrase.text}" does not say how many go to each')
            group.particular = False
        group.confirm(world)
        spare = sorted(group.things if every else group.settle(world), key=world.effort)
        there = {place: [t for t in spare if world.place(t) == place][:share] for place in places.things}
        spare = [thing for thing in spare if not any(thing in kept for kept in there.values())]
        for place, kept in there.items():
            kept, spare = [*kept, *spare[: share - len(kept)]], spare[share - len(kept) :]
            if every and len(kept) < share:
                raise refusal(
                    f'there are too few for "{group.phrase.text}" to go to each of {world.names.listed(places.things)}'
                )
            if kept:
                yield Selection(group.phrase, kept), Selection(places.phrase, [place])
        if spare and not every:
            raise refusal(f'there are too few of "{places.phrase.text}" for each thing to have its own')
