"""Idioms that name where a thing goes."""

import re
from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Tense
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import lemmas, name_words
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.narration.happenings import LOSE
from stepgraph.language.narration.idioms.rewriting import (
    IT,
    is_intransitive,
    lifted,
    other_links,
    put_at,
    told_as,
)
from stepgraph.language.narration.nouns import is_a, is_piece
from stepgraph.language.narration.references import reference
from stepgraph.language.things import holds_things

_STILL = listed(
    "show, point, say, check, see, find, face, compare, listen, talk, read, want, set, adjust, turn"
)
_LODGING = listed("plant, sow, bury, wedge, lodge, pin, perch, prop, dock, moor, archive, bag, box")
_ON_A_SIDE = re.compile(r"\bon the \w+(?: hand)? side of $", re.IGNORECASE)
_STILL_ACTIONS = listed("rotate, increase, decrease, check, say, find, wait, want, keep, raise, lower, face")


def on_top(clause: Clause) -> list[Clause] | None:
    """ "On top" is on top of it."""
    tops = [p for p in clause.phrases(Role.DESTINATION) if p.text.lower() == "top" and not p.links]
    if not tops and "on top" not in clause.manner:
        return None
    on_it = Link(Role.DESTINATION, "on", (IT,))
    return [told_as(clause, clause.action, clause.objects, on_it, *other_links(clause, Role.DESTINATION))]


def over_there(clause: Clause) -> list[Clause] | None:
    """In "put it on the counter there", the counter is the goal."""
    objects, place = lifted(clause, Role.PLACE)
    if place and any(phrase.head in ("there", "here") for phrase in clause.phrases(Role.DESTINATION)):
        return [told_as(clause, clause.action, objects, replace(place, role=Role.DESTINATION))]
    return None


def on_a_side(clause: Clause) -> list[Clause] | None:
    """The left side of the table is on the table, though the left side of the lamp is beside it."""
    side = next((link for link in clause.links if link.preposition in ("left of", "right of")), None)
    if side is None or not holds_things(side.phrases[0].name):
        return None
    if not _ON_A_SIDE.search(clause.text[: side.phrases[0].start - clause.start]):
        return None
    on = replace(side, role=Role.PLACE if clause.verb == "be" else Role.DESTINATION, preposition="on")
    return [replace(clause, links=tuple(on if link is side else link for link in clause.links))]


def propelling(clause: Clause) -> list[Clause] | None:
    """Almost any verb moves its object if it has a goal: "knock it onto the floor", "tape it to the wall"."""
    action = lexicon().action(clause.action)
    still = clause.verb in _STILL or clause.action in {"be", "swap", LOSE} | _STILL_ACTIONS
    moves_anyway = action.motion not in (Motion.NONE, Motion.MAKE) and action.name != "add"
    if still or moves_anyway or not clause.objects:
        return None
    if clause.tense == Tense.PRESENT and is_intransitive(clause) and "be" in lemmas(clause.text):
        return None  # "they are built into the wall"
    measured = reference(clause.objects[0]).amount
    objects, over = lifted(clause, Role.LANDMARK) if measured else (list(clause.objects), None)
    goals = [link for link in (*clause.links, over) if link and not link.negated]
    goal = next((k for k in goals if k.role == Role.DESTINATION or k.preposition == "above"), None)
    if goal is None or goal.preposition == "towards" or not _is_a_place(goal.phrases[0]):
        return None
    links = [*filter(None, [over]), *other_links(clause)]
    left = action.state[:1] if action.state and action.state[1] == "true" else ()  # taped, glued
    moved = told_as(clause, "pour" if measured else "put", objects, *links)
    return [replace(moved, states=clause.states + left)]


def _is_a_place(phrase: NounPhrase) -> bool:
    """The bowl of "chop it into a bowl" is one. The cubes of "chop it into cubes" are not."""
    particular = phrase.determiner in ("the", "my", "your", "its") or phrase.codes or phrase.is_pronoun
    return not is_piece(phrase.text) and bool(particular or is_a(phrase.head, "holder of things"))


def sharing_out(clause: Clause) -> list[Clause] | None:
    """ "Pour some into tube 1 and tube 2" pours some into each."""
    goal = clause.link(Role.DESTINATION, Role.RECIPIENT)
    if goal is None or goal.either or len(goal.phrases) < 2 or len(clause.objects) != 1:
        return None
    each = "each" in name_words(clause.text) and clause.objects[0].determiner != "the"
    if not (each or reference(clause.objects[0], poured=clause.action == "pour").amount):
        return None
    others = [link for link in clause.links if link is not goal]
    return [replace(clause, links=(*others, replace(goal, phrases=(place,)))) for place in goal.phrases]


def lodging(clause: Clause) -> list[Clause] | None:
    """The bed of "planted eight in the bed" is where they go, not where they were."""
    objects, place = lifted(clause, Role.PLACE)
    if clause.verb not in _LODGING or not place or clause.phrases(Role.DESTINATION):
        return None
    return [put_at(clause, objects, place, *other_links(clause))]
