"""The things that one noun phrase picks out, and how many of them are meant."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, replace

from stepgraph.language.clauses import NounPhrase, Role
from stepgraph.language.goals.parts import is_side
from stepgraph.language.goals.quantifiers import Extent, extent_of, is_general
from stepgraph.language.goals.reading.outcomes import Question, Unclear, refusal
from stepgraph.language.goals.reading.world import World
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import lexicon
from stepgraph.language.naming import in_full
from stepgraph.language.resolver import Fit, Found
from stepgraph.language.spelling import near_misses
from stepgraph.task.scenes import is_missing

Test = Callable[[str], bool]


@dataclass(eq=False)
class Selection:
    """`count` of `things`, or all of them if it is None. What is said later may narrow it.

    The speaker has `particular` ones in mind, or else any will do. `doubt` is why even a clear choice has to
    be confirmed, and a choice that is `answered` has been. Things that are `perhaps` meant are asked about.
    """

    phrase: NounPhrase
    things: list[str]
    count: int | None = None
    particular: bool = False
    doubt: str = ""
    answered: bool = False
    perhaps: Sequence[str] = ()

    @property
    def is_open(self) -> bool:
        """Whether there is a choice left."""
        return self.count is not None and self.count < len(self.things)

    @property
    def size(self) -> int:
        return len(self.things) if self.count is None else self.count

    def of(self, things: Iterable[str]) -> Selection:
        """Just those things, known by the same phrase."""
        return Selection(self.phrase, list(things))

    def prefer(self, test: Test) -> None:
        """Choose among those that pass, if enough do."""
        passed = [thing for thing in self.things if test(thing)]
        if self.is_open and len(passed) >= self.size:
            self.things = passed

    def narrow(self, things: Iterable[str]) -> None:
        """Keep only those things, unless they are too few."""
        self.drop({*self.things}.difference(things))

    def drop(self, things: Container[str]) -> None:
        """Leave some out, as far as the phrase allows: a thing that it names outright stays."""
        rest = [thing for thing in self.things if thing not in things]
        self.perhaps = [thing for thing in self.perhaps if thing not in things]
        if self.count is None and rest:
            self.things = rest
        self.prefer(rest.__contains__)

    def question(self, world: World) -> Question:
        """What to ask about it, with the choices named."""
        if self.perhaps and not self.doubt:
            text = f'Does "{self.phrase.text}" include {world.names.listed(self.perhaps)}?'
            sure = tuple(thing for thing in self.things if thing not in self.perhaps)
            return Question(text, self.phrase, (*sure, *self.perhaps), otherwise=sure)
        choices = world.names.listed(self.things, "or" if self.is_open else "and", placed=True)
        which = "Which" if self.size == 1 else f"Which {self.size}"
        ask = f"{which} do you mean: {choices}?" if self.is_open else f"Do you mean {choices}?"
        return Question(f"{self.doubt} {ask}".strip(), self.phrase, tuple(self.things), self.count)

    def confirm(self, world: World) -> None:
        """Raise Unclear if the speaker has to be asked before the selection is acted on."""
        if self.doubt or self.perhaps or (self.is_open and self.particular):
            raise Unclear(self.question(world))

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
    as_good = suited.fit >= min(anything.fit, Fit.KIND) or anything.fit == Fit.KIND
    sure = suited.fit > Fit.GUESS and {*suited.unverified} <= {*anything.unverified}
    return suited if as_good and sure else anything


def select(phrase: NounPhrase, found: Found, world: World) -> Selection:
    """The selection that a phrase makes of what was found for it. Raises Unclear if that is too little."""
    things = found.ids
    if "different" in phrase.modifiers and phrase.count:
        hardest_first = sorted(things, key=world.effort, reverse=True)
        things = list({world.profile(thing).noun: thing for thing in hardest_first}.values())
    extent, count = extent_of(phrase, found.entities)
    if extent == Extent.BOUNDED:
        raise refusal(f'"{phrase.text}" does not say how many')
    if count and (phrase.count or not phrase.plural or phrase.determiner == "some"):
        things, count = _without_parting(things, count, world)
    if count and count > len(things):
        raise refusal(f'"{phrase.text}" asks for {count}, and there is only {world.names.listed(things)}')
    selection = Selection(phrase, things, count, particular=extent == Extent.PARTICULAR)
    selection.prefer(lambda thing: not is_missing(world.entities[thing]))
    things = selection.things
    if count is None and found.fit == Fit.KIND and not is_general(phrase):
        selection.perhaps = _unclassified(phrase, things, world)
    # A word that the world cannot confirm matters only if it was said to tell things apart.
    unsure = found.unverified if len(things) > (count or 1) or is_general(phrase) else found.doubtful
    colours = [word for word in found.unverified if lexicon().quality(word) == "colour"]
    namesakes = world.of_kind(world.profile(things[0]).noun) if colours else []
    if any(world.profile(other).qualities("colour") for other in namesakes):
        unsure = (*unsure, *colours)  # the others' colours are known, so this one's would be
    unsure = (*unsure, *_said_to_tell_apart(phrase, found, world)) if found.unverified else unsure
    rivals = _bearing_the_word(phrase, things, world) if found.fit == Fit.RELATED else []
    if unsure:
        selection.doubt = f'The world does not show "{unsure[0]}".'
    elif found.fit == Fit.GUESS or rivals:
        selection.things += rivals
        selection.doubt = f'Nothing is called just "{phrase.name}".'
    elif _needs_pouring(phrase, things[0], world):
        selection.doubt = f"The world shows no {phrase.portion} with that in it."
    elif extent == Extent.SOME and len(things) > 1:
        selection.doubt = f'"{phrase.text}" does not say how many.'
    return selection


def _said_to_tell_apart(phrase: NounPhrase, found: Found, world: World) -> list[str]:
    """Of the words that the world does not confirm, those that speak of some other thing or spot.

    A sole burner may not be "the back burner", a bowl "a bowl of water", nor a desk "the hall table".
    """
    thing = found.ids[0]
    marks = {k.preposition: world.ids(*k.phrases) for k in phrase.links if k.role == Role.LANDMARK}
    if world.takes_things(thing):
        filled = lexicon().is_a(phrase.portion, "tableware") and world.is_a(thing, phrase.portion)
        namesakes = {t for t in world.entities if world.profile(t).noun.split()[-1:] == [phrase.head]}
        if filled or (namesakes and namesakes.isdisjoint(found.ids) and not world.is_movable(thing)):
            return list(found.unverified)
    else:  # a loose thing is taken to be the one, unless the world has its landmark elsewhere
        marks = {
            way: ids for way, ids in marks.items() if ids and world.place(thing) not in map(world.place, ids)
        }
    lacking = tuple(way for way, ids in marks.items() if all(map(world.is_movable, ids)))
    sides = [*filter(is_side, found.unverified)] * world.takes_things(thing)
    return [*sides, *(words for words in found.unverified if words.startswith(lacking))]


def _needs_pouring(phrase: NounPhrase, thing: str, world: World) -> bool:
    """ "A mug of milk" is not the milk, where the mugs are things of their own."""
    vessel = lexicon().is_a(phrase.portion, "drinkware") and not world.is_a(thing, "drinkware")
    apart = vessel and not world.profile(thing).package and world.is_a(thing, "poured")
    return apart and any(other != thing for other in world.of_kind(phrase.portion))


def _without_parting(things: list[str], count: int, world: World) -> tuple[list[str], int]:
    """The entities that give so many things, and how many entities that takes. One may stand for several."""
    numbers = {thing: world.number(thing) for thing in things}
    singles = [thing for thing in things if numbers[thing] == 1]
    if len(singles) >= count or singles == things:
        return singles, count
    if exact := [thing for thing in things if numbers[thing] == count]:
        return exact, 1
    heap = max(things, key=numbers.__getitem__)
    raise refusal(
        f"one entity stands for all {numbers[heap]} of {world.names.of(heap)}, so they move together"
    )


def _unclassified(phrase: NounPhrase, things: Sequence[str], world: World) -> list[str]:
    """What lies among the things of a kind, and might be one for all that the lexicon knows."""
    places = {*map(world.place, things)}
    strange = [t for t in world.unknown_things if world.place(t) in places and t not in things]
    return [entity.id for entity in world.find(replace(phrase, head="thing"), among=strange).entities]


def _bearing_the_word(phrase: NounPhrase, things: Sequence[str], world: World) -> list[str]:
    """A vanity cabinet may be "the vanity" as well as a counter may."""
    sort = world.is_movable(things[0]), world.takes_things(things[0])
    return [
        entity.id
        for entity in world.entities.values()
        if phrase.head in name_words(entity.name)[:-1] and entity.id not in things
        if (world.is_movable(entity.id), world.takes_things(entity.id)) == sort == (False, True)
    ]


def absence(phrase: NounPhrase, world: World, suits: Test) -> Unclear:
    """Why a phrase names nothing: a question if something nearly fits, and otherwise a refusal."""
    missing = f'nothing in the world fits "{in_full(phrase)}"'
    if is_general(phrase):
        return refusal(missing)
    bare = replace(phrase, links=(), excepted=())
    nearly = [] if phrase.excepted or any(link.negated for link in phrase.links) else [bare]
    listed = lexicon().is_thing(phrase.head)
    alike = (
        word for word in near_misses(phrase.head, world.words) if not (listed and lexicon().is_thing(word))
    )
    nearly += [replace(bare, head=word) for word in alike]
    for found in (look_up(other, world, suits) for other in nearly):
        if found.fit > Fit.GUESS and not found.doubtful:
            things, count = found.ids, extent_of(phrase, found.entities)[1]
            return Unclear(Selection(phrase, things, count, doubt=f"N{missing[1:]}.").question(world))
    if not listed and phrase.head not in world.words and (strange := [*filter(suits, world.unknown_things)]):
        count = None if phrase.plural else 1
        return Unclear(Selection(phrase, strange, count, doubt=f"N{missing[1:]}.").question(world))
    kin = world.resolver.find(NounPhrase(head=phrase.head, plural=True)).entities
    others = [entity.id for entity in kin if name_words(entity.name)[-1:] == (phrase.head,)]
    return refusal(f"{missing}; there is {world.names.listed(others)}" if others else missing)
