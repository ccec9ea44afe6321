"""A toy tabletop with no ROS in it: one grasp in five fails, and now and then someone moves a thing."""

import random

THINGS = ("red block", "green block", "blue block", "yellow ball", "apple", "sponge", "spoon", "marker")
PLACES = {"bowl": "in", "box": "in", "basket": "in", "tray": "on", "plate": "on"}
GOALS = (
    "Put the {thing} {on} the {place}.",
    "Move the {thing} to the {place}.",
    "Pick up the {thing} and place it {on} the {place}.",
    "Put the {thing} and the {other} {on} the {place}.",
    "Place the {thing} {on} the {place}, then put the {other} {on} the {place}.",
)
GRASP_FAILS = 0.2
DISTURBED = 0.15


def entity_id(name: str) -> str:
    return name.replace(" ", "_")


class Tabletop:
    """`where` maps each entity's id to its place. The same seed gives the same task."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        things, places = self._random.sample(THINGS, 4), self._random.sample(list(PLACES), 3)
        self._things, self._places = [entity_id(thing) for thing in things], ["table", *places]
        self.where = {"table": "?", **dict.fromkeys([*places, *self._things], "table")}
        wording = self._random.choice(GOALS)
        self.goal = wording.format(thing=things[0], other=things[1], place=places[0], on=PLACES[places[0]])
        self._wanted = dict.fromkeys(self._things[: 2 if "{other}" in wording else 1], places[0])

    @property
    def solved(self) -> bool:
        return all(self.where[thing] == place for thing, place in self._wanted.items())

    def execute(self, skill: str, arguments: dict[str, str]) -> bool:
        """Try a call of config/skills/tabletop.yaml. One that fails changes nothing."""
        thing, target = arguments.get("object", ""), arguments.get("target", "")
        if skill == "pick" and thing in self._things and "robot" not in self.where.values():
            target = "robot"
            if self._random.random() < GRASP_FAILS:
                return False
        elif not (skill == "place" and self.where.get(thing) == "robot" and target in self._places):
            return False
        self.where[thing] = target
        return True

    def disturb(self) -> bool:
        """Perhaps move a thing: out of its target or out of the gripper, too."""
        if self._random.random() >= DISTURBED:
            return False
        thing = self._random.choice(self._things)
        self.where[thing] = self._random.choice([p for p in self._places if p != self.where[thing]])
        return True
