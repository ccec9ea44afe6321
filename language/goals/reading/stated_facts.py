"""A goal that a program gives as facts about entity ids, in the sentences of a skill file."""

from __future__ import annotations

import re

from stepgraph.language.goals.reading.outcomes import Refusal
from stepgraph.language.goals.reading.summary import summary
from stepgraph.language.goals.reading.world import World
from stepgraph.task.errors import InputError
from stepgraph.task.facts import Fact, Form, evened
from stepgraph.task.files.skill_facts import read_fact
from stepgraph.task.goals import Condition, Goal
from stepgraph.task.messages import ROBOT

_LABEL = re.compile(r"\s*facts?\s*:", re.IGNORECASE)


def goal_from_facts(text: str, world: World) -> Goal | Refusal | None:
    """The goal of "facts: cup_1 at sink; drawer is closed", or what is wrong with it.

    The label may be left out. The answer is then None unless every part is such a fact.
    """
    label = _LABEL.match(text)
    parts = [
        part.strip()
        for part in re.split(r"[;\n]|,(?! *or )| and ", text[label.end() if label else 0 :])
        if part.strip()
    ]
    if not label and re.search(r"(?i)\bthe\b", text):
        return None
    try:
        wants = tuple(_condition(read_fact(part, ()), world) for part in parts)
    except InputError as error:
        return Refusal(str(error)) if label else None
    if not wants:
        return Refusal("no facts are given") if label else None
    return Goal(wants, summary=summary(wants, (), (), world))


def _condition(fact: Fact, world: World) -> Condition:
    leaves = list(fact.leaves())
    first = leaves[0]
    for id_ in (
        id_ for leaf in leaves for id_ in (leaf.subject, leaf.value if leaf.kind == Form.AT else ROBOT)
    ):
        if id_ != ROBOT and id_ not in world.entities:
            raise InputError(f"no entity has the id {id_!r}, in {fact.text!r}")
    if all(
        (leaf.kind, leaf.subject) == (Form.AT, first.subject) and (leaf is first or not leaf.negated)
        for leaf in leaves
    ):
        return Condition(
            (first.subject,), tuple(leaf.value for leaf in leaves), negated=first.negated, relation=first.key
        )
    if fact.kind != Form.HAS:
        raise InputError(f"{fact.text!r} is no goal: say X at Y, holding X, X is WORD or X has KEY VALUE")
    key, value = evened(fact.key, fact.value)
    own = (
        {evened(pair.key, pair.value)[0] for pair in world.entities[fact.subject].attributes}
        if fact.subject != ROBOT
        else set()
    )
    set_by_skill = any(
        effect.kind == Form.HAS and evened(effect.key, effect.value)[0] == key for effect in world.effects
    )
    if key not in own and (key in ("open", "on") or not set_by_skill):
        raise InputError(f"{fact.subject} has no attribute {key!r}")
    return Condition((fact.subject,), attribute=key, value=value, negated=fact.negated)
