"""A goal's requests, one after another, into conditions on the world."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.clauses import Link, Role
from stepgraph.language.goals.complaints import with_implied
from stepgraph.language.goals.manners import unmet_manner, unused
from stepgraph.language.goals.reading import own_skills, remarks, rereading
from stepgraph.language.goals.reading.conditionals import applying
from stepgraph.language.goals.reading.draft import Draft
from stepgraph.language.goals.reading.finishing import finished
from stepgraph.language.goals.reading.going import go
from stepgraph.language.goals.reading.moving import Mover
from stepgraph.language.goals.reading.outcomes import (
    Hint,
    Question,
    Refusal,
    Settled,
    Unclear,
    question,
    refusal,
)
from stepgraph.language.goals.reading.preparations import with_preparation
from stepgraph.language.goals.reading.prohibitions import forbid, leave
from stepgraph.language.goals.reading.provisos import with_provisos, with_wider_condition
from stepgraph.language.goals.reading.referents import Referents
from stepgraph.language.goals.reading.relatives import reattached
from stepgraph.language.goals.reading.selections import Selection
from stepgraph.language.goals.reading.states import as_change_of_state, no_skill, set_states
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import IT, TARGETS, Intent, Request
from stepgraph.task.goals import Goal

Outcome = Goal | Question | Refusal | Hint
MOST_CLAUSES = 60
_PLACING = (Role.OBJECT, Role.SOURCE, Role.PLACE, Role.LANDMARK, *TARGETS)


def interpret(requests: Sequence[Request], world: World, settled: Settled) -> Outcome:
    """The goal that the requests state together, or why there is none yet."""
    requests = rereading.as_end_state(with_implied(requests), world)
    if not any(request.is_command for request in requests):
        return Hint()
    if len(requests) > MOST_CLAUSES:
        return Refusal(f"the goal has more than {MOST_CLAUSES} clauses; split it, or give it as facts")
    try:
        return _Interpreter(with_provisos(requests, world, settled), world, settled).goal()
    except Unclear as unclear:
        asked = (r for r in requests if r.is_command and (not r.implied or r.clause.action == "want"))
        return unclear.outcome if isinstance(unclear.outcome, Question) or any(asked) else Hint()


class _Interpreter:
    def __init__(self, requests: Sequence[Request], world: World, settled: Settled) -> None:
        self._requests, self._world = requests, world
        self._draft = Draft(world, settled, Referents(world, settled))
        self._sought: list[Selection] = []

    def goal(self) -> Goal | Hint:
        draft, held = self._draft, None  # whether the last condition held
        skipped = None  # the sentence whose "otherwise" does not apply
        for n, request in enumerate(self._requests):
            later = [other for other in self._requests[n + 1 :] if other.is_command]
            request = rereading.in_context(request, later, draft, alone=not later and not draft.steps)
            clause = request.clause
            goes_on = (
                clause.sentence == skipped and clause.connective in ("and", "") and not clause.conditions
            )
            skipped = clause.sentence if goes_on or (held and clause.connective == "otherwise") else None
            if not request.is_command:
                remarks.note(request, draft, self._requests[n - 1] if n else None)
            elif skipped is None:
                request = reattached(request, self._world)
                applied = applying(request, draft)
                if applied != request and (wider := with_wider_condition(self._requests, n, draft.settled)):
                    return _Interpreter(wider, self._world, draft.settled).goal()
                held = applied is not None if request.clause.conditions else held
                for step in with_preparation(applied, draft) if applied else ():
                    self._read(step, later)
        self._check_sought()
        if draft.steps or (held is not None and not draft.wanting):
            return finished(draft)
        if draft.wanting:
            raise refusal(f'there is nothing to do, since nothing in the world fits "{draft.wanting}"')
        if draft.left_alone or draft.kept:
            raise question(f"I will {finished(draft).summary}. What would you like me to do?")
        return Hint()

    def _read(self, request: Request, later: Sequence[Request]) -> None:
        clause, draft = request.clause, self._draft
        if clause.connective == "or" and request.intent != Intent.FORBID:
            raise question(f'Is it "{clause.text}", or what you said before that? Please say one.')
        if clause.unread:
            raise question(f'I do not understand "{clause.text}" there. Please say it another way.')
        phrased = own_skills.phrased(request, self._world.skills)
        if request.intent == Intent.FORBID:
            forbid(request, draft)
        elif phrased and not phrased.everyday:
            own_skills.call(phrased, draft)
        elif request.intent == Intent.GO:
            go(request, draft, goes_on=bool(later))
        else:
            special = phrased and clause.action in ("stack", "insert", "throw", "drop")
            self._change(
                as_change_of_state(request, self._world), phrased.skill.name if phrased and special else ""
            )

    def _change(self, request: Request, skill: str) -> None:
        clause, intent, draft = request.clause, request.intent, self._draft
        if intent == Intent.OTHER:
            raise no_skill(clause)
        if way := unmet_manner(clause):
            raise refusal(f'no skill can do that "{way}"')
        if intent == Intent.SET or (intent == Intent.LEAVE and request.states and not request.targets):
            set_states(request, draft)
            return
        joint = intent in (Intent.SWAP, Intent.FILL) or (intent == Intent.PLACE and not request.targets)
        if words := unused(clause, *_PLACING, *[Role.INSTRUMENT, Role.OTHER] * joint):
            raise refusal(f'no skill takes "{words}" into account')
        if intent == Intent.LEAVE:
            leave(request, draft)
        elif intent == Intent.FIND and not draft.settled.targets:
            self._sought += Mover(request, draft).things()
        else:
            Mover(request, draft, skill).read()
        if clause.states:  # "put the lamp on the desk, switched on"
            set_states(replace(request, intent=Intent.SET).with_links([Link(Role.OBJECT, "", (IT,))]), draft)

    def _check_sought(self) -> None:
        """Finding a thing is no goal, since the world says where it is."""
        used = {t for c in self._draft.changes for s in (c.things, c.places) if s for t in s.things}
        for selection in self._sought:
            if used.isdisjoint(selection.things):
                names = self._world.names.listed(selection.things)
                raise question(f"What should I do with {names}?", selection.phrase)
