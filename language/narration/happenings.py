"""One clause as the world takes it: its effect, its doer, and the things that it names in their roles."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance, Tense
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.narration.nouns import (
    is_a,
    is_abstract,
    is_fixture,
    is_on_the_body,
    is_robot,
    is_somebody,
    owners,
)
from stepgraph.language.narration.references import POSSESSIVES, Reference, reference
from stepgraph.task.facts import FLIPPED

PLACES = (Role.RECIPIENT, Role.DESTINATION, Role.PLACE)
LOSE = "lose"  # the action of a clause that says where a thing is not


class Effect(Enum):
    """What a clause does to the place of its objects, going by its verb."""

    NONE = auto()
    UNLISTED = auto()  # the lexicon lacks the verb
    TAKE = auto()
    PUT = auto()  # also giving, and falling
    MOVE = auto()
    CARRY = auto()  # what is held stays in the hand
    POUR = auto()
    SWAP = auto()
    LOCATE = auto()  # it only says where they are
    LOSE = auto()  # it only says that they are not where they were
    DISCARD = auto()
    DESTROY = auto()
    GO = auto()  # the doer moves


LETTING_GO = (Effect.PUT, Effect.MOVE, Effect.CARRY, Effect.POUR, Effect.DISCARD)


class Unstated(Enum):
    """Where a clause that names no place sends a thing."""

    NOWHERE = auto()  # "move it up a bit"
    BACK = auto()
    INSIDE = auto()  # "put it in", "add salt", "take it out"
    HERE = auto()  # "put it down"
    AWAY = auto()


_EFFECTS = {
    Motion.TAKE: Effect.TAKE,
    Motion.PUT: Effect.PUT,
    Motion.GIVE: Effect.PUT,
    Motion.FALL: Effect.PUT,
    Motion.MOVE: Effect.MOVE,
    Motion.POUR: Effect.POUR,
    Motion.DISCARD: Effect.DISCARD,
    Motion.DESTROY: Effect.DESTROY,
    Motion.GO: Effect.GO,
}
_OWN_EFFECTS = {"be": Effect.LOCATE, "swap": Effect.SWAP, "wear": Effect.TAKE, LOSE: Effect.LOSE}
_ELSEWHERE = listed(
    "home, outside, upstairs, downstairs, somewhere, elsewhere, somewhere else, out of the way"
)
_BUILT_IN = listed("shelf, rack, burner, basin, tank, seat, cushion, level, compartment, floor")
_AMISS = listed("wrong, incorrect, halfway, partly, partially")
_WALKING = listed("walk, go, head, step, proceed, travel")
_PUTTING_BY = (("hang", "up"), ("put", "down"), ("set", "down"))  # with "again", where it was
_PRESENT_WORDS = listed("again, too, as well, instead, earlier, yesterday, later")


@dataclass(frozen=True, eq=False)
class Mention:
    """`role` is None for the one who acts. A mention that is `within` a phrase describes that phrase.

    `antecedent` is the happening from which a pronoun took its noun.
    """

    phrase: NounPhrase
    said: Reference
    role: Role | None
    preposition: str = ""
    within: NounPhrase | None = None
    antecedent: Happening | None = None

    @property
    def name(self) -> str:
        return self.said.name

    def renamed(self, name: str) -> Mention:
        """The mention as one of a thing with that name."""
        return replace(self, said=replace(self.said, name=name))

    @property
    def is_object(self) -> bool:
        return self.role == Role.OBJECT and self.within is None

    @property
    def is_pronoun(self) -> bool:
        """Whether it is a bare "it" or "them"."""
        bare = self.phrase.head in ("it", "them") or self.is_owned or self.phrase.text.lower() == "both"
        return bare and not (self.said.count or self.said.amount)

    @property
    def is_owned(self) -> bool:
        """Whether it is a bare "his" or "mine"."""
        return self.phrase.text.lower() in POSSESSIVES

    @property
    def says_one(self) -> bool:
        """Whether it stands for a single thing with no noun: "the red one", "another"."""
        return self.phrase.text.endswith(("one", "other"))

    @property
    def is_speaker(self) -> bool:
        return self.phrase.head == "me"

    @property
    def is_everything(self) -> bool:
        return self.phrase.head == "everything"

    @property
    def is_several(self) -> bool:
        several = self.phrase.plural or bool(self.said.count)
        return several and self.said.count != 1 and self.phrase.head != "it"

    @property
    def is_person(self) -> bool:
        return is_somebody(self.phrase, self.role) and not self.is_robot

    @property
    def is_robot(self) -> bool:
        """Whether it is the robot or one of its parts, which are no entities."""
        return is_robot(self.phrase) or (self.role is None and self.phrase.head in ("me", "it"))

    @property
    def is_thing(self) -> bool:
        return not (self.is_person or self.is_robot or self.is_speaker or is_abstract(self.phrase))


@dataclass(frozen=True, eq=False)
class Happening:
    """`doer` is None if the robot acts. `states` are the attributes that the objects are left with.

    It is not `certain` if the words leave it open that it happened.
    """

    clause: Clause
    effect: Effect
    doer: Mention | None
    mentions: tuple[Mention, ...]
    states: Mapping[str, str]
    unstated: Unstated
    happens: bool
    certain: bool

    @property
    def objects(self) -> list[Mention]:
        return [mention for mention in self.mentions if mention.is_object]

    @property
    def doer_name(self) -> str | None:
        return self.doer.name if self.doer else None

    @property
    def moves(self) -> bool:
        """Whether it says where its objects now are."""
        return self.happens and self.effect not in (Effect.NONE, Effect.UNLISTED, Effect.GO)

    @property
    def asks(self) -> bool:
        """Whether its doer asks for something."""
        return self.clause.verb in ("ask", "need", "want", "request")

    @property
    def hands_over(self) -> bool:
        """Whether its verb needs someone to take the thing, even if nobody is named."""
        return self.clause.verb in ("give", "hand", "pass", "bring")

    @property
    def empties(self) -> bool:
        """Whether its object can only be a vessel. What is dumped or tipped may be the contents."""
        return self.clause.verb == "empty"

    @property
    def takes_its_doer_along(self) -> bool:
        return self.effect == Effect.MOVE and self.clause.verb != "send"

    @property
    def products(self) -> list[Mention]:
        """What the objects are made into: the bale of "press the cartons into a bale"."""
        goals = self.in_roles(Role.DESTINATION) if self.happens and not self.moves and self.objects else []
        return [
            m for m in goals if m.preposition == "into" and m.phrase.determiner in ("", "a") and m.is_thing
        ]

    @property
    def things(self) -> list[Mention]:
        """The named things that a later pronoun may stand for, the likeliest first."""
        others = self.in_roles(*PLACES, Role.SOURCE, Role.INSTRUMENT, Role.OTHER)
        left = [] if self.happens and self.effect == Effect.DESTROY else reversed(self.objects)
        return [m for m in (*self.products, *left, *others, self.doer) if m and m.is_thing and m.name]

    def in_roles(self, *roles: Role) -> list[Mention]:
        """The clause's own mentions in those roles, in the order of the roles."""
        return [m for role in roles for m in self.mentions if m.role == role and m.within is None]

    def inside(self, outer: Mention, *roles: Role) -> list[Mention]:
        """The mentions that describe `outer` in those roles."""
        return [m for m in self.mentions if m.within is outer.phrase and m.role in roles]

    def dishes_up(self, named: str, held: str) -> bool:
        """Whether "put it in the bowl" is said of the food just `named`, and not of a `held` knife."""
        dished = any(is_a(goal.name, "tableware", "cookware") for goal in self.in_roles(*PLACES))
        return dished and is_a(named, "food") and not is_a(held, "food")

    def whereabouts(self, mention: Mention) -> list[Mention]:
        """Where the clause says that a thing was: the table of "the mug on the table", or the source."""
        sources = self.in_roles(Role.SOURCE) if mention.is_object else []
        return sources + self.inside(mention, Role.PLACE, Role.SOURCE)


