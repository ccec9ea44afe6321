"""What the idioms share: taking a clause apart, and telling it with other words."""

from collections.abc import Iterable
from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.inflection import lemmas

IT = NounPhrase("it", head="it")


def is_intransitive(clause: Clause) -> bool:
    """Whether the object stands before the verb: "the box fell", "the box was moved"."""
    if not clause.objects or not clause.start <= (start := clause.objects[0].start) < clause.end:
        return False
    return bool(clause.verb) and clause.verb not in lemmas(clause.text[: start - clause.start])


def told_as(clause: Clause, action: str, objects: Iterable[NounPhrase], *links: Link) -> Clause:
    """The clause with another action, and with just those objects and links."""
    things = Link(Role.OBJECT, "", tuple(objects))
    links = (things, *links) if things.phrases else links
    return replace(clause, action=action, links=links, alternatives=())


def put_at(clause: Clause, objects: Iterable[NounPhrase], place: Link, *links: Link) -> Clause:
    """The clause as putting those objects at a place, whatever role that had."""
    return told_as(clause, "put", objects, replace(place, role=Role.DESTINATION), *links)


def other_links(clause: Clause, *roles: Role) -> list[Link]:
    """The clause's links, but for its objects and those in the given roles."""
    return [link for link in clause.links if link.role not in (Role.OBJECT, *roles)]


def lifted(clause: Clause, *roles: Role) -> tuple[list[NounPhrase], Link | None]:
    """The objects without the first link in those roles that hangs on the last of them, and that link."""
    links = clause.objects[-1].links if clause.objects else ()
    link = next((link for link in links if link.role in roles and not link.negated), None)
    return [replace(p, links=tuple(own for own in p.links if own != link)) for p in clause.objects], link
