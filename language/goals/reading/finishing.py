"""A draft made into a goal: its choices narrowed by all that was said, and the rest asked about."""

from __future__ import annotations

from collections import Counter

from stepgraph.language.goals.reading.draft import Change, Draft
from stepgraph.language.goals.reading.outcomes import key_of, question, refusal
from stepgraph.language.goals.reading.selections import Selection
from stepgraph.language.goals.reading.summary import summary
from stepgraph.language.goals.reading.world import World
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import lexicon
from stepgraph.task.goals import Condition, Goal
from stepgraph.task.messages import ROBOT


def finished(draft: Draft) -> Goal:
    """The goal. Raises Unclear for a choice that the speaker has to make, or for a contradiction."""
    world = draft.world
    asked = draft.changes
    draft.steps = [step for step in draft.steps if not (isinstance(step, Change) and _is_idle(step, draft))]
    if asked and not draft.steps:
        raise question("That leaves nothing to do. Please say it another way.")
    for change in draft.changes:
        _narrow(change, draft)
        _heed_asides(change.things, draft)
    _keep_apart(draft)
    uses = Counter(s for change in draft.changes for s in (change.things, change.places) if s)
    for change in draft.changes:
        _close(change, uses, world)
    _check_hands(draft)
    used = {thing for change in draft.changes for thing in change.things.things} | draft.left_alone
    for text in (text for text, things in draft.doubted.items() if not things & used):
        raise question(f'Is "{text}" something to do? Please say the whole goal as requests.')
    for text, things in draft.announced.items():
        if rest := sorted(things - used - draft.spared - draft.remarked):
            names = world.names.listed(rest)
            raise question(f'Does "{text}" include {names}? Please say the whole goal, with where.')
    for selection in (s for s in uses if s.particular and not s.phrase.is_pronoun):
        draft.settled.things[key_of(selection.phrase)] = tuple(selection.things)  # for later corrections
    wants = tuple(step.condition() if isinstance(step, Change) else step for step in draft.steps)
    usable = {thing for thing in draft.unmoved if thing in draft.worked or world.state(thing, "open")}
    pinned = [Condition((thing,), (place,)) for thing in sorted(usable) if (place := world.place(thing))]
    untouched, kept = frozenset(draft.untouched | draft.unmoved - usable), (*draft.kept, *pinned)
    return Goal(wants, untouched, kept, summary(wants, untouched, kept, world))


def _is_idle(change: Change, draft: Draft) -> bool:
    """Picking a thing up, or taking it to a room, needs no want of its own if it then goes somewhere."""
    world, things, changes = draft.world, {*change.things.things}, draft.changes
    if change.implied:
        said = (o for o in changes if not (o.implied or o.is_hold) and o.attribute == change.attribute)
        return things <= {thing for other in said for thing in other.things.things} | draft.left_alone
    if change.places is None or change.negated:
        return False
    at, room = changes.index(change), change.places.things[-1]
    if not change.is_move:  # the search goes wherever the work is
        work = (s for o in changes[at + 1 :] if o.things.things != [ROBOT] for s in (o.things, o.places) if s)
        return any(all(room in (thing, *world.around(thing)) for thing in s.things) for s in work)
    stated = [other for other in changes[:at] if other.ensured and change.is_hold]  # "they go in the box..."
    onward = [
        other
        for other in (*stated, *changes[at + 1 :])
        if other.is_move and other.places and not other.negated
        if change.is_hold or (world.is_a(room, "room") and room in world.around(other.places.things[0]))
        if len(things) > 1 or [*map(world.place, things)] != other.places.things or other.is_hold
    ]
    moved = {thing for other in onward if not other.things.is_open for thing in other.things.things}
    return things <= moved or any(other.things is change.things for other in onward)


