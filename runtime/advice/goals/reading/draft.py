"""A goal as far as it has been read. Choices stay open until the end, since later words may settle them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from stepgraph.runtime.advice.goals.reading.outcomes import Question, Unclear, refusal
from stepgraph.runtime.advice.goals.reading.selections import Selection
from stepgraph.runtime.advice.goals.reading.summary import summary
from stepgraph.runtime.advice.goals.reading.world import World
from stepgraph.task.goals import Aim, Condition, Errand, Goal
from stepgraph.task.messages import ROBOT


@dataclass(eq=False)
class Change:
    """Things at one of `places`, or else with `attribute` at `value`. The other fields are a `Condition`'s.

    An `implied` change gives way to what is said outright. One that is `ensured` may hold already.
    """

    things: Selection
    places: Selection | None = None
    attribute: str = ""
    value: str = "true"
    relation: str = ""
    negated: bool = False
    skill: str = ""
    implied: bool = False
    ensured: bool = False
    sequel: bool = False  # said with "then"

    @property
    def is_hold(self) -> bool:
        return self.places is not None and self.places.things == [ROBOT] and not self.negated

    @property
    def is_move(self) -> bool:
        return self.places is not None and self.things.things != [ROBOT]


@dataclass
class Draft:
    """`spared` things are left out wherever there is a choice, and `favoured` ones are taken.

    Things that are `remarked` on are not swept up with others unasked.
    """

    world: World
    steps: list[Change | Errand] = field(default_factory=list)
    untouched: set[str] = field(default_factory=set)
    unmoved: set[str] = field(default_factory=set)
    kept: list[Condition] = field(default_factory=list)
    spared: set[str] = field(default_factory=set)
    favoured: set[str] = field(default_factory=set)
    remarked: set[str] = field(default_factory=set)

    @property
    def changes(self) -> list[Change]:
        return [step for step in self.steps if isinstance(step, Change)]

    def goal(self) -> Goal:
        """The finished goal. Raises Unclear for a choice that the speaker has to make, or a contradiction."""
        self._drop_what_is_on_the_way()
        for change in self.changes:
            self._narrow(change)
        self._keep_apart()
        uses = Counter(s for change in self.changes for s in (change.things, change.places) if s)
        for change in self.changes:
            self._close(change, uses)
        self._check_hands()
        aims = tuple(aim for step in self.steps for aim in self._aims(step))
        worked = {thing for change in self.changes if change.attribute for thing in change.things.things}
        shut = {thing for thing in self.unmoved if self.world.state(thing, "open")}
        pinned = [
            Condition((t,), (self.world.place(t),))
            for t in sorted(self.unmoved & (worked | shut))
            if self.world.place(t)
        ]
        untouched, kept = frozenset(self.untouched | self.unmoved - worked - shut), (*self.kept, *pinned)
        return Goal(aims, untouched, kept, summary(aims, untouched, kept, self.world))

    def _drop_what_is_on_the_way(self) -> None:
        """Picking a thing up, or taking it to a room, needs no aim of its own if it then goes somewhere."""
        world, changes = self.world, self.changes
        for n, change in enumerate(changes):
            later = [other for other in changes[n + 1 :] if other.is_move]
            if change.implied:
                others = [o for o in changes if not o.implied and o.attribute == change.attribute]
                said = {thing for other in others for thing in other.things.things}
                if {*change.things.things} <= said | self.untouched | self.unmoved:
                    self.steps.remove(change)
            elif change.is_move and change.places:
                room = (
                    world.room(change.places.things[0])
                    if world.is_a(change.places.things[-1], "room")
                    else ""
                )
                onward = [
                    o
                    for o in later
                    if o.places and (change.is_hold or (room and room in world.around(o.places.things[0])))
                ]
                moved = {
                    thing for other in onward if not other.things.is_open for thing in other.things.things
                }
                if any(other.things is change.things for other in onward) or {*change.things.things} <= moved:
                    self.steps.remove(change)

    def _narrow(self, change: Change) -> None:
        world, things, places = self.world, change.things, change.places
        things.drop(self.untouched | self.spared | (self.unmoved if places else set()))
        things.prefer(self.favoured.__contains__)
        barred = [c for c in self.kept if c.negated and c.places] if places else []
        if places:
            places.drop({p for c in barred if {*things.things} <= {*c.things} for p in c.places})
            things.drop({t for c in barred if {*places.things} <= {*c.places} for t in c.things})
            things.prefer(lambda thing: thing not in places.things or places.is_open)
            places.prefer(lambda place: place not in things.things or things.is_open)
            if not places.is_open:
                things.drop(
                    {*places.things, *(outer for place in places.things for outer in world.around(place))}
                )
            if not change.ensured and not change.negated:
                things.prefer(
                    lambda thing: (
                        world.place(thing) not in places.things or (places.particular and places.is_open)
                    )
                )
                if not things.is_open:
                    places.prefer(lambda place: any(world.place(thing) != place for thing in things.things))
        else:
            against = {
                t
                for c in self.kept
                if c.attribute == change.attribute and c.value != change.value
                for t in c.things
            }
            things.drop(against)
        if things.count is None and len(things.things) > 1:
            self._leave_out_the_particular(change)
        if places and (held := {*things.things} & (self.untouched | self.unmoved)) and not things.is_open:
            if any(world.place(thing) not in places.things for thing in held):
                raise refusal(f"{world.names.listed(sorted(held))} is to be both moved and left alone")

    def _leave_out_the_particular(self, change: Change) -> None:
        """In "the knife goes in the drawer and the cutlery in the sink", the cutlery is all but the knife."""
        changes, things = self.changes, change.things
        for other in changes:
            rival = (
                other.is_move == change.is_move and other.attribute == change.attribute and not other.is_hold
            )
            in_turn = change.sequel and changes.index(other) < changes.index(change)
            if (
                rival
                and not in_turn
                and not other.things.is_open
                and {*other.things.things} < {*things.things}
            ):
                things.drop(other.things.things)
        if (noted := self.remarked & {*things.things}) and noted != {*things.things} and not things.doubt:
            things.doubt = f"You also spoke of {self.world.names.listed(sorted(noted))}."

    def _keep_apart(self) -> None:
        """ "A cola and a drink" are two things."""
        moved = list(dict.fromkeys(change.things for change in self.changes if change.is_move))
        for selection in sorted(moved, key=lambda s: len(s.things)):
            free = selection.count is not None and not selection.particular
            rivals = [
                other for other in moved if other is not selection and {*other.things} & {*selection.things}
            ]
            if free and rivals:
                selection.drop({thing for other in rivals if not other.is_open for thing in other.things})
                taken = [o for o in rivals if not o.is_open and {*o.things} & {*selection.things}]
                if taken and not selection.is_open and any(not o.particular and o.count for o in taken):
                    raise refusal(
                        f'there are too few for both "{selection.phrase.text}" and "{taken[0].phrase.text}"'
                    )
                if any(other.is_open for other in rivals):
                    selection.settle(self.world)

    def _close(self, change: Change, uses: Counter[Selection]) -> None:
        """A choice is left to the search only where nothing else depends on it."""
        things, places = change.things, change.places
        things.confirm(self.world)
        if uses[things] > 1 or (places and {*places.things} & {*things.things}):
            things.settle(self.world)
        if places:
            places.drop(things.things if not things.is_open else ())
            places.confirm(self.world)
            if places.count == 1 and (uses[places] > 1 or things.size > 1):
                there = Counter(self.world.place(thing) for thing in things.things)
                places.prefer(lambda place: there[place] > 0 and change.ensured)
                places.settle(self.world)

    def _check_hands(self) -> None:
        held: dict[str, Change] = {}
        for change in (change for change in self.changes if change.is_move):
            for thing in change.things.things[: change.things.size]:
                held.pop(thing, None)
                held |= {thing: change} if change.is_hold else {}
        if len(held) > self.world.skills.hands:
            things, last = self.world.names.listed(list(held)), list(held.values())[-1]
            raise Unclear(
                Question(f"I cannot hold {things} at once. Where should they go?", last.things.phrase)
            )

    def _aims(self, step: Change | Errand) -> Iterator[Aim]:
        if isinstance(step, Errand):
            yield step
            return
        things = step.things
        count = things.count if things.is_open else None
        places = tuple(step.places.things) if step.places else ()
        yield Condition(
            tuple(things.things),
            places,
            step.attribute,
            step.value,
            count,
            step.negated,
            step.relation,
            step.skill,
        )