def happening(clause: Clause) -> Happening:
    """A retold clause as a happening, with its pronouns still open."""
    effect = _effect(clause)
    doer = Mention(clause.agent, reference(clause.agent), None) if clause.agent else None
    doer = None if doer and (doer.is_robot or is_abstract(doer.phrase)) else doer
    mentions = tuple(_mentions(clause.links, None, effect == Effect.POUR or clause.action == "add"))
    denies_state = clause.stance == Stance.DENIED and clause.verb == "be" and not clause.ensured
    told = [state for word in clause.states if (state := lexicon().state(word))]
    states = dict(filter(None, [lexicon().action(clause.action).state, *told]))
    if denies_state:
        effect, states = Effect.NONE, {key: FLIPPED[value] for key, value in told}
    elif effect == Effect.CARRY and doer:
        effect = Effect.MOVE  # where a person's load goes is all that will be told of it
    happens = clause.happens or (denies_state and bool(states))
    return Happening(clause, effect, doer, mentions, states, _unstated(clause), happens, _is_certain(clause))


def _is_certain(clause: Clause) -> bool:
    """False under a condition, and for "the wrong leash" or "shut it halfway"."""
    conditional = any(condition.connective in ("if", "unless") for condition in clause.conditions)
    return not conditional and _AMISS.isdisjoint(name_words(clause.text))


