"""The things that one noun phrase picks out, and how many of them are meant."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import dataclass, replace

from stepgraph.language.clauses import NounPhrase
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import lexicon
from stepgraph.language.quantifiers import Extent, extent_of, is_general
from stepgraph.language.resolver import Fit, Found
from stepgraph.language.spelling import near_misses
from stepgraph.runtime.advice.goals.reading.outcomes import Question, Unclear, refusal
from stepgraph.runtime.advice.goals.reading.world import World

Test = Callable[[str], bool]


@dataclass(eq=False)
class Selection:
    """`count` of `things`, or all of them if it is None. What is said later may narrow it.

    The speaker has `particular` ones in mind, or else any will do. `doubt` is why even a clear choice has to
    be confirmed.
    """

    phrase: NounPhrase
    things: list[str]
    count: int | None = None
    particular: bool = False
    doubt: str = ""

    @property
    def is_open(self) -> bool:
        """Whether there is a choice left."""
        return self.count is not None and self.count < len(self.things)

    @property
    def size(self) -> int:
        return len(self.things) if self.count is None else self.count

    def prefer(self, test: Test) -> None:
        """Choose among those that pass, if enough do."""
        passed = [thing for thing in self.things if test(thing)]
        if self.is_open and len(passed) >= self.size:
            self.things = passed

    def drop(self, things: Container[str]) -> None:
        """Leave some out, as far as the phrase allows: a thing that it names outright stays."""
        rest = [thing for thing in self.things if thing not in things]
        if self.count is None and rest:
            self.things = rest
        self.prefer(rest.__contains__)

    def confirm(self, world: World) -> None:
        """Raise the question that has to be answered before the selection can be acted on, if any."""
        if not (self.doubt or (self.is_open and self.particular)):
            return
        choices = world.names.listed(self.things, "or" if self.is_open else "and")
        ask = f"Which {'' if self.size == 1 else f'{self.size} '}do you mean: {choices}?"
        text = f"{self.doubt} {ask if self.is_open else f'Do you mean {choices}?'}".strip()
        raise Unclear(Question(text, self.phrase, tuple(self.things), self.count))

    def settle(self, world: World) -> list[str]:
        """The very things. Where any will do, the easiest to get are taken."""
        self.confirm(world)
        if self.is_open:
            self.things = sorted(self.things, key=world.effort)[: self.count]
        return self.things


def look_up(phrase: NounPhrase, world: World, suits: Test) -> Found:
    """What a phrase names. Things that suit its role come first, unless others bear the name far better."""
    suited = world.resolver.find(phrase, lambda entity: suits(entity.id))
    if is_general(phrase):
        return suited
    anything = world.resolver.find(phrase)
    as_good = (
        suited.fit >= Fit.PART
        or suited.fit == Fit.KIND
        or suited.fit >= anything.fit
        or anything.fit == Fit.KIND
    )
    sure = suited.fit > Fit.GUESS and {*suited.unverified} <= {*anything.unverified}
    return suited if as_good and sure else anything


def select(phrase: NounPhrase, found: Found, world: World) -> Selection:
    """The selection that a phrase makes of what was found for it. Raises Unclear if that is too little."""
    things = [entity.id for entity in found.entities]
    if "different" in phrase.modifiers and phrase.count:
        things = list(
            {world.profile(t).noun: t for t in sorted(things, key=world.effort, reverse=True)}.values()
        )
    extent, count = extent_of(phrase, found.entities)
    if extent == Extent.BOUNDED:
        raise refusal(f'"{phrase.text}" does not say how many')
    if count and count > len(things):
        raise refusal(f'"{phrase.text}" asks for {count}, and there is only {world.names.listed(things)}')
    selection = Selection(phrase, things, count, particular=extent == Extent.PARTICULAR)
    unsure = found.unverified if len(things) > (count or 1) or is_general(phrase) else found.doubtful
    if unsure:
        selection.doubt = f'The world does not show "{unsure[0]}".'
    elif found.fit == Fit.GUESS:
        selection.doubt = f'Nothing is called "{" ".join(phrase.words)}".'
    elif extent == Extent.SOME and len(things) > 1:
        selection.doubt = f'"{phrase.text}" does not say how many.'
    return selection


def absence(phrase: NounPhrase, world: World, suits: Test) -> Unclear:
    """Why a phrase names nothing: a question if something nearly fits, and otherwise a refusal."""
    said = " ".join(
        filter(
            None,
            (
                phrase.text,
                *(f"{link.preposition} {p.text}".strip() for link in phrase.links for p in link.phrases),
            ),
        )
    )
    missing = f'nothing in the world fits "{said}"'
    bare = replace(phrase, links=(), excepted=())
    if not is_general(phrase):
        elsewhere = (
            look_up(bare, world, suits)
            if not phrase.excepted and not any(link.negated for link in phrase.links)
            else Found()
        )
        for word in (
            ()
            if elsewhere.entities or lexicon().is_thing(phrase.head)
            else near_misses(phrase.head, world.words)
        ):
            elsewhere = elsewhere if elsewhere.entities else look_up(replace(bare, head=word), world, suits)
        if elsewhere.entities and not elsewhere.doubtful and elsewhere.fit > Fit.GUESS:
            things = [entity.id for entity in elsewhere.entities]
            near = Selection(
                phrase, things, extent_of(phrase, elsewhere.entities)[1], doubt=f"N{missing[1:]}."
            )
            try:
                near.confirm(world)
            except Unclear as unclear:
                return unclear
    kin = [
        e.id
        for e in world.resolver.find(NounPhrase(head=phrase.head, plural=True)).entities
        if phrase.head in name_words(e.name)
    ]
    return refusal(
        f"{missing}; there is {world.names.listed(kin)}" if kin and not is_general(phrase) else missing
    )
