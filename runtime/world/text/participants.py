"""What one happening can touch. Only these go to the network, however large the world is."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from stepgraph.language.clauses import Role
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import lexicon
from stepgraph.language.narration import LETTING_GO, PLACES, Effect, Happening, Mention, Which
from stepgraph.language.narration.nouns import is_listed
from stepgraph.language.narration.references import reference
from stepgraph.language.resolver import same_thing
from stepgraph.runtime.world.text.draft import Draft
from stepgraph.runtime.world.text.identity import Choice
from stepgraph.runtime.world.text.names import fitting
from stepgraph.task.messages import ROBOT, UNKNOWN, USER, Entity
from stepgraph.task.places import attribute

MAX_PARTICIPANTS = 24
PERSON = "person"


@dataclass(eq=False)
class Participant:
    """What one mention means. It has no `entity` while it is new to the world.

    `chance` is below 1 if the words fit other entities as well.
    """

    name: str
    mention: Mention | None = None
    entity: Entity | None = None
    chance: float = 1.0

    @property
    def location(self) -> str:
        """Where it was before the happening, or `?`."""
        return (self.entity and self.entity.exists and self.entity.location) or UNKNOWN

    @property
    def is_person(self) -> bool:
        marked = self.entity and attribute(self.entity, PERSON) == "true"
        return bool(marked or self.name == USER or (self.mention and self.mention.is_person))


@dataclass
class Participants:
    """Those of the happening `now`, which follows `story`. `hand` is the location of what its doer holds.

    `names_a_thing` is the mention finder's verdict on a noun that the lexicon lacks.
    """

    now: Happening
    story: Sequence[Happening]
    draft: Draft
    names_a_thing: Callable[[str], bool]
    all: list[Participant] = field(default_factory=list)
    doer: Participant | None = None
    hand: str = ROBOT

    def __post_init__(self) -> None:
        if doer := self.now.doer:
            self.hand = UNKNOWN
            self.doer = next(iter(self._named(doer)), None) if doer.name else None
            if self.doer and (self.doer.is_person or self.doer.entity or self.now.effect == Effect.TAKE):
                self.hand = self.location_in(self.doer)
        for mention in self.now.mentions:
            self.all += self._meant(mention)
        if self.now.clause.action == "release" and not self.now.objects:
            self.all += [Participant(entity.name.lower(), None, entity) for entity in self.held]

    @property
    def held(self) -> list[Entity]:
        """What the doer holds, the longest unmentioned first."""
        return self.draft.at(self.hand)

    @property
    def objects(self) -> list[Participant]:
        return [p for p in self.all if p.mention is None or p.mention.is_object]

    def of(self, *mentions: Mention) -> list[Participant]:
        """Those that the mentions mean."""
        return [p for mention in mentions for p in self.all if p.mention is mention]

    def holds(self, participant: Participant) -> bool:
        """Whether the doer held it before the happening."""
        return self.hand != UNKNOWN and self.draft.is_same_place(participant.location, self.hand)

    def entity_of(self, participant: Participant, location: str = UNKNOWN, *, exists: bool = True) -> Entity:
        """Its entity as it now is. A new one enters the world here, as it was before the happening."""
        if participant.entity is None:
            entity = self.draft.add(participant.name, location, exists=exists)
            participant.entity = self.draft.describe(entity, {PERSON: "true" * participant.is_person})
        return self.draft.index.by_id.get(participant.entity.id, participant.entity)

    def location_in(self, participant: Participant) -> str:
        """The location of whatever is in, on or with a participant. "The bowl on the table" is on it."""
        if participant.entity is None and (mention := participant.mention):
            around = self.of(*self.now.inside(mention, Role.PLACE))
            self.entity_of(participant, self.location_in(around[0]) if around else UNKNOWN)
        return self.draft.place_name(self.entity_of(participant))

    def _meant(self, mention: Mention) -> list[Participant]:
        addressed = self.now.doer is None and self.now.effect != Effect.LOCATE  # "bring me", not "Al gave me"
        if mention.is_speaker and mention.role == Role.RECIPIENT and addressed:
            return [Participant(USER, mention, next(iter(self.draft.index.named(USER)), None))]
        if not (mention.is_thing or mention.is_person):
            return []
        entities = self._everything(mention) if mention.is_everything else self._in_hand(mention)
        if entities or mention.is_everything:
            return [Participant(entity.name.lower(), mention, entity) for entity in entities]
        return self._named(mention) if mention.name else []

    def _everything(self, mention: Mention) -> list[Entity]:
        """What is at the place named, or in the hand, or else what was just spoken of."""
        if places := [place for place in self.now.whereabouts(mention) if place.name]:
            holders = fitting(places[0].name, self.draft)[-1:]
            found = [inner for holder in holders for inner in self.draft.index.contents(holder)]
            found = found or [e for e in self.draft.scene if same_thing(places[0].name, e.location)]
        elif self.now.states:
            found = [e for e in self.draft.scene if any(attribute(e, key) for key in self.now.states)]
        else:
            spoken = next((earlier.objects for earlier in reversed(self.story) if earlier.moves), [])
            found = self.held or [e for m in spoken if m.name for e in fitting(m.name, self.draft)[-1:]]
        return [entity for entity in self._unspared(found, mention) if entity.exists]

    def _unspared(self, entities: Sequence[Entity], mention: Mention) -> list[Entity]:
        """The entities without those that "except" names."""
        names = filter(
            None, (reference(phrase).name for phrase in mention.phrase.excepted if not phrase.count)
        )
        spared = [entity for name in names for entity in fitting(name, self.draft)]
        return [entity for entity in entities if entity not in spared]

    def _in_hand(self, mention: Mention) -> list[Entity]:
        """What is held, if that is what a pronoun means: "put it down", "cut the bread with it"."""
        held = self.held
        if not (held and mention.is_pronoun) or mention.within:
            return []
        if not mention.name:
            return held if mention.is_several else held[-1:]
        namesakes = [m for m in self.now.mentions if m.phrase is mention.phrase]  # "them" may be several
        if len(namesakes) > 1 or any(same_thing(mention.name, entity.name) for entity in held):
            return []
        if mention.role == Role.INSTRUMENT or self._lets_go_of(held[-1], mention):
            return held if mention.is_several else held[-1:]
        return []

    def _lets_go_of(self, held: Entity, mention: Mention) -> bool:
        """Whether "put it there" is said of the thing in the hand, though another was named since."""
        if not mention.is_object or self.now.effect not in LETTING_GO or mention.antecedent is None:
            return False
        if mention.antecedent.moves:  # "put the cake on the plate and set it down"
            return any(same_thing(m.name, held.name) for m in mention.antecedent.in_roles(*PLACES) if m.name)
        return not self.now.dishes_up(mention.name, held.name)

    def _named(self, mention: Mention) -> list[Participant]:
        name = mention.name
        entities, chance = Choice(mention, self.now, self.story, self.draft, self.hand).entities()
        entities = self._unspared(entities, mention)
        if mention.said.which != Which.ALL:  # nothing is put on itself
            entities = [e for e in entities if all(p.entity is not e or p.is_person for p in self.all)]
        if not entities:
            return [Participant(name, mention)] if self._is_real(mention) else []
        fuller = len(entities) == 1 and _says_more(name, entities[0])
        return [Participant(name if fuller else e.name.lower(), mention, e, chance) for e in entities]

    def _is_real(self, mention: Mention) -> bool:
        """Whether a new noun is a thing at all, as "a photo" and "a few steps" are not."""
        phrase, said = mention.phrase, mention.said
        handled = mention.is_object and (self.now.moves or self.now.states)
        particular = phrase.determiner == "the" or phrase.codes or said.count or said.amount
        if mention.is_person or mention.role is None or said.borrows or is_listed(mention.name):
            return True
        if phrase.determiner == "a" and phrase.head in lexicon().verbs:  # a stir, a boil
            return False
        is_place = mention.role in (*PLACES, Role.SOURCE) and (self.now.moves or particular)
        return bool((handled and particular) or is_place or self.names_a_thing(phrase.head))


def _says_more(name: str, entity: Entity) -> bool:
    """Whether "the mug" has turned out to be "the red mug". What has an id of its own keeps its name."""
    lasting = {word for word in name_words(name) if not lexicon().state(word)}
    return {*name_words(entity.name)} < lasting and f"{entity.id} ".startswith(f"{entity.name} ")
