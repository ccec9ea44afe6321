"""A goal's requests, one after another, into conditions on the world."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.lexicon import State, lexicon
from stepgraph.language.manners import unmet_manner
from stepgraph.language.needs import implied_requests
from stepgraph.language.quantifiers import is_general
from stepgraph.language.requests import MOVES, TARGETS, Intent, Request, with_links
from stepgraph.runtime.advice.goals.reading import own_skills, remarks
from stepgraph.runtime.advice.goals.reading.conditionals import applying
from stepgraph.runtime.advice.goals.reading.draft import Change, Draft
from stepgraph.runtime.advice.goals.reading.moving import IT, Mover, unused
from stepgraph.runtime.advice.goals.reading.outcomes import Hint, Question, Refusal, Settled, Unclear, refusal
from stepgraph.runtime.advice.goals.reading.prohibitions import forbid
from stepgraph.runtime.advice.goals.reading.referents import Referents, Use
from stepgraph.runtime.advice.goals.reading.selections import Selection
from stepgraph.runtime.advice.goals.reading.world import World
from stepgraph.task.goals import Condition, Goal
from stepgraph.task.messages import ROBOT

_PLACING = (Role.OBJECT, Role.SOURCE, Role.PLACE, Role.LANDMARK, *TARGETS)


def interpret(
    requests: Sequence[Request], world: World, settled: Settled
) -> Goal | Question | Refusal | Hint:
    """The goal that the requests state together, or why there is none yet."""
    requests = implied_requests(requests)
    try:
        return _Interpreter(requests, world, settled).goal()
    except Unclear as unclear:
        outright = any(request.is_command and not request.implied for request in requests)
        wished = any(request.clause.action == "want" and request.is_command for request in requests)
        return unclear.outcome if outright or wished or isinstance(unclear.outcome, Question) else Hint()


class _Interpreter:
    def __init__(self, requests: Sequence[Request], world: World, settled: Settled) -> None:
        self._requests, self._world, self._settled = requests, world, settled
        self._draft, self._referents = Draft(world), Referents(world, settled)
        self._passed_over = False  # whether the last condition failed
        self._sought: list[Selection] = []

    def goal(self) -> Goal | Hint:
        draft, decided = self._draft, False
        for n, request in enumerate(self._requests):
            if not request.is_command:
                remarks.note(request, draft, self._referents)
            elif request.clause.connective == "otherwise" and not self._passed_over and decided:
                continue
            elif (applied := applying(request, self._world, self._referents)) is not None:
                self._passed_over = False
                self._read(applied, self._requests[n + 1 :])
            else:
                self._passed_over = True
            decided |= bool(request.clause.conditions and request.is_command)
        used = [change.things for change in draft.changes]
        if idle := next(
            (
                s
                for s in self._sought
                if not any({*s.things} & {*u.things} for u in used)
                and not any(c.places is s for c in draft.changes)
            ),
            None,
        ):
            raise Unclear(
                Question(f"What should I do with {self._world.names.listed(idle.things)}?", idle.phrase)
            )
        if draft.steps or decided:
            return draft.goal()
        if draft.untouched or draft.unmoved or draft.kept:
            raise Unclear(Question(f"I will {draft.goal().summary}. What would you like me to do?"))
        return Hint()

    def _read(self, request: Request, later: Sequence[Request]) -> None:
        clause = request.clause
        others = any(
            other.is_command and other is not request and other.clause != clause for other in self._requests
        )
        if request.implied and others and self._is_idle(request):
            return None
        if clause.connective == "or" and request.intent != Intent.FORBID:
            raise Unclear(
                Question(f'Should I "{clause.text}", or do what you said before that? Please say one.')
            )
        if clause.unread:
            raise Unclear(Question(f'I do not understand "{clause.text}" there. Please say it another way.'))
        if request.intent == Intent.FORBID:
            return forbid(request, self._draft, self._referents)
        skills = list(own_skills.phrased(request, self._world.skills))
        if (own := next((match for match in skills if not match[2]), None)) and not any(
            match[2] for match in skills
        ):
            return own_skills.call(own[0], own[1], self._draft, self._referents)
        following = [other for other in later if other.is_command]
        if request.intent == Intent.GO:
            return self._go(clause, bool(following))
        request = self._as_worked(request)
        if request.intent == Intent.OTHER:
            raise self._no_skill(clause)
        if way := unmet_manner(clause):
            raise refusal(f'no skill can do that "{way}"')
        if request.intent == Intent.CLEAR and self._announces(request, following):
            return None
        special = clause.action in ("stack", "insert", "throw", "drop")
        return self._change(request, skills[0][0].name if skills and special else "")

    def _change(self, request: Request, skill: str) -> None:
        clause, intent = request.clause, request.intent
        roles = (*_PLACING, Role.INSTRUMENT, Role.OTHER) if intent in (Intent.SWAP, Intent.FILL) else _PLACING
        if intent == Intent.SET or (
            intent == Intent.LEAVE and request.states and not clause.phrases(*TARGETS)
        ):
            return self._set(request)
        if words := unused(clause, *roles):
            raise refusal(f'no skill takes "{words}" into account')
        if intent == Intent.LEAVE:
            return self._leave(request)
        mover = Mover(request, self._draft, self._referents, self._settled)
        mover.skill = skill
        if intent == Intent.FIND and not self._settled.targets:
            self._sought += mover.things()
        else:
            mover.read()
        if clause.states:  # "put the lamp on the desk, switched on"
            self._set(replace(request, clause=with_links(clause, [IT])))
        return None

    def _is_idle(self, request: Request) -> bool:
        """Whether words that might ask for a thing are only talk: "Big day tomorrow", "I need a break"."""
        things = request.clause.objects
        found = any(self._world.resolver.find(replace(phrase, links=())).entities for phrase in things)
        people = all(self._world.is_a(phrase.head, "person", "room", "abstraction") for phrase in things)
        return people or not (
            found
            or any(
                lexicon().is_thing(phrase.head) and not self._world.is_a(phrase.head, "robot part", "robot")
                for phrase in things
            )
        )

    def _no_skill(self, clause: Clause) -> Unclear:
        if not clause.verb or clause.verb in ("do", "forget", "be"):
            return Unclear(Question(f'I do not understand "{clause.text}". What should go where?'))
        doing = " ".join(filter(None, (clause.verb, clause.particle)))
        return refusal(
            f'no skill can "{clause.text}"'
            if clause.text.casefold().startswith(clause.verb)
            else f'no skill can "{doing}"'
        )

    def _as_worked(self, request: Request) -> Request:
        """To push a drawer is to close it, and to toggle a lamp is to switch it over."""
        clause, world = request.clause, self._world
        if clause.action not in ("push", "pull", "toggle") and (clause.verb, clause.particle) != (
            "pull",
            "out",
        ):
            return request
        found = [e.id for phrase in clause.objects for e in world.resolver.find(phrase).entities]
        if request.states or not found or len(clause.links) > 1:
            return request
        if clause.action == "toggle" and len(found) == 1 and (now := world.state(found[0], "on")):
            return Request(Intent.SET, clause, (("on", "false" if now == "true" else "true"),))
        if clause.action != "toggle" and all(world.is_a(thing, "drawer") for thing in found):
            return Request(Intent.SET, clause, (("open", "false" if clause.action == "push" else "true"),))
        return request

    def _go(self, clause: Clause, goes_on: bool) -> None:
        """Directions that lead up to other requests only say where to look; the search finds the way."""
        world, referents = self._world, self._referents
        targets = [
            link
            for link in clause.links
            if link.role in (*TARGETS, Role.LANDMARK, Role.PLACE) and not link.negated
        ]
        if words := unused(clause, *_PLACING) or (unmet_manner(clause) if not goes_on else ""):
            raise refusal(f'no skill takes "{words}" into account')
        if not targets:
            if goes_on:
                return
            if "back" not in clause.manner or not (world.robot_at or clause.verb == "come"):
                raise Unclear(Question("Where should I go? Please say the request again with the place."))
            back = (
                NounPhrase("me", head="me")
                if clause.verb == "come"
                else NounPhrase(world.robot_at, head=world.robot_at)
            )
            targets = [Link(Role.DESTINATION, "to", (back,))]
        referents.around = ""
        for link in targets:
            unmapped = all(
                world.is_a(" ".join(phrase.words), "room") for phrase in link.phrases
            ) and not world.of_kind("room")
            for place in [] if unmapped and goes_on else referents.of(link, Use.PLACE, bool):
                referents.around = place.things[0] if len(place.things) == 1 else ""
                if goes_on and (not world.drives or all(map(world.is_movable, place.things))):
                    continue
                stops = (
                    [Selection(place.phrase, [stop], doubt=place.doubt) for stop in place.things]
                    if place.count is None
                    else [place]
                )
                self._draft.steps += [Change(Selection(place.phrase, [ROBOT]), stop) for stop in stops]

    def _announces(self, request: Request, following: Sequence[Request]) -> bool:
        """Whether "clear the table" only introduces the requests that say what goes where."""
        clause, world = request.clause, self._world
        if (
            clause.phrases(*TARGETS)
            or not following
            or following[0].intent not in MOVES
            or not clause.objects
        ):
            return False
        places = world.resolver.relations.ids(clause.objects[0])
        things = following[0].clause.objects
        on_it = any(places & {*world.around(e.id)} for p in things for e in world.resolver.find(p).entities)
        if (
            not (on_it or any(map(is_general, things)) or any(p.is_pronoun for p in things))
            or len(places) != 1
        ):
            return False
        if not any(map(world.is_movable, world.contents(*places))) or any(p.is_pronoun for p in things):
            return False
        self._referents.around = next(iter(places))
        return True

    def _set(self, request: Request) -> None:
        clause, world = request.clause, self._world
        if request.states == (("hot", "false"),) and request.intent == Intent.LEAVE:  # "keep it cold"
            stored = replace(clause, action="refrigerate", states=(), ensured=True)
            return Mover(Request(Intent.STORE, stored), self._draft, self._referents, self._settled).read()
        means = [
            link
            for link in clause.links
            if link.role == Role.INSTRUMENT and world.is_a(link.phrases[0].head, "control")
        ]
        if words := unused(
            with_links(clause, (link for link in clause.links if link not in means)),
            Role.OBJECT,
            Role.PLACE,
            Role.SOURCE,
        ):
            raise (
                self._no_skill(clause)
                if clause.action not in ("open", "close", "turn on", "turn off")
                else refusal(f'no skill takes "{words}" into account')
            )
        where = [link for link in clause.links if link.role in (Role.PLACE, Role.SOURCE)]
        objects = [link for link in clause.links if link.role == Role.OBJECT and not link.negated] or [IT]
        for state in request.states:
            if (
                not any(world.spelled(thing, *state) for thing in list(world.entities)[:1])
                and not clause.ensured
                and state[0] not in ("open", "on")
            ):
                raise self._no_skill(clause)
            has = (
                (lambda thing, key=state[0]: bool(world.state(thing, key)))
                if state[0] in ("open", "on")
                else bool
            )
            for link in objects:
                for things in self._referents.of(link, Use.WORKED, has, where):
                    self._state(request, things, state)
        return None

    def _state(self, request: Request, things: Selection, state: State) -> None:
        world, (attribute, value) = self._world, state
        if attribute in ("open", "on"):
            things.drop({thing for thing in things.things if not world.state(thing, attribute)})
        if request.intent == Intent.LEAVE:
            things.prefer(lambda thing: world.state(thing, attribute) == value)
        elif not request.clause.ensured or things.particular:
            earlier = {t for c in self._draft.changes if c.attribute for t in c.things.things}
            things.prefer(lambda thing: world.state(thing, attribute) != value or thing in earlier)
        spelled = world.spelled(things.things[0], attribute, value)
        lacking = [
            thing
            for thing in things.things
            if attribute in ("open", "on") and not world.state(thing, attribute)
        ]
        if lacking or spelled is None:
            things.confirm(world)
            what = {"open": "opens and shuts", "on": "switches on and off"}.get(attribute, f"is {attribute}")
            raise refusal(
                f"the world does not show that {world.names.listed(lacking or things.things)} {what}"
            )
        self._draft.steps.append(
            Change(
                things, None, *spelled, implied=request.implied, sequel=request.clause.connective == "then"
            )
        )
        if request.intent == Intent.LEAVE and not things.is_open and not self._moves_through(things):
            if request.clause.verb != "leave" or attribute == "on":
                self._draft.kept.append(Condition(tuple(things.things), (), *spelled))

    def _moves_through(self, things: Selection) -> bool:
        """ "Put it in the fridge and keep the door shut" opens the fridge first."""
        places = {place for change in self._draft.changes if change.places for place in change.places.things}
        return not places.isdisjoint(things.things)

    def _leave(self, request: Request) -> None:
        """ "Leave it on the desk" moves a thing only if it is somewhere else."""
        clause, world, referents = request.clause, self._world, self._referents
        targets = [link for link in clause.links if link.role in (*TARGETS, Role.PLACE)]
        stated = [p for p in clause.objects if not p.is_pronoun]
        if targets and stated:
            placed = [replace(p, links=(*p.links, replace(targets[0], role=Role.PLACE))) for p in stated]
            found = [world.resolver.find(phrase) for phrase in placed]
            moved = {
                thing for change in self._draft.changes if change.is_hold for thing in change.things.things
            }
            if all(
                f.entities and not f.unverified and moved.isdisjoint(e.id for e in f.entities) for f in found
            ):
                targets, clause = [], with_links(clause, [Link(Role.OBJECT, "", tuple(placed))])
        if clause.phrases(Role.LANDMARK) or (targets and (targets[0].phrases[0].head != "there")):
            Mover(replace(request, intent=Intent.PLACE), self._draft, referents, self._settled).read()
        elif (
            clause.objects[0].is_pronoun
            and self._draft.changes
            and self._draft.changes[-1].is_move
            and not self._draft.changes[-1].implied
            and (targets or clause.verb == "keep")
        ):
            return  # "...and leave it there"
        else:
            forbid(
                Request(
                    Intent.FORBID,
                    with_links(
                        replace(clause, action="touch"),
                        (link for link in clause.links if link.role == Role.OBJECT),
                    ),
                ),
                self._draft,
                referents,
            )
