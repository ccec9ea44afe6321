"""What every contender is given to do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from stepgraph.models.planner import Query
from stepgraph.runtime.settings import Settings
from stepgraph.task.images import Pixels
from stepgraph.task.messages import Event
from stepgraph.task.vocabulary import Kind

NEW_TOKENS = 16
INDEX_ROWS = 200_000
GOAL = "repot a tomato seedling into a larger pot"
CHECKED_STEP = "put the red ball on the white plate"
_STEPS = (
    "Take pot {} from the shelf and put it on the bench.",
    "Cover the drainage hole of pot {} with a stone.",
    "Pour {} scoops of potting soil into the pot.",
    "Make a hole {} cm deep in the middle of the soil.",
    "Lift the seedling out of tray {} by its leaves.",
    "Loosen the bottom {} cm of the roots with your fingers.",
    "Place the seedling in the hole in pot {}.",
    "Fill in around the roots with {} scoops of soil.",
    "Press the soil down gently around the stem in pot {}.",
)
STEP_COUNT = len(_STEPS)


@dataclass(frozen=True)
class Setup:
    """`settings` names a real device, never `auto`."""

    settings: Settings
    captioner: str
    runs: int
    threads: int

    @property
    def on_gpu(self) -> bool:
        return self.settings.device != "cpu"

    @property
    def caption_runs(self) -> int:
        """A caption takes seconds on a CPU."""
        return self.runs if self.on_gpu else -(-self.runs // 4)

    @property
    def start_runs(self) -> int:
        return min(self.runs, 3)

    def fresh_runs(self, series: int, count: int) -> range:
        """A warm-up and `count` runs from a task's start, of steps that no other series has."""
        first = series * (2 * self.runs // STEP_COUNT + 1) * STEP_COUNT
        return range(first, first + count + 1)


class Job(NamedTuple):
    """Work that the planner did, for plain BART to match: as many tokens in, beams and tokens out."""

    tokens: list[int]
    beams: int
    new_tokens: int


def _steps(round_: int) -> tuple[str, ...]:
    """Each round has its own number in every step, so that no cache of texts has the answer."""
    return tuple(step.format(round_ + 2) for step in _STEPS)


def long_query(run: int) -> Query:
    """About 128 tokens."""
    return Query(GOAL, steps=_steps(run))


def growing_query(run: int) -> Query:
    """The task one step further at each run, starting again when it ends."""
    round_, done = divmod(run, len(_STEPS))
    return Query(GOAL, steps=_steps(round_)[: done + 1])


def events(run: int) -> list[Event]:
    """What takes the task to `growing_query(run)` from the run before. The last is a step."""
    steps = growing_query(run).steps
    return [Event(kind=Kind.GOAL, text=GOAL)] * (len(steps) == 1) + [Event(kind=Kind.STEP, text=steps[-1])]


def manual(runs: range) -> str:
    """The tasks of these runs as a site's procedures in Markdown, under the goals of `site_goal`."""
    tasks = (
        [f"# {site_goal(run)}\n", *(f"{n}. {step}" for n, step in enumerate(_steps(run // STEP_COUNT), 1))]
        for run in runs[::STEP_COUNT]
    )
    return "\n\n".join(map("\n".join, tasks))


def site_goal(run: int) -> str:
    """The name of the procedure that this run is a step of."""
    return f"Repot seedling {run // STEP_COUNT + 2}"


def frame(run: int) -> Pixels:
    """A 640 by 480 picture of a ball on a table, in a new place at each run."""
    pixels = np.full((480, 640, 3), (230, 225, 215), np.uint8)
    pixels[300:] = (165, 115, 65)
    cv2.circle(pixels, (80 + run * 130 % 480, 310), 60, (200, 30, 40), -1)
    return pixels


def before_and_after(run: int) -> tuple[Pixels, Pixels]:
    """Two 640 by 480 pictures of a tiled table, in which `CHECKED_STEP` is done."""
    table = np.full((480, 640, 3), (165, 115, 65), np.uint8)
    table[::48] = table[1::48] = table[:, ::48] = table[:, 1::48] = (110, 75, 40)
    cv2.ellipse(table, (450, 290), (115, 80), 0, 0, 360, (240, 240, 235), -1, cv2.LINE_AA)
    cv2.ellipse(table, (450, 292), (80, 54), 0, 0, 360, (205, 205, 205), 3, cv2.LINE_AA)
    before, after = table.copy(), table
    for pixels, (x, y) in ((before, (120 + run % 60, 260)), (after, (450, 280))):
        cv2.circle(pixels, (x, y), 36, (200, 30, 40), -1, cv2.LINE_AA)
        cv2.circle(pixels, (x - 12, y - 12), 7, (240, 150, 150), -1, cv2.LINE_AA)
    return before, after
