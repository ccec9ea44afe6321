"""The simulated robot and its world. It judges each call for itself, and shares no rules with the planner."""

import random
from collections.abc import Iterable
from dataclasses import replace

from stepgraph.task.messages import ROBOT, Entity, KeyValue
from stepgraph.task.places import EntityIndex
from stepgraph.task.scenes import Scene

_SWITCHES = {
    "open": ("open", "true"),
    "close": ("open", "false"),
    "turn_on": ("on", "true"),
    "turn_off": ("on", "false"),
}
SKILLS = ("go_to", "pick", "place", "hand_over", *_SWITCHES)


class Refusal(Exception):
    """Why a call failed. It has changed nothing."""


class SimulatedRobot:
    """`slips` is the share of grasps that fail, and `moves` of the drives during which a thing is moved."""

    def __init__(self, scene: Scene, chance: random.Random, slips: float, moves: float) -> None:
        self.entities = {ROBOT: Entity(ROBOT, ROBOT, location="?")} | {entity.id: entity for entity in scene}
        self._chance, self._slips, self._moves = chance, slips, moves

    def take(self, changed: Iterable[Entity]) -> None:
        """Make changes happen."""
        self.entities.update((entity.id, entity) for entity in changed)

    def attempt(self, skill: str, thing: str, target: str = "") -> list[Entity]:
        """The entities that a call would change, as it would leave them. Raises Refusal if it fails."""
        entity = self._entity(thing)
        if skill == "go_to":
            return [replace(self.entities[ROBOT], location=thing), *self._meddle(thing)]
        if skill in ("place", "hand_over"):
            self._reach(self._entity(target))
            _require(entity.location == ROBOT, f"{thing} is not in the gripper")
            _require(not _has(self.entities[target], "open", "false"), f"{target} is shut")
            return [replace(entity, location=target)]
        self._reach(entity)
        if skill == "pick":
            _require(_is_loose(entity), f"{thing} cannot be lifted")
            _require(all(other.location != ROBOT for other in self.entities.values()), "the gripper is full")
            _require(self._chance.random() >= self._slips, "the grasp slipped")
            return [replace(entity, location=ROBOT)]
        key, value = _SWITCHES[skill]
        others = tuple(pair for pair in entity.attributes if pair.key != key)
        return [replace(entity, attributes=(*others, KeyValue(key, value)))]

    def _entity(self, id_: str) -> Entity:
        _require(id_ in self.entities, f"there is no {id_ or 'target'} here")
        return self.entities[id_]

    def _reach(self, entity: Entity) -> None:
        around = list(EntityIndex(self.entities.values()).containers(entity))
        places = {entity.id, entity.location, *(outer.id for outer in around)}
        _require(bool(places & {ROBOT, self.entities[ROBOT].location}), f"{entity.id} is out of reach")
        _require(not any(_has(outer, "open", "false") for outer in around), f"{entity.id} is shut in")

    def _meddle(self, spared: str) -> list[Entity]:
        """Perhaps someone moves a thing from one surface to another."""
        entities = self.entities.values()
        surfaces = [
            e.id for e in entities if e.location != "?" and e.attributes == (KeyValue("fixed", "true"),)
        ]
        moves = [
            replace(entity, location=surface)
            for entity in entities
            if _is_loose(entity) and entity.location in surfaces and entity.id != spared
            for surface in surfaces
            if surface != entity.location
        ]
        return [self._chance.choice(moves)] if moves and self._chance.random() < self._moves else []


def _has(entity: Entity, key: str, value: str = "true") -> bool:
    return any((pair.key, pair.value.lower()) == (key, value) for pair in entity.attributes)


def _is_loose(entity: Entity) -> bool:
    return entity.id != ROBOT and not _has(entity, "fixed") and not _has(entity, "person")


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise Refusal(otherwise)
