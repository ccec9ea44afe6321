"""Requests in the words of a skill's own phrases: its effects are wanted, or else the call itself."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.goals.quotes import unsealed
from stepgraph.language.goals.reading.draft import Change, Draft
from stepgraph.language.goals.reading.mentions import Use
from stepgraph.language.goals.reading.outcomes import Question, Unclear, key_of, question, refusal
from stepgraph.language.goals.reading.selections import Selection
from stepgraph.language.goals.requests import Request
from stepgraph.language.goals.skill_requests import Filled, fill, is_everyday
from stepgraph.language.resolver import same_thing
from stepgraph.language.skill_phrases import template_of
from stepgraph.task.errors import InputError
from stepgraph.task.facts import Fact, Form
from stepgraph.task.goals import Errand
from stepgraph.task.messages import ROBOT, Argument
from stepgraph.task.places import plain
from stepgraph.task.skills import SLOT, Parameter, Skill, SkillSet

_MOST_CALLS = 200
Things = Mapping[str, list[Selection]]


class Phrased(NamedTuple):
    """An `everyday` skill does no more than its verb says, so the general reading of the verb covers it."""

    skill: Skill
    filled: Filled
    everyday: bool
    times: int | None = None  # how often the call is wanted, whatever holds already


def phrased(request: Request, skills: SkillSet) -> Phrased | None:
    """The skill with a phrase that the request follows. One that needs nothing more comes first."""
    found, clause = [], request.clause
    repeats = [
        a for a in clause.quantities if a.unit == "times" and a.value and a.value % 1 == 0 and not a.upto
    ]
    once = replace(clause, quantities=tuple(a for a in clause.quantities if a not in repeats[:1]))
    once = replace(once, text=clause.text.replace(repeats[0].text, "").strip()) if repeats else once
    for skill in skills.skills.values():
        usual = bool(skill.effects) and all(p.type == "entity" for p in skill.parameters.values())
        for template in map(template_of, skill.phrases):
            counts_itself = not repeats or is_everyday(template) or template.is_keyword("times")
            if (filled := fill(template, clause if counts_itself else once, skill)) is not None:
                times = 1 if counts_itself else int(repeats[0].value or 1)
                anew = times != 1 or "again" in clause.manner
                found.append(Phrased(skill, filled, usual and is_everyday(template), times if anew else None))
    return min(found, key=_generality, default=None)


def _generality(match: Phrased) -> tuple[bool, int]:
    """ "Take a photo of {thing}" says more than "take {object}" does."""
    said = [phrase for value in match.filled.values() if not isinstance(value, str) for phrase in value]
    unfilled = len(match.filled) < len(match.skill.parameters) and not match.everyday
    return unfilled, sum(len(phrase.text) for phrase in said) - match.everyday


def call(match: Phrased, draft: Draft) -> None:
    """Add to the draft what a request for a skill wants. Raises Unclear for a value that does not fit."""
    skill, values, things = match.skill, {}, {}
    for name, said in match.filled.items():
        if isinstance(said, str):
            values[name] = unsealed(said)
        elif skill.parameters[name].type == "list":
            values[name] = _listed(skill.parameters[name], said)
        else:
            moved = any(
                f.kind == Form.AT and f.subject == f"{{{name}}}" for f in skill.effects + skill.requires
            )
            things[name] = draft.referents.of(Link(Role.OBJECT, "", said), Use.MOVED if moved else Use.WORKED)
    for name, parameter in skill.parameters.items():
        if name not in match.filled and not parameter.default and not _is_found_by_search(skill, name):
            things[name] = [_asked_for(skill, parameter, draft)]
    effects = [fact for fact in skill.effects if fact.kind != Form.HAND_EMPTY]
    effects = [fact for fact in effects if fact.subject != ROBOT] or effects
    slots = {slot for fact in effects for slot in SLOT.findall(f"{fact.subject} {fact.value}")}
    shown = effects and all(fact.kind != Form.EXISTS and not fact.negated for fact in effects)
    if shown and not values and match.times is None and slots == things.keys():
        draft.steps += [change for fact in effects for change in _changes(fact, skill, things, draft)]
    else:
        draft.steps += _errands(skill, values, things, 1 if match.times is None else match.times, draft)


def _is_found_by_search(skill: Skill, name: str) -> bool:
    """Whether the preconditions say what an argument must be, and only the effects are wanted."""
    slot = f"{{{name}}}"
    settled = any(
        (f.kind, f.value) == (Form.AT, slot) or (f.kind, f.subject) == (Form.IS_A, slot)
        for f in skill.requires
    )
    return settled and bool(skill.effects) and not any(slot in (f.subject, f.value) for f in skill.effects)


def _asked_for(skill: Skill, parameter: Parameter, draft: Draft) -> Selection:
    """The entity for an argument that the request leaves out: the only one so called, or the answer."""
    world, about = draft.world, NounPhrase(f"{skill.name} {parameter.name}")
    if parameter.type != "entity":
        raise question(f"{skill.name} needs its {parameter.name}. Please say it all again with that.")
    named = [t for t in world.of_kind(parameter.name) if parameter.name in world.profile(t).noun.split()]
    fitting = list(draft.settled.things.get(key_of(about), named))
    if len(fitting) == 1:
        return Selection(about, fitting)
    choices = fitting or [t for t in world.entities if world.is_movable(t) or not skill.holds(parameter.name)]
    choices.sort(key=lambda thing: not world.is_movable(thing))
    text = f"Which {parameter.name} should {skill.name} use: {world.names.listed(choices, 'or')}?"
    raise Unclear(Question(text, about, tuple(choices), 1))


def _listed(parameter: Parameter, said: tuple[NounPhrase, ...]) -> str:
    name = " ".join((*said[0].words, *said[0].codes))
    fitting = [
        v.value for v in parameter.values.values() if any(same_thing(name, other) for other in v.names)
    ]
    if len(said) > 1 or len(fitting) != 1:
        objection = parameter.objection(" and ".join(phrase.text for phrase in said))
        raise refusal(objection or f'"{said[0].text}" fits more than one {parameter.name}')
    return fitting[0]


def _changes(fact: Fact, skill: Skill, things: Things, draft: Draft) -> Iterator[Change]:
    def named(term: str) -> list[Selection]:
        if slot := SLOT.fullmatch(term):
            return things[slot[1]]
        known = [e.id for e in draft.world.entities.values() if plain(term) in (plain(e.id), plain(e.name))]
        return [Selection(NounPhrase(term), known[-1:] or [term])]

    for subject in named(fact.subject):
        if fact.kind == Form.AT:
            yield from (Change(subject, to, relation=fact.key, skill=skill.name) for to in named(fact.value))
        else:
            value = named(fact.value)[0].settle(draft.world)[0] if SLOT.fullmatch(fact.value) else fact.value
            yield Change(subject, attribute=fact.key, value=value, skill=skill.name)


def _errands(
    skill: Skill, values: Mapping[str, str], things: Things, times: int, draft: Draft
) -> list[Errand]:
    world = draft.world
    options = [[Argument(name, value)] for name, value in values.items()]
    for name, selections in things.items():
        for selection in selections:
            selection.drop(draft.untouched | draft.spared)
        chosen = [world.entities[t] for s in selections for t in s.settle(world) if t in world.entities]
        options.append([Argument(name, entity.name or entity.id, entity.id) for entity in chosen])
    calls = list(islice((each for each in product(*options) for _ in range(times)), _MOST_CALLS + 1))
    if not 0 < len(calls) <= _MOST_CALLS:
        raise refusal(
            f"that takes {f'more than {_MOST_CALLS} calls' if calls else 'no call'} of {skill.name}"
        )
    try:
        return [Errand(skill.name, skill.complete(arguments)) for arguments in calls]
    except InputError as error:
        raise refusal(str(error)) from error
