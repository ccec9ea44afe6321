"""Requests in the words of a skill's own phrases: its effects are wanted, or else the call itself."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.requests import Request
from stepgraph.language.resolver import same_thing
from stepgraph.language.templates import Filled, fill, is_everyday
from stepgraph.runtime.advice.goals.reading.draft import Change, Draft
from stepgraph.runtime.advice.goals.reading.outcomes import Question, Unclear, refusal
from stepgraph.runtime.advice.goals.reading.referents import Referents, Use
from stepgraph.runtime.advice.goals.reading.selections import Selection
from stepgraph.task.errors import InputError
from stepgraph.task.facts import Fact, Form
from stepgraph.task.goals import Errand
from stepgraph.task.messages import ROBOT, Argument
from stepgraph.task.skills import SLOT, Parameter, Skill, SkillSet

_MOST_CALLS = 200


def phrased(request: Request, skills: SkillSet) -> Iterator[tuple[Skill, Filled, bool]]:
    """Each skill with a phrase that the request follows, what fills its slots, and whether it is everyday.

    An everyday skill does no more than its verb says, so the general reading of that verb covers it.
    """
    for skill in skills.skills.values():
        free = {name for name, parameter in skill.parameters.items() if parameter.is_free}
        for phrase in skill.phrases:
            if (filled := fill(phrase, request.clause, free)) is not None:
                entities = all(parameter.type == "entity" for parameter in skill.parameters.values())
                yield skill, filled, entities and bool(skill.effects) and is_everyday(phrase)


def call(skill: Skill, filled: Filled, draft: Draft, referents: Referents) -> None:
    """Add to the draft what a request for the skill wants. Raises Unclear for a value that does not fit."""
    values: dict[str, str] = {}
    things: dict[str, list[Selection]] = {}
    for name, said in filled.items():
        parameter = skill.parameters[name]
        if isinstance(said, str):
            values[name] = said
        elif parameter.type == "list":
            values[name] = _listed(parameter, said)
        else:
            moved = any(
                f.kind == Form.AT and f.subject == f"{{{name}}}" for f in (*skill.effects, *skill.requires)
            )
            things[name] = referents.of(Link(Role.OBJECT, "", said), Use.MOVED if moved else Use.WORKED)
    effects = [fact for fact in skill.effects if fact.kind != Form.HAND_EMPTY]
    effects = [fact for fact in effects if fact.subject != ROBOT] or effects
    slots = {slot for fact in effects for slot in SLOT.findall(f"{fact.subject} {fact.value}")}
    shown = effects and all(fact.kind != Form.EXISTS and not fact.negated for fact in effects)
    if shown and not values and slots == things.keys():
        draft.steps += [change for fact in effects for change in _changes(fact, skill, things, draft)]
    else:
        draft.steps += _errands(skill, values, things, draft)


def _listed(parameter: Parameter, said: tuple[NounPhrase, ...]) -> str:
    name = " ".join((*said[0].words, *said[0].codes))
    fitting = [
        v.value for v in parameter.values.values() if any(same_thing(name, known) for known in v.names)
    ]
    if len(said) > 1 or len(fitting) != 1:
        raise refusal(
            parameter.objection(" and ".join(phrase.text for phrase in said))
            or f'"{said[0].text}" fits more than one {parameter.name}'
        )
    return fitting[0]


def _changes(fact: Fact, skill: Skill, things: dict[str, list[Selection]], draft: Draft) -> Iterator[Change]:
    def named(term: str) -> list[Selection]:
        if slot := SLOT.fullmatch(term):
            return things[slot[1]]
        known = [
            e.id
            for e in draft.world.entities.values()
            if term.casefold() in (e.id.casefold(), e.name.casefold())
        ]
        return [Selection(NounPhrase(term), known[-1:] or [term])]

    for subject in named(fact.subject):
        if fact.kind == Form.AT:
            yield from (
                Change(subject, place, relation=fact.key, skill=skill.name) for place in named(fact.value)
            )
        else:
            value = named(fact.value)[0].settle(draft.world)[0] if SLOT.fullmatch(fact.value) else fact.value
            yield Change(subject, attribute=fact.key, value=value, skill=skill.name)


def _errands(
    skill: Skill, values: dict[str, str], things: dict[str, list[Selection]], draft: Draft
) -> list[Errand]:
    world = draft.world
    options = {name: [Argument(name, value)] for name, value in values.items()}
    for name, selections in things.items():
        for selection in selections:
            selection.drop(draft.untouched | draft.spared)
        chosen = [
            world.entities[t]
            for selection in selections
            for t in selection.settle(world)
            if t in world.entities
        ]
        options[name] = [Argument(name, entity.name or entity.id, entity.id) for entity in chosen]
    for name, parameter in skill.parameters.items():
        if name not in options and not parameter.default:
            raise Unclear(Question(f"{skill.name} needs its {name}. Please say the request again with it."))
    errands = []
    for arguments in product(*options.values()):
        try:
            errands.append(Errand(skill.name, skill.complete(arguments)))
        except InputError as error:
            raise refusal(str(error)) from error
        if len(errands) > _MOST_CALLS:
            raise refusal(f"that takes more than {_MOST_CALLS} calls of {skill.name}")
    return errands
