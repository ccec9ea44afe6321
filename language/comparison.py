"""The one comparison of two steps, or of two clauses. Words decide it, and no embedding does."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import product

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.gists import Gist, gist, marks, senses
from stepgraph.language.grammar import LANDMARKS, listed
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.quantities import Figure, Quantity

_MAX_ADDED = 3  # words that a report may have beyond its step's
_OTHERWISE = "says something else"
# A report that adds one of these did not do the step as it is written.
SHORTFALLS = listed(
    "wrong, wrongly, incorrect, incorrectly, mistake, accidentally, mistakenly, badly, poorly, improperly,"
    "partly, partially, halfway, half way, barely, hardly, loosely, slightly, incompletely, a bit, a little"
)
_IDLE_WORDS = frozenset("again back well first carefully successfully too".split())
_UNSURE_COLOURS = frozenset({"gray", "silver"})  # what one person calls so, the next calls black or white


class Match(IntEnum):
    """How far the words of two steps show them to be one."""

    CONTRARY = 0  # never one: a denial, other values, swapped roles, opposites
    OTHER_ACTION = 1  # the lexicon knows both actions, and they differ
    UNRELATED = 2  # the words do not tell
    ALIKE = 3  # one action on the same things, though either may say more
    SAME = 4  # either would pass as a report of the other


def compare(one: str, other: str) -> Match:
    """The match of two steps, which is the same whichever comes first."""
    first, second = gist(one), gist(other)
    if first.key == second.key:
        return Match.SAME
    if _contrary(first, second):
        return Match.CONTRARY
    ends = [action for side in (first, second) for action in side.actions[-1:]]
    if "bring" in ends and any(lexicon().action(action).motion == Motion.PUT for action in ends):
        return Match.OTHER_ACTION  # what is carried somewhere is still held
    if not (difference(one, other) or difference(other, one)):
        return Match.SAME
    if _within(first.clauses, second.clauses) or _within(second.clauses, first.clauses):
        return Match.ALIKE
    known = all(side.actions and all(map(lexicon().sense, side.actions)) for side in (first, second))
    shared = any(same_action(*pair) for pair in product(first.actions, second.actions))
    return Match.OTHER_ACTION if known and not shared else Match.UNRELATED


def difference(report: str, step: str, ignored: Collection[str] = (), leeway: int = _MAX_ADDED) -> str:
    """Why `report` is not `step` in other words, as the end of a sentence about it; "" if it is.

    Words may be reordered, swapped for synonyms, and up to `leeway` added or left out, but none replaced.
    Every value has to be given. The senses in `ignored` do not count.
    """
    said, due = gist(report), gist(step)
    if said.key == due.key:
        return ""
    if absent := missing(due, said):
        return f"does not give {' and '.join(quantity.text for quantity in absent)}"
    if due.quantities and (extra := missing(said, due)):
        return f"also gives {' and '.join(quantity.text for quantity in extra)}"
    hedged = any(c.conditions for c in said.clauses) and not any(c.conditions for c in due.clauses)
    if hedged or _contrary(said, due) or opposed(said, due) or SHORTFALLS & (said.words - due.words):
        return _OTHERWISE
    return "" if _same_words(said, due, {*ignored, *_IDLE_WORDS}, leeway) else _OTHERWISE


def is_attempt_at(report: str, step: str) -> bool:
    """Whether the report of a failure is about that step: "couldn't grab the mug, it slipped"."""
    tried, due = gist(report), gist(step)
    if _values_clash(tried, due) or _swapped(tried, due):
        return False
    return tried.key == due.key or _within(tried.clauses, due.clauses) or _within(due.clauses, tried.clauses)


def alike(one: Clause, other: Clause) -> bool:
    """Whether two clauses have one action, and the same things in every role that both fill.

    Whether the action happens is not looked at.
    """
    one, other = as_going(one), as_going(other)
    if not same_action(one.action, other.action) or _opposite_words(one.manner, other.manner, one, other):
        return False
    going = one.motion == Motion.GO  # each describes the way there differently
    for role in (Role.DESTINATION,) if going else Role:
        ours, theirs = (
            {mark for phrase in clause.phrases(role) for mark in _described(phrase, going)}
            for clause in (one, other)
        )
        if not (ours <= theirs or theirs <= ours):
            return False
    nouns = [{word for p in clause.objects for word in senses(p)[-1:]} for clause in (one, other)]
    return going or not all(nouns) or not nouns[0].isdisjoint(nouns[1])


def same_action(one: str, other: str) -> bool:
    """Whether two of the lexicon's actions are one, or one is a way of doing the other."""
    return lexicon().covers(one, other) or lexicon().covers(other, one)


def opposed(one: Gist, other: Gist) -> bool:
    """Whether one says "open" or "left" where the other says "close" or "right"."""
    pairs = product(one.words - other.words, other.words - one.words)
    turned = {(m, Role.SOURCE) for m, role in one.roles - other.roles if role == Role.DESTINATION}
    turned |= {(m, Role.DESTINATION) for m, role in one.roles - other.roles if role == Role.SOURCE}
    return bool(turned & (other.roles - one.roles)) or any(lexicon().are_opposite(*pair) for pair in pairs)


