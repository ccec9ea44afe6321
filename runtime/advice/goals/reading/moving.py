"""Requests that move things."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.lexicon import lexicon
from stepgraph.language.manners import is_spot, pairing, without_pairing
from stepgraph.language.quantifiers import is_general
from stepgraph.language.requests import TARGETS, Intent, Request
from stepgraph.runtime.advice.goals.reading.draft import Change, Draft
from stepgraph.runtime.advice.goals.reading.outcomes import Question, Settled, Unclear, key_of, refusal
from stepgraph.runtime.advice.goals.reading.pairs import Pair, dealt, matched
from stepgraph.runtime.advice.goals.reading.referents import Referents, Use
from stepgraph.runtime.advice.goals.reading.selections import Selection
from stepgraph.task.facts import Form
from stepgraph.task.messages import ROBOT

IT = Link(Role.OBJECT, "", (NounPhrase("it", head="it"),))
_THERE = NounPhrase("there", head="there")
_ME = Link(Role.RECIPIENT, "to", (NounPhrase("me", head="me"),))
_RELATIONS = {"in": "in", "into": "in", "on": "on", "onto": "on"}
_BINS = {"discard": "trash can", "throw": "trash can", "recycle": "recycling bin", "compost": "compost bin"}


class Mover:
    """Adds to a draft what one request says about where things go."""

    def __init__(self, request: Request, draft: Draft, referents: Referents, settled: Settled) -> None:
        self._request, self._clause, self._draft, self._referents = request, request.clause, draft, referents
        self._world, self._settled = draft.world, settled
        self.skill = ""

    def read(self) -> None:
        """Raises Unclear if the request cannot be met, or leaves too much open."""
        intent, clause = self._request.intent, self._clause
        if landmark := next((link for link in clause.links if link.role == Role.LANDMARK), None):
            raise refusal(
                f'"{landmark.preposition} {landmark.phrases[0].text}" needs geometry, which the world does not have'
            )
        if intent == Intent.FILL:
            return self._fill()
        things = self._cleared() if intent == Intent.CLEAR else self.things()
        if intent == Intent.SWAP:
            return self._swap(things)
        if target := self._target(things):
            return self.send(things, target)
        for selection in things if intent != Intent.PLACE else ():
            self._without_target(selection)
        if intent == Intent.PLACE:
            self._put_nowhere(things)
        return None

    def things(self) -> list[Selection]:
        """What is to be moved. With no object, that is the thing last spoken of."""
        clause = self._clause
        source = [link for link in clause.links if link.role == Role.SOURCE]
        if self._request.intent in (Intent.TAKE, Intent.FIND, Intent.DISCARD) and clause.objects:
            source += [link for link in clause.links if link.role == Role.PLACE]
        objects = [link for link in clause.links if link.role == Role.OBJECT and not link.negated] or [IT]
        source = [self._with_places(link) for link in source]
        return [s for link in objects for s in self._referents.of(link, Use.MOVED, source=source)]

    def _with_places(self, link: Link) -> Link:
        """ "From it" and "from there" as the phrase that they stand for."""
        if not link.phrases[0].is_pronoun:
            return link
        places = self._referents.named(link.phrases[0], Use.PLACE, self._world.takes_things)
        return replace(link, phrases=tuple(place.phrase for place in places))

    def _target(self, things: Sequence[Selection]) -> Link | None:
        clause, intent = self._clause, self._request.intent
        roles = (*TARGETS, Role.PLACE) if intent == Intent.PLACE else TARGETS
        links = [link for link in clause.links if link.role in roles and not link.negated]
        if len(links) > 1 or intent not in (Intent.FETCH, Intent.PLACE):  # "put it away for me"
            links = [link for link in links if link.role != Role.RECIPIENT or link.preposition == "to"]
        if len(links) > 1 and links[0].role == Role.RECIPIENT:
            links = (
                links[:1]
                if links[1].preposition == "to" and self._world.is_a(links[1].phrases[0].head, "room")
                else links
            )
        if len(links) > 1:
            raise refusal(f'"{clause.text}" names more than one place to go')
        if links:
            return links[0]
        inward = clause.particle in ("in", "inside") or "on top" in clause.manner
        if inward and intent == Intent.PLACE:
            return Link(Role.DESTINATION, "on" if "on top" in clause.manner else "in", (_THERE,))
        given = [self._settled.targets.get(key_of(selection.phrase)) for selection in things]
        return next(filter(None, given), None) or (
            next(iter(self._settled.targets.values()), None) if intent == Intent.TAKE else None
        )

    def send(self, things: Sequence[Selection], target: Link) -> None:
        """Send things to the places that a link names."""
        world, phrase = self._world, target.phrases[0]
        relation = _RELATIONS.get(target.preposition, "")
        for said in target.phrases:
            self._check_geometry(said)
        if paired := pairing(self._clause, phrase):
            wide = replace(target, phrases=tuple(map(without_pairing, target.phrases)))
            places = _merged(self._referents.of(wide, Use.PLACE))
            pairs = matched(_merged(things) if len(things) > 1 else things[0], places, *paired, world)
        else:
            pairs = self._pairs(things, self._referents.of(target, Use.PLACE))
        for moved, place in pairs:
            if "other" in phrase.modifiers:
                place.prefer(lambda other, moved=moved: other not in map(world.place, moved.things))  # type: ignore[misc]
            self.add(moved, place, relation)

    def _pairs(self, things: Sequence[Selection], places: Sequence[Selection]) -> list[Pair]:
        manner, first = self._clause.manner, places[0]
        if "respectively" in manner and len(things) == len(places):
            return list(zip(things, places, strict=True))
        several = len(places) > 1 or first.size > 1
        singly = all(selection.count and not selection.particular for selection in things)
        people = all(self._world.is_a(thing, "person") for place in places for thing in place.things)
        if several and (
            first.phrase.determiner == "each"
            or "each" in manner
            or (singly and (people or len(places) > 1 or first.phrase.determiner in ("both", "all")))
        ):
            for place in places:
                place.settle(self._world)
            return list(dealt(things, _merged(places), self._world, every=True))
        if len(places) > 1 or (several and people):
            raise Unclear(
                Question(
                    f"Which goes to {self._world.names.listed(_merged(places).things, 'and which to')}? Please say it thing by thing."
                )
            )
        return [(selection, first) for selection in things]

    def _check_geometry(self, place: NounPhrase) -> None:
        relations = self._world.resolver.relations
        if is_spot(place) and not relations.ids(place):
            raise refusal(f'"{place.text}" needs geometry, which the world does not have')
        for link in (
            link for link in place.links if link.role == Role.LANDMARK or any(map(is_spot, link.phrases))
        ):
            found = self._world.resolver.find(place)
            on_it = any(
                e.id in self._world.around(mark)
                for e in found.entities
                for p in link.phrases
                for mark in relations.ids(p)
            )
            if on_it or link.role != Role.LANDMARK:
                raise refusal(
                    f'"{link.preposition} {link.phrases[0].text}" needs geometry, which the world does not have'
                )

    def add(self, things: Selection, places: Selection, relation: str = "", negated: bool = False) -> None:
        """One change of place, with what follows from it for the rest of the goal."""
        world, clause = self._world, self._clause
        if places.things == [ROBOT] or world.is_a(places.things[0], "person"):
            relation = ""
        elif not negated and len(places.things) == 1 and world.is_a(places.things[0], "room"):
            self._referents.around, relation = places.things[0], ""
            places = self._in_room(things, places)
        elif relation == "on" and not any(f.kind == Form.AT and f.key == "on" for f in world.effects):
            places.prefer(lambda place: world.state(place, "open") != "false")
            if shut := [
                place
                for place in places.things
                if world.state(place, "open") == "false" and not world.is_a(place, "shelf", "drawer")
            ]:
                raise refusal(
                    f"the skills cannot tell putting a thing on {world.names.of(shut[0])} from putting it inside"
                )
        ensured = clause.ensured or self._request.intent == Intent.LEAVE
        if ensured and ("exactly" in clause.manner or things.phrase.bound == "exactly"):
            if (there := sum(world.place(thing) in places.things for thing in things.things)) > things.size:
                raise refusal(f"{there} are there already; say where the rest should go")
        self._draft.steps.append(
            Change(
                things,
                places,
                relation=relation,
                negated=negated,
                skill=self.skill,
                implied=self._request.implied,
                ensured=ensured,
                sequel=clause.connective == "then",
            )
        )
        self._referents.arrivals |= dict.fromkeys(things.things, [] if negated else places.things)

    def _in_room(self, things: Selection, room: Selection) -> Selection:
        """A thing is taken to a room by putting it on a table there, if there is one."""
        world = self._world
        room.confirm(world)
        tables = [
            t
            for t in world.contents(room.things[0])
            if world.is_a(t, "table", "counter", "desk", "workbench") and world.state(t, "open") != "false"
        ]
        there = [world.place(thing) for thing in things.things if room.things[0] in world.around(thing)]
        return Selection(room.phrase, list(dict.fromkeys([*tables[:1], *there, room.things[0]])))

    def _without_target(self, things: Selection) -> None:
        world, clause, intent = self._world, self._clause, self._request.intent
        hand = Selection(things.phrase, [ROBOT])
        if intent == Intent.FETCH or (
            clause.verb in ("get", "retrieve")
            and not clause.particle
            and not clause.phrases(Role.SOURCE)
            and world.of_kind("user")
            and world.drives
        ):
            speaker = (
                self._referents.named(_ME.phrases[0], Use.PLACE, bool)[0]
                if world.of_kind("person") or clause.action != "bring"
                else hand
            )
            self._request = (
                replace(self._request, implied=True) if clause.action in ("bring", "take") else self._request
            )
            self.add(things, speaker)
        elif intent == Intent.TAKE:
            self.add(things, hand)
        elif intent == Intent.DISCARD:
            self.add(things, self._bin(things, _BINS.get(clause.action, "trash can")), "in")
        else:
            self._put_away(things)

    def _bin(self, things: Selection, kind: str) -> Selection:
        world = self._world
        bins = world.of_kind(kind)
        if kind == "trash can":
            bins = [b for b in bins if not world.is_a(b, "recycling bin")] or [
                b for b in world.of_kind("bin") if world.profile(b).noun in ("bin", "dumpster", "scrap bin")
            ]
            bins = bins or [
                e for e in world.entities if world.profile(e).noun == "trash" and not world.is_movable(e)
            ]
        if not bins:
            raise refusal(f"there is no {kind} in the world")
        said = NounPhrase(kind, things.phrase.start, head=kind)
        chosen = Selection(
            said,
            list(self._settled.things.get(key_of(said), bins)),
            1,
            particular=not world.is_a(bins[0], kind),
        )
        chosen.prefer(lambda bin_: world.room(bin_) == world.room(things.things[0]))
        return chosen

    def _put_away(self, things: Selection) -> None:
        """Each thing goes back where the goal took it from, or else where things of its kind are kept."""
        world, clause = self._world, self._clause
        homes: dict[tuple[str, ...], list[str]] = {}
        things.drop(self._draft.untouched | self._draft.unmoved | self._draft.spared)
        for thing in things.settle(world):
            if (
                thing in self._referents.arrivals
                and clause.action != "store"
                and world.place(thing) not in ("", ROBOT)
            ):
                places = [world.place(thing)]
            else:
                kinds = (
                    ["fridge"]
                    if clause.action == "refrigerate"
                    else lexicon().homes(world.profile(thing).kinds)
                )
                places = next(filter(None, map(world.of_kind, kinds)), [])
            places = [
                place
                for place in places
                if place != world.place(thing) or self._request.intent != Intent.CLEAR
            ]
            if not places:
                raise Unclear(
                    Question(f"Where should {world.names.listed(things.things)} go?", things.phrase)
                )
            homes.setdefault(tuple(places), []).append(thing)
        for places_, moved in homes.items():
            said = NounPhrase(places_[0], things.phrase.start)
            home = Selection(said, list(self._settled.things.get(key_of(said), places_)), 1, particular=True)
            self.add(things if len(homes) == 1 else Selection(things.phrase, moved), home)

    def _put_nowhere(self, things: Sequence[Selection]) -> None:
        """ "Put it down", and "group them together" where one of them holds the others."""
        world, clause = self._world, self._clause
        every = [thing for selection in things for thing in selection.settle(world)]
        holders = [thing for thing in every if world.takes_things(thing)]
        if "together" in clause.manner and len(holders) == 1 and len(every) > 1:
            self.add(
                Selection(things[0].phrase, [t for t in every if t not in holders]),
                Selection(things[0].phrase, holders),
            )
        elif (clause.particle == "down" or clause.action in ("drop", "release")) and all(
            self._referents.arrivals.get(t, [world.place(t)]) == [ROBOT] for t in every
        ):
            self._draft.steps.append(
                Change(Selection(things[0].phrase, every), Selection(things[0].phrase, [ROBOT]), negated=True)
            )
        else:
            raise Unclear(Question(f"Where should {world.names.listed(every)} go?", things[0].phrase))

    def _cleared(self) -> list[Selection]:
        """What "clear the table" and "clear the cups off the table" take away."""
        world, clause = self._world, self._clause
        if clause.ensured and (
            places := clause.phrases(Role.PLACE, Role.DESTINATION)
        ):  # "no cups are left on..."
            links = [link for link in clause.links if link.role == Role.OBJECT]
            self._clause = replace(clause, links=(*links, Link(Role.SOURCE, "from", places)))
        if not clause.objects:
            raise Unclear(Question("What should go where?"))
        if self._clause.phrases(Role.SOURCE) or all(map(is_general, clause.objects)):
            return self.things()
        cleared = []
        for selection in self._referents.of(
            Link(Role.OBJECT, "", clause.objects), Use.NAMED, world.takes_things
        ):
            places = selection.settle(world)
            inside = [inner for place in places for inner in world.contents(place) if world.is_movable(inner)]
            loose = (
                clause.action in ("tidy", "clear")
                and all(map(world.is_movable, places))
                and (selection.size > 1 or not inside)
            )
            if loose:
                cleared.append(selection)
            elif any(world.is_a(place, "room") for place in places):
                raise Unclear(Question(f"What in {world.names.listed(places)} should go where?"))
            elif not inside:
                raise refusal(f"the world shows nothing to take from {world.names.listed(places)}")
            else:
                cleared.append(Selection(selection.phrase, inside))
                cleared[-1].drop(
                    {t for said in selection.phrase.excepted for t in world.resolver.relations.ids(said)}
                )
        return cleared

    def _fill(self) -> None:
        """ "Fill the basket with the apples" is "put the apples in the basket"."""
        clause = self._clause
        inner = [link for phrase in clause.objects for link in phrase.links if link.role == Role.CONTENT]
        contents = clause.phrases(Role.INSTRUMENT) or inner[0].phrases
        places = tuple(
            replace(p, links=tuple(link for link in p.links if link not in inner)) for p in clause.objects
        )
        things = self._referents.of(
            Link(Role.OBJECT, "", contents),
            Use.MOVED,
            source=[link for link in clause.links if link.role == Role.SOURCE],
        )
        if any(
            lexicon().is_a(phrase.head, "substance")
            and not (phrase.plural or phrase.portion or phrase.head in ("fruit", "food"))
            for phrase in contents
        ):
            raise refusal(f'no skill can {clause.verb} a thing with "{contents[0].text}"')
        self.send(things, Link(Role.DESTINATION, "" if clause.action == "cover" else "in", places))

    def _swap(self, things: list[Selection]) -> None:
        world = self._world
        for link in (link for link in self._clause.links if link.role in (Role.INSTRUMENT, Role.OTHER)):
            things += self._referents.of(link, Use.MOVED)
        pair = [thing for selection in things for thing in selection.settle(world)]
        places = [world.place(thing) for thing in pair]
        if len(pair) != 2 or not all(places) or places[0] == places[1] or {*pair} & {*places}:
            raise refusal("a swap takes two things in two different places")
        for thing, place in zip(pair, places[::-1], strict=True):
            self.add(Selection(things[0].phrase, [thing]), Selection(things[0].phrase, [place]))


def _merged(selections: Sequence[Selection]) -> Selection:
    things = list(dict.fromkeys(thing for selection in selections for thing in selection.things))
    return Selection(selections[0].phrase, things, doubt=next((s.doubt for s in selections if s.doubt), ""))


def unused(clause: Clause, *roles: Role) -> str:
    """The first words of a clause that are in none of those roles and would change its meaning, or ""."""
    for link in clause.links:
        purpose = link.preposition == "for" or all(
            lexicon().is_a(p.head, "robot part") or p.head == "care" for p in link.phrases
        )
        if link.role not in roles and not purpose and not link.negated:
            return f"{link.preposition} {link.phrases[0].text}".strip()
    return next((f"{amount.preposition} {amount.text}".strip() for amount in clause.quantities), "")
