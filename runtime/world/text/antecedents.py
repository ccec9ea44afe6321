"""What "it", "them", "she" and "two more" stand for, judged by what was said before."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from stepgraph.language.clauses import Role
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.narration import is_a
from stepgraph.runtime.world.text.mentions import PLACES, Mention, motion_of

_BEARERS = {"open": "container", "locked": "container", "on": "device"}  # what can be in each state


def with_nouns(mentions: Sequence[Mention]) -> list[Mention]:
    """The mentions, each that borrows its noun now with a name. "Them" may become several, and "it" none."""
    named: list[Mention] = []
    for mention in mentions:
        if not mention.said.borrows or mention.is_robot or mention.phrase.head == "me":
            named.append(mention)
        elif mention.is_person:
            named += [_as(mention, person.said.name) for person in _person(mention, named)] or [mention]
        elif not mention.within:
            named += [_as(mention, _name(mention, thing)) for thing in _things(mention, named)] or [mention]
    return named


def _as(mention: Mention, name: str) -> Mention:
    return replace(mention, said=replace(mention.said, name=name))


def _name(mention: Mention, antecedent: Mention) -> str:
    """ "The grey one" and "the other one" take only the noun; "it" takes the whole name."""
    if mention.phrase.head in ("it", "them", "there") or not (
        mention.said.name or mention.said.which.name == "OTHER"
    ):
        return antecedent.said.name
    noun = antecedent.said.name.split()[-1 - len(antecedent.phrase.codes) :][0]
    return f"{mention.said.name} {noun}".strip()


def _person(mention: Mention, before: Sequence[Mention]) -> list[Mention]:
    """A subject is the last person who acted or received; an object is never the one who acts."""
    if mention.phrase.head != "him":
        return []
    acting = {other.said.name for other in before if other.role is None and other.clause is mention.clause}
    people = [other for other in before if other.is_person and other.said.name not in ("", *acting)]
    return people[-1:]


def _things(mention: Mention, before: Sequence[Mention]) -> list[Mention]:
    """From the latest clause that has something that fits."""
    others = {other.said.name for other in before if other.clause is mention.clause}
    earlier = [m for m in before if m.is_thing and m.said.name not in ("", *others) and not m.within]
    clauses = [list(group) for _, group in groupby(earlier, key=lambda other: id(other.clause))]
    for choose in (_agreeing, _fitting):
        for candidates in reversed(clauses):
            if chosen := choose(mention, candidates):
                return chosen
    return []


def _agreeing(mention: Mention, candidates: Sequence[Mention]) -> list[Mention]:
    """Those that fit, if they are as many as the pronoun says."""
    said = mention.said
    if mention.phrase.head == "it" and not said.amount:
        return _fitting(mention, [other for other in candidates if not _is_several(other)])
    chosen = _fitting(mention, candidates)
    several = len(chosen) > 1 or any(map(_is_several, chosen))
    return chosen if several or not (mention.phrase.head == "them" or (said.count or 0) > 1) else []


def _is_several(mention: Mention) -> bool:
    return mention.said.count != 1 and (
        mention.phrase.plural or mention.phrase.head == "them" or bool(mention.said.count)
    )


def _fitting(mention: Mention, candidates: Sequence[Mention]) -> list[Mention]:
    objects = [m for m in candidates if m.role in (Role.OBJECT, None)]
    places = [m for m in candidates if m.role in (*PLACES, Role.SOURCE)]
    if mention.phrase.head == "there":
        return places[-1:]
    if mention.role in (*PLACES, Role.SOURCE):
        return ([m for m in (*objects, *places) if is_a(m.said.name, "container")] or objects or places)[:1]
    if kind := _BEARERS.get(_attribute(mention)):
        filled = [m for m in places if m.role != Role.SOURCE and motion_of(m.clause) != Motion.TAKE]
        ranked = (*filled, *objects) if kind == "container" else (*objects, *filled)
        return ([m for m in ranked if is_a(m.said.name, kind)] or objects or places)[:1]
    objects = objects or [
        m for m in places if motion_of(m.clause) == Motion.GO and motion_of(mention.clause) != Motion.PUT
    ]
    return objects if mention.phrase.head == "them" and not mention.said.count else objects[-1:]


def _attribute(mention: Mention) -> str:
    """The state that the mention's clause gives or tells, if any."""
    states = (lexicon().action(mention.clause.action).state, *map(lexicon().state, mention.clause.states))
    return next((state[0] for state in states if state), "")
