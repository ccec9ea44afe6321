"""A goal's requests after a correction, such as "No, use the blue block instead"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.lexicon import lexicon
from stepgraph.language.replies import named_in, without_opening
from stepgraph.language.requests import MOVES, TARGETS, Intent, Request, read_requests, with_links
from stepgraph.runtime.advice.goals.reading.outcomes import Question, Unclear
from stepgraph.runtime.advice.goals.reading.world import World

_RULING_OUT = (Intent.FORBID, Intent.LEAVE)
_AGAIN = "Please say the whole goal again."


class _Slot(NamedTuple):
    role: Role
    phrase: NounPhrase


def corrected(
    requests: Sequence[Request], text: str, world: World, old: NounPhrase | None = None
) -> list[Request]:
    """The requests as a correction leaves them. `old` is the phrase that it replaces, if that is known.

    Raises Unclear if it could change more than one part of the goal, or none.
    """
    if named := named_in(text):
        return _substituted(requests, *named, old, text, world)
    changes = read_requests(without_opening(text), world.labels)
    commands = [change for change in changes if change.is_command]
    if (
        sum(change.intent in MOVES for change in commands) > 1
        and not any(p.is_pronoun for p in commands[0].clause.objects)
        and len(_topics(requests)) == 1
    ):
        return changes
    revised = list(requests)
    for change in changes:
        revised = (
            _revised(revised, change, world)
            if change in commands[:1] or change.intent in _RULING_OUT
            else [*revised, change]
        )
    return revised


def _ids(phrase: NounPhrase, world: World) -> frozenset[str]:
    return world.resolver.relations.ids(phrase)


def _same(said: NounPhrase, other: NounPhrase, world: World) -> bool:
    """Whether a correction's phrase names what a phrase of the goal does."""
    said = replace(said, head=other.head) if said.head == "one" and not said.codes else said
    if (said.head, said.codes) == (other.head, other.codes) and {*said.modifiers} <= {*other.modifiers}:
        return True
    return bool(_ids(said, world)) and _ids(said, world) == _ids(other, world)


def _substituted(
    requests: Sequence[Request],
    preposition: str,
    new: NounPhrase,
    old: NounPhrase | None,
    text: str,
    world: World,
) -> list[Request]:
    slots = {
        (phrase.words, phrase.codes): _Slot(link.role, phrase)
        for request in requests
        if request.is_command and request.intent != Intent.FORBID
        for link in request.clause.links
        for phrase in link.phrases
        if phrase.head not in ("it", "them", "there")
    }
    old = old or next(iter(new.excepted), None)
    if old and new.head == "one" and not (new.modifiers or new.links or new.count):  # "not the red one"
        narrowed = [
            s
            for s in slots.values()
            if _ids(_completed(old, s.phrase), world) & _ids(s.phrase, world) or _same(old, s.phrase, world)
        ]
        if len(narrowed) == 1:
            kept = narrowed[0].phrase
            return _with(
                requests,
                kept,
                replace(
                    kept,
                    text=text,
                    modifiers=tuple(w for w in kept.modifiers if w not in old.modifiers),
                    excepted=(*kept.excepted, old),
                ),
                "",
            )
    new = replace(new, excepted=())
    fitting = (
        [
            slot
            for slot in slots.values()
            if _same(old, slot.phrase, world)
            or _ids(_completed(old, slot.phrase), world) & _ids(slot.phrase, world)
        ]
        if old
        else _likeliest(list(slots.values()), preposition, new, world)
    )
    if not fitting and not old and (preposition or is_person(new)):
        moves = [request for request in requests if request.intent in MOVES]
        if moves and len(_topics(requests)) == 1:
            link = Link(Role.DESTINATION, preposition or "to", (new,))
            clause = with_links(moves[-1].clause, (*moves[-1].clause.links, link))
            return [
                Request(Intent.PLACE, clause) if request is moves[-1] else request for request in requests
            ]
    if len(fitting) != 1:
        options = " or ".join(f'"{slot.phrase.text}"' for slot in fitting or slots.values())
        raise Unclear(
            Question(f'What does "{new.text}" replace: {options}?' if options else _AGAIN, correction=text)
        )
    replaced = fitting[0].phrase
    new = _completed(new, replaced)
    if "other" in new.modifiers:
        new = replace(new, modifiers=tuple(w for w in new.modifiers if w != "other"), excepted=(replaced,))
    return _with(requests, replaced, new, preposition)


def _completed(new: NounPhrase, old: NounPhrase) -> NounPhrase:
    """ "The blue one", or just "blue" or "three", with the noun of the phrase that it replaces."""
    if new.head == "one" and new.count and not new.modifiers and not new.links:
        return replace(old, text=new.text, count=new.count, plural=new.count > 1, determiner="")
    described = new.modifiers if new.head == "one" else new.words
    if new.head != "one" and (
        lexicon().is_thing(new.head) or not (lexicon().quality(new.head) or new.head == "other")
    ):
        return new
    kept = tuple(word for word in old.modifiers if not lexicon().quality(word))
    return replace(
        new,
        head=old.head,
        modifiers=(*described, *kept),
        determiner=new.determiner or old.determiner,
        plural=old.plural,
    )