def _narrow(change: Change, draft: Draft) -> None:
    things = change.things
    things.drop(draft.spared | (draft.left_alone if change.places else draft.untouched))
    things.prefer(draft.favoured.__contains__)
    if change.places:
        _narrow_move(change, change.places, draft)
    else:
        against = (c for c in draft.kept if c.attribute == change.attribute and c.value != change.value)
        things.drop({thing for condition in against for thing in condition.things})
    named = {t for other in draft.changes if other is not change for t in other.things.things}
    things.perhaps = [thing for thing in things.perhaps if thing not in named]
    if things.count is not None or len(things.things) < 2:
        return
    changes = draft.changes
    for other in changes:  # "the knife goes in the drawer and the cutlery in the sink": all but the knife
        rival = (other.is_move, other.attribute) == (change.is_move, change.attribute) and not other.is_hold
        in_turn = change.sequel and changes.index(other) < changes.index(change)
        if rival and not in_turn and not other.things.is_open and {*other.things.things} < {*things.things}:
            things.drop(other.things.things)
    if (noted := draft.remarked & {*things.things}) and noted != {*things.things} and not things.answered:
        things.perhaps = [*things.perhaps, *sorted(noted)]


def _heed_asides(things: Selection, draft: Draft) -> None:
    """A free choice is the speaker's after all, if a remark singles out some of the things."""
    if not things.is_open or things.particular:
        return
    world = draft.world
    traits = [
        {*world.profile(thing).qualities("colour"), *world.profile(thing).qualities("size")}
        for thing in things.things
    ]
    telling = set.union(*traits) - set.intersection(*traits)
    said = {lexicon().canonical(word) for aside in draft.asides for word in name_words(aside)}
    noted = draft.remarked & {*things.things}
    things.particular = bool(telling & said) or set() < noted < {*things.things}


def _narrow_move(change: Change, places: Selection, draft: Draft) -> None:
    world, things = draft.world, change.things
    barred = [condition for condition in draft.kept if condition.negated and condition.places]
    places.drop({place for c in barred if {*things.things} & {*c.things} for place in c.places})
    things.drop({thing for c in barred if {*places.things} <= {*c.places} for thing in c.things})
    if not things.is_open and things.count is not None:
        places.drop(things.things)
    if not places.is_open:
        things.drop({outer for place in places.things for outer in (place, *world.around(place))})
    if not change.ensured and not change.negated:  # what is there already is not what is meant
        if not (places.particular and places.is_open):
            things.prefer(lambda thing: world.place(thing) not in places.things)
        if not things.is_open:
            places.prefer(lambda place: any(world.place(thing) != place for thing in things.things))
    torn = [t for t in things.things if t in draft.left_alone and world.place(t) not in places.things]
    if torn and not things.is_open:
        raise refusal(f"{world.names.listed(torn)} is to be both moved and left alone")


def _keep_apart(draft: Draft) -> None:
    """ "A cola and a drink" are two things."""
    moved = list(dict.fromkeys(change.things for change in draft.moves))
    for selection in sorted(moved, key=lambda selection: len(selection.things)):
        rivals = [
            other for other in moved if other is not selection and {*other.things} & {*selection.things}
        ]
        if selection.count is None or not rivals or selection.phrase.head == "it":
            continue
        selection.drop({thing for other in rivals if not other.is_open for thing in other.things})
        if selection.particular:
            continue
        for other in rivals:
            if not other.is_open and other.count and {*other.things} & {*selection.things}:
                raise refusal(
                    f'there are too few for both "{selection.phrase.text}" and "{other.phrase.text}"'
                )
        if any(other.is_open for other in rivals):
            selection.settle(draft.world)


def _close(change: Change, uses: Counter[Selection], world: World) -> None:
    """A choice is left to the search only where nothing else depends on it."""
    things, places = change.things, change.places
    things.confirm(world)
    if uses[things] > 1 or (places and {*places.things} & {*things.things}):
        things.settle(world)
    if places is None:
        return
    if not things.is_open:
        places.drop(things.things)
    places.confirm(world)
    if places.count == 1 and (uses[places] > 1 or things.size > 1):
        if change.ensured:
            places.prefer({*map(world.place, things.things)}.__contains__)
        places.settle(world)


def _check_hands(draft: Draft) -> None:
    held: dict[str, Change] = {}
    for change in draft.moves:
        for thing in change.things.things[: change.things.size]:
            held.pop(thing, None)
            held |= {thing: change} if change.is_hold else {}
    if len(held) > draft.world.skills.hands:
        things, last = draft.world.names.listed(list(held)), list(held.values())[-1]
        raise question(f"I cannot hold {things} at once. Where should they go?", last.things.phrase)
