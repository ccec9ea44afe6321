"""Idioms that say where a thing is, or is not, though nobody moves it."""

from collections.abc import Iterable
from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, Role, Stance, Tense
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import name_words
from stepgraph.language.narration.happenings import LOSE
from stepgraph.language.narration.idioms.rewriting import is_intransitive, lifted, other_links, told_as

_SEEING = listed("find, see, count, discover")
_ROLLING = listed("roll, slip, slide, bounce, fly, blow, run, go, end, land")
_ABSENT = listed("missing, gone, disappeared, vanished")


def absence(clause: Clause) -> list[Clause] | None:
    """ "The wallet is missing", "it is not on the desk", "there are none left"."""
    if clause.ensured or clause.agent or clause.stance not in (Stance.ASSERTED, Stance.DENIED):
        return None
    words, told = name_words(clause.text), replace(clause, stance=Stance.ASSERTED)
    if _ABSENT.intersection(words[-1:]) and "not" not in words:
        return [told_as(told, LOSE, clause.phrases())]
    objects, inner = lifted(clause, Role.PLACE)
    place = inner or clause.link(Role.PLACE)
    if place and clause.verb == "be" and clause.stance == Stance.DENIED and not clause.states:
        return [told_as(told, LOSE, objects, replace(place, role=Role.SOURCE))]
    return None


def finding(clause: Clause) -> list[Clause] | None:
    """ "Found it under the sofa", "it ended up in the sink", "three are left"."""
    remains = clause.verb == "leave" and clause.tense == Tense.PRESENT and is_intransitive(clause)
    if remains and any(phrase.count for phrase in clause.objects):
        return [replace(clause, action="be", links=_recast(clause.links, Role.DESTINATION, Role.PLACE))]
    seen = clause.action in _SEEING and clause.tense != Tense.COMMAND and "for" not in name_words(clause.text)
    objects, place = lifted(clause, Role.PLACE, Role.LANDMARK)
    if place and (seen or (clause.verb, clause.particle) == ("end", "up")):
        return [replace(told_as(clause, "be", objects, place), agent=None)]
    return None


def _recast(links: Iterable[Link | None], old: Role, new: Role) -> tuple[Link, ...]:
    return tuple(replace(link, role=new) if link.role == old else link for link in links if link)


def rolling(clause: Clause) -> list[Clause] | None:
    """ "The ball rolled under the bed", "it slipped out of the gripper", "it smashed on the floor"."""
    if clause.agent or not clause.objects or clause.objects[0].start > clause.start or clause.ensured:
        return None
    breaks = clause.verb in ("smash", "shatter", "break")
    objects, inner = lifted(clause, Role.LANDMARK, *[Role.PLACE] * breaks)
    links = _recast([inner, *other_links(clause)], Role.PLACE, Role.DESTINATION)
    if breaks:
        return [replace(told_as(clause, "fall" if links else "break", objects, *links), states=("broken",))]
    if clause.verb == "slip" or (inner and clause.verb in _ROLLING):
        return [told_as(clause, "fall", objects, *links)]
    return None
