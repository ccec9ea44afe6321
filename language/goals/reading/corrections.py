"""A goal's requests after a correction, such as "No, put it in the sink"."""

from __future__ import annotations

from collections.abc import Sequence

from stepgraph.language.clauses import NounPhrase
from stepgraph.language.goals.ordering import in_order
from stepgraph.language.goals.reading.outcomes import question
from stepgraph.language.goals.reading.substitutions import completed, is_same, substituted, with_phrase
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import MOVES, RULING_OUT, TARGETS, Intent, Request
from stepgraph.language.replies import adds_on, named_in, without_opening

Things = tuple[NounPhrase, ...]


def corrected(requests: Sequence[Request], text: str, world: World) -> list[Request]:
    """The requests as a correction leaves them. Raises Unclear if it is not plain which it overrules."""
    changes = world.requests(without_opening(text))
    if adds_on(text) and not any(change.is_command and change.clause.verb for change in changes):
        return world.requests(without_opening(text), after=requests)
    if named := named_in(text):
        return substituted(requests, named, world)
    if not any(change.is_command for change in changes):
        raise question("I do not understand that correction. Please say the whole goal again.")
    revised, first = list(requests), not adds_on(text)
    for change in changes:
        follows = (
            not first and revised != requests and all(phrase.is_pronoun for phrase in change.clause.objects)
        )
        if not change.is_command or follows or "first" in change.clause.manner:
            revised.append(change)
        else:
            revised = _revised(revised, change, world, alone=first)
            first &= change.intent in RULING_OUT and len(revised) > len(requests)
    return in_order(revised)


def _subjects(requests: Sequence[Request]) -> list[Things]:
    """The things that each request is about, with a pronoun taken as the things before it."""
    subjects: list[Things] = []
    for request in requests:
        named = tuple(phrase for phrase in request.clause.objects if not phrase.points_back)
        subjects.append(named or (subjects[-1] if subjects and request.intent != Intent.GO else ()))
    return subjects


def _revised(requests: list[Request], change: Request, world: World, *, alone: bool) -> list[Request]:
    """The requests with one more, in place of those about the same things.

    If there are none, and it stands `alone`, it takes the place of the one that is most like it.
    """
    subjects = _subjects(requests)
    live = [n for n, request in enumerate(requests) if request.is_deed]
    moves = not change.states if change.intent in RULING_OUT else change.intent in MOVES
    kin = [n for n in live if (requests[n].intent in MOVES) == moves]
    if (kin or live) and change.intent != Intent.GO:
        change = _spelled_out(change, requests[(kin or live)[-1]], subjects[(kin or live)[-1]])
    named = [other for phrase in change.clause.objects for other in phrase.excepted or (phrase,)]
    about = [n for n in kin if any(is_same(new, old, world) for new in named for old in subjects[n])]
    if about:
        kept = [_without(r, named, world) if n in about else r for n, r in enumerate(requests)]
        return [*filter(None, kept), change]
    if change.intent in RULING_OUT or not alone:
        return [*requests, change]
    alike = [n for n in kin if _is_like(change, requests[n], world)]
    several = len({subjects[n] for n in live if subjects[n]}) > 1
    if several and len(alike) != 1:
        text = f'I cannot tell which part of the goal "{change.clause.text}" replaces.'
        raise question(f"{text} Please say the whole goal again.")
    gone = [n for n in live if not several or subjects[n] == subjects[alike[0]]]
    if gone and len(change.clause.objects) == len(subjects[gone[-1]]) == 1:
        old = subjects[gone[-1]][0]
        new = completed(change.clause.objects[0], old)
        if change.intent == Intent.TAKE and gone[-1] in kin:  # "take the mug instead"
            return with_phrase(requests, old, new)
        change = change.with_objects([new])
    return [*(request for n, request in enumerate(requests) if n not in gone), change]


def _spelled_out(change: Request, last: Request, subject: Things) -> Request:
    """The change with the phrases that its pronouns stand for, since those may be about to go."""
    if subject and all(phrase.points_back for phrase in change.clause.objects):
        change = change.with_objects(subject)
    pointed = [k for k in change.links(*TARGETS) if k.phrases[0].head in ("him", "there")]
    if pointed and (targets := last.targets):
        change = change.with_links(targets[0] if link in pointed else link for link in change.clause.links)
    return change


def _is_like(change: Request, request: Request, world: World) -> bool:
    old = request.clause.phrases(*TARGETS)
    same_way = all(
        any(is_same(new, place, world) for place in old) for new in change.clause.phrases(*TARGETS)
    )
    return request.states == change.states and same_way


def _without(request: Request, named: Sequence[NounPhrase], world: World) -> Request | None:
    """A request without some of its things, or None if that leaves none."""
    things = (phrase for phrase in request.clause.objects if not phrase.points_back)
    left = [phrase for phrase in things if not any(is_same(new, phrase, world) for new in named)]
    return request.with_objects(left) if left else None
