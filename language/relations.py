"""Whether a thing is where a phrase says, holds what it says, and is none of its exceptions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.descriptions import Verdict, judge_words
from stepgraph.language.grammar import GENERAL_NOUNS, listed
from stepgraph.language.lexicon import lexicon
from stepgraph.language.profiles import Fit, profile
from stepgraph.language.surroundings import Surroundings, is_room
from stepgraph.task.messages import ROBOT, Entity

if TYPE_CHECKING:
    from stepgraph.language.resolver import Found

USER = "user"
_SPEAKER = listed("user, me, mine, my")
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

    def word_judge(self, entity: Entity) -> Callable[[str], Verdict | None]:
        """What the surroundings say of a word, such as the "kitchen" of "kitchen table"."""

        def judge(word: str) -> Verdict | None:
            words, thing = lexicon(), profile(entity)
            name = words.canonical(word)
            if name in ("empty", "free", "unoccupied") and "substance" not in thing.kinds:
                return Verdict.NO if self.contents(entity) else Verdict.YES
            if name in ("portable", "movable", "loose") and "tight" not in thing.states:
                return Verdict.NO if thing.states.get("fixed") == "true" else Verdict.YES
            if word == "stored":
                return (
                    Verdict.YES
                    if any("open" in profile(p).states for p in self.around(entity))
                    else Verdict.NO
                )
            if self._keys.get(name, set()) & set(thing.traits.values()) - {name, "position", "size"}:
                return Verdict.NO
            for place in map(profile, self.around(entity)):
                if words.state(name) == ("hot", "false") and place.kinds & {"fridge", "freezer"}:
                    return Verdict.LOOSELY
                if (
                    name in place.kinds
                    or name in place.variety
                    or words.canonical(f"{word} room") in place.kinds
                ):
                    return Verdict.LOOSELY
            if any(name in profile(inner).kinds for inner in self.contents(entity)):
                return Verdict.LOOSELY
            if words.is_a(name, "room") or (words.is_thing(f"{word} room") and not words.is_thing(word)):
                return (
                    Verdict.NO
                    if self.room(entity) and words.is_a(name, "room")
                    else Verdict.UNSEEN
                    if words.is_a(name, "room") and not thing.variety - {"dining"}
                    else None
                )
            return (
                Verdict.UNSEEN
                if words.is_a(name, "furniture", "fitting", "area") and not thing.variety
                else None
            )

        return judge

    def judge(self, phrase: NounPhrase, entity: Entity) -> Iterator[tuple[str, Verdict]]:
        """A verdict on each thing that a phrase says of an entity, beyond the words of its name."""
        for link in phrase.links:
            if link.role != Role.OBJECT:
                yield from self._link(link, entity)
        for exception in phrase.excepted:
            yield f"except {exception.text}", self._exception(exception, phrase, entity)
        if phrase.purpose:
            fits = lexicon().canonical(phrase.purpose) in lexicon().uses_of(profile(entity).kinds)
            yield phrase.purpose, Verdict.YES if fits else Verdict.NO
        owners = {word for word, key in profile(entity).traits.items() if key == "owner"} - {"owner"}
        if phrase.determiner == "my" and "owner" in self._keys:
            yield "my", Verdict.YES if owners & _SPEAKER else Verdict.NO if owners else Verdict.LOOSELY

    def _link(self, link: Link, entity: Entity) -> Iterator[tuple[str, Verdict]]:
        if link.role == Role.CONTENT and link.phrases and link.phrases[0].determiner == "no":  # "without"
            lacked = tuple(replace(phrase, determiner="") for phrase in link.phrases)
            link = replace(link, phrases=lacked, negated=not link.negated)
        judges = {
            Role.PLACE: self._place,
            Role.SOURCE: self._place,
            Role.CONTENT: self._content,
            Role.WHOLE: self._whole,
            Role.LIKENESS: self._likeness,
            Role.LANDMARK: lambda phrase, entity: self._landmark(link.preposition, phrase, entity),
        }
        if link.preposition == "matching":
            judges[link.role] = self._matching
        said = " ".join(
            filter(None, ("not" * link.negated, link.preposition, " or ".join(p.text for p in link.phrases)))
        )
        if link.role not in judges:
            yield (
                said,
                Verdict.YES
                if link.preposition == "you find"
                else Verdict.UNKNOWN
                if link.phrases
                else Verdict.UNSEEN,
            )
            return
        verdicts = [judges[link.role](phrase, entity) for phrase in link.phrases]
        verdict = (
            min(verdicts)
            if link.role == Role.CONTENT and not (link.either or link.negated)
            else max(verdicts)
        )
        if link.negated and verdict in (Verdict.UNKNOWN, Verdict.UNSEEN):
            verdict = Verdict.YES if all(map(self._would_show, link.phrases)) else Verdict.UNKNOWN
        elif link.negated and not (link.role == Role.PLACE and self._is_only_within(link, entity)):
            verdict = Verdict.YES if verdict == Verdict.NO else Verdict.NO
        yield said, verdict

    def _is_only_within(self, link: Link, entity: Entity) -> bool:
        """A block on a tray on the table is, loosely, not on the table."""
        return (
            link.preposition == "on" and max(self._place(p, entity) for p in link.phrases) == Verdict.LOOSELY
        )

    def _matching(self, phrase: NounPhrase, entity: Entity) -> Verdict:
        """Whether it has the colour of what the phrase names, and is not that itself."""
        others = [other for other in self._entities if other.id in self.ids(phrase)]
        colours = {frozenset(profile(other).qualities("colour")) for other in others}
        own = profile(entity).qualities("colour")
        if len(colours) != 1 or not own or not all(colours):
            return Verdict.UNKNOWN
        return Verdict.YES if own & colours.pop() and entity not in others else Verdict.NO

    def _would_show(self, phrase: NounPhrase) -> bool:
        """Whether a thing that the world does not describe so can be taken not to be so."""
        words = lexicon()
        name = words.canonical(phrase.head)
        described = (words.state(name) or (name,))[0] in self._keys and words.quality(name) != "colour"
        return (
            described
            or (name in words.features and not words.quality(name))
            or bool(self.ids(phrase))
            or (words.is_thing(name) and not words.quality(name))
        )

    def ids(self, phrase: NounPhrase) -> frozenset[str]:
        """What a phrase within a phrase names. "You" and "your hand" are the robot, and "me" is the user."""
        if phrase not in self._ids:
            found = self._find(replace(phrase, plural=True))
            ids = {entity.id for entity in found.entities if found.fit > Fit.GUESS and not found.doubtful}
            name = lexicon().canonical(" ".join(phrase.words))
            if not phrase.links:
                ids |= {
                    place.id
                    for place in self.unlisted
                    if name in profile(place).kinds and {*phrase.codes} <= profile(place).codes
                }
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
        if (
            phrase.links
            and phrase.links[-1].role == Role.WHOLE
            and not places
            and lexicon().is_a(phrase.head, "part")
        ):
            return max(
                self._place(whole, entity) for whole in phrase.links[-1].phrases
            )  # "the top of the shelf"
        for depth, place in enumerate(around):
            if place.id in places:
                return Verdict.LOOSELY if depth and not is_room(place) else Verdict.YES
        if places:
            # What stands free may be in any room, but a shelf is not in a bowl.
            roomy = lexicon().is_a(" ".join(phrase.words), "room", "area", "fixture of a room")
            fixed = profile(entity).states.get("fixed") == "true" or "furniture" in profile(entity).kinds
            return Verdict.NO if around or entity.location == "" or (fixed and not roomy) else Verdict.UNSEEN
        if self._said_of(phrase, entity) >= Verdict.LOOSELY:  # "the man in red"
            return Verdict.LOOSELY
        unmapped = lexicon().is_a(" ".join(phrase.words), "room", "area") and not self.room(entity)
        return (
            Verdict.UNSEEN
            if unmapped or (not around and phrase.head not in ("it", "them"))
            else Verdict.UNKNOWN
        )

    def _said_of(self, phrase: NounPhrase, entity: Entity) -> Verdict:
        """The verdict on a phrase's words, taken as a description of the entity itself."""
        words = [
            word
            for word in phrase.words
            if word not in GENERAL_NOUNS and word not in ("letter", "number", "label", "word")
        ]
        verdicts = [
            verdict for _, verdict in judge_words(tuple(words), profile(entity), self.word_judge(entity))
        ]
        codes = (*phrase.codes, *(str(phrase.count),) * (phrase.head == "one" and phrase.count is not None))
        verdicts += [Verdict.YES if code in profile(entity).codes else Verdict.NO for code in codes]
        return min(verdicts, default=Verdict.UNKNOWN)

    def _content(self, phrase: NounPhrase, entity: Entity) -> Verdict:
        if phrase.head == "nothing":
            return Verdict.NO if self.contents(entity) else Verdict.YES
        if extent := {"most": max, "fewest": min, "least": min}.get(
            phrase.modifiers[0] if phrase.modifiers else ""
        ):
            things = self.ids(replace(phrase, modifiers=phrase.modifiers[1:]))
            peers = [
                e for e in self._entities if profile(e).noun.split()[-1:] == profile(entity).noun.split()[-1:]
            ]
            counts = {peer.id: sum(inner.id in things for inner in self.contents(peer)) for peer in peers}
            return Verdict.YES if counts[entity.id] == extent(counts.values()) else Verdict.NO
        things = self.ids(phrase)
        held = sum(inner.id in things for inner in self.contents(entity))
        if held and phrase.count in (None, held):
            return Verdict.NO if phrase.determiner == "no" else Verdict.YES
        if phrase.determiner == "no":
            return Verdict.YES if things or self._said_of(phrase, entity) < Verdict.LOOSELY else Verdict.NO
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
        if any(place.id in wholes for place in self.around(entity)) or any(
            e.id in wholes for e in self.contents(entity)
        ):
            return Verdict.LOOSELY
        owners = [e for e in self._entities if e.id in wholes and "person" in profile(e).kinds]
        if any(self.place(owner) and self.place(owner) in (entity, *self.around(entity)) for owner in owners):
            return Verdict.LOOSELY
        free = all(map(is_room, self.around(entity))) and "furniture" in profile(entity).kinds
        built_in = free and lexicon().is_a(phrase.head, "furniture")  # "the drawer of the desk"
        known = owners or built_in or lexicon().is_a(phrase.head, "person")
        return Verdict.UNSEEN if known else Verdict.UNKNOWN

    def _likeness(self, phrase: NounPhrase, entity: Entity) -> Verdict:
        if (
            lexicon().is_thing(phrase.head)
            and not lexicon().quality(phrase.head)
            and entity.id in self.ids(phrase)
        ):
            return Verdict.YES
        return self._said_of(phrase, entity)

    def _landmark(self, preposition: str, phrase: NounPhrase, entity: Entity) -> Verdict:
        """The world has no geometry, but an attribute may say it, or two things may share a table."""
        traits, marks, place = profile(entity).traits, self.ids(phrase), self.place(entity)
        side = preposition.removesuffix(" of").removeprefix("in ")
        near = preposition in ("near", "nearest", "by")
        mark = lexicon().canonical(phrase.head)
        if traits.get(mark, "") not in ("", "name") and (
            side in traits or (near and {"near", "next", "by", "beside"} & {*traits})
        ):
            return Verdict.YES
        if place and place.id in marks:
            own = self._said_of(NounPhrase(head=side), entity)
            return (
                own
                if lexicon().quality(side) and not near
                else Verdict.LOOSELY
                if near or side == "above"
                else Verdict.UNKNOWN
            )
        if side == "under" and any(inner.id in marks for inner in self.contents(entity)):
            return Verdict.YES
        if near and place and not is_room(place) and any(other.id in marks for other in self.contents(place)):
            return Verdict.LOOSELY
        return Verdict.UNSEEN

    def _exception(self, exception: NounPhrase, phrase: NounPhrase, entity: Entity) -> Verdict:
        if exception.head == "one" or (
            lexicon().quality(exception.head) and not lexicon().is_thing(exception.head)
        ):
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
        vague = (found.unverified and len(found.entities) > 1) or (
            not exception.plural and exception.determiner == "the" and len(found.entities) > 1
        )
        if vague or exception.count not in (None, len(found.entities)):
            return Verdict.UNKNOWN
        # "The lamps in every room but the hall" leaves out what is in the hall.
        nouns = {inner.head for link in phrase.links for inner in link.phrases}
        places = [place for place in found.entities if is_room(place) or exception.head in nouns]
        return Verdict.NO if entity in found.entities or {*places} & {*self.around(entity)} else Verdict.YES
