"""From a procedure's directions to the route of one task."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count

from stepgraph.language.directions.calls import Names, call_words, code_and_title
from stepgraph.language.directions.counts import count_of
from stepgraph.language.directions.loops import Thing, any_one, each_in, for_thing, noun_of, one_more
from stepgraph.language.directions.parameters import Values, fill, parameters_of, values_in
from stepgraph.language.directions.phrases import repeats
from stepgraph.language.directions.reading import parameters_needed, read_directions
from stepgraph.runtime.advice.library.route import Fork, Goto, Halt, Route, Station, Step, Summary, Which
from stepgraph.task import directions as directed
from stepgraph.task.directions import Condition, Direction, Directions
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure
from stepgraph.task.progress import MAX_STEPS_KEPT

_MAX_DIRECTIONS = 20 * MAX_STEPS_KEPT  # a loop may hold no step at all
_MAX_CALL_DEPTH = 20


def unroll(
    procedure: Procedure, names: Names, values: Values, things: Callable[[str], Sequence[Thing]]
) -> Route:
    """The route. `things` tells what a loop runs over, if that is known. Too long a one raises InputError."""
    unroller = _Unroller(names, things)
    unroller.add_procedure(procedure, _Context(values))
    return unroller.route


@dataclass(frozen=True)
class _Context:
    """What the directions around one say about it."""

    values: Values
    number: int = 0
    calls: int = 0
    things: tuple[Thing, ...] = ()
    loop: int = 0  # the innermost one over named things
    round: str = ""
    lanes: tuple[tuple[int, int], ...] = ()

    def filled(self, text: str) -> str:
        return reduce(for_thing, self.things, text)


class _Unroller:
    def __init__(self, names: Names, things: Callable[[str], Sequence[Thing]]) -> None:
        self.route = Route()
        self._names, self._things = names, things
        self._serial, self._steps = count(), list[str]()
        self._warnings: list[str] = []  # they wait for the next step
        self._entries: dict[str, tuple[int, int]] = {}  # where each entry starts and ends
        self._jumps: dict[int, directed.Jump | None] = {}  # those still to be aimed; None goes to the end

    @property
    def _here(self) -> int:
        return len(self.route.stations)

    def add_procedure(self, procedure: Procedure, context: _Context) -> None:
        if context.calls > _MAX_CALL_DEPTH:
            raise InputError(f"procedures call each other more than {_MAX_CALL_DEPTH} deep")
        directions = read_directions(procedure, self._names, context.values)
        known = {*context.values, *(parameter.name for parameter in self.route.missing)}
        self.route.missing += [p for p in parameters_needed(procedure, directions) if p.name not in known]
        outer, self._jumps = self._jumps, {}
        self._add_scope(directions, context)
        for at in self._jumps:
            self._aim(at, self._here)
        self._jumps = outer

    def _add_scope(self, directions: Directions, context: _Context) -> None:
        """A jump goes to the entry of its own round, where there is one."""
        start, outer, self._entries = self._here, self._entries, {}
        self._add_all(directions, context)
        for at, jump in list(self._jumps.items()):
            if at >= start and jump and jump.number in self._entries:
                self._aim(at, self._entries[jump.number][jump.past])
                del self._jumps[at]
        self._entries |= outer

    def _add_all(self, directions: Sequence[Direction], context: _Context) -> None:
        for direction in directions:
            if next(self._serial) > _MAX_DIRECTIONS or len(self._steps) > MAX_STEPS_KEPT:
                raise InputError(f"with its loops and calls, it has more than {MAX_STEPS_KEPT:,} steps")
            self._add(direction, context)

    def _add(self, direction: Direction, context: _Context) -> None:
        match direction:
            case directed.Do(text):
                self._add_step(text, context)
            case directed.Warn(text):
                self._warnings.append(context.filled(text))
            case directed.Entry():
                self._add_entry(direction, context)
            case directed.Call():
                self._add_call(direction, context)
            case directed.Jump(limit=limit):
                self._jumps[self._put(Goto(context.number, (), limit=limit, rework=True))] = direction
            case directed.Stop(finished=True):
                self._jumps[self._put(Goto(context.number, ()))] = None
            case directed.Stop():
                self._put(Halt(context.number, ()))
            case directed.Branch():
                self._add_branch(direction, context)
            case directed.AnyOrder(body):
                self._add_freely([((member,), context) for member in body])
            case _:
                self._add_loop(direction, context)

    def _add_loop(self, loop: Direction, context: _Context) -> None:
        match loop:
            case directed.Redo(entries):
                self._add_scope(entries, context)
            case directed.Repeat(times, (directed.Entry(_, _, (directed.Do(text),)),)) if count_of(
                counted := f"{text.rstrip('.')} {times} times."
            ) and not count_of(text):
                self._add_step(counted, context)
            case directed.Repeat(times, body):
                for done in range(min(times, _MAX_DIRECTIONS)):
                    told = f"round {done + 1} of {times}" if times > 1 else context.round
                    self._add_scope(body, replace(context, round=told))
            case directed.Until(condition, body, at_least_once, limit):
                going_on = replace(condition, negated=not condition.negated)
                forks = [] if at_least_once else [self._put_fork(going_on, context)]
                self._add_rounds(body, going_on, limit - 1, forks, context)
            case directed.ForEach(things, body):
                self._add_for_each(context.filled(things), body, context)

    def _add_step(self, written: str, context: _Context) -> None:
        text = context.filled(written)
        if (each := each_in(text)) and not context.things and self._things(each):
            self._add_for_each(each, (directed.Do(text),), context)
            return
        meaning = next((earlier for earlier in reversed(self._steps) if repeats(text, earlier)), "")
        warnings, self._warnings = tuple(dict.fromkeys(self._warnings)), []
        step = Step(context.number, warnings, text, count_of(text), meaning, context.round, context.lanes)
        if context.loop:
            *outer, thing = context.things
            unnamed = reduce(for_thing, [*outer, any_one(thing.noun)], written)
            step = replace(step, loop=context.loop, thing=thing, unnamed=unnamed)
        self._put(step)
        self._steps.append(text)

    def _add_entry(self, entry: directed.Entry, context: _Context) -> None:
        start = self._here
        number = context.number if context.calls else int(entry.number.partition(".")[0])
        self._add_all(entry.body, replace(context, number=number))
        self._entries[entry.number] = (start, self._here)
        if self._here != start + 1 or self._steps[-1:] != [context.filled(entry.text)]:
            self.route.summaries.append(Summary(context.filled(entry.text), start, self._here))

    def _add_call(self, call: directed.Call, context: _Context) -> None:
        start, called, text = self._here, call.procedure, context.filled(call.text)
        given = values_in(call_words(text, called), parameters_of([called.goal, *called.steps]), called.goal)
        values = {**context.values, **{thing.noun: thing.value for thing in context.things}, **given}
        entries, within = dict(self._entries), ", ".join(filter(None, (context.round, f"in {called.name}")))
        self.add_procedure(called, replace(context, values=values, calls=context.calls + 1, round=within))
        self._entries = entries
        code, title = code_and_title(called.goal)
        names = {call_words(text, called), fill(title, values), called.id, code} - {""}
        self.route.summaries += [Summary(name, start, self._here, name=True) for name in sorted(names)]

    def _add_branch(self, branch: directed.Branch, context: _Context) -> None:
        waiting, fork = list(self._warnings), self._put_fork(branch.condition, context)
        self._add_all(branch.body, context)
        over = self._put(Goto(context.number, ())) if branch.otherwise else None
        self._aim(fork, self._here)
        self._warnings = waiting  # whichever way it goes, the next step has them
        self._add_all(branch.otherwise, context)
        if over is not None:
            self._aim(over, self._here)

    def _add_for_each(self, written: str, body: Directions, context: _Context) -> None:
        noun, things = noun_of(written), self._things(written)
        loop = next(self._serial) + 1
        if things:
            own = (replace(context, things=(*context.things, thing), loop=loop) for thing in things)
            told = (f"{thing.label}: {n} of {len(things)}" for n, thing in enumerate(things, 1))
            self._add_freely([(body, replace(one, round=next(told))) for one in own])
        else:
            unnamed = replace(context, things=(*context.things, any_one(noun)), loop=0)
            which = self._put(Which(context.number, (), noun))
            self._add_rounds(body, Condition(one_more(noun)), MAX_STEPS_KEPT, [which], unnamed)

    def _add_rounds(
        self, body: Directions, going_on: Condition, limit: int, exits: list[int], context: _Context
    ) -> None:
        start = self._here
        self._add_scope(body, context)
        last = self._put_fork(going_on, context)
        self._put(Goto(context.number, (), start, limit))
        for at in (*exits, last):
            self._aim(at, self._here)

    def _add_freely(self, members: Sequence[tuple[Directions, _Context]]) -> None:
        """Members that may come in any order. With a fork among them, they keep the order as written."""
        start, group, waiting = self._here, next(self._serial), list(self._warnings)
        for lane, (directions, context) in enumerate(members):
            self._warnings += waiting
            self._add_scope(directions, replace(context, lanes=(*context.lanes, (group, lane))))
        stations = self.route.stations
        if not all(isinstance(station, Step) for station in stations[start:]):
            for at in range(start, self._here):
                if isinstance(step := stations[at], Step):
                    stations[at] = replace(step, lanes=tuple(pair for pair in step.lanes if pair[0] != group))

    def _put_fork(self, condition: Condition, context: _Context) -> int:
        condition = replace(condition, text=context.filled(condition.text))
        return self._put(Fork(context.number, tuple(self._warnings), condition, "".join(self._steps[-1:])))

    def _put(self, station: Station) -> int:
        self.route.stations.append(station)
        return self._here - 1

    def _aim(self, at: int, to: int) -> None:
        if isinstance(station := self.route.stations[at], Fork | Which | Goto):
            self.route.stations[at] = replace(station, to=to)
