"""Requests that move things."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Link, Role
from stepgraph.language.goals.parts import is_inner_part
from stepgraph.language.goals.quantifiers import as_everything, as_some, is_general
from stepgraph.language.goals.reading import destinations
from stepgraph.language.goals.reading.draft import Change, Draft
from stepgraph.language.goals.reading.mentions import Use
from stepgraph.language.goals.reading.outcomes import key_of, question, refusal
from stepgraph.language.goals.reading.selections import Selection
from stepgraph.language.goals.requests import IT, ME, TARGETS, THERE, Intent, Request
from stepgraph.language.inflection import lemmas
from stepgraph.language.lexicon import lexicon
from stepgraph.task.facts import Form
from stepgraph.task.messages import ROBOT

_RELATIONS = {"in": "in", "into": "in", "on": "on", "onto": "on"}


class Mover:
    """Adds to a draft what one request says about where things go. `skill` is one that it names."""

    def __init__(self, request: Request, draft: Draft, skill: str = "") -> None:
        self._request, self._clause, self._skill = request, request.clause, skill
        self._draft, self._world, self._referents = draft, draft.world, draft.referents

    def read(self) -> None:
        """Raises Unclear if the request cannot be met, or leaves too much open."""
        intent = self._request.intent
        for link in self._request.links(Role.LANDMARK):
            raise destinations.geometry(f"{link.preposition} {link.phrases[0].text}")
        held = self._clause.objects[-1].links if self._clause.verb == "hold" and self._clause.objects else ()
        for link in (*held, *self._request.targets):
            nearer = link.preposition == "towards" and not is_person(link.phrases[0])
            if nearer or (link in held and link.role == Role.LANDMARK):
                raise destinations.geometry(f"{link.preposition} {link.phrases[0].text}")
        if intent == Intent.FILL:
            self._fill()
            return
        if intent == Intent.PLACE and self._joins_others():
            return
        things = self._cleared() if intent == Intent.CLEAR else self.things()
        if intent == Intent.SWAP:
            self._swap(things)
        elif target := self._target(things):
            self._send(things, target)
        elif intent == Intent.PLACE:
            self._put_nowhere(things)
        else:
            for selection in things:
                self._without_target(selection)

    def things(self) -> list[Selection]:
        """What is to be moved. With no object, that is the thing last spoken of."""
        request = self._request
        self._referents.in_turn = request.clause.verb in lemmas(request.clause.text)
        found_at = request.intent in (Intent.TAKE, Intent.FIND, Intent.DISCARD)
        source = request.links(Role.SOURCE, *[Role.PLACE] * found_at)
        objects = request.links(Role.OBJECT) or [Link(Role.OBJECT, "", (IT,))]
        meant = as_some if request.intent in (Intent.FETCH, Intent.TAKE) else as_everything
        objects = [replace(link, phrases=tuple(map(meant, link.phrases))) for link in objects]
        return [s for link in objects for s in self._referents.of(link, Use.MOVED, source=source)]

    def _target(self, things: Sequence[Selection]) -> Link | None:
        clause, intent = self._clause, self._request.intent
        links = self._request.links(*TARGETS, *[Role.PLACE] * (intent == Intent.PLACE))
        if len(links) > 1 or (intent != Intent.FETCH and clause.action != "throw"):  # "put it away for me"
            idle = [link for link in links if link.role == Role.RECIPIENT and link.preposition != "to"]
            bare = (p for link in idle if not link.preposition for p in link.phrases)
            bare = (phrase for phrase in bare if clause.verb or phrase.determiner)
            if any(map(self._world.is_movable, self._world.ids(*bare))):  # "I want the cup, Bob the pen"
                raise question(f'What goes to whom in "{clause.text}"? Please say it thing by thing.')
            links = [link for link in links if link not in idle]
        if len(links) == 2 and self._world.is_a(links[1].phrases[0].name, "room"):
            links = links[:1] if links[0].role == Role.RECIPIENT else links
        if len(links) > 1:
            raise refusal(f'"{clause.text}" names more than one place to go')
        on_top = "on top" in clause.manner or [p.text.casefold() for k in links for p in k.phrases] == ["top"]
        if links and (not on_top or links[0].phrases[0].head != "top"):
            return links[0]
        if intent == Intent.PLACE and on_top:
            return Link(Role.DESTINATION, "on", (IT,))
        if intent == Intent.PLACE and clause.particle in ("in", "inside"):
            return Link(Role.DESTINATION, "in", (THERE,))
        answered = self._draft.settled.targets
        given = [answered.get(key_of(selection.phrase)) for selection in things]
        return next(filter(None, [*given, *list(answered.values()) * (intent == Intent.TAKE)]), None)

    def _send(self, things: Sequence[Selection], target: Link) -> None:
        if target.phrases[0].head == "it" and "on top" in self._clause.text.casefold():
            target = replace(target, phrases=(replace(target.phrases[0], modifiers=("top",)),))
        self._keep_out_contents(things)
        ruled_out = [phrase for link in self._clause.links if link.negated for phrase in link.phrases]
        for moved, places in destinations.paired(things, target, self._clause, self._draft):
            places.drop(self._world.ids(*ruled_out))
            destinations.check_sense(moved, places, target, self._clause, self._world)
            inner = is_inner_part(target.phrases[0])  # "on the top shelf of the fridge" is in the fridge
            relation = "on" if target.phrases[0].head == "top" else _RELATIONS.get(target.preposition, "")
            self._add(moved, places, "" if inner else relation)

    def _keep_out_contents(self, things: Sequence[Selection]) -> None:
        """In "move the pot but not the carrot", the carrot may not ride along."""
        phrases, moved = [*self._clause.walk()], {t for s in things if not s.is_open for t in s.things}
        without = (
            p for phrase in phrases for k in phrase.links if k.preposition == "without" for p in k.phrases
        )
        spared = self._world.ids(*without, *(p for phrase in phrases for p in phrase.excepted))
        self._draft.unmoved.update(t for t in spared - moved if moved & {*self._world.around(t)})

    def _add(self, things: Selection, places: Selection, relation: str = "", implied: bool = False) -> None:
        world, clause = self._world, self._clause
        if places.things == [ROBOT] or world.is_a(places.things[0], "person"):
            relation = ""
        elif len(places.things) == 1 and world.is_a(places.things[0], "room"):
            self._referents.around, relation = places.things, ""
            places = destinations.in_room(things, places, world)
        elif relation == "on" and not any(f.kind == Form.AT and f.key == "on" for f in world.effects):
            places.prefer(lambda place: world.state(place, "open") != "false")
            for place in (place for place in places.things if world.state(place, "open") == "false"):
                if not world.is_a(place, "shelf", "drawer"):
                    raise refusal(f"the skills cannot tell on {world.names.of(place)} from inside it")
        ensured = clause.ensured or self._request.intent == Intent.LEAVE
        there = sum(world.place(thing) in places.things for thing in things.things)
        if ensured and "exactly" in (*clause.manner, things.phrase.bound) and there > things.size:
            raise refusal(f"{there} are there already; say where the rest should go")
        sourced = any(link.role == Role.SOURCE for link in things.phrase.links) and not places.is_open
        if sourced and there == len(things.things) and not self._was_moved(things):
            raise refusal(f"{world.names.listed(things.things)} would go from and to the same place")
        implied |= self._request.implied
        change = Change(
            things, places, relation=relation, skill=self._skill, implied=implied, ensured=ensured
        )
        self._draft.steps.append(replace(change, sequel=clause.connective == "then"))
        self._referents.mentions.arrivals |= dict.fromkeys(things.things, places.things)

    def _was_moved(self, things: Selection) -> bool:
        """Whether the goal has put them elsewhere on the way, or asks outright for them to go back."""
        elsewhere = any(move.things is things and not move.is_hold for move in self._draft.moves)
        return elsewhere or self._request.intent == Intent.STORE or "back" in self._clause.manner

    def _without_target(self, things: Selection) -> None:
        world, clause, intent = self._world, self._clause, self._request.intent
        given = intent == Intent.FETCH and (clause.action != "bring" or world.of_kind("person"))
        if given or (self._request.fetches and world.speaker and world.drives):
            speaker = self._referents.named(ME, Use.PLACE, bool)[0]
            self._add(things, speaker, implied=clause.action in ("bring", "take"))
        elif intent in (Intent.TAKE, Intent.FETCH):
            self._add(things, things.of([ROBOT]))
        elif intent == Intent.DISCARD:
            self._add(things, destinations.bin_for(things, clause.action, self._draft), "in")
        else:
            for moved, home in destinations.homes(things, self._request, self._draft):
                self._add(moved, home)

    def _joins_others(self) -> bool:
        """ "Put the pen with the pencils" sends it to where they are."""
        world, objects = self._world, self._clause.objects
        if not objects or self._request.links(*TARGETS, Role.PLACE) or self._request.says_inside:
            return False
        company = [k for k in (*objects[-1].links, *self._clause.links) if k.preposition == "with"]
        if len(company) != 1 or (
            world.resolver.find(objects[-1]).entities and company[0] in objects[-1].links
        ):
            return False
        last = objects[-1].minus(*company)
        things = Mover(self._request.with_objects((*objects[:-1], last)), self._draft).things()
        moved = {thing for selection in things for thing in selection.things}
        others = sorted(world.ids(*company[0].phrases) - moved)
        arrivals = self._referents.mentions.arrivals
        places = list(dict.fromkeys(p for t in others for p in arrivals.get(t, [world.place(t)]) if p))
        for selection in things:
            if places:
                self._add(selection, destinations.one_of(company[0].phrases[0], places, self._draft))
            else:
                self._put_nowhere([selection])
        return True

    def _put_nowhere(self, things: Sequence[Selection]) -> None:
        """ "Put it down", and "group them together" where one of them holds the others."""
        world, clause, first = self._world, self._clause, things[0]
        every = [thing for selection in things for thing in selection.settle(world)]
        holders = [thing for thing in every if world.takes_things(thing)]
        released = clause.particle == "down" or clause.action in ("drop", "release")
        mentions = self._referents.mentions
        if "together" in clause.manner and len(holders) == 1 and len(every) > 1:
            self._add(first.of(thing for thing in every if thing not in holders), first.of(holders))
        elif not released or not all(map(mentions.is_held, every)):
            raise destinations.where(first.of(every), world)
        elif len(mentions) > 1 and mentions[-2].use == Use.PLACE and mentions[-2].selections:
            self._add(first.of(every), mentions[-2].selections[0])  # "go to the desk and put it down"
        else:
            self._draft.steps.append(Change(first.of(every), first.of([ROBOT]), negated=True))

    def _cleared(self) -> list[Selection]:
        """What "clear the table" and "clear the cups off the table" take away."""
        clause = self._clause
        if clause.ensured and (places := clause.phrases(Role.PLACE, Role.DESTINATION)):  # "none is left on"
            links = (*self._request.links(Role.OBJECT), Link(Role.SOURCE, "from", places))
            self._request = self._request.with_links(links)
        if not clause.objects:
            raise question("What should go where?")
        if self._request.links(Role.SOURCE) or all(map(is_general, clause.objects)):
            return self.things()
        named = self._referents.of(Link(Role.OBJECT, "", clause.objects), Use.NAMED, self._world.takes_things)
        return [self._taken_from(selection) for selection in named]

    def _taken_from(self, selection: Selection) -> Selection:
        world = self._world
        places = selection.settle(world)
        inside = [inner for place in places for inner in world.contents(place) if world.is_movable(inner)]
        loose = all(map(world.is_movable, places)) and (selection.size > 1 or not inside)
        if loose and self._clause.action != "empty":  # "tidy the toys"
            return selection
        if any(world.is_a(place, "room") for place in places):
            raise question(f"What in {world.names.listed(places)} should go where?")
        if not inside:
            raise refusal(f"the world shows nothing to take from {world.names.listed(places)}")
        cleared = selection.of(inside)
        cleared.drop(world.ids(*selection.phrase.excepted))
        self._referents.mentions.replace_last(cleared)
        return cleared

    def _fill(self) -> None:
        """ "Fill the basket with the apples" is "put the apples in the basket"."""
        clause, source = self._clause, self._request.links(Role.SOURCE)
        inner = [link for phrase in clause.objects for link in phrase.links if link.role == Role.CONTENT]
        contents = clause.phrases(Role.INSTRUMENT) or inner[0].phrases
        for phrase in contents:
            if lexicon().is_a(phrase.head, "poured") and not (phrase.plural or phrase.portion):
                raise refusal(f'no skill can {clause.verb} a thing with "{phrase.text}"')
        places = tuple(p.minus(*inner) for p in clause.objects)
        things = self._referents.of(Link(Role.OBJECT, "", contents), Use.MOVED, source=source)
        self._send(
            things, Link(Role.DESTINATION, "on" if clause.verb in ("cover", "set", "lay") else "in", places)
        )

    def _swap(self, things: list[Selection]) -> None:
        world = self._world
        for link in self._request.links(Role.INSTRUMENT, Role.OTHER):
            things += self._referents.of(link, Use.MOVED)
        swapped = [thing for selection in things for thing in selection.settle(world)]
        places = list(dict.fromkeys(map(world.place, swapped)))
        if len(places) != 2 or not all(places) or {*swapped} & {*places}:
            raise refusal("a swap takes things in two different places")
        for old, new in (places, places[::-1]):
            self._add(things[0].of(t for t in swapped if world.place(t) == old), things[0].of([new]))
