"""What is left of a goal after the steps so far, and which of its aims have to hold at the end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stepgraph.runtime.advice.goals.moves import Move, identity
from stepgraph.runtime.advice.state import State
from stepgraph.task.facts import Fact, Form, evened
from stepgraph.task.goals import Aim, Condition, Errand, Goal
from stepgraph.task.messages import ROBOT, Event


@dataclass(frozen=True, eq=False)
class Item:
    """One aim. One that is not `lasting` has to be met once, in its turn."""

    aim: Aim
    lasting: bool


def facts_for(condition: Condition, thing: str) -> list[Fact]:
    """The facts of which a thing has to meet one, or all if the condition is negated."""
    if condition.attribute:
        key, value = evened(condition.attribute, condition.value)
        flag = value in ("true", "false") and condition.negated
        value = {"true": "false", "false": "true"}[value] if flag else value
        return [Fact(Form.HAS, thing, value, key, condition.negated and not flag)]
    return [Fact(Form.AT, thing, place, condition.relation, condition.negated) for place in condition.places]


def meets(state: State, condition: Condition, thing: str) -> bool:
    """Whether the state shows that one of a condition's things is as it asks."""
    facts = facts_for(condition, thing)
    if condition.attribute or thing == ROBOT:
        return (all if condition.negated else any)(state.shows(fact) for fact in facts)
    if condition.negated:
        return all(state.shows(replace(fact, key="")) for fact in facts)
    return any(fact.value == state.place(thing) and state.shows(fact) for fact in facts)


def shortfall(state: State, condition: Condition) -> int:
    """How many more things have to meet the condition."""
    wanted = len(condition.things) if condition.count is None else condition.count
    return max(0, wanted - sum(meets(state, condition, thing) for thing in condition.things))


def agenda(goal: Goal, opening: State, steps: Sequence[Event], now: State) -> list[Item]:
    """The goal's aims, without those that had to be met only once and have been."""
    aims = list(_singly(goal.aims))
    items = [Item(aim, _lasts(aim, aims[n + 1 :], opening)) for n, aim in enumerate(aims)]
    items = [item for n, item in enumerate(items) if not _is_on_the_way(item, aims[n + 1 :], opening)]
    items = [_of_free_things(item, items) for item in items]
    passing = [item for item in items if not item.lasting]
    before = opening
    for call, state in [(None, opening), *_trace(opening, steps), (None, now)] if passing else ():
        gained = [
            n
            for n, item in enumerate(items)
            if item.lasting and _is_met(item, state) and not _is_met(item, before)
        ]
        while passing and (
            _is_met(passing[0], state)
            or (call and _is_call(passing[0], call))
            or (isinstance(passing[0].aim, Condition) and gained and items.index(passing[0]) < gained[-1])
        ):
            call = None if isinstance(passing.pop(0).aim, Errand) else call
        before = state
    return _bases_first([item for item in items if item.lasting or item in passing], opening)


def _singly(aims: Sequence[Aim]) -> Iterator[Aim]:
    for aim in aims:
        if isinstance(aim, Condition) and aim.count is None:
            yield from (replace(aim, things=(thing,)) for thing in aim.things)
        else:
            yield aim


def _of_free_things(item: Item, items: Sequence[Item]) -> Item:
    """ "A cup" is not the one that the goal wants somewhere else."""
    aim = item.aim
    if not (item.lasting and isinstance(aim, Condition) and aim.count and aim.places and not aim.negated):
        return item
    definite = (i.aim for i in items if i.lasting and isinstance(i.aim, Condition) and i.aim.count is None)
    elsewhere = (c for c in definite if c.places and not c.negated and set(c.places).isdisjoint(aim.places))
    taken = {thing for condition in elsewhere for thing in condition.things}
    free = tuple(thing for thing in aim.things if thing not in taken)
    return Item(replace(aim, things=free), True) if len(free) >= aim.count else item


def _is_met(item: Item, state: State) -> bool:
    return isinstance(item.aim, Condition) and not shortfall(state, item.aim)


def _is_call(item: Item, step: Event) -> bool:
    aim = item.aim
    return isinstance(aim, Errand) and identity(aim.skill, aim.arguments) == identity(
        step.skill, step.arguments
    )


def _trace(state: State, steps: Sequence[Event]) -> Iterator[tuple[Event, State]]:
    for step in steps:
        if skill := state.skills.skills.get(step.skill):
            state = state.after(state.filled(fact, skill, step.arguments) for fact in skill.changes)
        yield step, state


def _lasts(aim: Aim, later: Sequence[Aim], state: State) -> bool:
    if isinstance(aim, Errand) or (aim.things == (ROBOT,) and not aim.attribute and later):
        return False
    return not any(_undoes(other, aim, state) for other in later)


def _undoes(later: Aim, aim: Condition, state: State) -> bool:
    key = evened(aim.attribute, aim.value)[0]
    if isinstance(later, Errand):
        changes = Move.of(state.skills[later.skill], later.arguments, state).changes
        return any(f.subject in aim.things and (f.key if f.kind == Form.HAS else "") == key for f in changes)
    if evened(later.attribute, later.value)[0] != key or not set(aim.things) & set(later.things):
        return False
    if aim.places == (ROBOT,) and later.places != aim.places:
        return True
    if aim.count is not None or later.count is not None or facts_for(aim, "") == facts_for(later, ""):
        return False
    return bool(key) or aim.negated == later.negated is False or bool(set(aim.places) & set(later.places))


def _is_on_the_way(item: Item, later: Sequence[Aim], opening: State) -> bool:
    """In "take the cup and put it in the fridge" the search picks the cup up, after opening the fridge."""
    aim = item.aim
    if item.lasting or not isinstance(aim, Condition) or aim.places != (ROBOT,):
        return False
    following = next((a for a in later if isinstance(a, Errand) or _undoes(a, aim, opening)), None)
    return isinstance(following, Condition) and shortfall(opening, following) > 0


def _bases_first(items: list[Item], state: State) -> list[Item]:
    """A stack is built from the bottom, in whatever order it was described."""
    ordered: list[Item] = []
    for item in items:
        ordered.insert(
            next((n for n, top in enumerate(ordered) if _rests_on(top, item, state)), len(ordered)), item
        )
    return ordered


def _rests_on(top: Item, base: Item, state: State) -> bool:
    upper, lower = top.aim, base.aim
    if not (isinstance(upper, Condition) and isinstance(lower, Condition) and top.lasting and base.lasting):
        return False
    kinds = {
        state.entities[t].name.split()[-1]
        for t in (*upper.things, *lower.things)
        if t in state.entities and state.entities[t].name.strip()
    }
    return bool(lower.places) and upper.places == lower.things and len(kinds) == 1
