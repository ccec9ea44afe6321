"""The few calls that can matter to one fact, found backwards from it. A large world adds none."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby, islice, product

from stepgraph.language.naming import preposition_for
from stepgraph.runtime.advice.goals.moves import Identity, Move, Precondition
from stepgraph.runtime.advice.state import State, compares
from stepgraph.task.facts import REACHABLE, Fact, Form, evened
from stepgraph.task.messages import ROBOT, Argument
from stepgraph.task.skills import SLOT, Parameter, Skill

_OPTIONS = 4  # things tried for an argument that the wanted fact leaves open


@dataclass(frozen=True)
class Limits:
    """What no plan may do. `failed` has the calls that are given up, with how often each failed."""

    untouched: frozenset[str] = frozenset()
    failed: Mapping[Identity, int] = field(default_factory=dict)
    lost: frozenset[str] = frozenset()


class Relevance:
    """Each `enable` adds to `moves`. `resting_places` says where a thing that fills the hand may be left."""

    def __init__(self, state: State, limits: Limits, resting_places: Callable[[str], list[str]]) -> None:
        self._state, self._limits, self._resting_places = state, limits, resting_places
        self.moves: dict[Identity, Move] = {}
        self._obstacles: dict[Fact, str] = {}
        self._lifted = dict.fromkeys(state.held)

    def enable(self, need: Precondition, preferred: str = "", anew: bool = False) -> str:
        """Add the calls that lead to a fact. Returns why none can, or "" if one might.

        A fact that holds needs none, unless it is wanted `anew`.
        """
        fact = need.fact
        if fact not in self._obstacles:
            self._obstacles[fact] = ""  # a fact that leads back to itself is left for the search to judge
            self._obstacles[fact] = self._bring_about(fact, preferred)
        return "" if need.is_met(self._state) and not anew else self._obstacles[fact]

    def prepare(self, move: Move) -> str:
        """Add the calls that lead to a call's preconditions. Returns why it cannot be made, or ""."""
        if reason := self._forbids(move):
            return reason
        for thing in [thing for thing in move.lifted if thing not in self._lifted]:
            self._lifted[thing] = None
            if any(fact.kind == Form.HAND_EMPTY for fact in self._obstacles):  # a tool has to be put down too
                self._any_of(self._puttings_down([thing]), Fact(Form.HAND_EMPTY))
        obstacles = [self.enable(need) for need in move.requires]
        return next(filter(None, obstacles), "")

    def _bring_about(self, fact: Fact, preferred: str) -> str:
        state = self._state
        if fact.kind == Form.ANY:
            return self._any_of(list(fact.options), fact)
        if fact.kind == Form.HAND_EMPTY or (fact.negated and fact.value == ROBOT):
            ways = self._puttings_down([fact.subject] if fact.subject else list(self._lifted))
            return self._any_of(ways, fact) and f"{state.against(fact)}, and there is nowhere to put it down"
        if fact.kind == Form.NEAR and not fact.negated:
            return self._any_of([Fact(Form.AT, ROBOT, self._stop_for(fact.subject))], fact)
        if fact.key == REACHABLE and not state.attribute(fact.subject, REACHABLE):
            doors = [
                Precondition(Fact(Form.HAS, shut, "true", "open")) for shut in state.shut_around(fact.subject)
            ]
            obstacle = next(filter(None, [self.enable(door) for door in doors]), "")
            return obstacle and f"{state.against(fact)}; {obstacle}"
        if fact.kind == Form.AT and fact.negated and fact.subject != ROBOT:
            return self._any_of([Fact(Form.AT, fact.subject, ROBOT)], fact)
        return self._by_skill(fact, preferred)

    def _puttings_down(self, things: list[str]) -> list[Fact]:
        return [Fact(Form.AT, thing, place) for thing in things for place in self._resting_places(thing)]

    def _any_of(self, ways: list[Fact], fact: Fact) -> str:
        obstacles = [self.enable(Precondition(way)) for way in ways]
        return "" if "" in obstacles else next(iter(obstacles), self._state.against(fact))

    def _stop_for(self, thing: str) -> str:
        stops = [
            stop for stop in self._state.stops(thing) if stop in self._state.entities and stop != ROBOT
        ] or [thing]
        if self._state.stands_still(stops[-1]):
            return stops[-1]
        return stops[1] if thing in self._lifted and len(stops) > 1 else thing

    def _by_skill(self, fact: Fact, preferred: str) -> str:
        ranked = sorted(
            ((self._rank(move, preferred), move) for move in self._calls_for(fact)), key=lambda r: r[0]
        )
        obstacles: list[str] = []
        for _, alike in groupby(ranked, key=lambda pair: pair[0]):
            moves = {move: self.prepare(move) for _, move in alike}
            usable = [move for move, obstacle in moves.items() if not obstacle]
            self.moves.update((move.identity, move) for move in usable)
            if usable:
                return ""
            obstacles += moves.values()
            if any(move.identity in self._limits.failed for move in moves):
                break  # a hand-over that failed is not made up for by putting the thing on the person
        return next(iter(obstacles), f"{self._state.against(fact)}, and no skill changes that")

    def _rank(self, move: Move, preferred: str) -> tuple[bool, bool, int, int]:
        """First the skill that was named, then one made for such things, then one with few side effects."""
        suits = sum(
            self._state.is_a(given.entity_id, given.name) for given in move.arguments if given.entity_id
        )
        traits = (need.fact for need in move.requires if _is_trait_of(need.fact.subject, need.fact))
        suits += sum(bool(self._state.shows(fact)) for fact in traits)
        changed = {
            (fact.kind, fact.subject, fact.key if fact.kind == Form.HAS else "") for fact in move.changes
        }
        placings = (
            f for f in move.changes if f.kind == Form.AT and f.key and f.value in self._state.entities
        )
        unnatural = any(f.key != preposition_for(self._state.entities[f.value]) for f in placings)
        return move.skill.name != preferred, unnatural, -suits, len(changed)

    def _forbids(self, move: Move) -> str:
        state, limits = self._state, self._limits
        if count := limits.failed.get(move.identity):
            return f'"{move.candidate(state).text}" failed {count} time{"s" * (count > 1)}'
        for thing in (given.entity_id for given in move.arguments if given.entity_id):
            if thing in limits.lost:
                return f"{thing} is no longer seen"
            if state.shows(exists := Fact(Form.EXISTS, thing)) is False and exists not in move.changes:
                return state.against(exists)
        for thing in move.lifted:
            if state.stands_still(thing):
                return f"{thing} is {'a person' if state.is_a(thing, 'person') else 'fixed in place'}"
            if "fixed" not in state.described and state.is_a(thing, "immovable"):
                return f"{thing} is taken to be fixed, unless the world gives it `fixed: false`"
            if inside := next(
                (kept for kept in sorted(limits.untouched) if thing in state.around(kept)), None
            ):
                return f"moving {thing} would move {inside}, which is to be left alone"
        touched = [*move.lifted, *(fact.subject for fact in move.changes if fact.kind != Form.AT)]
        return next((f"{thing} is to be left alone" for thing in touched if thing in limits.untouched), "")

    def _calls_for(self, fact: Fact) -> Iterator[Move]:
        for skill in self._state.skills.skills.values():
            for effect in skill.effects:
                if (bound := self._match(effect, fact, skill)) is not None:
                    options = [
                        self._options(skill, parameter, bound) for parameter in skill.parameters.values()
                    ]
                    for arguments in islice(product(*options), _OPTIONS**2):
                        yield Move.of(skill, arguments, self._state)

    def _match(self, effect: Fact, fact: Fact, skill: Skill) -> dict[str, str] | None:
        """The value of each argument with which an effect is the fact, or None if it never is."""
        pairs = [(effect.subject, fact.subject)]
        if effect.kind == Form.HAS and fact.kind in (Form.HAS, Form.COMPARES):
            key, value = evened(effect.key, effect.value)
            if SLOT.match(value):
                fits = fact.kind == Form.HAS and not fact.negated
                pairs.append((effect.value, fact.value))
            else:
                fits = (value == fact.value if fact.kind == Form.HAS else compares(value, fact)) == (
                    not fact.negated
                )
            if key != fact.key or effect.negated or not fits:
                return None
        elif (effect.kind, effect.negated) != (fact.kind, fact.negated) or (
            fact.key and effect.key not in ("", fact.key)
        ):
            return None
        elif fact.kind == Form.AT:
            pairs.append((effect.value, fact.value))
        bound: dict[str, str] = {}
        for term, wanted in pairs:
            slot = SLOT.match(term)
            if (bound.setdefault(slot[1], wanted) if slot else self._state.identify(term)) != wanted:
                return None
        return bound

    def _options(self, skill: Skill, parameter: Parameter, bound: Mapping[str, str]) -> list[Argument]:
        """An argument that nothing settles gets no value: a tool or a number is never guessed."""
        name, state = parameter.name, self._state
        if name not in bound and parameter.default:
            return [Argument(name, parameter.default)]
        things = [bound[name]] if name in bound else self._things_for(skill, name, bound)
        if parameter.is_free:
            return [
                Argument(name, value) for value in things if name in bound and not parameter.objection(value)
            ]
        if parameter.type == "list":
            meant = {
                state.identify(said): v.value
                for v in parameter.values.values()
                for said in (*v.names, v.value)
            }
            return [Argument(name, meant[t], t if t in state.entities else "") for t in things if t in meant]
        strangers = name == "person" and state.has_any(name)
        fitting = (t for t in things if t != ROBOT and (not strangers or state.is_a(t, name)))
        # A place that is no entity, such as the table of `pen: table`, goes by its words.
        return [
            Argument(name, state.entities[t].name or t, t) if t in state.entities else Argument(name, t)
            for t in fitting
            if t in state.entities or t in state.places
        ]

    def _things_for(self, skill: Skill, name: str, bound: Mapping[str, str]) -> list[str]:
        state, term = self._state, f"{{{name}}}"
        traits = [f for f in skill.requires if all(_is_trait_of(term, leaf) for leaf in f.leaves())]

        def suits(thing: str) -> bool:
            return all(state.shows(state.filled(f, skill, [Argument(name, thing, thing)])) for f in traits)

        for fact in skill.requires:
            inner = bound.get(fact.subject.strip("{}"))
            if fact.kind == Form.AT and fact.value == term and inner and not fact.negated:
                places = islice(filter(suits, state.around(inner)), 1)
                if near := list(dict.fromkeys([*places, *filter(suits, self._resting_places(inner))])):
                    return near
        fitting = (
            t
            for t in state.entities
            if t not in bound.values() and (suits(t) if traits else state.is_a(t, name))
        )
        return sorted(fitting, key=lambda thing: (thing not in state.held, thing))[:_OPTIONS]


def _is_trait_of(term: str, fact: Fact) -> bool:
    """Whether a precondition says what sort of thing an argument is, and not what state it must be in."""
    changeable = evened(fact.key, fact.value)[0] in ("open", "on", REACHABLE) or fact.value == "false"
    telling = fact.kind == Form.IS_A or (
        fact.kind == Form.HAS and not changeable and not SLOT.match(fact.value)
    )
    return fact.subject == term and telling and not fact.negated
