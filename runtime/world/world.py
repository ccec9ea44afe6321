"""The world, computed from the event log."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from stepgraph.runtime.world.eviction import MAX_ENTITIES, surplus
from stepgraph.runtime.world.sightings import with_caption
from stepgraph.runtime.world.text.reader import StepReader, reminders
from stepgraph.runtime.world.text.readings import Reading, with_readings
from stepgraph.runtime.world.withdrawal import StepEffect
from stepgraph.task.checks import withdraws
from stepgraph.task.history import History
from stepgraph.task.messages import UNKNOWN, Entity, Event, SceneGraph
from stepgraph.task.places import relations
from stepgraph.task.progress import Task
from stepgraph.task.scenes import Scene, differences, with_stated
from stepgraph.task.vocabulary import Kind, Source

_EARLIER_STEPS = 8
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _State:
    """`revealed` is what the event told about the time before it, such as where a new thing came from."""

    task: Task
    scene: Scene
    latest_step: StepEffect = StepEffect()
    revealed: Scene = ()
    message: str = ""


class World:
    """Takes the log's events in order. `graph` is the world after the latest."""

    def __init__(self, reader: StepReader, start: Sequence[Entity] = ()) -> None:
        self._reader = reader
        self._start = tuple(start)
        self._ahead: tuple[object, list[Reading]] = (None, [])
        self._begin("")

    def _begin(self, log_id: str) -> None:
        self._history = History(_State(Task(), self._start), self._after)
        self.graph = SceneGraph(
            entities=self._start, relations=relations(self._start), model=self._reader.name, log_id=log_id
        )

    def next_revision(self, log_id: str) -> int:
        """The revision that has to come next from that log."""
        return self.graph.revision + 1 if log_id == self.graph.log_id else 1

    def apply(self, event: Event) -> SceneGraph:
        """An event from another log starts the world afresh. A failure of the model is told in `message`."""
        if event.log_id != self.graph.log_id:
            self._begin(event.log_id)
        before = self._history.state.scene
        self._history.apply(event)
        state = self._history.state
        fresh = event.kind != Kind.UNDO
        self.graph = SceneGraph(
            header=event.header,
            revision=event.revision,
            task_id=state.task.id,
            steps_done=state.task.steps_done,
            entities=state.scene,
            relations=relations(state.scene),
            changes=differences(before + state.revealed if fresh else before, state.scene),
            message=state.message if fresh else "",
            model=self._reader.name,
            log_id=event.log_id,
        )
        return self.graph

    def expect(self, step: str) -> None:
        """Read a step before it is reported. If it then comes in these words, it need not be read again."""
        state = self._history.state
        with suppress(Exception):  # it is told if the step does come
            self._readings(step, state.task, state.scene)

    def _readings(self, step: str, task: Task, scene: Scene) -> list[Reading]:
        earlier = [step.text for step in task.steps[-_EARLIER_STEPS:]] if task.open else reminders(scene)
        given = (step, earlier, without_guesses(scene))
        if given != self._ahead[0]:
            self._ahead = (given, self._reader.read(*given))
        return self._ahead[1]

    def _after(self, state: _State, event: Event) -> _State:
        task, scene = state.task.after(event), state.scene
        if event.kind == Kind.SNAPSHOT:
            return _State(task, event.entities if event.revision else self._start)
        if event.kind == Kind.RESET:
            return _State(task, self._start)
        if state.task.steps and withdraws(event, state.task.steps[-1]):
            return _State(task, state.latest_step.withdrawn_from(scene))
        after = _State(task, scene, state.latest_step)
        if event.kind == Kind.FAILED:
            return after
        if event.kind == Kind.STEP and not event.skill:
            after = self._read(after, event, state.task)
        if event.kind in (Kind.STEP, Kind.OBSERVATION):
            source = Source.SKILL if event.skill else Source.OBSERVATION
            after = replace(after, scene=with_stated(after.scene, event.entities, source, event.header.stamp))
        if event.kind == Kind.STEP:
            after = replace(after, latest_step=StepEffect(scene + after.revealed, after.scene))
        elif event.kind == Kind.OBSERVATION:
            after = replace(after, latest_step=after.latest_step.glimpsed(event.entities, after.scene))
        if event.caption:
            after = replace(after, scene=with_caption(after.scene, event.caption, event.frame_stamp))
        return self._evict(after)

    def _read(self, state: _State, event: Event, task: Task) -> _State:
        try:
            readings = self._readings(event.text, task, state.scene)
        except Exception as error:  # whatever the model raises costs this one step and no more
            log.error("the tracker could not read revision %d: %r", event.revision, error)
            return replace(state, message=f"the tracker could not read this step: {error}")
        scene, revealed = with_readings(state.scene, readings, event.header.stamp)
        return replace(state, scene=scene, revealed=revealed)

    def _evict(self, state: _State) -> _State:
        if not (gone := dict.fromkeys(entity.id for entity in surplus(state.scene, self._start))):
            return state
        message = f"the world holds at most {MAX_ENTITIES} entities; forgot {', '.join(gone)}"
        log.warning("%s", message)
        return replace(state, scene=tuple(e for e in state.scene if e.id not in gone), message=message)


def without_guesses(scene: Scene) -> Scene:
    """The scene with every place that only a caption gave made unknown again."""
    return tuple(replace(e, location=UNKNOWN) if e.source == Source.CAPTION else e for e in scene)
