"""Calls that meet a goal: one want at a time, each by the shortest way, and the end checked against all."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from stepgraph.runtime.advice.goals.agenda import Item, agenda, facts_for, meets, shortfall
from stepgraph.runtime.advice.goals.moves import Move, Precondition
from stepgraph.runtime.advice.goals.relevance import Limits, Relevance
from stepgraph.runtime.advice.state import State
from stepgraph.task.goals import Condition, Errand, Goal
from stepgraph.task.messages import ROBOT, Candidate, Entity, Event
from stepgraph.task.skills import SkillSet

BUDGET = 300_000  # calls tried; a count and not a time, so that every machine gives the same answer
_TRIES = 8  # things or places tried for one condition


class NoPlan(Exception):
    """The message says why."""


class _OutOfBudget(Exception):
    pass


@dataclass(frozen=True)
class Plan:
    """No `steps` and no `obstacle` means that the goal holds. `alternatives` could come first as well."""

    steps: tuple[Candidate, ...] = ()
    obstacle: str = ""
    alternatives: tuple[Candidate, ...] = ()


def plan_for(
    goal: Goal,
    skills: SkillSet,
    scene: Sequence[Entity],
    *,
    opening: Sequence[Entity] = (),
    steps: Sequence[Event] = (),
    limits: Limits | None = None,
    alternatives: int = 0,
) -> Plan:
    """The calls that take `scene` to the goal, or why there are none.

    For a task under way, `steps` are those done and `opening` is the scene before them.
    """
    now = State(scene, skills)
    start = State(opening, skills) if opening else now
    now.places |= start.places  # a table is still there when the last thing has left it
    search = _Search(
        goal, agenda(goal, start, steps, now), start, replace(limits or Limits(), untouched=goal.untouched)
    )
    try:
        moves = search.whole_plan(now)
    except NoPlan as error:
        return Plan(obstacle=str(error))
    except _OutOfBudget:
        return Plan(
            obstacle=f"the search gave up after trying {BUDGET:,} calls; split the goal into smaller ones"
        )
    others = search.other_first_moves(now, moves[0], alternatives) if moves and alternatives else []
    return Plan(tuple(m.candidate(now) for m in moves), alternatives=tuple(m.candidate(now) for m in others))


class _Search:
    def __init__(self, goal: Goal, items: list[Item], opening: State, limits: Limits) -> None:
        self._goal, self._items, self._opening, self._limits = goal, items, opening, limits
        self._conditions = [item.want for item in items if item.lasting and isinstance(item.want, Condition)]
        self._tried = 0

    def whole_plan(self, state: State) -> list[Move]:
        """A want that fails in its turn is tried last and then first, since the order may be to blame."""
        for thing in (t for c in self._conditions for t in (*c.things, *c.places)):
            if thing != ROBOT and thing not in state.entities and thing in self._opening.entities:
                raise NoPlan(f"{thing} is no longer in the world")
        items, first = self._items, None
        moved: list[Item] = []
        while True:
            moves, culprit, error = self._in_order(items, state)
            if culprit is None:
                return moves
            first = first or error
            if not culprit.lasting or moved.count(culprit) == 2:
                raise first or NoPlan("one part of the goal undoes another")
            others = [item for item in items if item is not culprit]
            items = [culprit, *others] if culprit in moved else [*others, culprit]
            moved.append(culprit)

    def other_first_moves(self, state: State, first: Move, count: int) -> list[Move]:
        """The first calls towards other things that have to be moved, where the order is free."""
        found = {first.identity: first}
        free = self._conditions if all(item.lasting for item in self._items) else []
        moving = (
            c
            for c in free
            if c.places not in ((), (ROBOT,)) and ROBOT not in c.things and shortfall(state, c)
        )
        targets = {place for condition in free for place in condition.places}
        choices = [(c, thing) for c in moving for thing in self._choices(state, c)[:count]]
        for condition, thing in choices[: 2 * count] if targets.isdisjoint(t for _, t in choices) else ():
            with suppress(NoPlan, _OutOfBudget):
                move = self._move_thing(state, condition, thing)[0]
                found.setdefault(move.identity, move)
        return list(found.values())[1 : count + 1]

    def _in_order(self, items: list[Item], state: State) -> tuple[list[Move], Item | None, NoPlan | None]:
        """The moves, or else the want that failed or that a later one undid."""
        moves: list[Move] = []
        for item in items:
            try:
                for move in self._moves_for(item, state):
                    moves.append(move)
                    state = state.after(move.changes)
            except NoPlan as error:
                return [], item, error
        undone = (
            i for i in items if i.lasting and isinstance(i.want, Condition) and shortfall(state, i.want)
        )
        return moves, next(undone, None), None

    def _moves_for(self, item: Item, state: State) -> Iterator[Move]:
        want = item.want
        if isinstance(want, Errand):
            skill = state.skills[want.skill]
            call = Move.of(skill, skill.complete(want.arguments), state)
            relevance = self._relevance(state, [given.entity_id for given in want.arguments])
            if obstacle := relevance.prepare(call) or call.into_itself(state):
                raise NoPlan(obstacle)
            yield from (*self._shortest(state, relevance, call.is_possible), call)
            return
        for _ in range(shortfall(state, want)):
            obstacles = []
            for thing in self._choices(state, want)[:_TRIES]:
                try:
                    moves = self._move_thing(state, want, thing)
                    break
                except NoPlan as error:
                    obstacles.append(error)
            else:
                raise next(iter(obstacles), NoPlan(f"there are only {len(want.things)}, not {want.count}"))
            yield from moves
            state = state.after(fact for move in moves for fact in move.changes)

    def _choices(self, state: State, condition: Condition) -> list[str]:
        """The order does not change on the way to a thing, so planning again does not turn back."""

        def cost(thing: str) -> tuple[object, ...]:
            rivals = [c for c in self._conditions if c is not condition and c.places and thing in c.things]
            needed = any(c.count is None or meets(state, c, thing) for c in rivals if condition.places)
            in_order = [int(part) if n % 2 else part for n, part in enumerate(re.split(r"(\d{1,9})", thing))]
            unseen = thing in state.entities and not state.entities[thing].seen
            with_someone = state.is_a(state.place(thing), "person")
            return (
                needed,
                thing not in state.held,
                unseen,
                with_someone,
                len(state.shut_around(thing)),
                in_order,
            )

        return sorted((thing for thing in condition.things if not meets(state, condition, thing)), key=cost)

    def _move_thing(self, state: State, condition: Condition, thing: str) -> list[Move]:
        obstacles = []
        facts = sorted(facts_for(condition, thing), key=lambda f: state.attribute(f.value, "open") == "false")
        for fact in facts[:_TRIES]:
            relevance = self._relevance(state, [thing, *condition.places])
            if thing in (fact.value, *state.around(fact.value)) and condition.places and thing != ROBOT:
                inside = "itself" if thing == fact.value else f"{fact.value}, which is in or on it"
                obstacles.append(f"{thing} cannot go into {inside}")
            elif obstacle := relevance.enable(Precondition(fact), condition.skill, anew=True):
                obstacles.append(obstacle)
            else:
                try:
                    return self._shortest(state, relevance, lambda after: meets(after, condition, thing))
                except NoPlan as error:
                    obstacles.append(str(error))
        raise NoPlan(obstacles[0])

    def _shortest(self, start: State, relevance: Relevance, arrived: Callable[[State], bool]) -> list[Move]:
        kept = [condition for condition in self._goal.kept if not shortfall(start, condition)]
        queue: deque[tuple[State, list[Move]]] = deque([(start, [])])
        seen, broke = {start.signature}, False
        while queue:
            state, path = queue.popleft()
            if arrived(state):
                return path
            self._tried += len(relevance.moves)
            if self._tried > BUDGET:
                raise _OutOfBudget
            for move in relevance.moves.values():
                if move.is_possible(state) and (after := state.after(move.changes)).signature not in seen:
                    seen.add(after.signature)
                    if any(shortfall(after, condition) for condition in kept):
                        broke = True
                    else:
                        queue.append((after, [*path, move]))
        raise NoPlan(
            "it would take something that the goal forbids" if broke else "no order of the skills gets there"
        )

    def _relevance(self, state: State, concerned: list[str]) -> Relevance:
        return Relevance(state, self._limits, lambda thing: self._resting_places(state, thing, concerned))

    def _resting_places(self, state: State, thing: str, concerned: list[str]) -> list[str]:
        """Where the goal wants it, where it came from, and a surface; never a sink, a bin or a person."""
        if thing not in state.held and thing in concerned:
            return []
        about = [c for c in (*self._conditions, *self._goal.kept) if thing in c.things]
        placing = sorted((c for c in about if c.places and not c.negated), key=lambda c: c.count is not None)
        wanted = [c.places[0] for c in placing if shortfall(state, c)]
        home = [place for place in [self._opening.place(thing)] if not state.is_a(place, "person")]
        close = [state.place(ROBOT), *(outer for other in concerned for outer in state.around(other))]
        surface = (p for p in (*close, *sorted(state.entities)) if state.is_a(p, "surface") and p != thing)
        barred = {"", ROBOT, *(place for c in about if c.negated for place in c.places)}
        places = [*wanted[:1], *home, next((p for p in surface if p not in barred), "")]
        return [place for place in dict.fromkeys(places) if place not in barred]
