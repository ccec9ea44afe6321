"""Texts as what is done to each thing, with pronouns filled in. It needs no world."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Tense
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import Motion, State, lexicon
from stepgraph.language.reader import read
from stepgraph.language.resolver import Fit, Resolver
from stepgraph.task.messages import Entity

PLACING = (Motion.PUT, Motion.MOVE, Motion.GIVE, Motion.POUR, Motion.DISCARD, Motion.FALL)
EMPTYING = ("clear", "empty")
SWITCHED = ("open", "on", "locked")
_HEADINGS = ("step", "left", "right", "turn", "look")
_TARGETS = (Role.DESTINATION, Role.RECIPIENT, Role.LANDMARK)


@dataclass(frozen=True)
class Deed:
    """A clause's action on one thing, or on none. `target` is where the thing, or the robot, ends up."""

    clause: Clause
    thing: NounPhrase | None = None
    target: Link | None = None

    @property
    def motion(self) -> Motion:
        """ "I want the cup on the shelf" is a putting."""
        wished = self.clause.action in ("", "be", "want", "belong") and self.thing and self.target
        return Motion.PUT if wished else self.clause.motion

    @property
    def state(self) -> State | None:
        """What it leaves its thing in."""
        said = filter(None, map(lexicon().state, self.clause.states))
        return next(said, lexicon().action(self.clause.action).state)

    @property
    def places(self) -> list[NounPhrase]:
        """The target, and all that it is said to be in or near."""
        return [inner for phrase in self.target.phrases for inner in phrase.walk()] if self.target else []


def deeds(texts: Iterable[str]) -> list[Deed]:
    """One for each object of each clause, in order, whether it happens or not."""
    found: list[Deed] = []
    things: tuple[NounPhrase, ...] = ()  # what "it" would be
    place: Link | None = None  # and "there"
    for clause in (clause for text in texts for clause in read(text)):
        roles = (*_TARGETS, Role.PLACE) if clause.action == "be" else _TARGETS
        deed = Deed(clause, None, clause.link(*roles))
        if any(phrase.head in _HEADINGS for phrase in clause.objects):  # "take a step", "hang a left"
            way = tuple(link for link in clause.links if link.role != Role.OBJECT)
            clause = replace(clause, action="go", links=way)
            deed = replace(deed, clause=clause)
        objects, switches = clause.objects, bool(deed.state and deed.state[0] in SWITCHED)
        if any(phrase.plural and phrase.head not in name_words(phrase.text) for phrase in objects):
            objects = tuple(replace(p, plural=False, text="") for p in objects)  # red and blue blocks
        unsaid = not objects and (switches or deed.motion in (Motion.TAKE, Motion.PUT))
        if unsaid or any(phrase.head in ("it", "them") for phrase in objects):
            holder = place.phrases if switches and place and found[-1].target == place else ()
            objects = holder or things or objects
        elif things and any(phrase.head == "one" for phrase in objects):
            objects = tuple(replace(p, head=things[0].head) if p.head == "one" else p for p in objects)
        if place and deed.motion == Motion.PUT and all(p.is_pronoun for p in deed.places[:1]):
            deed = replace(deed, target=replace(place, preposition=(deed.target or place).preposition))
        if found and is_reminder(clause):
            deed = found[-1]  # "and don't forget the socks"
        found += [replace(deed, thing=thing) for thing in objects] or [deed]
        if switches and objects and deed.state == ("open", "true"):
            place = Link(Role.DESTINATION, "in", objects[:1])
        place = deed.target or place
        things = things if not objects or (switches and things) else objects
    return found


def is_reminder(clause: Clause) -> bool:
    """Whether a clause only says not to forget a thing."""
    forgets = clause.verb == "forget" and clause.tense == Tense.COMMAND
    return forgets and not clause.text.lower().startswith("forget")


@lru_cache(maxsize=8192)
def may_be_one(one: NounPhrase, other: NounPhrase) -> bool:
    """Whether two phrases may be about one thing: "the red mug" and "the cup", but not "the blue mug"."""
    if one.head == other.head and one.modifiers == other.modifiers and one.codes == other.codes:
        return True
    for said, named in ((one, other), (other, one)):
        name = " ".join((*named.words, *named.codes))
        bare = NounPhrase(head=said.head, modifiers=said.modifiers, codes=said.codes)
        loosely = lexicon().canonical(named.head) in lexicon().alike(said.head)
        if lexicon().only_describes(said.head):  # "the left" would fit anything
            continue
        if name and Resolver([Entity(name, name)]).find(bare).fit >= (Fit.RELATED if loosely else Fit.KIND):
            return True
    return False


def any_of(phrase: NounPhrase | None, others: Iterable[NounPhrase | None]) -> bool:
    """Whether a phrase may be about the same thing as one of the others."""
    return phrase is not None and any(other is not None and may_be_one(phrase, other) for other in others)
