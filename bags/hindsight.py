"""What a run's events come to once it is over, and every undo is known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from stepgraph.task.events import CLOSING_KINDS
from stepgraph.task.messages import Event
from stepgraph.task.progress import Task


@dataclass
class Episode:
    """One task as it finally stood. `ending` is `done`, `cancel`, `reset`, or "" if nothing closed it."""

    goal: str
    steps: list[Event] = field(default_factory=list)
    subgoals: list[str] = field(default_factory=list)
    ending: str = ""


@dataclass(frozen=True)
class Moment:
    """Where an event left the run: in which open task, after how many of its steps."""

    episode: Episode | None = None
    steps_done: int = 0
    undone: bool = False

    @property
    def next_step(self) -> Event | None:
        steps = self.episode.steps if self.episode else []
        return steps[self.steps_done] if self.steps_done < len(steps) else None

    @property
    def finished(self) -> bool:
        return self.episode is not None and self.next_step is None and self.episode.ending == "done"


def look_back(events: Sequence[Event]) -> tuple[list[Episode], list[Moment]]:
    """The run's tasks, and one moment for each event. An undo leads to the moment that it goes back to."""
    standing, anchors = _standing(events)
    episodes: list[Episode] = []
    moments = {-1: Moment()}
    current, log_id = None, None
    for index in standing:
        event = events[index]
        current = _after(current if event.log_id == log_id else None, event)
        log_id = event.log_id
        if current and not (episodes and current is episodes[-1]):
            episodes.append(current)
        moments[index] = Moment(current, len(current.steps)) if current else Moment()
    return episodes, [moments.get(anchor, Moment(undone=True)) for anchor in anchors]


def _standing(events: Sequence[Event]) -> tuple[list[int], list[int]]:
    """The events never taken back, and for each event the latest that stood just after it, or -1."""
    standing: list[int] = []
    anchors = []
    floor = 0
    for index, event in enumerate(events):
        if index and event.log_id != events[index - 1].log_id:
            floor = len(standing)
        if event.kind != "undo":
            standing.append(index)
        elif len(standing) > floor:
            standing.pop()
        if event.kind == "snapshot":
            floor = len(standing)
        anchors.append(standing[-1] if standing else -1)
    return standing, anchors


def _after(episode: Episode | None, event: Event) -> Episode | None:
    if event.kind == "goal":
        return Episode(event.text)
    if event.kind == "snapshot":
        task = Task().after(event)
        subgoals = [task.subgoal] if task.subgoal else []
        return Episode(task.goal, list(task.steps), subgoals) if task.open else None
    if episode and event.kind in CLOSING_KINDS:
        episode.ending = event.kind
        return None
    if episode and event.kind == "step":
        episode.steps.append(event)
    if episode and event.kind == "subgoal":
        episode.subgoals.append(event.text)
    return episode
