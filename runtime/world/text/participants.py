"""What one act can touch. Only these go to the network, however large the world is."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from stepgraph.language.clauses import Role
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.narration import Which
from stepgraph.language.resolver import same_thing
from stepgraph.runtime.world.text.acts import Act
from stepgraph.runtime.world.text.draft import Draft
from stepgraph.runtime.world.text.identity import Choice, fitting
from stepgraph.runtime.world.text.mentions import LETTING_GO, PLACES, Mention, motion_of
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity

MAX_PARTICIPANTS = 24
USER, PERSON = "user", "person"
_MAX_HELD = 4


@dataclass(eq=False)
class Participant:
    """One thing, or several that are handled as one. It has no `entities` while it is new to the world.

    `mentions` are those of this act; it has none if it is only held.
    """

    name: str
    entities: list[Entity] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    is_person: bool = False
    is_whole: bool = False  # whether `entities` are already just the part that the act means

    @property
    def location(self) -> str:
        """Where it was before the act, or `?`."""
        places = {entity.location if entity.exists else UNKNOWN for entity in self.entities}
        return places.pop() or UNKNOWN if len(places) == 1 else UNKNOWN


class Participants:
    """The participants of one act. `hand` is the location of what its doer holds.

    `story` has the mentions of the last few steps and this one, and `thing_words` the mention finder's words.
    """

    def __init__(
        self, act: Act, draft: Draft, story: Sequence[Mention], thing_words: Collection[str]
    ) -> None:
        self.act, self.draft, self.story, self._thing_words = act, draft, story, thing_words
        self.all: list[Participant] = []
        self.hand, self.held = ROBOT, list[Entity]()
        self.doer = self._named(act.doer) if act.doer and act.doer.said.name else None
        if act.doer:
            self.hand = self.location_in(self.doer) if self.doer else UNKNOWN
        if self.hand != UNKNOWN:
            self.held = [e for e in draft.scene if e.exists and e.location == self.hand]
        for mention in act.mentions:
            for participant in self._meant(mention):
                participant.mentions.append(mention)
        for entity in self.held[-_MAX_HELD:]:
            self._entered(entity.name, [entity])

    def of(self, *mentions: Mention) -> list[Participant]:
        """Those that any of the mentions means."""
        return [p for mention in mentions for p in self.all if mention in p.mentions]

    def entities_of(
        self, participant: Participant, location: str = UNKNOWN, *, exists: bool = True
    ) -> list[Entity]:
        """Its entities. A new one enters the world here, as it was before the act."""
        if not participant.entities:
            entity = self.draft.add(participant.name, location, exists=exists)
            participant.entities = [
                self.draft.describe(entity, {PERSON: "true"}) if participant.is_person else entity
            ]
        return participant.entities

    def location_in(self, participant: Participant) -> str:
        """The location of whatever is in, on or with a participant."""
        return self.draft.place_name(self.entities_of(participant)[-1])

    def _meant(self, mention: Mention) -> list[Participant]:
        if mention.role is None:
            return [self.doer] if self.doer and not mention.is_robot else []
        if mention.phrase.head == "me" and self.act.doer is None and mention.role == Role.RECIPIENT:
            return [self._entered(USER, self.draft.index.named(USER)[-1:], is_person=True)]
        if not (mention.is_thing or mention.is_person):
            return []
        if mention.phrase.head == "everything":
            holders = [
                m
                for m in self.act.mentions
                if m.role in (Role.PLACE, Role.SOURCE) and m.clause is mention.clause and m.said.name
            ]
            inside = [
                e
                for m in holders[:1]
                for h in fitting(m.said.name, self.draft)[-1:]
                for e in self.draft.index.contents(h)
            ]
            return [self._entered(e.name, [e]) for e in (inside if holders else self.held)]
        if held := self._held(mention):
            return [self._entered(entity.name, [entity]) for entity in held]
        participant = self._named(mention) if mention.said.name else None
        return [participant] if participant else []

    def _held(self, mention: Mention) -> list[Entity]:
        """What is in the hand, if that is what a pronoun means: "put it down", "cut the bread with it"."""
        if mention.phrase.head not in ("it", "them") or mention.within:
            return []
        just_named = any(
            m.is_object and m.clause is not mention.clause and motion_of(m.clause) != Motion.NONE
            for p in self.all
            for m in p.mentions
        )
        letting_go = mention.is_object and (motion_of(mention.clause) in LETTING_GO or not mention.said.name)
        if just_named or not (letting_go or mention.role == Role.INSTRUMENT):
            return []
        named = [
            entity for entity in self.held if mention.said.name and same_thing(mention.said.name, entity.name)
        ]
        return named[-1:] or (self.held if mention.phrase.head == "them" else self.held[-1:])

    def _named(self, mention: Mention) -> Participant | None:
        name = mention.said.name
        if mention.said.which == Which.SAME:
            for known in reversed(self.all):  # "take the red mug and rinse the mug"
                same_clause = any(other.clause is mention.clause for other in known.mentions)
                if known.mentions and not same_clause and same_thing(name, known.name):
                    return known
        entities = Choice(mention, self.draft, self.hand, self.story).entities()
        taken = [
            e for p in self.all if any(m.clause is mention.clause for m in p.mentions) for e in p.entities
        ]
        if mention.said.which != Which.ALL and any(entity in taken for entity in entities):
            entities = []  # nothing is put on itself
        if not entities and not self._is_real(mention):
            return None
        if len(entities) == 1 and not {*name_words(entities[0].name)} < {*name_words(name)}:
            name = entities[0].name
        return self._entered(name, entities, mention.is_person)

    def _is_real(self, mention: Mention) -> bool:
        """Whether a new noun is a thing at all, as "a photo" and "a few steps" are not."""
        phrase, action = mention.phrase, lexicon().action(mention.clause.action)
        handled = mention.is_object and bool(
            action.motion != Motion.NONE or action.state or mention.clause.verb == "be"
        )
        definite = phrase.determiner == "the" or phrase.count or phrase.codes or mention.said.amount
        return bool(
            mention.is_person
            or mention.role is None
            or phrase.head in self._thing_words
            or lexicon().is_thing(phrase.head)
            or mention.said.borrows
            or (handled and definite)
            or (mention.role in (*PLACES, Role.SOURCE) and not mention.within)
        )

    def _entered(self, name: str, entities: list[Entity], is_person: bool = False) -> Participant:
        ids = [entity.id for entity in entities]
        if ids and (same := next((p for p in self.all if [e.id for e in p.entities] == ids), None)):
            return same
        is_person = is_person or any(
            pair.key == PERSON and pair.value == "true" for e in entities for pair in e.attributes
        )
        self.all.append(Participant(name.lower(), entities, is_person=is_person))
        return self.all[-1]
