"""Clauses that only announce what the next ones spell out: "Let's tidy up. Put the..."."""

from __future__ import annotations

from collections.abc import Sequence

from stepgraph.language.clauses import Clause, NounPhrase
from stepgraph.language.goals.requests import MOVES, TARGETS, Intent, Request
from stepgraph.language.grammar import GENERAL_NOUNS, listed
from stepgraph.language.lexicon import Motion, lexicon

_BROAD = listed("tidy, clear, arrange, make, help, pack, clean, finish, start, do, unpack, decorate, store")
_PREPARING = listed("help, prepare, prep, set up, get ready, organize, organise, rearrange, restock, sort")
_OCCASIONS = listed(
    "breakfast, lunch, dinner, supper, brunch, meal, party, picnic, workspace, bedtime, guest, meeting, work,"
    "school, trip, day, night, mess, room, space, place, house, home, up, chore, task, job, favor, favour, me"
)
_THINGS = GENERAL_NOUNS - {"everything", "one"}


def is_heading(request: Request, later: Sequence[Request]) -> bool:
    """Whether a request is too broad to act on, and the `later` ones say what it means."""
    clause = request.clause
    following = next((r.clause for r in later if r.is_deed), None)
    if clause.connective == "to" and following and following.sentence == clause.sentence and _is_aim(request):
        return True
    if not request.is_deed or following is None or clause.ensured:
        return False
    if following.connective == "by":
        return True
    moving = request.intent in MOVES or clause.verb in ("set", "lay", "sort")
    if moving and not any(r.intent in (*MOVES, Intent.FILL, Intent.OTHER, Intent.LEAVE) for r in later):
        return False  # shutting a window is no way to set the table
    if clause.phrases(*TARGETS) and clause.action != "help":
        return False
    heads = [phrase.head for phrase in clause.objects]
    broad = clause.action in _BROAD and all(map(_is_vague, clause.objects))
    if following.sentence == clause.sentence and following.connective:  # "tidy up and put the..."
        return broad and not heads and clause.action != "clean"
    return broad or _is_plan(request, clause, heads) or _names_the_lot(request, following)


def _is_aim(request: Request) -> bool:
    """ "To keep things tidy, ..." says why, where "to open it, ..." says what."""
    switched = {"open", "on"} & {attribute for attribute, _ in request.states}
    return request.intent not in (Intent.FORBID, Intent.GO) and not switched and not request.targets


def _is_vague(phrase: NounPhrase) -> bool:
    def is_room(said: NounPhrase) -> bool:
        return said.head == "here" or said.is_a("room")

    placed = any(not is_room(inner) for link in phrase.links for inner in link.phrases)
    return not placed and (phrase.head in _OCCASIONS | _THINGS or is_room(phrase))


def _is_plan(request: Request, clause: Clause, heads: Sequence[str]) -> bool:
    """ "Set the table", "get the room ready", "move a few things around"."""
    if clause.verb in ("set", "lay") and heads == ["table"]:
        return True
    if "ready" in clause.states or {clause.verb, f"{clause.verb} {clause.particle}"} & _PREPARING:
        return all(head in _OCCASIONS or not lexicon().is_a(head, "food", "drink") for head in heads)
    moves = clause.motion in (Motion.MOVE, Motion.PUT) or request.intent == Intent.FETCH
    return (
        moves
        and bool(heads)
        and {*heads} <= _THINGS
        and not any(p.links or p.purpose or p.modifiers for p in clause.objects)
    )


def _names_the_lot(request: Request, following: Clause) -> bool:
    """ "Put the groceries away. The milk goes in...": a kind, then things of that kind."""
    kinds = [phrase.head for phrase in request.clause.objects]
    parts = [phrase.head for phrase in following.objects if phrase.head not in kinds]
    sorting = request.intent in (Intent.STORE, Intent.CLEAR) or request.clause.action in _BROAD
    return sorting and bool(kinds and parts) and all(lexicon().is_a(part, *kinds) for part in parts)
