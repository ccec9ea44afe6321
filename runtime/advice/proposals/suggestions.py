"""Calls worth weighing when none of the planner's own steps can be executed."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from stepgraph.runtime.advice.proposals.context import Call, Context, admits
from stepgraph.task.messages import Argument
from stepgraph.task.skills import Parameter, Skill, SkillSet

_VALUES_AN_ARGUMENT = 4
_CALLS_A_SKILL = 16


def likely_calls(skills: SkillSet, context: Context) -> Iterator[Call]:
    """Calls made of what the task has named. Their number is bounded, however long the lists are."""
    for skill in skills.skills.values():
        options = [_options(skill, parameter, context) for parameter in skill.parameters.values()]
        for arguments in islice(product(*options), _CALLS_A_SKILL):
            if len({(argument.value, argument.entity_id) for argument in arguments}) == len(arguments):
                yield Call(skill, arguments)


def _options(skill: Skill, parameter: Parameter, context: Context) -> list[Argument]:
    """A number or a text is never made up."""
    if parameter.is_free:
        return [Argument(parameter.name, parameter.default)] if parameter.default else []
    referents = context.held(parameter) if skill.holds(parameter.name) else []
    if not referents:
        for mention in context.in_goal(parameter):
            referents += context.meanings(mention, skill, parameter)[:1]
    usable = [referent for referent in dict.fromkeys(referents) if admits(parameter, referent)]
    return [context.argument(skill, parameter, referent) for referent in usable[:_VALUES_AN_ARGUMENT]]