def _effect(clause: Clause) -> Effect:
    goals = [link.preposition for link in clause.links if link.role in PLACES and not link.negated]
    describes = clause.verb == "be" and not clause.links[1:] and "there" not in name_words(clause.text)
    if describes and clause.action == "be":  # "one was bent" gives no count
        return Effect.NONE
    if clause.verb == "leave" and not goals and any(words.startswith("where ") for words in clause.manner):
        return Effect.NONE  # "left it where it was"
    if clause.action in _OWN_EFFECTS:
        return _OWN_EFFECTS[clause.action]
    arrives = clause.objects and clause.objects[0].start <= clause.start  # "the chair went into the van"
    if clause.verb in _WALKING and not arrives and all(is_fixture(phrase.text) for phrase in clause.objects):
        return Effect.GO  # "walk down the hallway"
    along = clause.verb == "carry" or (
        clause.verb in ("bring", "take", "walk") and clause.tense != Tense.PAST
    )
    heads_for = goals and {*goals} <= {"to", "towards"} and not clause.phrases(Role.RECIPIENT)
    if along and heads_for and clause.objects:
        return Effect.CARRY
    if clause.motion == Motion.GO and clause.objects:
        return Effect.MOVE
    if effect := _EFFECTS.get(clause.motion):
        stays = clause.states or clause.quantities or {"alone", "as is", "as it is"} & {*clause.manner}
        return Effect.NONE if stays and not goals and effect in (Effect.PUT, Effect.MOVE) else effect
    return Effect.NONE if clause.verb in lexicon().verbs or clause.states else Effect.UNLISTED


def _unstated(clause: Clause) -> Unstated:
    manner, motion = {*clause.manner} - _PRESENT_WORDS, clause.motion
    if clause.particle == "inside" and motion == Motion.PUT:
        return Unstated.INSIDE
    if clause.action in ("return", "replace") or manner & {"back", "where it was", "where they were"}:
        return Unstated.BACK
    if (clause.verb, clause.particle) in _PUTTING_BY and "again" in clause.manner:
        return Unstated.BACK
    comes_out = clause.particle == "out" or manner & {"from inside", "from within"}
    inward = clause.particle in ("in", "inside") or (motion == Motion.TAKE and comes_out)
    more = motion in (Motion.PUT, Motion.MOVE) and any(phrase.bound == "more" for phrase in clause.objects)
    if inward or more or clause.action in ("add", "insert") or clause.verb == "load":
        return Unstated.INSIDE
    leaves = clause.action in ("store", "ship") or motion in (Motion.GIVE, Motion.FALL) or manner & _ELSEWHERE
    if leaves or clause.particle == "away" or clause.phrases(Role.SOURCE):
        return Unstated.AWAY
    if motion == Motion.PUT:
        return Unstated.HERE if clause.action in ("put", "release", "drop") else Unstated.AWAY
    nudged = manner or clause.particle or clause.action not in ("move", "bring") or len(clause.links) > 1
    nudged = nudged and not (clause.action == "bring" and clause.particle)
    return Unstated.NOWHERE if nudged else Unstated.AWAY


def _mentions(links: Sequence[Link], within: NounPhrase | None, poured: bool) -> Iterator[Mention]:
    """Each noun phrase, followed by those within it. Owners and descriptions are part of a name."""
    for link in links:
        if link.negated or link.role in (Role.WHOLE, Role.DESCRIPTION):
            continue
        for phrase in (_standing_for(phrase, link.role) for phrase in link.phrases):
            said = reference(phrase, poured=poured and link.role == Role.OBJECT)
            for spared in (reference(other) for other in phrase.excepted if other.count and said.borrows):
                said = replace(said, name=spared.name, borrows=spared.borrows)  # "all but two of the eggs"
            yield Mention(phrase, said, link.role, "or" if link.either else link.preposition, within)
            yield from _mentions(phrase.links, phrase, False)


def _standing_for(phrase: NounPhrase, role: Role) -> NounPhrase:
    """ "The left side of the table" stands for its whole, as "the oven's rack" and "her lap" do."""
    for whole in phrase.linked(Role.WHOLE)[:1]:
        rest = tuple(link for link in phrase.links if link.role != Role.WHOLE)
        built_in = role != Role.OBJECT and phrase.head in _BUILT_IN and is_fixture(whole.text)
        if is_abstract(phrase) or (built_in and not is_a(whole.text, "room", "area")):
            return _standing_for(replace(whole, links=(*whole.links, *rest)), role)
    if is_on_the_body(phrase) and owners(phrase):
        return owners(phrase)[0]
    owner = {"his": "him", "her": "her"}.get(phrase.text.partition(" ")[0].lower())
    if is_on_the_body(phrase) and owner:
        return NounPhrase(owner, phrase.start, phrase.end, "him", determiner="its")
    return phrase
