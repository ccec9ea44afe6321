"""What the noun phrases of a goal refer to, given what it has said so far."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.goals.parts import is_part, is_side, whole_of
from stepgraph.language.goals.quantifiers import is_general, means_the_others, stands_for_earlier
from stepgraph.language.goals.reading.mentions import Mention, Mentions, Use
from stepgraph.language.goals.reading.outcomes import Settled, Unclear, key_of, question, refusal
from stepgraph.language.goals.reading.pronouns import Pronouns
from stepgraph.language.goals.reading.selections import Selection, Test, absence, look_up, select
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import IT, THERE
from stepgraph.language.lexicon import lexicon
from stepgraph.language.resolver import Fit, Found
from stepgraph.task.messages import ROBOT, USER


class Referents:
    """`around` has the places that the talk has turned to: where the robot was `sent`, or is to tidy."""

    def __init__(self, world: World, settled: Settled) -> None:
        self._world, self._settled = world, settled
        self.mentions = Mentions(world)
        self._pronouns = Pronouns(world, self.mentions, self._of_mention)
        self.around: Sequence[str] = ()
        self.sent = False
        self.in_turn = True  # whether a place is described as earlier requests leave it

    def of(
        self, link: Link, use: Use, suits: Test | None = None, source: Sequence[Link] = ()
    ) -> list[Selection]:
        """What a link's phrases name, which later pronouns can then stand for.

        `suits` says which things fit the use best, and `source` where they are said to be.
        """
        usual = {Use.MOVED: self._world.is_movable, Use.PLACE: self._world.takes_things}
        suits = suits or usual.get(use, bool)
        phrases = tuple(self._located(phrase, source) for phrase in link.phrases)
        selections, before = [], len(self.mentions)
        if link.either:
            selections = [self._either(phrases, use, suits)]
        for n, phrase in enumerate(() if link.either else phrases):
            selections += self.named(phrase, use, suits)
            if n:
                self._doubt_shared_words(phrases[n - 1], selections[-1])
            self.mentions.append(Mention((phrase,), use, selections[-1:]))  # "the red cup and the blue one"
        places = (
            k.phrases
            for k in phrases[-1].links
            if k.role in (Role.PLACE, Role.SOURCE) or k.preposition == "matching"
        )
        sources = [Mention(said, Use.PLACE) for said in places if use != Use.PLACE]
        self.mentions[before:] = [*sources, Mention(phrases, use, selections)]
        self.sent = False
        return selections

    def named(self, phrase: NounPhrase, use: Use, suits: Test) -> list[Selection]:
        """What one phrase names. Raises Unclear if that is nothing."""
        if (chosen := self._settled.things.get(key_of(phrase))) and {*chosen} <= {*self._world.entities}:
            return [Selection(phrase, list(chosen), answered=True)]
        if phrase.head == "you" or (use == Use.PLACE and lexicon().is_a(phrase.head, "own part")):
            return [Selection(phrase, [ROBOT])]
        if phrase.head in ("me", "here"):
            return [self._speaker(phrase)]
        spare = phrase.excepted[0] if len(phrase.excepted) == 1 else phrase
        if spare is not phrase and spare.count and spare.determiner in ("", "any") and not spare.codes:
            return [self._all_but(phrase, spare, use, suits)]
        if phrase.head == "one" and phrase.ordinal and not (phrase.modifiers or phrase.links):
            lists = (m.selections for m in reversed(self.mentions) if m.use == use and len(m.phrases) > 1)
            if len(listed := next(filter(None, lists), [])) >= max(2, phrase.ordinal):  # "the latter"
                return [listed[phrase.ordinal - (phrase.ordinal > 0)]]
        gathered = use == Use.MOVED and any(map(self.mentions.is_held, self.mentions.arrivals))
        if stands_for_earlier(phrase, gathered):
            return self._pronouns.meaning(phrase, use, suits)
        if phrase.head in ("everyone", "someone"):
            phrase = replace(phrase, head="person", determiner="each" if phrase.plural else "the")
        return self._by_name(self._with_noun(phrase, use, suits), use, suits)

    def _doubt_shared_words(self, before: NounPhrase, selection: Selection) -> None:
        """In "the blue cups and plates", a plate that is not blue is asked about."""
        phrase, shared = selection.phrase, tuple(filter(lexicon().quality, before.modifiers))
        bare = phrase.plural and before.plural and " " not in phrase.text and not selection.answered
        if shared and bare and selection.count is None:
            found = self._world.find(replace(phrase, modifiers=shared), among=selection.things)
            if (fitting := {*found.ids}) and not found.unverified:
                selection.perhaps = [*selection.perhaps, *(t for t in selection.things if t not in fitting)]

    def _all_but(self, phrase: NounPhrase, spare: NounPhrase, use: Use, suits: Test) -> Selection:
        """ "All but one of the vials", and "all the vials but one"."""
        if phrase.head != "one" and (spare.head != "one" or spare.modifiers or spare.links):
            raise refusal(f'"{phrase.text}" except "{spare.text}" does not say which')
        noun = spare if phrase.head == "one" else phrase
        every = replace(noun, determiner="all", plural=True, count=None, excepted=())
        selection = self.named(every, use, suits)[0]
        if (count := len(selection.things) - (spare.count or 0)) < 1:
            raise refusal(f'that leaves none of "{noun.text}"')
        return replace(selection, count=count)

    def _located(self, phrase: NounPhrase, source: Sequence[Link]) -> NounPhrase:
        """The phrase with its source, and with the words that the "it" of "everything in it" stands for."""
        links = []
        for link in (*phrase.links, *source):
            pointing = link.role in (Role.PLACE, Role.SOURCE) and link.phrases[0].head in ("it", "there")
            if pointing and self.mentions:
                places = self._pronouns.meaning(THERE, Use.PLACE, self._world.takes_things)
                link = replace(link, phrases=tuple(place.phrase for place in places))
            links.append(link)
        return replace(phrase, links=tuple(links))

    def _by_name(self, whole: NounPhrase, use: Use, suits: Test) -> list[Selection]:
        each = [link for link in whole.links if [phrase.determiner for phrase in link.phrases] == ["each"]]
        if each and (whole.count or whole.determiner == "a"):
            return self._from_each(whole, each[0], suits)
        self._check_exceptions(whole)
        found = self._found(whole, use, suits)
        named = whole_of(whole)  # "the cabinet door" is no door of the room's
        unsure = found.doubtful or (
            use == Use.WORKED and found.unverified and named and self._world.ids(named)
        )
        if (found.fit < Fit.RELATED or unsure) and (owner := self._owner(whole, use, suits)):
            return owner
        if not found.entities:
            raise absence(whole, self._world, suits)
        selection = select(whole, found, self._world)
        return [self._said_before(selection, use) or self._nearby(selection, use)]

    def _check_exceptions(self, phrase: NounPhrase) -> None:
        """In "all the cups but the red one and all the plates", the plates are no exception."""
        if len(phrase.excepted) < 2 or is_general(phrase):
            return
        every = self._world.ids(replace(phrase, excepted=(), links=()))
        first, *others = phrase.excepted
        for other in others if first.is_pronoun or every & self._world.ids(first) else ():
            if not other.is_pronoun and (things := self._world.ids(other)) and every.isdisjoint(things):
                raise question(f'Is "{other.text}" to be left out? Please say it in a sentence.')

    def _from_each(self, phrase: NounPhrase, link: Link, suits: Test) -> list[Selection]:
        """ "One tube from each rack"."""
        world, selections = self._world, []
        plain = phrase.minus(link)
        for place in sorted(world.ids(*link.phrases)):
            found = world.find(plain, among=filter(suits, world.contents(place)))
            if not found.entities:
                raise refusal(f'nothing at {world.names.of(place)} fits "{phrase.text}"')
            selections.append(select(plain, found, world))
        if not selections:
            raise absence(link.phrases[0], world, bool)
        return selections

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
        things = list(dict.fromkeys(thing for option in sure for thing in option.things))
        if all(option.count is None for option in sure) and phrases[0].determiner in ("all", "any", "each"):
            return Selection(phrases[0], things, doubt=sure[0].doubt)  # "any cups or plates" is all of them
        if len(sure) == 1 or use == Use.MOVED or any(option.size > 1 for option in sure):
            return sure[0]  # the first that is named is often the one preferred
        return Selection(phrases[0], things, 1, doubt=sure[0].doubt)

    def _speaker(self, phrase: NounPhrase) -> Selection:
        if speaker := self._world.speaker:
            return Selection(phrase, [speaker])
        if people := self._world.of_kind("person"):
            return Selection(phrase, people, 1, doubt=f"No entity is `{USER}`, so I do not know who speaks.")
        raise refusal(f'"{phrase.text}" is the entity `{USER}`, and the world has none')

    def _of_mention(self, mention: Mention, suits: Test) -> list[Selection]:
        """Those of a remark are found now. "I dropped a cup" has a particular one in mind."""
        if mention.selections is None:
            selections = []
            for said in mention.phrases:
                phrase = replace(said, determiner="the") if said.determiner in ("a", "some") else said
                phrase = replace(phrase, head="thing") if phrase.head == "something" else phrase
                placed = look_up(phrase, self._world, suits).entities or is_general(phrase)
                if not placed and not is_part(phrase, worked=True):
                    phrase = phrase.unlinked  # a remark may be wrong about where it is
                selections += self.named(phrase, Use.NAMED, suits)
            mention.selections = selections
        return mention.selections

    def _with_noun(self, phrase: NounPhrase, use: Use, suits: Test) -> NounPhrase:
        """The phrase with the noun that "the blue one", "another" or "the rest" leaves out."""
        if phrase.head in ("other", "rest", "remainder") and means_the_others(phrase) and not phrase.links:
            plural = phrase.plural or phrase.head != "other"
            phrase = replace(phrase, head="one", modifiers=(*phrase.modifiers, "other"), plural=plural)
        elif lexicon().quality(phrase.head) == "colour" and not self._world.of_kind(phrase.head):
            phrase = replace(phrase, head="one", modifiers=phrase.words)
        if phrase.head != "one" or phrase.codes:
            return phrase
        options = list(self.mentions.completions(phrase, use))
        if not options:
            return phrase if phrase.modifiers or phrase.links else replace(phrase, determiner="the")
        if means_the_others(phrase) and phrase.plural:
            options.append(replace(options[0], head="thing", modifiers=phrase.modifiers, portion=""))
        possible = options if use == Use.NAMED else [options[0], *options[-1:] * means_the_others(phrase)]
        return next((option for option in possible if self._found(option, use, suits).entities), options[0])

    def _found(self, phrase: NounPhrase, use: Use, suits: Test) -> Found:
        world, mentions = self._world, self.mentions
        if is_general(phrase) and use != Use.WORKED:
            suits = world.is_loose if use == Use.MOVED else world.is_thing
        known = {old: meant for old in phrase.excepted if (meant := self._settled.things.get(key_of(old)))}
        found = look_up(
            replace(phrase, excepted=tuple(p for p in phrase.excepted if p not in known)), world, suits
        )
        ruled_out = {thing for things in known.values() for thing in things}  # "no, the other one"
        found = replace(found, entities=tuple(e for e in found.entities if e.id not in ruled_out))
        if phrase.links and mentions.arrivals:  # "...then move everything on the tray"
            sent = [t for t in mentions.arrivals if all(mentions.has_arrived([t], k) for k in phrase.links)]
            more = world.find(phrase.unlinked, among=sent)
            if more.fit > Fit.GUESS and ((phrase.plural and self.in_turn) or not found.entities):
                found = replace(more, entities=tuple(dict.fromkeys((*found.entities, *more.entities))))
        if not means_the_others(phrase):
            return found
        ids = {*found.ids}
        said = {
            t for earlier in mentions.selections() if ids & {*earlier.things} for t in earlier.settle(world)
        }
        if phrase.determiner == "each" and not said:  # "every other tube" is every second one
            return replace(found, unverified=("other",), doubtful=("other",))
        return replace(found, entities=tuple(entity for entity in found.entities if entity.id not in said))

    def _owner(self, phrase: NounPhrase, use: Use, suits: Test) -> list[Selection]:
        """The whole that a part stands for: "the fridge door", or "the door" after talk of the fridge."""
        if use == Use.MOVED or not is_part(phrase, worked=use != Use.PLACE):
            return []
        if (whole := whole_of(phrase)) and not self._world.is_a(whole.name, "room"):
            wholes, sided = self.named(whole, use, suits), any(map(is_side, phrase.modifiers))
            return [
                replace(s, doubt=f'The world does not show "{phrase.text}".')
                if sided and not s.answered
                else s
                for s in wholes
            ]
        if not (phrase.modifiers or phrase.links or phrase.head in ("shelf", "rack")) and self.mentions:
            with suppress(Unclear):
                return [s for s in self._pronouns.meaning(IT, use, suits) if all(map(suits, s.things))]
        return []

    def _said_before(self, selection: Selection, use: Use) -> Selection | None:
        """The earlier selection that a definite phrase names again."""
        phrase = selection.phrase
        sole = not (phrase.determiner or phrase.count or phrase.plural or selection.is_open)
        if not (selection.particular or sole or phrase.determiner == "the") or means_the_others(phrase):
            return None
        moving = self.mentions.moving() if use == Use.PLACE else []
        for earlier in (s for s in self.mentions.selections() if s not in moving):
            plain = {*phrase.modifiers} - {"same"} <= {*earlier.phrase.modifiers} and not phrase.links
            as_many = earlier.size == selection.size or (
                selection.count is None and earlier.size > 1 and earlier.phrase.head == phrase.head
            )
            if {*earlier.things} <= {*selection.things} and as_many and (plain or not earlier.is_open):
                return earlier
        for said in (p for m in reversed(self.mentions) if m.selections is None for p in m.phrases):
            tells = selection.is_open or (said.links and said.plural and not phrase.links)
            if (
                tells
                and said.head == phrase.head
                and not (found := self._world.resolver.find(said)).unverified
            ):
                selection.narrow(found.ids)
        return None

    def _nearby(self, selection: Selection, use: Use) -> Selection:
        """The selection, narrowed to where the talk has turned unless it says where itself."""
        world, phrase = self._world, selection.phrase
        if any(link.role in (Role.PLACE, Role.SOURCE) for link in phrase.links):
            return selection
        rooms = {*map(world.room, self.around)} - {""}
        near = [thing for thing in selection.things if {*self.around} & {*world.around(thing)}]
        near = near or [thing for thing in selection.things if world.room(thing) in rooms]
        if near and selection.count is None and use != Use.PLACE:
            selection.things = near
        selection.prefer(near.__contains__)
        elsewhere = all(world.room(thing) and not self.mentions.is_held(thing) for thing in selection.things)
        if self.sent and rooms and elsewhere and not near and not selection.doubt:
            selection.doubt = f'Nothing in {world.names.listed(sorted(rooms))} fits "{phrase.text}".'
        scattered = len({world.room(thing) for thing in selection.things} - {""}) > 1
        if is_general(phrase) and selection.count is None and use == Use.MOVED and scattered:
            vague = not phrase.links and not {*phrase.modifiers} - {"other"}
            selection.doubt = f'"{phrase.text}" does not say from where.' if vague else selection.doubt
        return selection
