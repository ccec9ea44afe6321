"""A procedure: the one shape for training data, the library, demos and queries."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from stepgraph.task.errors import InputError
from stepgraph.task.messages import Entity
from stepgraph.task.outlines import Item

GONE = "-"


@dataclass(frozen=True)
class Procedure:
    """`captions`, `images`, `skills` and `locations` are empty, or have one item a step.

    `locations` gives each entity's place after the step: `?` if unknown, `-` if it does not exist.
    `world` is its own start, if it has one. `origin` is the file and line that it was read from.
    `outline` has one item a step, with its nesting and warnings, if it was read from a file.
    """

    goal: str
    steps: tuple[str, ...] = ()
    subgoal: str = ""
    id: str = ""
    category: str = ""
    entities: tuple[str, ...] = ()
    captions: tuple[str, ...] = ()
    images: tuple[Path | None, ...] = ()
    skills: tuple[str, ...] = ()
    locations: tuple[Mapping[str, str], ...] = field(default=(), hash=False)
    world: tuple[Entity, ...] | None = None
    origin: str = field(default="", compare=False)
    outline: tuple[Item, ...] = field(default=(), compare=False)

    @property
    def name(self) -> str:
        """Its id, or else its goal."""
        return self.id or self.goal

    def __post_init__(self) -> None:
        for name in ("captions", "images", "skills", "locations"):
            if (count := len(getattr(self, name))) not in (0, len(self.steps)):
                where = f"{self.origin}: " if self.origin else ""
                raise InputError(
                    f"{where}there are {len(self.steps)} steps but {count} {name}; give one a step"
                )