def missing(one: Gist, other: Gist) -> list[Quantity]:
    """The values of `one` that `other` does not give."""
    return [
        ours
        for ours in one.quantities
        if not any(ours.agrees(q) or _labels(one, ours) & _labels(other, q) for q in other.quantities)
    ]


def overlap(ours: frozenset[Hashable], theirs: frozenset[Hashable]) -> float:
    """The share that two sets have in common, 0 to 1."""
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def as_going(clause: Clause) -> Clause:
    """The clause as a going, if it is one of facing a thing."""
    there = (Link(Role.DESTINATION, "to", clause.objects),)
    return replace(clause, action="go", links=there) if clause.action == "face" and clause.objects else clause


def _labels(whole: Gist, quantity: Quantity) -> set[str]:
    """ "kit7", for both "KIT-7" and "kit 7"."""
    if quantity.kind == Figure.CODE:
        return {quantity.value}
    return {noun + mark for mark, noun in whole.traits if mark == quantity.value and not quantity.unit}


def _contrary(one: Gist, other: Gist) -> bool:
    if one.stance != other.stance or _denies(one, other) or _denies(other, one):
        return True
    if _values_clash(one, other) or _swapped(one, other) or _recoloured(one, other):
        return True
    # People who mean one step differ on left and right, so an opposite must be nearly all that differs.
    verbs = any(lexicon().are_opposite(*pair) for pair in zip(one.actions, other.actions, strict=False))
    return len(one.words ^ other.words) <= 2 + verbs and opposed(one, other)


def _denies(one: Gist, other: Gist) -> bool:
    """Whether one leaves undone, in some clause, what the other does."""
    undone = [c for c in one.clauses if not c.happens and c.action not in ("", "be")]
    undone = [c for c in undone if not any(own.happens and alike(c, own) for own in one.clauses)]
    return any(theirs.happens and alike(ours, theirs) for ours, theirs in product(undone, other.clauses))


def _values_clash(one: Gist, other: Gist) -> bool:
    """Leaving a value out is no clash, and "the second tube" does not contradict "two tubes"."""
    ours, theirs = (
        {q.kind == Figure.RANK for q in missing(*sides)} for sides in ((one, other), (other, one))
    )
    return bool(ours & theirs)


def _swapped(one: Gist, other: Gist) -> bool:
    """Red on blue against blue on red, and tube 1 in rack 2 against tube 2 in rack 1."""
    for ours, theirs in ((one.roles, other.roles), (one.traits, other.traits)):
        moves = {(old, new) for (a, old), (b, new) in product(ours - theirs, theirs - ours) if a == b}
        if any((new, old) in moves for old, new in moves):
            return True
    return False


def _recoloured(one: Gist, other: Gist) -> bool:
    ours, theirs = (
        {noun for word, noun in extra if lexicon().quality(word) == "colour" and word not in _UNSURE_COLOURS}
        for extra in (one.traits - other.traits, other.traits - one.traits)
    )
    return bool(ours & theirs)


def _same_words(said: Gist, due: Gist, ignored: set[str], leeway: int) -> bool:
    ours, theirs = ([a for a in side.actions if a not in ignored and a != "be"] for side in (said, due))
    placing = all(lexicon().covers("put", action) for action in (*ours, *theirs))
    verbless = due.quantities and placing and not (ours and theirs)  # "10 µL into A1"
    sides = () if verbless else ((ours, theirs), (theirs, ours))
    if not all(any(same_action(a, b) for b in others) for own, others in sides for a in own):
        return False
    words, wanted = (set(side.sequence) - ignored - set(side.actions) for side in (said, due))
    added, lacking = words - wanted, wanted - words
    if (added and lacking) or any(word in LANDMARKS for word in added | lacking):
        return False
    share = (len(wanted) + len(theirs)) // (2 if due.quantities else 3)
    close = len(added) <= leeway and len(lacking) <= min(leeway, share)
    return close and bool(ours or words or due.quantities)


def _within(clauses: Sequence[Clause], others: Sequence[Clause]) -> bool:
    """Whether each clause has its like among the others. "Turn left" counts only where it is all there is."""
    ours, theirs = ([c for c in side if c.action and c.phrases()] or side for side in (clauses, others))
    return bool(ours) and all(any(alike(clause, other) for other in theirs) for clause in ours)


def _described(phrase: NounPhrase, briefly: bool) -> frozenset[str]:
    return marks(phrase) if briefly else frozenset().union(*map(marks, phrase.walk()))


def _opposite_words(ours: Sequence[str], theirs: Sequence[str], *clauses: Clause) -> bool:
    bare = not any(clause.phrases(Role.DESTINATION) for clause in clauses)
    return bare and any(lexicon().are_opposite(*pair) for pair in product(ours, theirs))
