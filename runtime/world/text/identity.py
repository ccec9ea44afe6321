"""Which of the world's entities a mention means. The resolver finds those that fit; this chooses among them."""

from collections.abc import Sequence

from stepgraph.language.clauses import Role
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.narration import Which, is_piece
from stepgraph.language.reader import read_phrase
from stepgraph.language.resolver import Fit, same_thing
from stepgraph.runtime.world.text.amounts import is_pile, is_portion
from stepgraph.runtime.world.text.draft import Draft
from stepgraph.runtime.world.text.mentions import LETTING_GO, PLACES, Mention, motion_of
from stepgraph.task.messages import UNKNOWN, Entity
from stepgraph.task.vocabulary import Source


def fitting(name: str, draft: Draft, hand: str = "") -> list[Entity]:
    """The entities that a name may mean, the longest unmentioned first. Those that exist hide those gone.

    With `hand`, only what is held there, where a loose name will do: "the cup" for a mug.
    """
    found = draft.resolver.find(read_phrase(name), (lambda e: e.location == hand) if hand else None)
    entities = [e for e in found.entities if _may_be(name, e, found.unverified)]
    if hand:
        return entities if found.fit >= Fit.RELATED else []
    entities = (entities if found.fit > Fit.RELATED else []) or draft.index.named(name)
    return [entity for entity in entities if entity.exists] or entities


def _may_be(name: str, entity: Entity, unverified: Sequence[str]) -> bool:
    """ "The red mug" may be the mug that was picked up. "The coffee table" is not "the table"."""
    if is_piece(name) and not is_piece(entity.name):
        return False
    if not unverified:
        return True
    if all(lexicon().quality(word) == "condition" for word in unverified):
        return True
    own, said = ({lexicon().canonical(word) for word in name_words(text)} for text in (entity.name, name))
    qualities = all(map(lexicon().quality, unverified))
    return own <= said and (qualities or entity.source != Source.TEXT or entity.location != UNKNOWN)


