"""What the planner node does with an input: make it an event, then answer the event."""

from __future__ import annotations

import logging
import time
import uuid
from dataclasses import replace
from typing import TYPE_CHECKING

from stepgraph.runtime.advice.advisor import Advisor, about
from stepgraph.runtime.event_log import EventLog
from stepgraph.runtime.journal import Journal
from stepgraph.task.errors import InputError
from stepgraph.task.events import checked
from stepgraph.task.messages import Candidate, Event, Header, NextSteps, SceneGraph
from stepgraph.task.scenes import Scene, facts, with_stated

if TYPE_CHECKING:
    from stepgraph.runtime.advice.library import Library

log = logging.getLogger(__name__)


class Planning:
    """For each input in turn: `earlier_answer`, `accept`, `answer`.

    `take_scene` and the reading methods may be called from other threads. `advisor` may be replaced at any time.
    """

    def __init__(self, advisor: Advisor, journal: Journal | None = None, log_id: str | None = None) -> None:
        self.advisor = advisor
        self.log = EventLog(uuid.uuid4().hex[:8] if log_id is None else log_id, journal)
        self._graph: SceneGraph | None = None
        self._observed: Scene = ()
        self._proposed: Candidate | None = None
        self._libraries: dict[str, Library | None] = {}

    def restore(self, max_age: float, header: Header) -> Event | None:
        """The event to announce after a restart, if any. It is a new one if it has to close a stale task."""
        latest, journal, task = self.log.latest, self.log.journal, self.log.task
        if latest is None or journal is None:
            return None
        if task.open and 0 < max_age < (age := journal.age()):
            note = (
                f"restored {task.id} and closed it: it is {age:.0f} s old, and state_max_age is {max_age:g} s"
            )
            if latest.request_id and latest.request_id not in self.log.answers:
                self.answer(latest)
            return self.accept(Event(header=header, kind="cancel", note=note))
        return replace(latest, note=f"restored the task and the world at revision {latest.revision}")

    def earlier_answer(self, request_id: str) -> NextSteps | None:
        """The answer that this request has already had."""
        return self.log.answers.get(request_id)

    def accept(self, draft: Event) -> Event | None:
        """Number the draft and put it in the log, or raise InputError and change nothing.

        It is None for an observation that tells nothing new.
        """
        event = checked(draft)
        event = replace(event, kind=event.kind or ("step" if self.log.task.open else "goal"))
        if event.kind == "undo":
            if (undone := self.log.undoable) is None:
                raise InputError("there is nothing left to undo")
            note = f"took back revision {undone.revision} ({undone.kind}: {undone.text})"
            event = replace(event, note=_joined(event.note, note))
        if event.kind == "failed" and not event.text and (tried := self._proposed):
            event = replace(event, text=tried.text, skill=tried.skill, arguments=tried.arguments)
        elif event.skill:
            event = self._with_effects(event, wordless=not draft.text.strip())
        if event.kind == "observation" and not self._is_news(event):
            return None
        event = replace(event, revision=self.log.revision + 1, log_id=self.log.id)
        self.adopt(event)
        return event

    def adopt(self, event: Event) -> None:
        """Put an event that already has its revision in the log, as replay does with a recorded one."""
        if event.log_id != self.log.id:
            self.log = EventLog(event.log_id, self.log.journal)
        self._observed = self._after(event) if event.kind == "observation" else ()
        self.log.append(event)

    def take_scene(self, graph: SceneGraph) -> None:
        """Take a `world_state` from the tracker."""
        if graph.log_id == self.log.id:
            self.log.keep_scene(graph)
            self._graph = graph

    @property
    def scene(self) -> Scene | None:
        """The world at the latest revision, or None until the tracker has told it."""
        graph = self._graph
        current = graph and (graph.log_id, graph.revision) == (self.log.id, self.log.revision)
        return graph.entities if graph and current else None

    def answer(self, event: Event) -> NextSteps:
        """The answer to the latest event. Whatever a model raises fails this answer and nothing else."""
        if earlier := self.earlier_answer(event.request_id):
            return replace(earlier, message=earlier.message if event == self.log.latest else event.note)
        started = time.perf_counter()
        try:
            answer = self._advise(event)
        except Exception as error:
            log.error("revision %d could not be answered: %r", event.revision, error)
            answer = NextSteps(status="error", message=f"the planner failed: {error}")
        answer = replace(
            about(self.log.task, answer),
            header=event.header,
            revision=event.revision,
            request_id=event.request_id,
            message=_joined(answer.message, event.note, self.log.journal.fault if self.log.journal else ""),
            caption=event.caption,
            frame_stamp=event.frame_stamp,
            latency=time.perf_counter() - started,
            model=self.advisor.name,
        )
        self._proposed = answer.candidates[0] if answer.candidates else None
        if event.request_id:
            self.log.append(answer)
        return answer

    def no_event(self, draft: Event, error: Exception | None = None) -> NextSteps:
        """The result of an `instruct` that made no event: it was refused, or it told nothing new."""
        status, message = ("error", str(error)) if error else ("idle", "the observation changes nothing")
        answer = NextSteps(draft.header, request_id=draft.request_id, status=status, message=message)
        return about(self.log.task, replace(answer, model=self.advisor.name))

    def task_advisor(self) -> Advisor:
        """The advisor with the library as it was when the open task began."""
        advisor, tasks = self.advisor, self.log.task_ids
        self._libraries = {id_: library for id_, library in self._libraries.items() if id_ in tasks}
        return replace(advisor, library=self._libraries.setdefault(self.log.task.id, advisor.library))

    def _advise(self, event: Event) -> NextSteps:
        task = self.log.task
        if task.open:
            return self.task_advisor().advise(task, self.scene)
        if event.kind == "done" and task.id:
            return NextSteps(status="done", done_probability=1.0)
        return NextSteps(status="idle", message="no task is open; start one with `goal: ...`")

    def _with_effects(self, event: Event, wordless: bool) -> Event:
        if self.advisor.grounder is None:
            raise InputError(f"the event names the skill {event.skill}, but no skill file is loaded")
        skills = self.advisor.grounder.skills
        effects = skills.effects(event.skill, event.arguments)
        if wordless:
            event = replace(event, text=skills.describe(event.skill, event.arguments))
        return replace(event, entities=(*effects, *event.entities)) if event.kind == "step" else event

    def _believed(self) -> Scene:
        """With the tracker behind or down, all that is sure is what was observed since the last step."""
        scene = self.scene
        return self._observed if scene is None else scene

    def _after(self, observation: Event) -> Scene:
        return with_stated(self._believed(), observation.entities, "observation", observation.header.stamp)

    def _is_news(self, observation: Event) -> bool:
        return facts(self._after(observation)) != facts(self._believed())


def _joined(*parts: str) -> str:
    return "; ".join(filter(None, parts))
