"""A skill file, a scene and a goal as a problem of `unified-planning`, which writes and validates PDDL."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import Any

from unified_planning.io import PDDLWriter
from unified_planning.model import Fluent, InstantaneousAction, Object, Problem, Variable
from unified_planning.plans import ActionInstance, SequentialPlan
from unified_planning.shortcuts import And, BoolType, Equals, Exists, Not, Or, UserType

from stepgraph.runtime.advice.goals.agenda import agenda, facts_for
from stepgraph.runtime.advice.goals.moves import is_assumed, preconditions
from stepgraph.runtime.advice.state import State, compares
from stepgraph.task.errors import InputError
from stepgraph.task.facts import PLACED, REACHABLE, Fact, Form, evened
from stepgraph.task.goals import Condition, Errand, Goal
from stepgraph.task.messages import ROBOT, UNKNOWN, Argument, Candidate, Entity
from stepgraph.task.skills import SLOT, Skill, SkillSet

_MAX_CHOICES = 2000
_THING = UserType("thing")
_SIGNS = {">": "over", ">=": "from", "<": "under", "<=": "up_to", "=": "just", "!=": "other_than"}


class Translation:
    """`omitted` says what PDDL cannot hold. Skills are actions of the same name and arguments."""

    def __init__(self, skills: SkillSet, scene: Sequence[Entity], goal: Goal) -> None:
        self.problem, self.omitted = Problem("stepgraph"), list[str]()
        self._state = state = State(scene, skills)
        self._objects: dict[str, Any] = {}
        self._fluents: dict[str, Any] = {}
        self._taken = {_identifier(name) for name in skills.skills}
        self._comparisons: dict[Fact, Any] = {}
        self._depth = 1 + max((len(state.around(thing)) for thing in state.entities), default=0)
        self._errands = [want for want in goal.wants if isinstance(want, Errand)]
        self._untouched = goal.untouched
        self._at = self._predicate(
            "located", 2, [(t, state.place(t)) for t in state.entities if state.place(t)]
        )
        for thing in state.entities:
            self._object(thing)
        usable = [skill for skill in skills.skills.values() if self._is_usable(skill)]
        self._actions = {skill.name: self._with_preconditions(skill) for skill in usable}
        for skill in usable:
            self._add_effects(skill, self._actions[skill.name])
        self.problem.add_actions(self._actions.values())
        self._add_goal(goal)

    def texts(self) -> tuple[str, str]:
        """The domain and the problem."""
        writer = PDDLWriter(self.problem)
        return writer.get_domain(), writer.get_problem()

    def plan(self, steps: Sequence[Candidate]) -> SequentialPlan:
        """Our calls as a plan for `problem`."""
        return SequentialPlan(
            [ActionInstance(self._actions[s.skill], self._things(s.skill, s.arguments)) for s in steps]
        )

    def _things(self, skill: str, arguments: Sequence[Argument]) -> list[Any]:
        parameters = self._state.skills[skill].parameters
        given = (a for a in arguments if not parameters[a.name].is_free)
        return [self._object(a.entity_id or self._state.identify(a.value)) for a in given]

    def _is_usable(self, skill: Skill) -> bool:
        facts = [leaf for fact in (*skill.requires, *skill.effects) for leaf in fact.leaves()]
        terms = {term for fact in facts for term in (fact.subject, fact.value)}
        free = [
            n for n, p in skill.parameters.items() if p.is_free and (f"{{{n}}}" in terms or not p.default)
        ]
        self.omitted += [f"the skill {skill.name}, whose {name} is a number or a text" for name in free[:1]]
        return not free

    def _name(self, wanted: str) -> str:
        name = _identifier(wanted)
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name

    def _object(self, thing: str) -> Any:
        if thing not in self._objects:
            self._objects[thing] = self.problem.add_object(Object(self._name(thing), _THING))
        return self._objects[thing]

    def _predicate(self, name: str, arity: int, true_of: Sequence[tuple[str, ...]] = ()) -> Any:
        if name not in self._fluents:
            fluent = Fluent(self._name(name), BoolType(), **{f"x{n}": _THING for n in range(arity)})
            self._fluents[name] = self.problem.add_fluent(fluent, default_initial_value=False)
            for things in true_of:
                self.problem.set_initial_value(fluent(*map(self._object, things)), True)
        return self._fluents[name]

    def _trait(self, name: str, fact: Fact) -> Any:
        """A predicate that starts true of each entity of which the scene shows the fact."""
        plain = [
            Fact(fact.kind, t, fact.value, fact.key, False, fact.comparison) for t in self._state.entities
        ]
        return self._predicate(name, 1, [(each.subject,) for each in plain if self._state.shows(each)])

    def _flag(self, key: str) -> Any:
        return self._trait(f"is_{key}", Fact(Form.HAS, "", "true", key))

    def _attribute(self, key: str) -> Any:
        told = [(thing, self._state.attribute(thing, key)) for thing in self._state.entities]
        return self._predicate(f"has_{key}", 2, [pair for pair in told if pair[1]])

    def _placed(self, relation: str) -> Any:
        state = self._state
        pairs = [(thing, state.place(thing)) for thing in state.entities]
        told = [(t, p) for t, p in pairs if state.attribute(t, PLACED) == f"{relation} {p}".casefold()]
        return self._predicate(f"lies_{relation}", 2, told)

    def _term(self, term: str, action: Any) -> Any:
        slot = SLOT.match(term)
        return action.parameter(slot[1]) if slot else self._object(self._state.identify(term))

    def _with_preconditions(self, skill: Skill) -> Any:
        named = {name: p for name, p in skill.parameters.items() if not p.is_free}
        action = InstantaneousAction(_identifier(skill.name), **dict.fromkeys(named, _THING))
        for name, parameter in named.items():
            things = [self._state.identify(value) for value in parameter.values] or sorted(
                {*self._state.entities, *self._state.places}
            )
            allowed = self._predicate(
                f"{skill.name}_{name}" if parameter.values else "entity",
                1,
                [(t,) for t in things if t != ROBOT],
            )
            action.add_precondition(allowed(action.parameter(name)))
        for fact in preconditions(skill, self._state.skills):
            untold = fact.kind == Form.HAS and fact.key != REACHABLE and fact.key not in self._state.described
            if not (
                untold and not fact.negated and fact.value != "false" and is_assumed(fact, skill, self._state)
            ):
                action.add_precondition(self._condition(fact, action))
        return action

    def _condition(self, fact: Fact, action: Any = None) -> Any:
        if fact.kind == Form.ANY:
            return Or(self._condition(option, action) for option in fact.options)
        truth = self._truth(fact, action)
        return Not(truth) if fact.negated else truth

    def _truth(self, fact: Fact, action: Any) -> Any:
        if fact.kind == Form.HAND_EMPTY:
            held = [Variable(f"held{n}", _THING) for n in range(1 if fact.key else self._state.skills.hands)]
            apart = (Not(Equals(*pair)) for pair in combinations(held, 2))
            return Not(Exists(And(*(self._at(h, self._object(ROBOT)) for h in held), *apart), *held))
        thing = self._term(fact.subject, action)
        if fact.kind == Form.AT:
            place = self._term(fact.value, action)
            if fact.key:
                return And(
                    self._at(thing, place),
                    Not(self._placed("on" if fact.key == "in" else "in")(thing, place)),
                )
            direct = fact.value == ROBOT or (action is None and fact.subject != ROBOT and not fact.negated)
            return self._within(thing, place, 1 if direct else self._depth)
        if fact.kind == Form.NEAR:
            return self._near(thing, self._depth)
        if fact.kind == Form.EXISTS:
            return Not(self._gone()(thing))
        if fact.kind == Form.IS_A:
            return self._trait(f"is_a_{fact.value}", fact)(thing)
        if fact.kind == Form.COMPARES:
            self._comparisons[fact] = self._trait(f"{fact.key}_{_SIGNS[fact.comparison]}_{fact.value}", fact)
            return self._comparisons[fact](thing)
        key, value = evened(fact.key, fact.value)
        if value not in ("true", "false"):
            return self._attribute(key)(thing, self._term(fact.value, action))
        flag = Not(self._shut_in(thing, self._depth)) if key == REACHABLE else self._is(key, thing, value)
        return Not(flag) if key == REACHABLE and value == "false" else flag

    def _is(self, key: str, thing: Any, value: str) -> Any:
        """What has no lid is open in the sense that it is not shut, so `open` alone takes two predicates."""
        if key == "open":
            return Not(self._shut()(thing)) if value == "true" else self._shut()(thing)
        return self._flag(key)(thing) if value == "true" else Not(self._flag(key)(thing))

    def _shut(self) -> Any:
        return self._trait("is_shut", Fact(Form.HAS, "", "false", "open"))

    def _gone(self) -> Any:
        return self._predicate(
            "is_gone", 1, [(t,) for t, entity in self._state.entities.items() if not entity.exists]
        )

    def _still(self) -> Any:
        return self._predicate(
            "stands_still", 1, [(t,) for t in self._state.entities if self._state.stands_still(t)]
        )

    # PDDL has no recursion without derived predicates, which few planners take, so these unroll it.
    def _within(self, thing: Any, place: Any, depth: int) -> Any:
        if depth == 1:
            return self._at(thing, place)
        outer = Variable(f"outer{depth}", _THING)
        return Or(
            self._at(thing, place),
            Exists(And(self._at(thing, outer), self._within(outer, place, depth - 1)), outer),
        )

    def _near(self, thing: Any, depth: int) -> Any:
        robot, outer = self._object(ROBOT), Variable(f"outer{depth}", _THING)
        here = Or(self._at(robot, thing), self._at(thing, robot))
        if depth == 1:
            return here
        return Or(
            here,
            And(
                Not(self._still()(thing)),
                Exists(And(self._at(thing, outer), self._near(outer, depth - 1)), outer),
            ),
        )

    def _shut_in(self, thing: Any, depth: int) -> Any:
        outer = Variable(f"outer{depth}", _THING)
        behind = And(self._shut()(outer), Not(self._placed("on")(thing, outer)))
        further = Or(behind, self._shut_in(outer, depth - 1)) if depth > 1 else behind
        return Exists(And(self._at(thing, outer), Not(Equals(outer, self._object(ROBOT))), further), outer)

    def _add_effects(self, skill: Skill, action: Any) -> None:
        last = {(f.subject, f.kind, f.key if f.kind == Form.HAS else ""): f for f in skill.changes}
        for fact in last.values():
            thing = self._term(fact.subject, action)
            if self._untouched and fact.subject != ROBOT:
                action.add_precondition(
                    Not(self._predicate("left_alone", 1, [(t,) for t in self._untouched])(thing))
                )
            if fact.kind == Form.EXISTS:
                action.add_effect(self._gone()(thing), fact.negated)
            elif fact.kind == Form.AT:
                self._move(action, fact, thing)
            else:
                self._set(action, fact, thing)
        if any(errand.skill == skill.name for errand in self._errands):
            action.add_effect(
                self._predicate(f"did_{skill.name}", len(action.parameters))(*action.parameters), True
            )

    def _move(self, action: Any, fact: Fact, thing: Any) -> None:
        place = None if fact.negated or fact.value == UNKNOWN else self._term(fact.value, action)
        if fact.subject != ROBOT:
            action.add_precondition(Not(self._still()(thing)))
            if place is not None and fact.value != ROBOT:
                action.add_precondition(
                    Not(Or(Equals(thing, place), self._within(place, thing, self._depth)))
                )
        _replace(action, self._at, thing, place)
        for relation in ("in", "on") if fact.key else ():
            _replace(action, self._placed(relation), thing, place if relation == fact.key else None)

    def _set(self, action: Any, fact: Fact, thing: Any) -> None:
        key, value = evened(fact.key, fact.value)
        if key == "open":
            action.add_effect(self._shut()(thing), value == "false")
        elif value in ("true", "false"):
            action.add_effect(self._flag(key)(thing), value == "true")
        else:
            _replace(
                action, self._attribute(key), thing, None if fact.negated else self._term(fact.value, action)
            )
        for fluent, comparison in {f: c for c, f in self._comparisons.items() if c.key == key}.items():
            action.add_effect(fluent(thing), bool(compares(value, comparison)))

    def _add_goal(self, goal: Goal) -> None:
        self.omitted += ["what has to hold all the way; only the end is checked"] * bool(goal.kept)
        for item in agenda(goal, self._state, (), self._state):
            want = item.want
            if isinstance(want, Errand) and want.skill not in self._actions:
                self.omitted.append(f"the goal's call of {want.skill}")
            elif isinstance(want, Errand):
                things = self._things(want.skill, want.arguments)
                self.problem.add_goal(self._predicate(f"did_{want.skill}", len(things))(*things))
            elif item.lasting:
                self.problem.add_goal(self._wanted(want))
            else:
                self.omitted.append(f"what has to hold of {', '.join(want.things)} only on the way")

    def _wanted(self, condition: Condition) -> Any:
        count = len(condition.things) if condition.count is None else condition.count
        if comb(len(condition.things), count) > _MAX_CHOICES:
            raise InputError(
                f"PDDL cannot count, and any {count} of {len(condition.things)} are too many choices to list"
            )
        join = And if condition.negated else Or
        met = [join(map(self._condition, facts_for(condition, thing))) for thing in condition.things]
        return Or(And(chosen) for chosen in combinations(met, count))


def _replace(action: Any, relation: Any, thing: Any, value: Any) -> None:
    """The effect that `value`, or nothing, is the only one that the thing has in that relation."""
    old = Variable("old", _THING)
    action.add_effect(
        relation(thing, old), False, True if value is None else Not(Equals(old, value)), forall=[old]
    )
    if value is not None:
        action.add_effect(relation(thing, value), True)


def _identifier(name: str) -> str:
    return re.sub(r"[^a-z0-9_]+", "_", name.casefold())
