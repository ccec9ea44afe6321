"""Whether a thing is where a phrase says, holds what it says, and is none of its exceptions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.descriptions import Verdict, judge_words
from stepgraph.language.grammar import GENERAL_NOUNS, listed
from stepgraph.language.lexicon import lexicon
from stepgraph.language.profiles import Fit, profile
from stepgraph.language.surroundings import Surroundings, is_room
from stepgraph.task.messages import ROBOT, USER, Entity

if TYPE_CHECKING:
    from stepgraph.language.resolver import Found

_SPEAKER = listed("user, me, mine, my")
_UNTELLING = GENERAL_NOUNS | listed("letter, number, label, word")
_ANYWHERE = listed("here, there, scene, workspace, room, house, apartment, building, world, sight, view")


class Relations(Surroundings):
    """`find` resolves the phrases within a phrase."""

    def __init__(self, entities: Sequence[Entity], find: Callable[[NounPhrase], Found]) -> None:
        super().__init__(entities)
        self._entities, self._find = entities, find
        self._ids: dict[NounPhrase, frozenset[str]] = {}

    @cached_property
    def _keys(self) -> dict[str, set[str]]:
        """For each word in the scene's attributes, the attributes that have it."""
        keys: dict[str, set[str]] = {}
        for thing in map(profile, self._entities):
            for word, key in (*thing.traits.items(), *((state, state) for state in thing.states)):
                if key not in ("", "name"):
                    keys.setdefault(word, set()).add(key)
        return keys

    def judge_word(self, entity: Entity, word: str) -> Verdict | None:
        """What an entity's surroundings say of a word, such as the "kitchen" of "kitchen table"."""
        words, thing, places = lexicon(), profile(entity), [*map(profile, self.around(entity))]
        name = words.canonical(word)
        if name in ("empty", "free", "unoccupied") and "substance" not in thing.kinds:
            return _verdict(not self.contents(entity))
        if name in ("portable", "movable", "loose") and "tight" not in thing.states:
            return _verdict(thing.states.get("fixed") != "true")
        if word == "stored":
            return _verdict(any("open" in place.states for place in places))
        if self._keys.get(name, set()) & set(thing.traits.values()) - {name, "position", "size"}:
            return Verdict.NO
        kinds = {name, words.canonical(f"{word} room")}
        kinds |= {"fridge", "freezer"} if words.state(name) == ("hot", "false") else set()
        placed = any(kinds & place.kinds or name in place.variety for place in places)
        if placed or any(name in profile(inner).kinds for inner in self.contents(entity)):
            return Verdict.LOOSELY
        if words.is_a(name, "room"):
            return Verdict.NO if self.room(entity) else None if thing.variety - {"dining"} else Verdict.UNSEEN
        return (
            Verdict.UNSEEN if words.is_a(name, "furniture", "fitting", "area") and not thing.variety else None
        )

    def judge(self, phrase: NounPhrase, entity: Entity) -> Iterator[tuple[str, Verdict]]:
        """A verdict on each thing that a phrase says of an entity, beyond the words of its name."""
        for link in phrase.links:
            if link.role != Role.OBJECT:
                yield self._link(link, entity)
        for exception in phrase.excepted:
            yield f"except {exception.text}", self._exception(exception, phrase, entity)
        if phrase.purpose:
            fits = lexicon().canonical(phrase.purpose) in lexicon().uses_of(profile(entity).kinds)
            yield phrase.purpose, _verdict(fits)
        owners = {word for word, key in profile(entity).traits.items() if key == "owner"} - {"owner"}
        if phrase.determiner == "my" and "owner" in self._keys:
            yield "my", Verdict.YES if owners & _SPEAKER else Verdict.NO if owners else Verdict.LOOSELY

    def _link(self, link: Link, entity: Entity) -> tuple[str, Verdict]:
        if link.role == Role.CONTENT and link.phrases and link.phrases[0].determiner == "no":  # "without"
            lacked = tuple(replace(phrase, determiner="") for phrase in link.phrases)
            link = replace(link, phrases=lacked, negated=not link.negated)
        judges = {
            Role.PLACE: self._place,
            Role.SOURCE: self._place,
            Role.CONTENT: self._content,
            Role.WHOLE: self._whole,
            Role.DESCRIPTION: self._description,
            Role.LANDMARK: lambda phrase, entity: self._landmark(link.preposition, phrase, entity),
        }
        if link.preposition == "matching":
            judges[link.role] = self._matching
        either = " or ".join(phrase.text for phrase in link.phrases)
        said = " ".join(filter(None, ("not" * link.negated, link.preposition, either)))
        if link.preposition == "you find":
            return said, Verdict.YES
        if link.role not in judges:
            return said, Verdict.UNKNOWN if link.phrases else Verdict.UNSEEN
        needs_all = link.role == Role.CONTENT and not (link.either or link.negated)
        verdict = (min if needs_all else max)(judges[link.role](phrase, entity) for phrase in link.phrases)
        if link.negated and verdict in (Verdict.UNKNOWN, Verdict.UNSEEN):
            verdict = Verdict.YES if all(map(self._would_show, link.phrases)) else Verdict.UNKNOWN
        elif link.negated and (link.role, link.preposition, verdict) != (Role.PLACE, "on", Verdict.LOOSELY):
            verdict = _verdict(verdict == Verdict.NO)  # a block on a tray is both on the table and not on it
        return said, verdict

    def _matching(self, phrase: NounPhrase, entity: Entity) -> Verdict:
        """Whether it has the colour of what the phrase names, and is not that itself."""
        others = [other for other in self._entities if other.id in self.ids(phrase)]
        colours = {frozenset(profile(other).qualities("colour")) for other in others}
        own = profile(entity).qualities("colour")
        if len(colours) != 1 or not own or not all(colours):
            return Verdict.UNKNOWN
        return _verdict(own & colours.pop() and entity not in others)

    def _would_show(self, phrase: NounPhrase) -> bool:
        """Whether a thing that the world does not describe so can be taken not to be so."""
        words = lexicon()
        name = words.canonical(phrase.head)
        described = (words.state(name) or (name,))[0] in self._keys and words.quality(name) != "colour"
        listed = (name in words.features or words.is_thing(name)) and not words.quality(name)
        return described or listed or bool(self.ids(phrase))

    def ids(self, phrase: NounPhrase) -> frozenset[str]:
        """What a phrase within a phrase names. "You" and "your hand" are the robot, and "me" is the user."""
        if phrase not in self._ids:
            found = self._find(replace(phrase, plural=True))
            ids = {entity.id for entity in found.entities if found.fit > Fit.GUESS and not found.doubtful}
            name = lexicon().canonical(phrase.name)
            bare = (place for place in self.unlisted if name in profile(place).kinds and not phrase.links)
            ids |= {place.id for place in bare if {*phrase.codes} <= profile(place).codes}
            if phrase.head == "me" or (phrase.determiner == "my" and phrase.head == "hand"):
                ids = {USER}
            elif phrase.head == "you" or (not ids and lexicon().is_a(phrase.head, "robot part")):
                ids = {ROBOT}
            self._ids[phrase] = frozenset(ids)
        return self._ids[phrase]

    def _place(self, phrase: NounPhrase, entity: Entity) -> Verdict:
        places, around = self.ids(phrase), self.around(entity)
        if phrase.head in _ANYWHERE and not places and not phrase.modifiers:
            return Verdict.YES
        if phrase.head in ("end", "corner", "side", "foot") and phrase.links and not places:
            within = any(self._place(whole, entity) >= Verdict.LOOSELY for whole in phrase.links[0].phrases)
            return Verdict.UNSEEN if within or not around or is_room(around[0]) else Verdict.NO
        wholes = phrase.linked(Role.WHOLE)
        if wholes and not places and lexicon().is_a(phrase.head, "part"):  # "the top of the shelf"
            return max(self._place(whole, entity) for whole in wholes)
        for depth, place in enumerate(around):
            if place.id in places:
                return Verdict.LOOSELY if depth and not is_room(place) else Verdict.YES
        if places:
            # What stands free may be in any room, but a shelf is not in a bowl.
            roomy = phrase.is_a("room", "area", "fixture of a room")
            fixed = profile(entity).states.get("fixed") == "true" or "furniture" in profile(entity).kinds
            return Verdict.NO if around or entity.location == "" or (fixed and not roomy) else Verdict.UNSEEN
        if self._said_of(phrase, entity) >= Verdict.LOOSELY:  # "the man in red"
            return Verdict.LOOSELY
        unmapped = phrase.is_a("room", "area") and not self.room(entity)
        unplaced = not around and phrase.head not in ("it", "them")
        return Verdict.UNSEEN if unmapped or unplaced else Verdict.UNKNOWN

    def _said_of(self, phrase: NounPhrase, entity: Entity) -> Verdict:
        """The verdict on a phrase's words, taken as a description of the entity itself."""
        words = tuple(word for word in phrase.words if word not in _UNTELLING)
        judged = judge_words(words, profile(entity), partial(self.judge_word, entity))
        verdicts = [verdict for _, verdict in judged]
        codes = (*phrase.codes, *(str(phrase.count),) * (phrase.head == "one" and phrase.count is not None))
        verdicts += [_verdict(code in profile(entity).codes) for code in codes]
        return min(verdicts, default=Verdict.UNKNOWN)

    def _content(self, phrase: NounPhrase, entity: Entity) -> Verdict:
        if phrase.head == "nothing":
            return _verdict(not self.contents(entity))
        if phrase.modifiers and (
            extent := {"most": max, "fewest": min, "least": min}.get(phrase.modifiers[0])
        ):
            things, noun = self.ids(replace(phrase, modifiers=phrase.modifiers[1:])), profile(entity).noun
            peers = [e for e in self._entities if profile(e).noun.split()[-1:] == noun.split()[-1:]]
            counts = {peer.id: sum(inner.id in things for inner in self.contents(peer)) for peer in peers}
            return _verdict(counts[entity.id] == extent(counts.values()))
        things = self.ids(phrase)
        held = sum(inner.id in things for inner in self.contents(entity))
        if held and phrase.count in (None, held):
            return _verdict(phrase.determiner != "no")
        if phrase.determiner == "no":
            return _verdict(things or self._said_of(phrase, entity) < Verdict.LOOSELY)
        if any(inner.id in things for outer in self.contents(entity) for inner in self.contents(outer)):
            return Verdict.LOOSELY
        verdict = self._said_of(phrase, entity)
        looks = NounPhrase(head="one", modifiers=phrase.modifiers)  # "with the black cover"
        if not things and phrase.modifiers and lexicon().is_a(phrase.head, "part", "closure", "label"):
            return min(self._said_of(looks, entity), Verdict.LOOSELY)
        if verdict == Verdict.UNSEEN or (things and verdict == Verdict.UNKNOWN) or held:
            return Verdict.NO if things else Verdict.UNKNOWN
        return verdict

    def _whole(self, phrase: NounPhrase, entity: Entity) -> Verdict:
        """ "Bob's mug", "the lid of the jar"."""
        verdict = self._said_of(phrase, entity)
        if verdict >= Verdict.LOOSELY or (verdict == Verdict.NO and "owner" in profile(entity).traits):
            return verdict
        wholes = self.ids(phrase)
        if any(near.id in wholes for near in (*self.around(entity), *self.contents(entity))):
            return Verdict.LOOSELY
        owners = [e for e in self._entities if e.id in wholes and "person" in profile(e).kinds]
        if any(self.place(owner) and self.place(owner) in (entity, *self.around(entity)) for owner in owners):
            return Verdict.LOOSELY
        free = all(map(is_room, self.around(entity))) and "furniture" in profile(entity).kinds
        built_in = free and lexicon().is_a(phrase.head, "furniture")  # "the drawer of the desk"
        known = owners or built_in or lexicon().is_a(phrase.head, "person")
        return Verdict.UNSEEN if known else Verdict.UNKNOWN

    def _description(self, phrase: NounPhrase, entity: Entity) -> Verdict:
        named = lexicon().only_names(phrase.head) and entity.id in self.ids(phrase)
        return Verdict.YES if named else self._said_of(phrase, entity)

    def _landmark(self, preposition: str, phrase: NounPhrase, entity: Entity) -> Verdict:
        """The world has no geometry, but an attribute may say it, or two things may share a table."""
        traits, marks, place = profile(entity).traits, self.ids(phrase), self.place(entity)
        side = preposition.removesuffix(" of").removeprefix("in ")
        near = preposition in ("near", "nearest", "by")
        told = side in traits or (near and {"near", "next", "by", "beside"} & {*traits})
        if told and traits.get(lexicon().canonical(phrase.head), "") not in ("", "name"):
            return Verdict.YES
        if place and place.id in marks:
            if lexicon().quality(side) and not near:
                return self._said_of(NounPhrase(head=side), entity)
            return Verdict.LOOSELY if near or side == "above" else Verdict.UNKNOWN
        if side == "under" and any(inner.id in marks for inner in self.contents(entity)):
            return Verdict.YES
        if near and place and not is_room(place) and any(other.id in marks for other in self.contents(place)):
            return Verdict.LOOSELY
        return Verdict.UNSEEN

    def _exception(self, exception: NounPhrase, phrase: NounPhrase, entity: Entity) -> Verdict:
        if exception.head == "one" or lexicon().only_describes(exception.head):
            described = exception.modifiers if exception.head == "one" else exception.words
            exception = replace(exception, head=phrase.head, modifiers=(*described, *phrase.modifiers))
        found = self._find(exception)
        if len(found.entities) > 1 and not exception.plural:  # the one among those that are meant
            within = self._find(replace(exception, links=exception.links + phrase.links))
            found = within if within.entities else found
        if not found.entities and exception.links and self._find(replace(exception, links=())).entities:
            return Verdict.UNKNOWN
        if not found.entities:
            known = exception.head == phrase.head or lexicon().is_thing(exception.head)
            return Verdict.YES if known and not (exception.is_pronoun or exception.codes) else Verdict.UNKNOWN
        unclear = found.unverified or (exception.determiner == "the" and not exception.plural)
        if (unclear and len(found.entities) > 1) or exception.count not in (None, len(found.entities)):
            return Verdict.UNKNOWN
        # "The lamps in every room but the hall" leaves out what is in the hall.
        nouns = {inner.head for link in phrase.links for inner in link.phrases}
        places = [place for place in found.entities if is_room(place) or exception.head in nouns]
        return _verdict(entity not in found.entities and {*places}.isdisjoint(self.around(entity)))


def _verdict(holds: object) -> Verdict:
    return Verdict.YES if holds else Verdict.NO
