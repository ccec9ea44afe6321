"""Which of the entities that fit a mention is meant: the same one, the other one, or some of a supply."""

from collections.abc import Sequence
from dataclasses import dataclass

from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import lexicon
from stepgraph.language.narration import (
    LETTING_GO,
    PLACES,
    Effect,
    Happening,
    Mention,
    Unstated,
    Which,
    last_moves,
)
from stepgraph.language.narration.nouns import is_a, is_fixture, is_piece
from stepgraph.language.reader import read_phrase
from stepgraph.language.resolver import same_thing
from stepgraph.runtime.world.text.amounts import count_of, is_pile, is_portion
from stepgraph.runtime.world.text.draft import Draft
from stepgraph.runtime.world.text.names import fitting, located
from stepgraph.task.messages import UNKNOWN, Entity
from stepgraph.task.vocabulary import Source

_REACH = 6  # how many happenings, and entities, count as recent
_PACKAGES = ("bottle", "carton", "jar", "can", "tin", "packet", "tub")
_HANDLED = (Source.TEXT, Source.SKILL)


@dataclass(frozen=True)
class Choice:
    """The choice for one mention of the happening `now`, whose doer holds things at `hand`.

    Every list of entities here has the one mentioned last at its end.
    """

    mention: Mention
    now: Happening
    story: Sequence[Happening]
    draft: Draft
    hand: str

    def entities(self) -> tuple[list[Entity], float]:
        """Those that are meant, none for a thing that is new, and the chance that they are the right ones."""
        said, sources = self.mention.said, self.now.whereabouts(self.mention)
        everyone = self._just_handled() or fitting(said.name, self.draft) or self._loosely_named()
        everyone = [e for e in everyone if not (self._is_anothers(e) or self._is_stuff(e))]
        if everyone and all(map(is_portion, everyone)):  # the milk in the glass does not hide the milk carton
            everyone = [*fitting(said.name, self.draft, lambda entity: not is_portion(entity)), *everyone]
        present = [entity for entity in everyone if entity.exists]
        there = located(present, sources, self.draft)
        if said.which in (Which.OTHER, Which.REST):
            return self._others(everyone, there), 1.0
        if said.which in (Which.ANY, Which.FURTHER) or said.amount:
            unplaced = [entity for entity in present if entity.location == UNKNOWN]
            return self._some(there or unplaced if sources else present), 1.0
        if self._effect in LETTING_GO and said.which == Which.SAME and not said.borrows:
            present = fitting(said.name, self.draft, self._is_held) or present
        if sources and not there and not said.borrows:  # "the card on the desk" is not the one in the safe
            present = [
                e for e in present if e.location == UNKNOWN or self._is_held(e) or self._is_its_name(e)
            ]
            everyone = [entity for entity in everyone if not entity.exists]
        if not present:
            return everyone[-1:], 1.0
        if said.borrows and said.which == Which.SAME:
            return self._just_named(there or present), 1.0
        return self._definite(there or present)

    @property
    def _effect(self) -> Effect:
        return self.now.effect if self.mention.is_object else Effect.NONE

    def _is_held(self, entity: Entity) -> bool:
        return self.hand != UNKNOWN and self.draft.is_same_place(entity.location, self.hand)

    def _is_anothers(self, entity: Entity) -> bool:
        """Ivy's coat is not "his coat" in a clause about Max."""
        if self.mention.phrase.determiner != "its" or self.now.doer is None:
            return False
        people = {self.now.doer.name, *(m.name for m in self.now.mentions if m.is_person)}
        links = read_phrase(entity.name).links
        owners = [owner for link in links if link.preposition == "'s" for owner in link.phrases]
        return any(not any(owner.head in name_words(name) for name in people) for owner in owners)

    def _is_stuff(self, entity: Entity) -> bool:
        """What goes into "the bread bin" does not go into the bread."""
        vessel = self.mention.role in PLACES and is_a(self.mention.name, "container")
        stuff = is_a(entity.name, "substance") and not is_a(entity.name, "container")
        return vessel and stuff and entity.source == Source.TEXT

    def _just_handled(self) -> list[Entity]:
        """What was just put down by a loose name is picked up by it: "the apple" for a slice of one."""
        if self._effect != Effect.TAKE or self.mention.said.which != Which.SAME or self.mention.is_several:
            return []
        moves = [earlier for earlier in self.story[-_REACH:] if earlier.effect == Effect.PUT]
        goals = moves[-1].in_roles(*PLACES) if moves else []
        latest, sources = self.draft.scene[-_REACH:], self.now.whereabouts(self.mention)
        pieces = [entity for entity in latest if moves and is_piece(entity.name)]
        recent = located(latest, goals, self.draft) if goals else pieces
        if not (recent := (located(recent, sources, self.draft) if sources else recent)[-1:]):
            return []
        loose = self.mention.said.borrows or is_piece(recent[0].name)
        return fitting(self.mention.name, self.draft, recent.__contains__) if loose else []

    def _loosely_named(self) -> list[Entity]:
        """ "The cup" is the only mug that a detector sees, or the mug on the desk that it is taken from."""
        mention, name = self.mention, self.mention.name
        if not mention.is_object or mention.said.which != Which.SAME or is_fixture(name):
            return []
        if self._effect == Effect.PUT and is_a(name, *_PACKAGES):  # "the bottle" of what is held
            return [e for e in self.draft.at(self.hand) if is_a(e.name, "substance")][-1:]
        alike = fitting(name, self.draft, lambda entity: entity.exists)
        if sources := self.now.whereabouts(mention):
            alike = located(alike, sources, self.draft)
        if any(m.name == name for earlier in self.story if earlier.moves for m in earlier.objects):
            return alike[-1:]  # it was called so before
        alike = [e for e in alike if len(name_words(e.name)) == len(name_words(name))]
        return alike if sources or (len(alike) == 1 and alike[0].source != Source.TEXT) else []

    def _just_named(self, candidates: list[Entity]) -> list[Entity]:
        """ "It" is the last of its name, and "them" also those that went with it."""
        last, earlier = candidates[-1], self.mention.antecedent
        if earlier and (earlier.effect, self._effect) == (
            Effect.POUR,
            Effect.PUT,
        ):  # "pour some, put it back"
            return [*filter(self._is_held, candidates)][-1:] or [last]
        if not self.mention.is_several or count_of(last) or is_pile(last) or not self._is_plural():
            return [last]
        gathered = earlier and earlier.moves
        return [e for e in candidates if not is_pile(e) and (not gathered or e.location == last.location)]

    def _is_its_name(self, entity: Entity) -> bool:
        """Whether the mention leaves no noun of the name out. A detector's word is taken as it is."""
        nouns = [word for word in name_words(entity.name) if not lexicon().quality(word)]
        return entity.source != Source.TEXT or len(nouns) <= len(name_words(self.mention.name))

    def _is_plural(self) -> bool:
        return read_phrase(self.mention.name).plural

    def _definite(self, candidates: list[Entity]) -> tuple[list[Entity], float]:
        said = self.mention.said
        if said.borrows and any(count_of(entity) or is_portion(entity) for entity in candidates):
            return candidates[-1:], 1.0  # "all of them"
        candidates = [e for e in candidates if not is_portion(e)] or candidates  # not what was poured from it
        if said.which == Which.ALL:
            return candidates, 1.0
        taking = self._effect == Effect.TAKE
        candidates = [e for e in candidates if self._is_held(e) != taking] or candidates
        if self._is_plural() and not (is_pile(candidates[-1]) or count_of(candidates[-1])):
            return [entity for entity in candidates if not is_pile(entity)][-(said.count or 0) :], 1.0
        placed = [entity for entity in candidates if entity.location != UNKNOWN]
        candidates = [e for e in placed if name_words(e.name) == name_words(said.name)] or candidates
        return candidates[-1:], 1 / self._rivals(candidates)

    def _rivals(self, candidates: Sequence[Entity]) -> int:
        """Among how many the choice is a guess. Namesakes in one place are as good as each other to move."""
        spoken = (mention.name for earlier in self.story for mention in earlier.mentions if mention.name)
        settled = len(candidates) == 1 or candidates[-1].source in _HANDLED
        if settled or any(same_thing(name, self.mention.name) for name in spoken):
            return 1
        moved = self.mention.is_object and self.now.moves
        return len({entity.location for entity in candidates} if moved else candidates)

    def _others(self, everyone: list[Entity], there: list[Entity]) -> list[Entity]:
        """All but the one mentioned last. Of piles and stuff, the one that the last part was taken from."""
        rest, present = self.mention.said.which == Which.REST, [e for e in everyone if e.exists]
        held = [entity for entity in present if self._is_held(entity)]
        if rest and held and self._effect in LETTING_GO and not there:
            return held[-1:]
        others = there or [entity for entity in present if entity is not everyone[-1]]
        others = others or [entity for entity in present if rest or is_pile(entity)]
        divided = any(count_of(e) or is_pile(e) or is_portion(e) for e in everyone)
        if divided or not (rest or self.mention.is_several):
            return others[-1:]
        unmoved = [e for e in others if e.source not in _HANDLED or e.location != everyone[-1].location]
        return unmoved or others

    def _some(self, candidates: list[Entity]) -> list[Entity]:
        """What "a box", "two more" or "some milk" is taken from."""
        said, further = self.mention.said, self.mention.said.which == Which.FURTHER
        if not self.mention.is_object:
            return (candidates[:-1] if further or self._was_filled() else candidates)[-1:]
        goals = self.now.in_roles(*PLACES)
        arrived, held = located(candidates, goals, self.draft), list(filter(self._is_held, candidates))
        if self._effect == Effect.LOCATE and not said.partitive:
            unplaced = [entity for entity in candidates if entity.location == UNKNOWN]
            return [] if further else (arrived or unplaced if goals else self._stock(candidates))[-1:]
        if held and self._effect != Effect.TAKE and (is_pile(held[-1]) or not further):
            return held[-1:] if is_pile(held[-1]) else held[-(said.count or 1) :]
        if further and not self.now.whereabouts(self.mention) and self._stock(candidates) == arrived[:1]:
            return []  # more is added to the supply itself
        if further and self.now.clause.action == "add" and not goals and len(candidates) == 1:
            return []
        if said.borrows and said.count and not (further or self.now.moves):
            candidates = candidates[-1:]  # "two were bent" is said of those just handled
        if self.now.moves:
            elsewhere = [e for e in candidates if e not in (*arrived, *held)]
            undelivered = [entity for entity in elsewhere if not self._was_delivered(entity)]
            candidates = undelivered or list(filter(self._was_stock, elsewhere))
        if supplies := [e for e in candidates if said.amount or is_pile(e) or count_of(e)]:
            of_the_last = said.partitive and said.borrows and not further
            return candidates[-1:] if of_the_last else self._stock(supplies)
        untouched, wanted = [e for e in candidates if e.source not in _HANDLED], said.count or 1
        candidates = untouched if untouched or further else candidates
        return candidates[-wanted:] if len(candidates) >= wanted else []

    def _was_filled(self) -> bool:
        """Whether an earlier step put something in "a bowl" too, so that this is another bowl."""
        places = (m for earlier in self.story if earlier.moves for m in earlier.in_roles(*PLACES))
        filled = any(m.said.which == Which.ANY and m.name == self.mention.name for m in places)
        return filled and self.now.moves

    def _was_delivered(self, entity: Entity) -> bool:
        """Whether an earlier clause like this one put it there: four more screws are not the last four."""
        said = self.mention.said
        if self.now.whereabouts(self.mention) or (said.partitive and said.which != Which.FURTHER):
            return False
        if self.now.unstated == Unstated.BACK:
            return False
        if is_portion(entity) and not said.borrows:
            return True
        moves = last_moves(entity.name, self.story)
        if said.which == Which.FURTHER:  # "two more" goes on from the last move that was not itself of more
            starts = [n for n, h in enumerate(moves) if all(m.said.which != Which.FURTHER for m in h.objects)]
            alike = [h for h in moves[max(starts, default=0) :] if h.effect != Effect.LOCATE]
        else:
            # In "put six in the oven and six on the rack", the second six are others.
            clause, alike = self.now.clause, [h for h in moves if h.effect == self.now.effect]
            goes_on = clause.connective == "and" and clause.start == self.mention.phrase.start
            same = [h for h in alike if goes_on and h.clause.verb == clause.verb]
            if said.borrows:
                alike = [h for h in alike if h in same or any(m.said.borrows for m in h.objects)]
        indefinite = [h for h in alike if any(m.said.which != Which.SAME or m.said.amount for m in h.objects)]
        return any(located([entity], earlier.in_roles(*PLACES), self.draft) for earlier in indefinite)

    def _was_stock(self, entity: Entity) -> bool:
        """Whether a pile was said to be there before more was delivered to it."""
        found = [h for h in last_moves(entity.name, self.story) if h.effect == Effect.LOCATE]
        return is_pile(entity) and any(located([entity], h.in_roles(*PLACES), self.draft) for h in found)

    def _stock(self, candidates: list[Entity]) -> list[Entity]:
        """The one that the others were taken from: the first of its name, if it still has enough."""
        wanted = self.mention.said.count or 0

        def rank(entity: Entity) -> tuple[bool, bool, int, str]:
            return (count_of(entity) or wanted) < wanted, is_portion(entity), len(entity.id), entity.id

        return sorted(candidates, key=rank)[:1]
