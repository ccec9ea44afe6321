"""What a goal has spoken of so far, which its pronouns can stand for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.goals.quantifiers import is_general, means_the_others
from stepgraph.language.goals.reading.selections import Selection
from stepgraph.language.goals.reading.world import World
from stepgraph.language.inflection import adjective_lemma
from stepgraph.language.lexicon import lexicon
from stepgraph.language.resolver import Fit
from stepgraph.task.messages import ROBOT
from stepgraph.task.vocabulary import Term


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


class Mentions(list[Mention]):
    """The mentions in order. `arrivals` has the places to which each thing has been sent."""

    def __init__(self, world: World) -> None:
        super().__init__()
        self._world = world
        self.arrivals: dict[str, list[str]] = {}

    def selections(self, *uses: Use) -> list[Selection]:
        """Those made so far for those uses, or for any, the latest first."""
        mentions = (mention for mention in reversed(self) if not uses or mention.use in uses)
        return list(dict.fromkeys(s for mention in mentions for s in (mention.selections or ())[::-1]))

    def replace_last(self, selection: Selection) -> None:
        """Have the last words stand for other things, as "the table" does for what is cleared off it."""
        self[-1] = Mention((replace(selection.phrase, plural=True),), Use.MOVED, [selection])

    def moving(self) -> list[Selection]:
        """What the present clause moves, while its destination is read."""
        return self[-1].selections or [] if self and self[-1].use == Use.MOVED else []

    def is_held(self, thing: str) -> bool:
        """Whether it is in the hand at this point of the goal."""
        return self.arrivals.get(thing, [self._world.place(thing)]) == [ROBOT]

    def has_arrived(self, things: Sequence[str], link: Link) -> bool:
        """Whether the goal has sent those things to where a link says that they are."""
        if link.role not in (Role.PLACE, Role.SOURCE) or link.negated:
            return False
        places = self._world.ids(*link.phrases)
        return all(
            any(places & {sent, *self._world.around(sent)} for sent in self.arrivals.get(thing, ()))
            for thing in things
        )

    def gathered(self) -> list[Selection]:
        """What "them" takes in after several things were named, one clause each."""
        named = self.selections(Use.MOVED, Use.NAMED)[::-1]
        held = [selection for selection in named if self.is_held(selection.things[0])]
        last = next((m for m in reversed(self) if m.use in (Use.MOVED, Use.NAMED)), None)
        several = last and (len(last.phrases) > 1 or last.phrases[0].plural)
        several = several or sum(selection.size for selection in (last.selections or () if last else ())) > 1
        return held if len(held) > 1 or several else named

    def carrier(self, things: Sequence[Selection]) -> Selection | None:
        """The loose thing that the last clause put those things in or on, if it did."""
        if len(self) < 2 or self[-2].selections != things or self[-1].use != Use.PLACE:
            return None
        places = self[-1].selections or []
        return places[0] if len(places) == 1 and all(map(self._world.is_movable, places[0].things)) else None

    def antecedents(self, pronoun: NounPhrase, use: Use) -> Iterator[Mention]:
        """The mentions that a pronoun may stand for, the likeliest first."""
        moving = self.moving() if use == Use.PLACE else []
        left = [
            k.phrases
            for phrase in (self[-1].phrases if moving else ())
            for k in phrase.links
            if k.preposition != "matching"
        ]
        earlier = [
            m for m in reversed(self) if not (moving and (m.selections == moving or m.phrases in left))
        ]
        likely = {Use.PLACE: (Use.PLACE, Use.WORKED), Use.MOVED: (Use.MOVED, Use.NAMED)}.get(use, tuple(Use))
        on_top = "top" in pronoun.modifiers
        if use == Use.PLACE and pronoun.head != "there":  # "put the plate on the table and the cup on it"
            yield from (
                m for m in earlier[:2] if m.use == Use.MOVED and (on_top or self._may_carry(m, moving))
            )
        for mention in sorted(earlier, key=lambda mention: mention.use not in likely):
            if mention.selections is not None or any(map(self._is_thing, mention.phrases)):
                yield mention

    def _may_carry(self, mention: Mention, moving: Sequence[Selection]) -> bool:
        world, things = self._world, [t for selection in mention.selections or () for t in selection.things]
        nouns = {world.profile(thing).noun for selection in moving for thing in selection.things}
        put = things and things[0] in self.arrivals and not self.is_held(things[0])
        return bool(put) and (world.takes_things(things[0]) or world.profile(things[0]).noun in nouns)

    def _is_thing(self, phrase: NounPhrase) -> bool:
        """A remark about the weather has nothing for "it" to stand for, but one about a lost wallet has."""
        if is_general(phrase) or phrase.is_pronoun or phrase.head in ("me", "you", "here"):
            return phrase.head != "one" and is_general(phrase) and bool(phrase.links)
        listed = lexicon().is_thing(phrase.head) and not lexicon().is_a(phrase.head, "abstraction")
        known = self._world.resolver.find(phrase.unlinked).fit > Fit.GUESS
        return listed or known or phrase.determiner in ("my", "the")

    def completions(self, phrase: NounPhrase, use: Use) -> Iterator[NounPhrase]:
        """The phrase with each earlier noun in place of its "one", the likeliest first."""
        likely = (Use.MOVED, Use.WORKED, Use.NAMED) if use == Use.NAMED else (use, Use.NAMED)
        said = [mention for mention in self if mention.selections is not None or mention.use != Use.PLACE]
        moved = [s.phrase for mention in said[-1:] if use == Use.PLACE for s in mention.selections or ()]
        for link in (link for thing in moved for link in thing.links if link.role == Role.SOURCE):
            if link.phrases[0].modifiers or means_the_others(phrase):  # "from the red tray to the blue one"
                yield _completed(phrase, link.phrases[0])
        for mention in sorted(said, key=lambda mention: mention.use in likely)[::-1]:
            for noun in [s.phrase for s in (mention.selections or ())[::-1]] or mention.phrases[::-1]:
                if not noun.is_pronoun and noun.head not in ("me", "you", "here", "him"):
                    yield _completed(phrase, noun)


def _completed(phrase: NounPhrase, noun: NounPhrase) -> NounPhrase:
    described = bool(phrase.modifiers or phrase.links)
    kept = tuple(
        w
        for w in noun.modifiers
        if not (described and (lexicon().quality(adjective_lemma(w)) or w == "other"))
    )
    the_rest = "other" in phrase.modifiers and phrase.plural and not phrase.links
    return replace(
        phrase,
        head="thing" if is_general(noun) else noun.head,
        modifiers=(*phrase.modifiers, *kept),
        portion=noun.portion,
        links=noun.links if the_rest else phrase.links,
    )
