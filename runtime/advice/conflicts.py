"""The one check of candidates against the world. What the world does not know rules nothing out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from stepgraph.language.clauses import Clause, NounPhrase, Role
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.reader import read
from stepgraph.language.resolver import Fit, Resolver, same_thing
from stepgraph.runtime.advice.state import State
from stepgraph.task.facts import Fact, Form
from stepgraph.task.messages import ROBOT, Argument, Candidate, Entity, KeyValue
from stepgraph.task.skills import Skill, SkillSet, bind

HAND = Entity("hand of the robot", attributes=(KeyValue("empty", "true"),))  # in a scene that knows it to be


def check(
    candidates: Sequence[Candidate], scene: Sequence[Entity], skills: SkillSet | None
) -> list[Candidate]:
    """Those with nothing against them first, in their order, then the rest by probability.

    With no skills, the words are judged.
    """
    state, judged = State(scene, skills or SkillSet({})), []
    resolver = Resolver(() if skills else scene)
    for candidate in candidates:
        reason = candidate.conflict
        if skills and candidate.skill:
            reason = reason or objection(state, skills[candidate.skill], candidate.arguments)
        elif not skills:  # only the first action, since that may change what the later ones meet
            reason = reason or "".join(_against_words(c, state, resolver) for c in read(candidate.text)[:1])
        judged.append(replace(candidate, conflict=reason))
    return sorted(judged, key=lambda c: (True, -c.probability) if c.conflict else (False, 0.0))


def objection(state: State, skill: Skill, arguments: Sequence[Argument]) -> str:
    """Why a call is impossible or pointless, or ""."""
    exact = [f"{{{name}}}" for name, p in skill.parameters.items() if not (p.is_free or p.interchangeable)]
    unmade = {fact.subject for fact in skill.effects if fact.kind == Form.EXISTS and not fact.negated}
    unmade |= {fact.subject for fact in skill.requires if fact.kind == Form.EXISTS}
    for fact in (*(Fact(Form.EXISTS, term) for term in exact if term not in unmade), *skill.requires):
        if reason := _broken(state, fact, skill, arguments):
            return reason
    moves = [fact for fact in skill.effects if fact.kind == Form.AT and not fact.negated]
    moves = [
        state.filled(fact, skill, arguments)
        for fact in moves
        if fact.subject in exact or "{" not in fact.subject
    ]
    if circular := next((move for move in moves if move.subject == move.value), None):
        return f"{circular.subject} cannot go into itself"
    only_moves = len(moves) == sum(fact.kind != Form.HAND_EMPTY for fact in skill.effects)
    there = all(state.place(move.subject) == move.value and state.shows(move) for move in moves)
    return _already(state, moves[0].subject) if moves and only_moves and there else ""


def _already(state: State, thing: str) -> str:
    return f"{thing} is already {'held' if state.place(thing) == ROBOT else f'at {state.place(thing)}'}"


def _broken(state: State, fact: Fact, skill: Skill, arguments: Sequence[Argument]) -> str:
    filled = state.filled(fact, skill, arguments)
    shown = state.shows(filled)
    if shown or (fact.kind == Form.AT and not fact.negated and _may_be_at(state, fact, skill, arguments)):
        return ""
    if fact.is_holding and state.held and state.skills.one_handed:
        return f"{filled.subject} is not held: the hand holds {state.held[0]}"
    if fact.is_holding and shown is None and HAND.id in state.entities:
        return f"{filled.subject} is not held: the hand is empty"
    return state.against(filled) if shown is False else ""


def _may_be_at(state: State, fact: Fact, skill: Skill, arguments: Sequence[Argument]) -> bool:
    """Names from text are loose: "knife" may be the "butter knife", and "a slice" anything."""

    def may_be(term: str, thing: str) -> bool:
        argument, name = bind(term, arguments), state.entities.get(thing, Entity()).name or thing
        if argument.entity_id and not skill.parameters[argument.name].interchangeable:
            return argument.entity_id == thing
        lists = (p.values for other in state.skills.skills.values() for p in other.parameters.values())
        name = next((values[name].names[0] for values in lists if name in values), name)
        return lexicon().is_a(name, "piece") or any(same_thing(own, name) for own in skill.names(argument))

    if fact.is_holding:
        return any(may_be(fact.subject, thing) for thing in state.held)
    around = state.around(state.filled(fact, skill, arguments).subject)
    return not fact.key and any(may_be(fact.value, place) for place in around)


def _against_words(clause: Clause, state: State, resolver: Resolver) -> str:
    """Only what a step plainly says counts against it."""
    action = lexicon().action(clause.action)
    if not clause.happens or action.motion == Motion.MAKE or action.name in ("replace", "bake", "grow"):
        return ""
    for things in (_meant(phrase, resolver) for phrase in clause.phrases()):
        if things and not any(thing.exists for thing in things):
            return f"{things[0].name} no longer exists"
    moved = [thing.id for phrase in clause.objects[:1] for thing in _meant(phrase, resolver) if thing.exists]
    places = [state.place(thing) for thing in moved]
    if not (places and all(places)):
        return ""
    if action.name == "take" and {*places} == {ROBOT} and not clause.phrases(Role.SOURCE):
        return _already(state, moved[0])
    if action.motion not in (Motion.PUT, Motion.MOVE) or ROBOT in places:
        return ""
    targets = [phrase for phrase in clause.phrases(Role.DESTINATION) if not phrase.links]
    if targets and all(p in resolver.relations.ids(t) for p, t in product(places, targets)):
        return _already(state, moved[0])
    # "Put the egg in the bowl" may include picking it up, unless the hand is seen to be busy.
    lets_go = action.name in ("drop", "release") or clause.particle == "down"
    busy = state.held and action.motion == Motion.PUT
    return state.against(Fact(Form.AT, moved[0], ROBOT)) if lets_go or busy else ""


def _meant(phrase: NounPhrase, resolver: Resolver) -> Sequence[Entity]:
    """Nothing for "another egg", "the melted ice" or "a slice of bread": those may be new things."""
    found = resolver.find(replace(phrase, links=()))
    new = phrase.determiner in ("a", "another", "some") or phrase.portion or phrase.ordinal or phrase.count
    named = found.fit >= Fit.SYNONYM and not found.unverified and "other" not in phrase.modifiers
    return found.entities if named and not new else ()
