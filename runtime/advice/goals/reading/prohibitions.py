"""What a goal rules out, for the whole task."""

from __future__ import annotations

from dataclasses import replace

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.quantifiers import is_general
from stepgraph.language.requests import TARGETS, Request
from stepgraph.runtime.advice.goals.reading.draft import Draft
from stepgraph.runtime.advice.goals.reading.outcomes import Question, Unclear, refusal
from stepgraph.runtime.advice.goals.reading.referents import Referents, Use
from stepgraph.task.goals import Condition
from stepgraph.task.messages import ROBOT


def forbid(request: Request, draft: Draft, referents: Referents) -> None:
    """Add a prohibition to the draft. One that could mean several things covers them all."""
    clause, world = request.clause, draft.world
    motion = lexicon().action(clause.action).motion
    if clause.phrases(Role.LANDMARK) or (motion == Motion.GO and clause.phrases(Role.OTHER)):
        raise refusal(f'I cannot promise "{clause.text}": the world has no geometry')
    source = [link for link in clause.links if link.role == Role.SOURCE]
    things = _all_of(
        [replace(p, links=(*p.links, *source)) for p in clause.objects], Use.NAMED, draft, referents
    )
    places = _all_of(list(clause.phrases(*TARGETS, Role.PLACE)), Use.PLACE, draft, referents)
    moved = {
        thing
        for change in draft.changes
        if change.is_move and not change.implied
        for thing in change.things.things
    }
    if motion == Motion.GO:
        draft.kept += [Condition((ROBOT,), tuple(places), negated=True)] if places else []
    elif clause.phrases(*TARGETS, Role.PLACE) and not request.states:
        things = things if clause.objects else sorted(moved)
        draft.kept += [
            Condition((t,), tuple(places), negated=True)
            for t in things
            if places and world.place(t) not in places
        ]
    elif request.states:
        for attribute, value in request.states:
            for thing in things:
                if spelled := world.spelled(thing, attribute, "false" if value == "true" else "true"):
                    draft.kept.append(Condition((thing,), (), *spelled))
    elif clause.objects and clause.objects[0].is_pronoun and {*things} <= moved:
        return  # "...and then don't touch it"
    elif motion != Motion.NONE:
        draft.unmoved.update(things)
    elif clause.action in ("touch", "use", "skip", "be", "") or clause.verb in (
        "avoid",
        "bother",
        "worry",
        "include",
    ):
        draft.untouched.update(things)
        draft.kept += [
            Condition((t,), (p,), negated=True)
            for p in things
            if clause.action == "use"
            for t in sorted(moved - {p})
        ]
    else:
        draft.spared.update(things)


def _all_of(phrases: list[NounPhrase], use: Use, draft: Draft, referents: Referents) -> list[str]:
    """All that the phrases may mean. A thing that is not there needs no care, but a word unknown does."""
    things: list[str] = []
    for phrase in phrases:
        rest = "other" in phrase.modifiers or phrase.head in ("rest", "other")
        if rest:
            continue  # nothing is touched that the goal does not call for
        try:
            wide = (
                phrase
                if phrase.is_pronoun and not phrase.modifiers
                else replace(phrase, determiner="all", count=None)
            )
            selections = referents.of(Link(Role.OBJECT, "", (wide,)), use)
        except Unclear as unclear:
            if isinstance(unclear.outcome, Question) and unclear.outcome.choices and not phrase.is_pronoun:
                things += unclear.outcome.choices
            elif isinstance(unclear.outcome, Question) or not (
                lexicon().is_thing(phrase.head) or phrase.head == "one" or is_general(phrase)
            ):
                raise Unclear(
                    Question(
                        f'What is "{phrase.text}", which I am to leave alone?',
                        phrase,
                        tuple(draft.world.entities),
                    )
                ) from unclear
            continue
        things += [thing for selection in selections for thing in selection.things]
    return things
