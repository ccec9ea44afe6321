"""Which entities a mention means. The resolver finds those that fit; this chooses among them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import lexicon
from stepgraph.language.narration import PLACES, Effect, Happening, Mention, Which, last_moves
from stepgraph.language.narration.nouns import is_piece
from stepgraph.language.reader import read_phrase
from stepgraph.language.resolver import Fit, same_thing
from stepgraph.runtime.world.text.amounts import count_of, is_pile, is_portion
from stepgraph.runtime.world.text.draft import Draft
from stepgraph.task.messages import UNKNOWN, Entity
from stepgraph.task.vocabulary import Source

LETTING_GO = (Effect.PUT, Effect.MOVE, Effect.CARRY, Effect.POUR, Effect.DISCARD)


def fitting(name: str, draft: Draft, hand: str = "") -> list[Entity]:
    """The entities that a name may mean, even those that are gone, the longest unmentioned first.

    With `hand`, only what is held there, where a loose name will do: "the cup" for a mug.
    """
    phrase = read_phrase(name)
    among = (lambda entity: draft.is_same_place(entity.location, hand)) if hand else None
    # A state that was noted may have passed: the flask that was filled can be "the empty flask".
    stateless = replace(phrase, modifiers=tuple(w for w in phrase.modifiers if not lexicon().state(w)))
    for asked in dict.fromkeys((phrase, stateless)):
        found = draft.resolver.find(asked, among)
        entities = [entity for entity in found.entities if _may_be(name, entity, found.unverified, bool(hand))]
        if entities and found.fit > (Fit.GUESS if hand else Fit.RELATED):
            return entities
    return [] if hand else draft.index.named(name)


def _may_be(name: str, entity: Entity, unverified: Sequence[str], held: bool) -> bool:
    """ "The red mug" may be the mug that was picked up. "The coffee table" is not "the table"."""
    own, said = ({lexicon().canonical(word) for word in name_words(text)} for text in (entity.name, name))
    opposed = any(lexicon().are_opposite(one, other) for one in own - said for other in said - own)
    if opposed or (is_piece(name) and not is_piece(entity.name)):
        return False
    if all(lexicon().state(word) for word in unverified):
        return True
    qualities = all(map(lexicon().quality, unverified))
    if any(word in read_phrase(name).codes for word in unverified) and entity.source == Source.TEXT:
        return False
    return (qualities and held) or (own <= said and (qualities or held or entity.source != Source.TEXT))


@dataclass(frozen=True)
class Choice:
    """The choice for one mention of the happening `now`, whose doer holds things at `hand`."""

    mention: Mention
    now: Happening
    story: Sequence[Happening]
    draft: Draft
    hand: str

    def entities(self) -> tuple[list[Entity], float]:
        """Those that are meant, none for a thing that is new, and the chance that they are the right ones."""
        said = self.mention.said
        everyone = fitting(said.name, self.draft)
        present = [entity for entity in everyone if entity.exists]
        sources = self.now.whereabouts(self.mention)
        there = self._at(present, sources)
        if said.which in (Which.OTHER, Which.REST):
            return self._others(everyone, there), 1.0
        if said.which in (Which.ANY, Which.FURTHER) or said.amount:
            unplaced = [entity for entity in present if entity.location == UNKNOWN]
            return self._some(there or unplaced if sources else present), 1.0
        if self._effect in LETTING_GO and self.hand != UNKNOWN and said.which == Which.SAME and not said.borrows:
            present = there or fitting(said.name, self.draft, self.hand) or present
        return self._definite(there or present) if present else (everyone[-1:], 1.0)

    @property
    def _effect(self) -> Effect:
        return self.now.effect if self.mention.is_object else Effect.NONE

    def _held(self, candidates: Sequence[Entity]) -> list[Entity]:
        return [e for e in candidates if self.hand != UNKNOWN and self.draft.is_same_place(e.location, self.hand)]

    def _definite(self, candidates: list[Entity]) -> tuple[list[Entity], float]:
        said, held = self.mention.said, self._held(candidates)
        if said.borrows and self.mention.is_pronoun and any(map(count_of, candidates)):
            return candidates[-1:], 1.0
        if not said.borrows:  # the milk is not what was poured from it
            candidates = [entity for entity in candidates if not is_portion(entity)] or candidates
        if said.which == Which.ALL:
            return candidates, 1.0
        if held and self._effect != Effect.TAKE and not said.borrows:
            candidates = held
        elif self._effect == Effect.TAKE and not said.borrows:
            candidates = [entity for entity in candidates if entity not in held] or candidates
        singles = [entity for entity in candidates if not is_pile(entity)]
        if read_phrase(said.name).plural and len(singles) > 1 and not is_pile(candidates[-1]):
            return singles[-(said.count or 0) :], 1.0
        exact = [e for e in candidates if name_words(e.name) == name_words(said.name) and e.location != UNKNOWN]
        candidates = candidates if said.borrows else exact or candidates
        told = any(same_thing(m.name, said.name) for h in self.story for m in h.mentions if m.name)
        places = 1 if told or candidates[-1].source == Source.TEXT else len({e.location for e in candidates})
        return candidates[-1:], 1 / places

    def _others(self, everyone: list[Entity], there: list[Entity]) -> list[Entity]:
        """All but the one last mentioned. Of piles and stuff, the one that the last part was taken from."""
        rest = self.mention.said.which == Which.REST
        others = [entity for entity in everyone[:-1] if entity.exists]
        others = there or others or [entity for entity in everyone if entity.exists and (rest or is_pile(entity))]
        if rest and self._held(everyone[-1:]) and self._effect in LETTING_GO and not there:
            return everyone[-1:] if not self._held(others) else self._held(others)[-1:]
        divided = any(count_of(e) or is_pile(e) or is_portion(e) for e in everyone)
        if divided or not (rest or self.mention.is_several):
            return others[-1:]
        handled = [e for e in others if e.source == Source.TEXT and e.location == everyone[-1].location]
        return [entity for entity in others if entity not in handled] or others

    def _some(self, candidates: list[Entity]) -> list[Entity]:
        """What "a box", "two more" or "some milk" is taken from."""
        said = self.mention.said
        if not self.mention.is_object:
            return [] if said.which == Which.FURTHER else self._empty_first(candidates)[-1:]
        arrived, held = self._at(candidates, self.now.in_roles(*PLACES)), self._held(candidates)
        if self._effect == Effect.LOCATE and not said.partitive:
            unplaced = [entity for entity in candidates if entity.location == UNKNOWN]
            found = arrived or unplaced if self.now.in_roles(*PLACES) else self._stock(candidates)
            return [] if said.which == Which.FURTHER else found[-1:]
        if held and self._effect != Effect.TAKE and (said.which != Which.FURTHER or is_pile(held[-1])):
            return held[-1:] if is_pile(held[-1]) else held[-(said.count or 1) :]
        if self.now.moves:
            candidates = [e for e in candidates if e not in (*arrived, *held) and not self._was_delivered(e)]
        if said.partitive and said.borrows and said.which != Which.FURTHER and (said.amount or any(map(is_pile, candidates))):
            return candidates[-1:]
        if said.amount or any(map(is_pile, candidates)):
            return self._stock([e for e in candidates if said.amount or is_pile(e)])
        untouched = [entity for entity in candidates if entity.source not in (Source.TEXT, Source.SKILL)]
        candidates = untouched if untouched or said.which == Which.FURTHER else candidates
        wanted = said.count or 1
        return candidates[-wanted:] if len(candidates) >= wanted else []

    def _empty_first(self, candidates: list[Entity]) -> list[Entity]:
        """ "A bowl" is not the bowl that an earlier step called "a bowl"."""
        introduced = any(
            m.said.which == Which.ANY and not m.is_object and same_thing(m.name, self.mention.name)
            for earlier in self.story
            for m in earlier.in_roles(*PLACES)
            if earlier.moves
        )
        return [] if introduced and self.now.moves else candidates

    def _was_delivered(self, entity: Entity) -> bool:
        """Whether an earlier clause like this one put it there: the next four screws are not the last four."""
        said = self.mention.said
        if self.now.whereabouts(self.mention) or (said.partitive and said.which != Which.FURTHER):
            return False
        if is_portion(entity) and not said.borrows:
            return True
        moves = last_moves(entity.name, self.story)
        if said.which == Which.FURTHER:  # "two more" goes on from the last move that was not itself of more
            starts = [n for n, h in enumerate(moves) if all(m.said.which != Which.FURTHER for m in h.objects)]
            alike = [h for h in moves[max(starts, default=0) :] if h.effect != Effect.LOCATE]
        else:
            alike = [h for h in moves if h.effect == self.now.effect]
            alike = [h for h in alike if not said.borrows or any(m.said.borrows for m in h.objects)]
        indefinite = [h for h in alike if any(m.said.which != Which.SAME or m.said.amount for m in h.objects)]
        return any(self._at([entity], earlier.in_roles(*PLACES)) for earlier in indefinite)

    def _stock(self, candidates: list[Entity]) -> list[Entity]:
        """The one that the others were taken from: the first of its name, if it still has enough."""
        wanted = self.mention.said.count or 0

        def rank(entity: Entity) -> tuple[bool, bool, int, str]:
            return (count_of(entity) or wanted) < wanted, is_portion(entity), len(entity.id), entity.id

        return sorted(candidates, key=rank)[:1]

    def _at(self, candidates: Sequence[Entity], places: Sequence[Mention]) -> list[Entity]:
        """Those that are directly at one of the places, or else somewhere within one."""
        names = [place.name for place in places if place.name]
        ids = {entity.id for name in names for entity in fitting(name, self.draft)}
        chains = [(e, [outer.id for outer in self.draft.index.containers(e)]) for e in candidates if names]
        direct = [
            entity
            for entity, chain in chains
            if (chain[0] in ids if chain else any(same_thing(name, entity.location) for name in names))
        ]
        return direct or [entity for entity, chain in chains if ids.intersection(chain)]
