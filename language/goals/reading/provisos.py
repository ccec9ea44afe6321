"""Words that leave it open whether, or when, a request is to be carried out. A yes or a no settles each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.clauses import Clause, Role, Stance, Tense
from stepgraph.language.goals.intents import request_of
from stepgraph.language.goals.reading.outcomes import Settled, question, refusal
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import MOVES, Intent, Request
from stepgraph.language.lexicon import Motion

_RUNS_ON = re.compile(r"\w (?:and|&|then|and then) $", re.IGNORECASE)
_AT_THE_TIME = re.compile(r"\b(?:just|right|shortly|immediately) before $", re.IGNORECASE)


def with_provisos(requests: Sequence[Request], world: World, settled: Settled) -> list[Request]:
    """The requests as the speaker's replies leave them. Raises Unclear for the first that is still open."""
    sure, denial = list(requests), None
    for n, request in enumerate(requests):
        clause = request.clause
        denied, main = _is_denial(clause), _main_clause(clause, requests)
        if request.is_deed and main and _is_denial(main):  # "don't open it while holding the knife"
            raise question(f'Am I to "{clause.text}" at all? Please say the whole goal another way.')
        if denial and request.is_deed and not denied and _may_share(denial, request):
            if not settled.says_yes(f'Am I to "{clause.text}"? It may be part of "{denial.text}".'):
                sure[n] = request_of(replace(clause, stance=Stance.DENIED), None)
        else:
            denial = clause if denied and (request.is_command or clause.action == "go") else None
        if main and not _is_denial(main) and _is_a_time(request, requests):
            if not settled.says_yes(
                f'I cannot tell when "{clause.connective} {clause.text}" is. Shall I start now?'
            ):
                raise refusal(f'I cannot keep to "{clause.connective} {clause.text}"')
            sure[n] = Request(Intent.REMARK, Clause())
        if n and _is_a_further_step(request, requests[n - 1], requests[n + 1 :], world):
            raise question(f'Is "to {clause.text}" something to do? Please say the whole goal as requests.')
        if any(condition.states == ("necessary",) for condition in clause.conditions):
            sure[n] = _if_necessary(sure[n], requests, settled)
    return sure


def _is_denial(clause: Clause) -> bool:
    return clause.stance == Stance.DENIED and clause.tense == Tense.COMMAND


def _main_clause(clause: Clause, requests: Sequence[Request]) -> Clause | None:
    """The clause that a "before", "after" or "while" hangs on: the one before it, or else the next."""
    others = (r.clause for r in requests if r.clause.sentence == clause.sentence and r.clause is not clause)
    nearest = min(
        others, key=lambda other: (other.start > clause.start, abs(other.start - clause.start)), default=None
    )
    return nearest if clause.connective in ("before", "after", "while") else None


def _may_share(denial: Clause, request: Request) -> bool:
    """Whether it could be part of what is forbidden: "don't open the fridge and take the milk"."""
    gerund = (
        request.clause.text.casefold().split()[0].endswith("ing") and request.clause.tense != Tense.COMMAND
    )
    alike = gerund or denial.connective != "without"
    return alike and denial.sentence == request.clause.sentence and bool(_RUNS_ON.search(request.lead))


def _is_a_time(request: Request, requests: Sequence[Request]) -> bool:
    """Whether it times a request by an event. "Before it melts" and "before we go" only give a reason."""
    clause = request.clause
    deeds = [r.clause for r in requests if r.is_deed]
    if request.is_command or not deeds or clause.connective == "after":
        return False
    subject = clause.agent or next(iter(clause.objects), None)
    if clause.connective == "while" or _AT_THE_TIME.search(request.lead):
        return not (subject and subject.head == "you")
    own = {"me", "you", "it", "them", *(phrase.head for deed in deeds for phrase in deed.objects)}
    return bool(subject and subject.head not in own)


def _is_a_further_step(purpose: Request, previous: Request, later: Sequence[Request], world: World) -> bool:
    """ "Put it in the box to put on the chair" may be two requests. What is fetched is for another to use."""
    clause = purpose.clause
    kept = previous.intent in (Intent.PLACE, Intent.TAKE) or previous.clause.verb == "carry"
    if purpose.is_command or clause.connective != "to" or not kept or previous.links(Role.RECIPIENT):
        return False
    if not purpose.states:
        return clause.motion in (Motion.PUT, Motion.MOVE) and bool(world.ids(*clause.phrases()))
    switched = (
        purpose.states[0][0] in ("open", "on") and clause.action != "keep" and world.ids(*clause.objects)
    )
    moves_on = later and later[0].intent in MOVES and all(p.points_back for p in later[0].clause.objects)
    return bool(switched or moves_on)  # "put it in the sink to rinse it, then shelve it"


def _if_necessary(request: Request, requests: Sequence[Request], settled: Settled) -> Request:
    """The search opens whatever is in the way. Of anything else, only the speaker knows the need."""
    others = tuple(condition for condition in request.clause.conditions if condition.states != ("necessary",))
    plain = replace(request, clause=replace(request.clause, conditions=others))
    on_the_way = request.states == (("open", "true"),) and any(other.intent in MOVES for other in requests)
    doubt = f'I cannot tell whether it is necessary. Am I to "{request.clause.text}"?'
    if request.is_deed and (on_the_way or not settled.says_yes(doubt)):
        if sum(other.is_deed for other in requests) == 1:
            raise refusal("that leaves nothing to do")
        return replace(plain, intent=Intent.HEADING)
    return plain


def with_wider_condition(requests: Sequence[Request], at: int, settled: Settled) -> list[Request] | None:
    """The requests with the "if" of one of them on its neighbours too, or None if it is that one's alone.

    Those are the requests before it in its sentence, and a next sentence that opens with "then".
    Raises Unclear to ask which it is.
    """
    own = requests[at].clause
    for n, request in enumerate(requests):
        clause = request.clause
        before = n < at and clause.sentence == own.sentence and _may_reach_back(own, clause)
        after = n == at + 1 and clause.sentence > own.sentence and clause.connective == "then"
        if request.is_deed and not clause.conditions and (before or after):
            condition = f"{own.conditions[0].connective} {own.conditions[0].text}"
            if settled.says_yes(f'Does "{condition}" also apply to "{clause.text}"?'):
                governed = replace(request, clause=replace(clause, conditions=own.conditions))
                return [*requests[:n], governed, *requests[n + 1 :]]
    return None


def _may_reach_back(own: Clause, earlier: Clause) -> bool:
    """A trailing condition does not, if it speaks of what only its own request names."""
    condition = own.conditions[0]
    if condition.start < own.start or own.connective in ("but", "or", "otherwise"):
        return False
    named = {phrase.head for phrase in own.walk() if not phrase.is_pronoun and phrase.head != "me"}
    named -= {phrase.head for phrase in earlier.walk()}
    subject = condition.objects[0]
    if not subject.is_pronoun:
        return subject.head not in named
    return all(phrase.is_pronoun for phrase in own.objects) or (subject.plural and own.verb == earlier.verb)
