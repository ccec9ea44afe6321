"""Which of a question's choices a reply picks."""

from __future__ import annotations

from collections.abc import Sequence

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.commands import agrees
from stepgraph.language.goals.reading.outcomes import Question
from stepgraph.language.goals.reading.world import World
from stepgraph.language.replies import Named, each_named_in, takes_all, takes_any
from stepgraph.language.resolver import Fit


def chosen(question: Question, reply: str, world: World) -> tuple[list[str], bool]:
    """The choices that fit a reply, and whether it means them all or has only narrowed the question."""
    choices, count = list(question.choices), question.count
    if takes_all(reply) or (agrees(reply) and question.is_yes_or_no):
        return choices, True
    if agrees(reply) is False:
        return list(question.otherwise), True
    if takes_any(reply):
        return sorted(choices, key=world.effort)[: count or 1], True
    parts = each_named_in(reply)
    picked = [_picked(named, choices, count, world) for named in parts]
    things = list(dict.fromkeys(thing for each in picked for thing in each)) if all(picked) else []
    if count and len(things) > count and takes_any(reply.partition(" ")[0]):  # "any but the red one"
        things = sorted(things, key=world.effort)[:count]
    several = len(parts) == len(things) or any(named.phrase.plural for named in parts)
    return things, several or count is None or len(things) <= count


def _picked(named: Named, choices: Sequence[str], count: int | None, world: World) -> list[str]:
    phrase = named.phrase
    at = NounPhrase(head="one", links=(Link(Role.PLACE, "in", (phrase,)),))
    described = NounPhrase(head="one", modifiers=phrase.words, codes=phrase.codes)
    readings = [phrase, at] if named.preposition else [phrase, described, at]
    if phrase.head == "one" and not (phrase.modifiers or phrase.links or phrase.excepted):
        if phrase.ordinal:  # in the order in which the question named them
            return list(choices[phrase.ordinal - 1 :][:1] if phrase.ordinal > 0 else choices[-1:])
        if phrase.count and count is None:
            return sorted(choices, key=world.effort)[: phrase.count] if phrase.count <= len(choices) else []
        readings = [NounPhrase(head="one", codes=phrase.codes or (str(phrase.count),))]
    for found in (world.find(reading, among=choices) for reading in readings):
        if found.fit > Fit.GUESS and not found.unverified:
            return found.ids
    return []
