"""What is left of a goal after the steps so far, and which of its wants have to hold at the end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stepgraph.runtime.advice.goals.moves import Move, identity
from stepgraph.runtime.advice.state import State
from stepgraph.task.facts import Fact, Form, evened
from stepgraph.task.goals import Condition, Errand, Goal, Want
from stepgraph.task.messages import ROBOT, Event


@dataclass(frozen=True, eq=False)
class Item:
    """One want. One that is not `lasting` has to be met once, in its turn."""

    want: Want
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
    """The goal's wants, without those that had to be met only once and have been."""
    wants = list(_singly(goal.wants))
    items = [Item(want, _lasts(want, wants[n + 1 :], opening)) for n, want in enumerate(wants)]
    items = [item for n, item in enumerate(items) if not _is_on_the_way(item, wants[n + 1 :], opening)]
    items = [_of_free_things(item, items) for item in items]
    passing = [item for item in items if not item.lasting]
    before = opening
    for call, state in [(None, opening), *_trace(opening, steps), (None, now)] if passing else ():
        gained = [
            n
            for n, item in enumerate(items)
            if item.lasting and _is_met(item, state) and not _is_met(item, before)
            if all(item.want != earlier.want for earlier in passing)
        ]
        while passing and (
            _is_met(passing[0], state)
            or (call and _is_call(passing[0], call))
            or (isinstance(passing[0].want, Condition) and gained and items.index(passing[0]) < gained[-1])
        ):
            call = None if isinstance(passing.pop(0).want, Errand) else call
        before = state
    return _bases_first([item for item in items if item.lasting or item in passing], opening)


def _singly(wants: Sequence[Want]) -> Iterator[Want]:
    for want in wants:
        if isinstance(want, Condition) and want.count is None:
            yield from (replace(want, things=(thing,)) for thing in want.things)
        else:
            yield want


def _of_free_things(item: Item, items: Sequence[Item]) -> Item:
    """ "A cup" is not the one that the goal wants somewhere else."""
    want = item.want
    if not (item.lasting and isinstance(want, Condition) and want.count and want.places and not want.negated):
        return item
    definite = (i.want for i in items if i.lasting and isinstance(i.want, Condition) and i.want.count is None)
    elsewhere = (c for c in definite if c.places and not c.negated and set(c.places).isdisjoint(want.places))
    taken = {thing for condition in elsewhere for thing in condition.things}
    free = tuple(thing for thing in want.things if thing not in taken)
    return Item(replace(want, things=free), True) if len(free) >= want.count else item


def _is_met(item: Item, state: State) -> bool:
    return isinstance(item.want, Condition) and not shortfall(state, item.want)


def _is_call(item: Item, step: Event) -> bool:
    want = item.want
    return isinstance(want, Errand) and identity(want.skill, want.arguments) == identity(
        step.skill, step.arguments
    )


def _trace(state: State, steps: Sequence[Event]) -> Iterator[tuple[Event, State]]:
    for step in steps:
        if skill := state.skills.skills.get(step.skill):
            state = state.after(state.filled(fact, skill, step.arguments) for fact in skill.changes)
        yield step, state


def _lasts(want: Want, later: Sequence[Want], state: State) -> bool:
    if isinstance(want, Errand) or (want.things == (ROBOT,) and not want.attribute and later):
        return False
    return not any(_undoes(other, want, state) for other in later)


def _undoes(later: Want, want: Condition, state: State) -> bool:
    key = evened(want.attribute, want.value)[0]
    if isinstance(later, Errand):
        changes = Move.of(state.skills[later.skill], later.arguments, state).changes
        return any(f.subject in want.things and (f.key if f.kind == Form.HAS else "") == key for f in changes)
    if evened(later.attribute, later.value)[0] != key or not set(want.things) & set(later.things):
        return False
    if want.places == (ROBOT,) and later.places != want.places:
        return True
    if want.count is not None or later.count is not None or facts_for(want, "") == facts_for(later, ""):
        return False
    return bool(key) or want.negated == later.negated is False or bool(set(want.places) & set(later.places))


def _is_on_the_way(item: Item, later: Sequence[Want], opening: State) -> bool:
    """In "take the cup and put it in the fridge" the search picks the cup up, after opening the fridge."""
    want = item.want
    if item.lasting or not isinstance(want, Condition) or want.places != (ROBOT,):
        return False
    following = next((a for a in later if isinstance(a, Errand) or _undoes(a, want, opening)), None)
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
    upper, lower = top.want, base.want
    if not (isinstance(upper, Condition) and isinstance(lower, Condition) and top.lasting and base.lasting):
        return False
    kinds = {
        state.entities[t].name.split()[-1]
        for t in (*upper.things, *lower.things)
        if t in state.entities and state.entities[t].name.strip()
    }
    return bool(lower.places) and upper.places == lower.things and len(kinds) == 1
