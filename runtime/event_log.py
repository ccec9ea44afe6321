"""The numbered log of events, which is the only state."""

import logging
from collections.abc import Callable, Iterator

from stepgraph.runtime.journal import Journal, Record
from stepgraph.task.history import UNDO_DEPTH, History
from stepgraph.task.messages import Entity, Event, NextSteps, SceneGraph
from stepgraph.task.progress import Task, snapshot
from stepgraph.task.scenes import Scene, facts
from stepgraph.task.vocabulary import Kind

MAX_EVENTS = 2 * UNDO_DEPTH
MAX_EVENTS_UNTRACKED = 2000
MAX_ANSWERS = 1000
log = logging.getLogger(__name__)


class EventLog:
    """Holds the latest events, and the answers to those with a request id. One thread writes; any may read.

    Old events are folded into a snapshot, which takes the tracker's scene for the last of them.
    """

    def __init__(self, log_id: str, journal: Journal | None = None) -> None:
        self.id = log_id
        self.journal = journal
        self.answers: dict[str, NextSteps] = {}
        self._events: tuple[Event, ...] = ()
        self._history = History(Task(), Task.after)
        self._scenes: dict[int, Scene] = {}
        self._openings: dict[str, dict[str, Entity]] = {}
        for record in journal.read() if journal else ():
            self._take(record)

    @property
    def task(self) -> Task:
        return self._history.state

    @property
    def opening(self) -> Scene:
        """Each entity as the task first met it."""
        return tuple(self._openings.get(self.task.id, {}).values())

    @property
    def latest(self) -> Event | None:
        return self._events[-1] if self._events else None

    @property
    def revision(self) -> int:
        return self._events[-1].revision if self._events else 0

    @property
    def task_ids(self) -> set[str]:
        """The tasks that are open or that undo could bring back."""
        return {task.id for _, task in self._history.standing}

    @property
    def past(self) -> list[tuple[Event, Scene]]:
        """The events that still stand, oldest first, each with the scene after it where that is known."""
        scenes, void = self._scenes.copy(), self._history.redone
        events = [event for event, _ in self._history.standing.copy()]
        return [(e, scenes[e.revision]) for e in events if e.revision in scenes and e.revision not in void]

    def latest_standing(self, wanted: Callable[[Event], bool]) -> Event | None:
        """The latest event within an undo's reach that is `wanted`."""
        return self._history.latest(wanted)

    def since(self, revision: int) -> tuple[Event, ...]:
        """The events from `revision` on, or, if some of those are gone, all there are, a snapshot first."""
        events = self._events
        wanted = tuple(
            event for event in events if event.revision >= revision and event.kind != Kind.SNAPSHOT
        )
        missing = events[-1].revision + 1 - max(revision, 1) - len(wanted) if events else 0
        return events if missing > 0 else wanted

    def append(self, record: Record) -> None:
        """Add an event, or the answer to a request. It is on disk when this returns."""
        self._take(record)
        shortened = isinstance(record, Event) and self._shorten()
        if self.journal and shortened:
            self.journal.rewrite(self._records())
        elif self.journal:
            self.journal.append(record, self._records)

    def mend(self) -> None:
        """Write what a fault of the disk has kept from the journal, if anything."""
        if self.journal and self.journal.fault:
            self.journal.rewrite(self._records())

    def close(self) -> None:
        """Store what is not stored yet, and let go of the journal."""
        self.mend()
        if self.journal:
            self.journal.close()

    def keep_opening(self, scene: Scene, afresh: bool) -> None:
        """Add to `opening` the entities that are new to the task, and with `afresh` those that changed."""
        met = self._openings.get(self.task.id, {})
        news = tuple(e for e in scene if e.id not in met or (afresh and facts([e]) != facts([met[e.id]])))
        if news:
            self.append(SceneGraph(task_id=self.task.id, entities=news))

    def keep_scene(self, graph: SceneGraph) -> None:
        """Remember the tracker's scene of a revision, for a snapshot to take."""
        self._scenes[graph.revision] = graph.entities

    def _take(self, record: Record) -> None:
        if isinstance(record, NextSteps):
            self.answers[record.request_id] = record
            if len(self.answers) > MAX_ANSWERS:
                del self.answers[next(iter(self.answers))]
        elif isinstance(record, SceneGraph):
            self._openings.setdefault(record.task_id, {}).update((e.id, e) for e in record.entities)
        else:
            self.id = record.log_id
            self._history.apply(record)
            self._events = (*self._events, record)

    def _records(self) -> Iterator[Record]:
        yield from self._events
        yield from self.answers.values()
        for task_id, met in self._openings.items():
            yield SceneGraph(task_id=task_id, entities=tuple(met.values()))

    def _shorten(self) -> bool:
        # After an undo the newest event is not a standing one, and dropping it would lower the revision.
        if len(self._events) <= MAX_EVENTS or self._events[-1].kind == Kind.UNDO:
            return False
        (floor, task), *standing = self._history.standing
        scenes = {0: (), **{e.revision: e.entities for e in self._events[:1] if e.kind == Kind.SNAPSHOT}}
        scenes.update((r, scene) for r, scene in self._scenes.copy().items() if r not in self._history.redone)
        if floor.revision not in scenes:
            if len(self._events) <= MAX_EVENTS_UNTRACKED:
                return False
            log.warning(
                "no world_state has come for revision %d; the world will lack old events", floor.revision
            )
        known = max(revision for revision in scenes if revision <= floor.revision)
        start = snapshot(floor.revision, self.id, task, scenes[known])
        self._events = (start, *(event for event, _ in standing))
        self._scenes = {e.revision: scenes[e.revision] for e, _ in standing if e.revision in scenes}
        tasks = self.task_ids
        self._openings = {id_: met for id_, met in self._openings.items() if id_ in tasks}
        return True
