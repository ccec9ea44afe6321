"""A goal as far as it has been read. Choices stay open until the end, since later words may settle them."""

from __future__ import annotations

from dataclasses import dataclass, field

from stepgraph.language.goals.reading.outcomes import Settled
from stepgraph.language.goals.reading.referents import Referents
from stepgraph.language.goals.reading.selections import Selection
from stepgraph.language.goals.reading.world import World
from stepgraph.task.goals import Condition, Errand
from stepgraph.task.messages import ROBOT


@dataclass(eq=False)
class Change:
    """Things at one of `places`, or else with `attribute` at `value`. The next fields are a `Condition`'s.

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

    def condition(self) -> Condition:
        """The change with its choices as they stand."""
        things, places = tuple(self.things.things), tuple(self.places.things if self.places else ())
        count = self.things.count if self.things.is_open else None
        return Condition(
            things, places, self.attribute, self.value, count, self.negated, self.relation, self.skill
        )


@dataclass
class Draft:
    """`spared` things are left out wherever there is a choice, and `favoured` ones are taken.

    Things that are `remarked` on are not swept up with others unasked. `unmoved` ones may still be opened.
    """

    world: World
    settled: Settled
    referents: Referents
    steps: list[Change | Errand] = field(default_factory=list)
    untouched: set[str] = field(default_factory=set)
    unmoved: set[str] = field(default_factory=set)
    kept: list[Condition] = field(default_factory=list)
    spared: set[str] = field(default_factory=set)
    favoured: set[str] = field(default_factory=set)
    remarked: set[str] = field(default_factory=set)
    doubted: dict[str, set[str]] = field(default_factory=dict)  # remarks that may ask for things
    announced: dict[str, set[str]] = field(default_factory=dict)  # headings, and the things they take in
    asides: list[str] = field(default_factory=list)  # the words of every remark
    wanting: str = ""  # what an "if there is..." did not find

    @property
    def changes(self) -> list[Change]:
        return [step for step in self.steps if isinstance(step, Change)]

    @property
    def moves(self) -> list[Change]:
        return [change for change in self.changes if change.is_move]

    @property
    def worked(self) -> set[str]:
        return {thing for change in self.changes if change.attribute for thing in change.things.things}

    @property
    def filled(self) -> set[str]:
        return {place for move in self.moves if move.places for place in move.places.things}

    @property
    def left_alone(self) -> set[str]:
        return self.untouched | self.unmoved
