"""Which noun "that is red" describes in "everything on the table that is red"."""

from __future__ import annotations

from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.goals.quantifiers import is_general, relative_number
from stepgraph.language.goals.reading.outcomes import question
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import Request

_PLACES = (Role.PLACE, Role.SOURCE, Role.DESTINATION)


def reattached(request: Request, world: World) -> Request:
    """The request, with each description of a place that is meant of its things moved to them.

    Raises Unclear for one that could be either's.
    """
    clause = request.clause
    if not request.is_command or not clause.objects:
        return request
    *others, thing = clause.objects
    moved: list[Link] = []

    def shorn(link: Link) -> Link:
        if link.role not in _PLACES or not link.phrases:
            return link
        place = link.phrases[-1]
        own = [k for k in place.links if not _is_of_things(k, place, link.role, clause, world)]
        moved.extend(k for k in place.links if k not in own)
        return replace(link, phrases=(*link.phrases[:-1], replace(place, links=tuple(map(shorn, own)))))

    inner, outer = tuple(map(shorn, thing.links)), tuple(map(shorn, clause.links))
    described = replace(thing, links=(*inner, *moved))
    own = thing.links[:1] if relative_number(thing, clause) else ()
    # In "the cups and plates that are red", the cups are red too.
    shared = (*own, *moved) if thing.plural and " " not in thing.text else ()
    if not moved and not (shared and others):
        return request
    others = [replace(p, links=(*map(shorn, p.links), *shared)) if shared and p.plural else p for p in others]
    return request.with_links(outer).with_objects((*others, described))


def _is_of_things(told: Link, place: NounPhrase, role: Role, clause: Clause, world: World) -> bool:
    thing, plural = clause.objects[-1], relative_number(place, clause)
    if plural is None or told is not place.links[0]:
        return False
    several = thing.plural and thing.head != "everything"
    if plural != place.plural or plural != several:  # the verb agrees with only one of them
        return plural != place.plural
    plain = place.unlinked
    found = world.resolver.find(replace(plain, links=(told,)))
    fits = found.is_sure
    if fits and {*found.ids} < world.ids(plain):
        return False  # it tells that place from others
    described = world.resolver.find(replace(thing, links=(told,)))
    telling = described.is_sure
    if not (told.negated or is_general(thing) or telling):
        return False
    if not told.negated and (fits or role == Role.DESTINATION):
        if {*described.ids} in (set(), world.ids(thing.unlinked)):
            return False
        raise question(f'Is "{thing.text}" or "{place.text}" described? Please say it another way.')
    return True
