"""What the noun phrases of a goal refer to, given what it has said so far."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.lexicon import lexicon
from stepgraph.language.manners import is_part, whole_of
from stepgraph.language.quantifiers import is_general
from stepgraph.language.relations import USER
from stepgraph.language.resolver import Fit, Found
from stepgraph.runtime.advice.goals.reading.outcomes import Question, Settled, Unclear, key_of, refusal
from stepgraph.runtime.advice.goals.reading.selections import Selection, Test, absence, look_up, select
from stepgraph.runtime.advice.goals.reading.world import World
from stepgraph.task.messages import ROBOT
from stepgraph.task.vocabulary import Term

_OTHERS = frozenset({"other", "remaining"})


class Use(Term):
    """What is wanted of the things that a phrase names."""

    MOVED = "moved"
    PLACE = "place"
    WORKED = "worked"  # opened, switched or otherwise changed where it stands
    NAMED = "named"


@dataclass(eq=False)
class Mention:
    """Phrases that were said together. Those of a remark have no `selections` until a pronoun needs them."""

    phrases: tuple[NounPhrase, ...]
    use: Use
    selections: list[Selection] | None = None


class Referents:
    """`around` is where the talk has turned to: the place that the robot was sent to, or is to clear."""

    def __init__(self, world: World, settled: Settled) -> None:
        self._world, self._settled = world, settled
        self.mentions: list[Mention] = []
        self.around = ""
        self.arrivals: dict[str, list[str]] = {}  # where each thing has been sent so far

    def of(
        self, link: Link, use: Use, suits: Test | None = None, source: Sequence[Link] = ()
    ) -> list[Selection]:
        """What a link's phrases name, which later pronouns can then stand for.

        `suits` says which things fit the use best, and `source` where they are said to be.
        """
        suits = suits or {Use.MOVED: self._world.is_movable, Use.PLACE: self._world.takes_things}.get(
            use, bool
        )
        phrases = tuple(replace(phrase, links=(*phrase.links, *source)) for phrase in link.phrases)
        if link.either:
            selections = [self._either(phrases, use, suits)]
        else:
            selections = []
            for phrase in phrases:
                selections += self.named(phrase, use, suits)
                self.mentions.append(
                    Mention((phrase,), use, selections[-1:])
                )  # "the red cup and the blue one"
            del self.mentions[len(self.mentions) - len(phrases) :]
        self.mentions.append(Mention(phrases, use, selections))
        return selections

    def named(self, phrase: NounPhrase, use: Use, suits: Test) -> list[Selection]:
        """What one phrase names. Raises Unclear if that is nothing."""
        world = self._world
        if (chosen := self._settled.things.get(key_of(phrase))) and {*chosen} <= world.entities.keys():
            return [Selection(phrase, list(chosen))]
        if phrase.head in ("me", "here", "you") or (use == Use.PLACE and self._is_hand(phrase)):
            return [self._participant(phrase)]
        if phrase.head in ("it", "them", "there", "him") or (
            phrase.head == "one"
            and phrase.determiner in ("both", "all", "each")
            and not phrase.modifiers
            and not phrase.links
        ):
            return self._antecedent(phrase, use, suits)
        if phrase.head in ("everyone", "someone"):
            phrase = replace(phrase, head="person", determiner="each" if phrase.head == "everyone" else "the")
        whole = self._with_noun(phrase, use, suits)
        found = self._found(whole, use, suits)
        if (found.fit < Fit.RELATED or found.doubtful) and (owner := self._owner(whole, use, suits)):
            return owner
        if not found.entities:
            raise absence(whole, world, suits)
        return [self._in_context(select(whole, found, world), use)]

    def _either(self, phrases: Sequence[NounPhrase], use: Use, suits: Test) -> Selection:
        options, failure = [], None
        for phrase in phrases:
            try:
                options += self.named(phrase, use, suits)
            except Unclear as unclear:
                failure = failure or unclear
        if failure and not options:
            raise failure
        sure = [option for option in options if not option.doubt] or options
        if len(sure) == 1 or any(option.size > 1 for option in sure):
            return sure[0]
        things = list(dict.fromkeys(thing for option in sure for thing in option.things))
        return Selection(phrases[0], things, 1, doubt=sure[0].doubt)

    def _is_hand(self, phrase: NounPhrase) -> bool:
        return lexicon().canonical(phrase.head) in ("gripper", "hand", "robot")

    def _participant(self, phrase: NounPhrase) -> Selection:
        if phrase.head not in ("me", "here"):
            return Selection(phrase, [ROBOT])
        users = [USER] if USER in self._world.entities else self._world.of_kind(USER)
        if not users:
            people = self._world.of_kind("person")
            if not people:
                raise refusal(f'"{phrase.text}" is the entity `{USER}`, and the world has none')
            return Selection(
                phrase,
                people,
                1,
                doubt=f"The world has no entity `{USER}`, so I do not know who is speaking.",
            )
        return Selection(phrase, users[:1])

    def _selections(self, mention: Mention, suits: Test) -> list[Selection]:
        """Those of a remark are found now. "I dropped a cup" has a particular one in mind."""
        if mention.selections is None:
            mention.selections = []
            try:
                for phrase in mention.phrases:
                    phrase = (
                        replace(phrase, determiner="the") if phrase.determiner in ("a", "some") else phrase
                    )
                    placed = bool(look_up(phrase, self._world, suits).entities) or is_general(phrase)
                    for selection in self.named(
                        phrase if placed else replace(phrase, links=()), Use.NAMED, suits
                    ):
                        selection.particular = True
                        mention.selections.append(selection)
            except Unclear:
                mention.selections = None
                raise
        return mention.selections

    def _antecedent(self, phrase: NounPhrase, use: Use, suits: Test) -> list[Selection]:
        found = next(self._antecedents(phrase, use, suits), None)
        if found is None:
            held = self._world.contents(ROBOT)
            if not (held and use == Use.MOVED):
                raise Unclear(
                    Question(
                        f'What does "{phrase.text}" mean?',
                        phrase,
                        tuple(filter(suits, self._world.entities)),
                        None if phrase.plural else 1,
                    )
                )
            found = [Selection(phrase, held, None if phrase.plural else 1, particular=True)]
        if not (phrase.count or phrase.links or phrase.excepted or phrase.determiner == "any"):
            return found
        things = [thing for selection in found for thing in selection.things]
        links = tuple(link for link in phrase.links if not self._arrived(things, link))
        if not (phrase.count or links or phrase.excepted):
            return found
        narrowed = replace(
            phrase,
            head="thing",
            links=links,
            determiner=phrase.determiner or ("any" if phrase.count else "the"),
        )
        fitting = self._world.resolver.find(narrowed, lambda entity: entity.id in things)
        if not fitting.entities:
            raise absence(replace(narrowed, head=found[0].phrase.head), self._world, suits)
        if len(found) == 1 and found[0].is_open and not phrase.count:
            found[0].prefer({entity.id for entity in fitting.entities}.__contains__)
            return found
        return [select(narrowed, fitting, self._world)]

    def _antecedents(self, phrase: NounPhrase, use: Use, suits: Test) -> Iterator[list[Selection]]:
        """What a pronoun may stand for, the likeliest first."""
        world, latest = self._world, self.mentions[::-1]
        moving = next((m.selections or [] for m in latest[:1] if m.use == Use.MOVED and use == Use.PLACE), [])
        if phrase.head == "him":
            suits = lambda thing: world.is_a(thing, "person") and thing != USER  # noqa: E731
        if use == Use.MOVED and phrase.plural and len(gathered := self._gathered()) > 1:
            yield gathered
        likely = (
            (Use.PLACE, Use.WORKED)
            if use == Use.PLACE
            else (Use.MOVED, Use.NAMED)
            if use == Use.MOVED
            else tuple(Use)
        )
        for strict in (True, False):
            for mention in latest:
                if (strict and mention.use not in likely) or (moving and mention.selections is moving):
                    continue
                if mention.selections is None and not self._names_things(mention):
                    continue
                selections = self._selections(mention, suits)
                fitting = [
                    s
                    for s in selections
                    if any(map(suits, s.things)) and s not in moving and s.things != [ROBOT]
                ]
                if fitting and (phrase.plural or len(fitting) == 1 or use == Use.MOVED):
                    yield fitting
        yield from (
            m.selections for m in latest if m.selections and m.selections is not moving and use != Use.PLACE
        )

    def _names_things(self, mention: Mention) -> bool:
        """A remark about the weather has nothing for "it" to stand for, but one about a lost wallet has."""
        return any(
            not phrase.is_pronoun
            and phrase.head not in ("me", "you", "here")
            and (
                (is_general(phrase) and bool(phrase.links))
                or (lexicon().is_thing(phrase.head) and not lexicon().is_a(phrase.head, "abstraction"))
                or (
                    not is_general(phrase)
                    and (
                        phrase.determiner in ("my", "the")
                        or self._world.resolver.find(phrase).fit > Fit.GUESS
                    )
                )
            )
            for phrase in mention.phrases
        )

    def _gathered(self) -> list[Selection]:
        """ "Them" after several things were picked up, one clause each."""
        moved = [s for m in self.mentions if m.use in (Use.MOVED, Use.NAMED) for s in m.selections or ()]
        held = [s for s in dict.fromkeys(moved) if self.arrivals.get(s.things[0]) == [ROBOT]]
        last = next((m.selections or [] for m in reversed(self.mentions) if m.use == Use.MOVED), [])
        return (
            held
            if held or sum(s.size for s in last) != 1 or last[0].phrase.plural
            else list(dict.fromkeys(moved))
        )

    def _arrived(self, things: Sequence[str], link: Link) -> bool:
        """Whether the goal has sent those things to where a link says that they are."""
        if link.role not in (Role.PLACE, Role.SOURCE) or link.negated:
            return False
        places = {place for phrase in link.phrases for place in self._world.resolver.relations.ids(phrase)}
        return all(
            any(places & {sent, *self._world.around(sent)} for sent in self.arrivals.get(thing, ()))
            for thing in things
        )

    def _with_noun(self, phrase: NounPhrase, use: Use, suits: Test) -> NounPhrase:
        """The phrase with the noun that "the blue one", "another" or "the rest" leaves out."""
        if phrase.head in ("other", "rest", "remainder") and not phrase.links:
            phrase = replace(
                phrase,
                head="one",
                modifiers=(*phrase.modifiers, "other"),
                plural=phrase.plural or phrase.head != "other",
            )
        if phrase.head != "one" or phrase.codes:
            return phrase
        earlier = sorted(self.mentions[::-1], key=lambda mention: mention.use not in (use, Use.NAMED))
        nouns = [s.phrase for m in earlier for s in m.selections or ()] + [
            p for m in earlier for p in m.phrases
        ]
        nouns = [noun for noun in nouns if not noun.is_pronoun and noun.head not in ("me", "you", "here")]
        options = []
        for noun in nouns:
            kept = tuple(
                w
                for w in noun.modifiers
                if not (lexicon().quality(w) and (phrase.modifiers or phrase.links)) and w not in _OTHERS
            )
            options.append(
                replace(phrase, head=noun.head, modifiers=(*phrase.modifiers, *kept), portion=noun.portion)
            )
            if "other" in phrase.modifiers and not phrase.links:
                options[-1] = replace(options[-1], links=noun.links if phrase.plural else ())
        if not options:
            return replace(phrase, determiner="the") if not phrase.modifiers and not phrase.links else phrase
        return next(
            (option for option in options[:1] if look_up(option, self._world, suits).entities), options[0]
        )

    def _found(self, phrase: NounPhrase, use: Use, suits: Test) -> Found:
        world = self._world
        if is_general(phrase) and use == Use.MOVED:
            suits = lambda thing: world.is_movable(thing) and not world.is_a(world.place(thing), "person")  # noqa: E731
        elif is_general(phrase) and use != Use.WORKED:
            suits = lambda thing: not world.is_a(thing, "person", "room")  # noqa: E731
        found = look_up(phrase, world, suits)
        if phrase.links and self.arrivals:  # "...then move everything on the tray"
            sent = {t for t in self.arrivals if all(self._arrived([t], link) for link in phrase.links)}
            more = world.resolver.find(replace(phrase, links=()), lambda entity: entity.id in sent)
            if more.fit > Fit.GUESS and (phrase.plural or not found.entities):
                found = replace(more, entities=tuple(dict.fromkeys((*found.entities, *more.entities))))
        if _OTHERS & {*phrase.modifiers} or phrase.determiner == "another":
            said = {
                thing
                for m in self.mentions
                for s in m.selections or ()
                if not s.is_open
                for thing in s.things
            }
            for selection in (s for m in self.mentions for s in m.selections or () if s.is_open):
                if {*selection.things} & {entity.id for entity in found.entities}:
                    said.update(selection.settle(world))
            found = replace(
                found, entities=tuple(entity for entity in found.entities if entity.id not in said)
            )
        return found

    def _owner(self, phrase: NounPhrase, use: Use, suits: Test) -> list[Selection]:
        """The whole that a part stands for: "the fridge door", or "the door" after talk of the fridge."""
        worked = use in (Use.WORKED, Use.NAMED)
        if use == Use.MOVED or not is_part(phrase, worked=worked):
            return []
        if whole := whole_of(phrase, worked=worked):
            return self.named(whole, use, suits)
        with suppress(Unclear):
            found = (
                []
                if phrase.modifiers or not self.mentions
                else self._antecedent(replace(phrase, head="it", plural=False, links=()), use, suits)
            )
            return [selection for selection in found if all(map(suits, selection.things))]
        return []

    def _in_context(self, selection: Selection, use: Use) -> Selection:
        """A thing that was named before is meant again, and so is one where the talk has turned to."""
        world, phrase = self._world, selection.phrase
        if selection.particular or phrase.determiner == "the":
            for earlier in (s for m in reversed(self.mentions) for s in m.selections or ()):
                again = {*earlier.things} <= {*selection.things} and not _OTHERS & {*phrase.modifiers}
                plain = {*phrase.modifiers} - {"same"} <= {*earlier.phrase.modifiers} and not phrase.links
                counted = earlier.size == selection.size or (
                    selection.count is None and earlier.size > 1 and earlier.phrase.head == phrase.head
                )
                moving = (
                    use == Use.PLACE
                    and earlier in (self.mentions[-1].selections or ())
                    and self.mentions[-1].use == Use.MOVED
                )
                if again and counted and (plain or not earlier.is_open) and not moving:
                    return earlier
            for mention in (m for m in reversed(self.mentions) if m.selections is None):
                for said in mention.phrases:
                    if said.head == phrase.head and not (found := world.resolver.find(said)).unverified:
                        selection.prefer({entity.id for entity in found.entities}.__contains__)
        if self.around and not any(link.role in (Role.PLACE, Role.SOURCE) for link in phrase.links):
            near = [thing for thing in selection.things if self.around in world.around(thing)]
            near = near or [t for t in selection.things if world.room(t) == world.room(self.around) != ""]
            if near and selection.count is None and (use != Use.PLACE):
                selection.things = near
            selection.prefer(near.__contains__)
        return selection
