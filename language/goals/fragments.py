"""Scraps of sentences, joined to what they go with: "the pliers. over here", "not the red one though"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.clauses import Link, NounPhrase, Role, Stance
from stepgraph.language.goals.requests import IT, ME, MOVES, RULING_OUT, TARGETS, Intent, Request
from stepgraph.language.tagging import is_place

_ALSO = re.compile(r"\b(?:and|also|plus|then)\W*$", re.IGNORECASE)
_NOT = re.compile(r"\b(?:not|except|except for|apart from)\W*$", re.IGNORECASE)


def joined(requests: Sequence[Request], scrap: Request) -> list[Request] | None:
    """The requests with a scrap made part of them, or None if it stays one."""
    *earlier, last = requests
    clause = scrap.clause
    if clause.unread or clause.verb not in ("", "forget"):
        return None
    if clause.objects and (_NOT.search(scrap.lead) or clause.objects[0].determiner == "no"):
        bare = not last.clause.verb and not last.clause.links  # the "not" itself
        things = (replace(phrase, determiner="all") for phrase in clause.objects)
        ruled_out = Request(Intent.FORBID, replace(clause, action="skip", stance=Stance.DENIED))
        return [*(earlier if bare else requests), ruled_out.with_objects(things)]
    added = {"too", "as well"} & {*clause.manner} or (_ALSO.search(scrap.lead) and clause.objects)
    if added and (again := repeated(requests, scrap)):
        return [*requests, *again]
    if scrap.states and not clause.links:  # "off, please"
        return [*requests, Request(Intent.SET, clause, scrap.states).with_objects([IT])]
    target = _as_target(scrap, last)
    if target and last.intent == Intent.FRAGMENT and last.clause.objects and not last.clause.verb:
        whole = Request(Intent.PLACE, replace(last.clause, connective=""))
        return [*earlier, _sent(whole, target)]
    if target and (last.intent in (Intent.REMARK, Intent.TAKE) and last.clause.objects):
        return [*requests, Request(Intent.PLACE, clause).with_links([target])]
    if target and last.intent in (Intent.PLACE, Intent.FETCH) and not last.targets:
        return [*earlier, _sent(last, target)]
    return None


def _as_target(scrap: Request, last: Request) -> Link | None:
    """ "Onto the table", "me", or a bare "hamper, please" after a thing."""
    links = [link for link in scrap.clause.links if link.phrases != (IT,) and link.phrases[0].head != "it"]
    if len(links) != 1:
        return None
    link, phrase = links[0], links[0].phrases[0]
    if phrase.head in ("me", "here"):
        return Link(Role.RECIPIENT, "to", (ME,))
    bare = link.role == Role.OBJECT and not phrase.determiner and is_place(phrase.name)
    if bare and last.intent == Intent.REMARK and len(link.phrases) == 1:
        return Link(Role.DESTINATION, "to", (phrase.unlinked,))
    return link if link.role in TARGETS else None


def _sent(request: Request, target: Link) -> Request:
    """An exception that ends the sentence limits the things, not the place."""
    place = target.phrases[-1]
    limits = place.excepted if place.determiner == "the" else ()
    things = [replace(phrase, excepted=phrase.excepted + limits) for phrase in request.clause.objects]
    request = request.with_objects(things) if things else request
    plain = replace(
        target, phrases=(*target.phrases[:-1], replace(place, excepted=place.excepted[len(limits) :]))
    )
    return request.with_links((*request.clause.links, plain))


def repeated(requests: Sequence[Request], request: Request) -> list[Request]:
    """What "the plate too" and "repeat that with the plate" ask for: the last requests, of other things."""
    things: list[NounPhrase] = [p for p in request.clause.phrases() if p.head not in ("it", "me")]
    commands = [other for other in requests if other.is_command]
    if not things or not commands or request.targets:
        return []
    named = (n for n, c in enumerate(commands) if any(not p.is_pronoun for p in c.clause.objects))
    first, *rest = commands[max(named, default=0) :]
    if first.intent not in (*MOVES, *RULING_OUT, Intent.SET, Intent.OTHER):
        return []
    first = first.with_links(link for link in first.clause.links if link.role != Role.SOURCE)
    return [first.with_objects(things), *rest]