class Choice:
    """The entities that one mention means, given the `hand` of whoever acts and the mentions so far."""

    def __init__(self, mention: Mention, draft: Draft, hand: str, story: Sequence[Mention]) -> None:
        self._mention, self._draft, self._hand, self._story = mention, draft, hand, story
        self._said, self._motion = (
            mention.said,
            motion_of(mention.clause) if mention.is_object else Motion.NONE,
        )

    def entities(self) -> list[Entity]:
        """None for a thing that is new."""
        candidates = fitting(self._said.name, self._draft)
        there = self._at(candidates, self._sources())
        if self._said.which == Which.OTHER:
            others = sorted(candidates[:-1], key=lambda entity: entity in there)
            return others if self._mention.phrase.plural and not self._said.count else others[-1:]
        if self._said.which in (Which.ANY, Which.FURTHER) or self._said.amount:
            unplaced = [entity for entity in candidates if entity.location == UNKNOWN]
            return self._some([e for e in (there or unplaced if self._sources() else candidates) if e.exists])
        if (
            self._motion in LETTING_GO
            and self._hand != UNKNOWN
            and self._said.which == Which.SAME
            and not there
        ):
            candidates = fitting(self._said.name, self._draft, self._hand) or candidates
        return self._definite(there or candidates)

    def _definite(self, candidates: list[Entity]) -> list[Entity]:
        held = [entity for entity in candidates if entity.location == self._hand]
        if self._said.which == Which.ALL:
            return candidates
        if self._said.which == Which.REST:
            piles = [entity for entity in candidates if is_pile(entity) or entity in held]
            return self._stock(piles) or self._unhandled(candidates) or self._stock(candidates)
        if held and self._motion != Motion.TAKE:
            candidates = held
        elif not self._said.borrows and self._motion in (Motion.TAKE, Motion.PUT, Motion.MOVE, Motion.GIVE):
            candidates = [entity for entity in candidates if not is_portion(entity)]
        if self._mention.phrase.plural or self._mention.phrase.head == "them":
            several = [entity for entity in candidates if not is_pile(entity)]
            if (
                len(several) > 1
                and not is_pile(candidates[-1])
                and name_words(self._said.name)
                and self._is_plural()
            ):
                return several
        exact = [
            e
            for e in candidates
            if name_words(e.name) == name_words(self._said.name) and e.location != UNKNOWN
        ]
        return (candidates if held or self._said.borrows else exact or candidates)[-1:]

    def _is_plural(self) -> bool:
        return read_phrase(self._said.name).plural

    def _some(self, candidates: list[Entity]) -> list[Entity]:
        """What "a box", "two more" or "some milk" is taken from."""
        mention = self._mention
        if not mention.is_object:
            return [] if self._said.which == Which.FURTHER else candidates[-1:]
        arrived = self._at(candidates, self._named(mention, PLACES))
        if mention.clause.verb == "be":
            return (
                (arrived or [entity for entity in candidates if entity.location == UNKNOWN])[-1:]
                if self._named(mention, PLACES)
                else candidates[-1:]
            )
        held = [entity for entity in candidates if entity.location == self._hand]
        if held and self._motion != Motion.TAKE and self._said.which != Which.FURTHER:
            return held[-1:]
        if self._motion != Motion.NONE:
            candidates = [e for e in candidates if e not in (*arrived, *held) and not self._was_delivered(e)]
        if self._said.amount:
            return self._stock(candidates)
        if piles := [entity for entity in candidates if is_pile(entity)]:
            return (
                piles[-1:]
                if self._said.borrows
                and self._said.which == Which.ANY
                and "of" in mention.phrase.text.split()
                else self._stock(piles)
            )
        if self._said.which == Which.FURTHER:
            candidates = self._unhandled(candidates)
        wanted = self._said.count or 1
        return (
            sorted(
                candidates,
                key=lambda e: e.source == Source.TEXT and len(candidates) > 1 and e.location != UNKNOWN,
                reverse=True,
            )[-wanted:]
            if len(candidates) >= wanted
            else []
        )

    def _was_delivered(self, entity: Entity) -> bool:
        """Whether an earlier clause like this one put it there: the second four screws are not the first four."""
        if self._sources() or (self._said.borrows and self._said.which != Which.FURTHER):
            return False
        for earlier in self._story:
            alike = motion_of(earlier.clause) == self._motion or self._said.which == Which.FURTHER
            if (
                earlier.is_object
                and earlier.clause is not self._mention.clause
                and earlier.clause.verb != "be"
                and alike
            ):
                indefinite = earlier.said.which != Which.SAME or earlier.said.amount
                if (
                    indefinite
                    and same_thing(earlier.said.name, entity.name)
                    and self._at([entity], self._named(earlier, PLACES))
                ):
                    return True
        return False

    def _stock(self, candidates: list[Entity]) -> list[Entity]:
        """The one that the others were taken from. Ids are given out in order."""
        return sorted(candidates, key=lambda entity: (is_portion(entity), len(entity.id), entity.id))[:1]

    def _unhandled(self, candidates: list[Entity]) -> list[Entity]:
        """Those that a detector or the world file placed, and no step has since. A lone one was just meant."""
        untouched = [entity for entity in candidates if entity.source not in (Source.TEXT, Source.SKILL)]
        return untouched

    def _sources(self) -> list[str]:
        """Where the clause says that the thing was."""
        inner = [
            m.said.name
            for m in self._story
            if m.within and m.within.phrase is self._mention.phrase and m.role in (Role.PLACE, Role.SOURCE)
        ]
        return inner + (self._named(self._mention, (Role.SOURCE,)) if self._mention.is_object else [])

    def _named(self, mention: Mention, roles: Sequence[Role]) -> list[str]:
        return [
            m.said.name
            for m in self._story
            if m.clause is mention.clause and m.role in roles and not m.within and m.said.name
        ]

    def _at(self, candidates: Sequence[Entity], places: Sequence[str]) -> list[Entity]:
        known = {entity.id for place in places for entity in fitting(place, self._draft)}

        def is_there(entity: Entity) -> bool:
            holder = self._draft.index.find(entity.location)
            return (
                holder.id in known if holder else any(same_thing(place, entity.location) for place in places)
            )

        return [entity for entity in candidates if is_there(entity)]