def _likeliest(slots: Sequence[_Slot], preposition: str, new: NounPhrase, world: World) -> list[_Slot]:
    """The phrases that a new one could stand in for, by its noun, and else by what sort of thing it is."""
    if preposition or is_person(new):
        return [s for s in slots if s.role in ((Role.SOURCE,) if preposition == "from" else TARGETS)]
    slots = [slot for slot in slots if slot.phrase.head != "me"]
    if _completed(new, NounPhrase(head="?")) != new:
        possible = [slot for slot in slots if _ids(_completed(new, slot.phrase), world)] or slots
        counted = [slot for slot in possible if slot.role == Role.OBJECT and new.count]
        return counted or [s for s in possible if not _same(new, s.phrase, world)] or possible
    if namesakes := [s for s in slots if lexicon().canonical(s.phrase.head) == lexicon().canonical(new.head)]:
        return [slot for slot in namesakes if not _same(new, slot.phrase, world)] or namesakes[:1]
    things = _ids(new, world) or {new.head}
    moved, places = ([s for s in slots if s.role in roles] for roles in ((Role.OBJECT,), TARGETS))
    if not any(map(world.takes_things, things)):
        return moved
    if not any(map(world.is_movable, things)):
        return places or moved
    return [
        s for s in (*moved, *places) if any(map(world.takes_things, _ids(s.phrase, world) or {s.phrase.head}))
    ] or moved


def _with(requests: Sequence[Request], old: NounPhrase, new: NounPhrase, preposition: str) -> list[Request]:
    def changed(link: Link) -> Link:
        phrases = tuple(new if (p.words, p.codes) == (old.words, old.codes) else p for p in link.phrases)
        return (
            link
            if phrases == link.phrases
            else replace(
                link,
                phrases=phrases,
                preposition=preposition or ("to" if link.role in TARGETS else link.preposition),
            )
        )

    def revised(request: Request) -> Request:
        links = [changed(link) for link in request.clause.links]
        if (
            new in (p for link in links if link.role == Role.OBJECT for p in link.phrases)
            and new.head != old.head
        ):
            links = [link for link in links if link.role != Role.SOURCE]  # it said where the old thing was
        return replace(request, clause=with_links(request.clause, links))

    return [
        revised(request) if request.is_command and request.intent != Intent.FORBID else request
        for request in requests
    ]


def _subjects(requests: Sequence[Request]) -> list[tuple[NounPhrase, ...]]:
    """The things that each request is about, with a pronoun taken as the things before it."""
    subjects: list[tuple[NounPhrase, ...]] = []
    for request in requests:
        named = tuple(phrase for phrase in request.clause.objects if phrase.head not in ("it", "them"))
        subjects.append(named or (subjects[-1] if subjects and request.intent != Intent.GO else ()))
    return subjects


def _topics(requests: Sequence[Request]) -> set[tuple[NounPhrase, ...]]:
    return {
        things
        for request, things in zip(requests, _subjects(requests), strict=True)
        if things and request.is_command and request.intent not in _RULING_OUT
    }


def _revised(requests: list[Request], change: Request, world: World) -> list[Request]:
    """The requests with one more, in place of those that it overrules."""
    subjects, said = _subjects(requests), change.clause.objects
    if {"too", "as well"} & {*change.clause.manner} or "also" in change.clause.text.casefold().split():
        return [*requests, change]
    live = [
        n for n, request in enumerate(requests) if request.is_command and request.intent not in _RULING_OUT
    ]
    kin = [
        n
        for n in live
        if (requests[n].intent in MOVES) == (change.intent in MOVES)
        or (change.intent in _RULING_OUT and (requests[n].intent in MOVES) != bool(change.states))
    ]
    if kin and (not said or said[0].head in ("it", "them")) and change.intent != Intent.GO:
        said = subjects[kin[-1]]
        rest = (link for link in change.clause.links if link.role != Role.OBJECT)
        change = replace(change, clause=with_links(change.clause, (Link(Role.OBJECT, "", said), *rest)))
    named = [other for phrase in said for other in (phrase.excepted or (phrase,))]
    about = [n for n in kin if any(_same(new, phrase, world) for new in named for phrase in subjects[n])]
    if about:
        kept = [
            _without(request, named, world) if n in about else request for n, request in enumerate(requests)
        ]
        return [*filter(None, kept), change]
    if change.intent in _RULING_OUT:
        return [*requests, change]
    targets = change.clause.phrases(*TARGETS)
    alike = [
        n
        for n in kin
        if requests[n].states == change.states
        and all(
            any(_same(t, p, world) or t.head == p.head for p in requests[n].clause.phrases(*TARGETS))
            for t in targets
        )
    ]
    if len(_topics(requests)) > 1 and len(alike) != 1:
        raise Unclear(
            Question(f'I cannot tell which part of the goal "{change.clause.text}" replaces. {_AGAIN}')
        )
    gone = [n for n in live if len(_topics(requests)) <= 1 or subjects[n] == subjects[alike[0]]]
    if (
        change.intent == Intent.TAKE and gone and len(said) == 1 and len(subjects[gone[-1]]) == 1
    ):  # "take the mug instead"
        return _with(requests, subjects[gone[-1]][0], _completed(said[0], subjects[gone[-1]][0]), "")
    if gone and len(said) == 1:
        new = _completed(said[0], subjects[gone[-1]][0]) if subjects[gone[-1]] else said[0]
        change = _with([change], said[0], new, "")[0]
    return [*(request for n, request in enumerate(requests) if n not in gone), change]


def _without(request: Request, named: Sequence[NounPhrase], world: World) -> Request | None:
    """A request without some of its things, or None if that leaves none."""
    left = tuple(
        p
        for p in request.clause.objects
        if not p.is_pronoun and not any(_same(new, p, world) for new in named)
    )
    links = (
        replace(link, phrases=left) if link.role == Role.OBJECT else link for link in request.clause.links
    )
    return replace(request, clause=with_links(request.clause, links)) if left else None
