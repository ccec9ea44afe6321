"""What "it", "them", "there" and "her" stand for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from stepgraph.language.clauses import NounPhrase
from stepgraph.language.goals.reading.mentions import Mention, Mentions, Use
from stepgraph.language.goals.reading.outcomes import Question, Unclear, refusal
from stepgraph.language.goals.reading.selections import Selection, Test, absence, select
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import IT
from stepgraph.task.messages import ROBOT


class Pronouns:
    """`resolve` gives the things of a mention, preferring those that pass a test."""

    def __init__(
        self, world: World, mentions: Mentions, resolve: Callable[[Mention, Test], list[Selection]]
    ) -> None:
        self._world, self._mentions, self._resolve = world, mentions, resolve

    def meaning(self, pronoun: NounPhrase, use: Use, suits: Test) -> list[Selection]:
        """The earlier things that a pronoun means, preferring what `suits`. Raises Unclear for none."""
        if pronoun.head == "him" and use != Use.MOVED:
            return self._person(pronoun, use)
        found = self._antecedent(pronoun, use, suits) or self._at_hand(pronoun, use, suits)
        return self._narrowed(self._or_carrier(found, pronoun) if use == Use.MOVED else found, pronoun, suits)

    def _person(self, pronoun: NounPhrase, use: Use) -> list[Selection]:
        world = self._world
        people = [person for person in world.of_kind("person") if person != world.speaker]
        said = world.ids(
            *(p for mention in self._mentions.antecedents(pronoun, use) for p in mention.phrases)
        )
        people = [
            person for person in people if person in said
        ] or people  # a name does not tell him from her
        if not people:
            raise refusal(f'nobody in the world could be "{pronoun.text}"')
        return [Selection(pronoun, people, 1, particular=True)]

    def _antecedent(self, pronoun: NounPhrase, use: Use, suits: Test) -> list[Selection]:
        mentions = self._mentions
        gathered = mentions.gathered() if use != Use.PLACE and pronoun.plural else []
        if len(gathered) > 1 and all(any(map(suits, selection.things)) for selection in gathered):
            return gathered
        moving = mentions.moving() if use == Use.PLACE else []
        if moving and pronoun.text.casefold().endswith(("self", "selves")):
            raise refusal(f"{self._world.names.listed(moving[0].things)} cannot go into or onto itself")
        for mention in mentions.antecedents(pronoun, use):
            named = [s for s in self._resolve(mention, suits) if s not in moving and s.things != [ROBOT]]
            stacked = use == Use.PLACE and mention.use == Use.MOVED and pronoun.head == "it"
            fitting = [selection for selection in named if stacked or any(map(suits, selection.things))]
            if fitting and (pronoun.plural or len(fitting) == 1 or use == Use.MOVED):
                return fitting
        return []

    def _at_hand(self, pronoun: NounPhrase, use: Use, suits: Test) -> list[Selection]:
        """With nothing suitable named: what the last thing lay in, that thing itself, or what is held."""
        world = self._world
        named = self._mentions.selections(Use.MOVED, Use.WORKED, Use.NAMED)
        last = next((selection for selection in named if world.is_thing(selection.things[0])), None)
        if last and use != Use.PLACE:
            outer = [place for place in world.around(last.things[0]) if suits(place)]
            return [Selection(pronoun, outer[:1]) if outer and use == Use.WORKED else last]
        count = None if pronoun.plural else 1
        if use == Use.MOVED and (held := world.contents(ROBOT)):
            return [Selection(pronoun, held, count, particular=True)]
        choices = tuple(filter(suits, world.entities))
        text = f'What does "{pronoun.text}" mean: {world.names.listed(choices, "or")}?'
        raise Unclear(Question(text, pronoun, choices, count))

    def _or_carrier(self, found: list[Selection], pronoun: NounPhrase) -> list[Selection]:
        """After "put the apple in the bowl", "them" is the bowl with the apple, and "it" could be either."""
        carrier, world = self._mentions.carrier(found), self._world
        several = len(found) > 1 or found[0].size > 1
        if carrier is None or pronoun == IT:
            return found
        if pronoun.plural != several and not (pronoun.plural and found[0].phrase.plural):
            return [carrier]
        if pronoun.plural:
            return found
        return [Selection(pronoun, [*found[0].settle(world), *carrier.settle(world)], 1, particular=True)]

    def _narrowed(self, found: list[Selection], pronoun: NounPhrase, suits: Test) -> list[Selection]:
        """ "Two of them", "all of them but the cup"."""
        things = [thing for selection in found for thing in selection.things]
        links = tuple(link for link in pronoun.links if not self._mentions.has_arrived(things, link))
        whole = pronoun.count in (None, sum(selection.size for selection in found))
        if whole and not (links or pronoun.excepted):
            return found
        determiner = pronoun.determiner or ("any" if pronoun.count else "the")
        plural = pronoun.plural or (not pronoun.count and any(s.count is None and s.size > 1 for s in found))
        some = replace(pronoun, head="thing", links=links, determiner=determiner, plural=plural)
        fitting = self._world.find(some, among=things)
        if not fitting.entities:
            raise absence(replace(some, head=found[0].phrase.head), self._world, suits)
        held = all(map(self._mentions.is_held, things))
        if len(found) == 1 and whole and (held or not pronoun.excepted):  # the earlier words meant only these
            found[0].narrow(fitting.ids)
            return found
        return [select(some, fitting, self._world)]
