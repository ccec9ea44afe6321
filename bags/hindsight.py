"""What a run's events come to once it is over, and every undo is known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from stepgraph.task.checks import withdraws
from stepgraph.task.events import CLOSING_KINDS
from stepgraph.task.history import History
from stepgraph.task.messages import Event
from stepgraph.task.progress import Task
from stepgraph.task.vocabulary import Kind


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
        return self.episode is not None and self.next_step is None and self.episode.ending == Kind.DONE


def look_back(events: Sequence[Event]) -> tuple[list[Episode], list[Moment]]:
    """The run's tasks, and one moment for each event. An undo leads to the moment that it goes back to."""
    episodes: list[Episode] = []
    moments: list[Moment] = []
    for _, log in groupby(events, lambda event: event.log_id):
        standing, states = _follow(list(log))
        current, reached = None, {0: Moment()}
        for event in standing:
            current = _after(current, event)
            if current and not (episodes and current is episodes[-1]):
                episodes.append(current)
            reached[event.revision] = Moment(current, len(current.steps)) if current else Moment()
        for latest, task in states:
            moment = reached.get(latest.revision, Moment(undone=True))
            moments.append(moment if _describes(moment, task) else Moment())
    return episodes, moments


def _follow(log: Sequence[Event]) -> tuple[list[Event], list[tuple[Event, Task]]]:
    """The events that were never undone or withdrawn, and after each the latest that stood, and the task."""
    history, states = History(Task(), Task.after), []
    gone: set[int] = set()
    withdrawals: dict[int, int] = {}
    for event in log:
        before = {kept.revision for kept, _ in history.standing} if event.kind == Kind.UNDO else set()
        if (steps := history.state.steps) and withdraws(event, steps[-1]):
            withdrawals[event.revision] = steps[-1].revision
        history.apply(event)
        if before:
            gone |= {event.revision} | before - {kept.revision for kept, _ in history.standing}
        states.append(history.standing[-1])
    gone |= {step for withdrawal, step in withdrawals.items() if withdrawal not in gone}
    return [event for event in log if event.revision not in gone], states


def _describes(moment: Moment, task: Task) -> bool:
    """False for an event that stands, but came while one that was later taken back still stood."""
    if moment.episode is None:
        return True
    last = moment.episode.steps[moment.steps_done - 1 : moment.steps_done]
    return task.open and task.goal == moment.episode.goal and list(task.steps[-1:]) == last


def _after(episode: Episode | None, event: Event) -> Episode | None:
    if event.kind == Kind.GOAL:
        return Episode(event.text)
    if event.kind == Kind.SNAPSHOT:
        task = Task().after(event)
        subgoals = [task.subgoal] if task.subgoal else []
        return Episode(task.goal, list(task.steps), subgoals) if task.open else None
    if episode and event.kind in CLOSING_KINDS:
        episode.ending = event.kind
        return None
    if episode and event.kind == Kind.STEP:
        episode.steps.append(event)
    if episode and event.kind == Kind.SUBGOAL:
        episode.subgoals.append(event.text)
    return episode
