"""What a goal rules out, for the whole task."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.goals.quantifiers import is_general, means_the_others
from stepgraph.language.goals.reading.draft import Draft
from stepgraph.language.goals.reading.mentions import Use
from stepgraph.language.goals.reading.moving import Mover
from stepgraph.language.goals.reading.outcomes import Question, Unclear, refusal
from stepgraph.language.goals.requests import TARGETS, Intent, Request, opposite
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.task.goals import Condition
from stepgraph.task.messages import ROBOT


def forbid(request: Request, draft: Draft) -> None:
    """Add a prohibition to the draft. One that could mean several things covers them all."""
    clause, world = request.clause, draft.world
    motion = clause.motion
    if request.links(Role.LANDMARK) or (motion == Motion.GO and request.links(Role.OTHER)):
        raise refusal(f'I cannot promise "{clause.text}": the world has no geometry')
    source = tuple(request.links(Role.SOURCE))
    said = clause.objects or clause.phrases(Role.OTHER, Role.INSTRUMENT)
    things = _all_of((phrase.plus(*source) for phrase in said), Use.NAMED, draft)
    places = tuple(_all_of(clause.phrases(*TARGETS, Role.PLACE), Use.PLACE, draft))
    moved = [change.things.things for change in draft.moves if not change.implied and not change.is_hold]
    if motion == Motion.GO:
        draft.kept += [Condition((ROBOT,), places, negated=True)] if places else []
    elif request.states:
        states = [(t, world.spelled(opposite(state), t)) for state in request.states for t in things]
        draft.kept += [Condition((thing,), (), *spelled) for thing, spelled in states if spelled]
    elif request.links(*TARGETS, Role.PLACE):
        things = things if said and said[0].head != "everything" else [t for t in world.entities if places]
        draft.kept += _kept_out(things, places, draft)
        there = {thing for thing in things if {*world.around(thing)} & {*places}}
        lasting = clause.verb in ("be", "belong", "leave", "keep", "stay") or clause.action == "want"
        if there and lasting:  # "it should not be there" asks for a move
            draft.doubted[clause.text] = there
    elif said and said[0].is_pronoun and things in moved:
        return  # "...and then don't touch it"
    elif motion != Motion.NONE:
        draft.unmoved.update(things)
    elif request.forbids_touching:
        draft.untouched.update(things)
        if clause.action == "use":
            draft.kept += _kept_out(world.entities, tuple(things), draft)
    else:
        draft.spared.update(things)


def _kept_out(things: Iterable[str], places: tuple[str, ...], draft: Draft) -> list[Condition]:
    world = draft.world
    outside = tuple(t for t in things if world.is_movable(t) and not {t, *world.around(t)} & {*places})
    return [Condition(outside, places, negated=True)] if outside and places else []


def leave(request: Request, draft: Draft) -> None:
    """ "Leave it on the desk" moves a thing only if it is somewhere else."""
    clause, mentions = request.clause, draft.referents.mentions
    targets, things = request.links(*TARGETS, Role.PLACE), clause.objects
    if keeper := [k for k in things[-1].links if k.preposition == "with" and is_person(k.phrases[0])]:
        links = tuple(link for link in things[-1].links if link not in keeper)
        given = request.with_links([Link(Role.RECIPIENT, "to", keeper[0].phrases)])
        Mover(given.with_objects((*things[:-1], replace(things[-1], links=links))), draft).read()
        return
    if targets and not things[0].points_back:
        there = replace(targets[0], role=Role.PLACE)
        placed = tuple(phrase.plus(there) for phrase in things)
        found = [draft.world.resolver.find(phrase) for phrase in placed]
        taken = any(mentions.is_held(entity.id) for each in found for entity in each.entities)
        if all(each.is_sure for each in found) and not taken:
            targets, things = [], placed
    carried = things[0].is_pronoun and any(map(mentions.is_held, mentions.arrivals))
    if request.links(Role.LANDMARK) or (targets and (targets[0].phrases[0].head != "there" or carried)):
        Mover(request, draft).read()
    else:
        alone = Request(Intent.FORBID, replace(clause, action="touch"))
        forbid(alone.with_links([Link(Role.OBJECT, "", things)]), draft)


def _all_of(phrases: Iterable[NounPhrase], use: Use, draft: Draft) -> list[str]:
    """All that the phrases may mean. A thing that is not there needs no care, but a word unknown does."""
    things: list[str] = []
    for phrase in phrases:
        anything = phrase.head == "everything" and not (phrase.modifiers or phrase.links or phrase.excepted)
        if means_the_others(phrase) or anything:
            continue  # nothing is touched that the goal does not call for
        definite = phrase.points_back or (phrase.determiner == "the" and not phrase.count)
        wide = phrase if definite else replace(phrase, determiner="all", count=None)
        try:
            things += [t for s in draft.referents.of(Link(Role.OBJECT, "", (wide,)), use) for t in s.things]
        except Unclear as unclear:
            outcome = unclear.outcome
            if isinstance(outcome, Question) and phrase.points_back:
                raise
            if isinstance(outcome, Question):
                things += outcome.choices
            elif not (
                lexicon().is_thing(phrase.head) or is_general(phrase) or phrase.head in draft.world.words
            ):
                text = f'What is "{phrase.text}", which I am to leave alone?'
                raise Unclear(Question(text, phrase, tuple(draft.world.entities))) from unclear
    return things
