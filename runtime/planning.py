"""What the planner node does with an input: make it an event, then answer the event."""

from __future__ import annotations

import logging
import time
import uuid
from dataclasses import replace
from typing import TYPE_CHECKING

from stepgraph.runtime.advice.advisor import Advisor, about
from stepgraph.runtime.advice.goals.moves import identity
from stepgraph.runtime.checking.doubts import question, settling, while_checking
from stepgraph.runtime.event_log import EventLog
from stepgraph.runtime.instructions import is_question, kind_in, read_instruction
from stepgraph.runtime.journal import Journal
from stepgraph.runtime.renaming import with_present_ids
from stepgraph.runtime.world.detectors import Detectors, only_news
from stepgraph.runtime.world.questions import Reply, answer_question
from stepgraph.task.checks import extra
from stepgraph.task.errors import InputError
from stepgraph.task.events import GOING_ON, REMARK_KINDS
from stepgraph.task.history import UNDOES, is_undoable
from stepgraph.task.messages import (
    ROBOT,
    Candidate,
    Event,
    Header,
    KeyValue,
    NextSteps,
    SceneGraph,
    Time,
    joined,
)
from stepgraph.task.progress import Task
from stepgraph.task.scenes import Scene, with_stated
from stepgraph.task.vocabulary import Kind, Source, Status

if TYPE_CHECKING:
    from stepgraph.runtime.advice.library import Library

log = logging.getLogger(__name__)


class Planning:
    """For each input in turn: `earlier_answer`, `reply`, `accept`, `answer`.

    Other threads may call `take_scene` and the reading methods. `advisor` may be replaced at any time.
    """

    def __init__(self, advisor: Advisor, journal: Journal | None = None, log_id: str | None = None) -> None:
        self.advisor = advisor
        self.log = EventLog(uuid.uuid4().hex[:8] if log_id is None else log_id, journal)
        self.standing = NextSteps(status=Status.IDLE)  # the latest answer
        self.detectors = Detectors()
        self.being_checked: Event | None = None  # the step that the camera's check is under way for
        self._graph: SceneGraph | None = None
        # The world before the latest event, and that event, if it is an observation.
        self._observed: tuple[Scene, Event] = ((), Event())
        self._advised: tuple[object, NextSteps] | None = None
        self._libraries: dict[str, Library | None] = {}

    @property
    def task(self) -> Task:
        """The task at the latest revision, with the world as it first met it."""
        return with_present_ids(replace(self.log.task, opening=self.log.opening), self.scene or ())

    @property
    def scene(self) -> Scene | None:
        """The world at the latest revision, or None until the tracker has told it."""
        graph = self._graph
        current = graph and (graph.log_id, graph.revision) == (self.log.id, self.log.revision)
        return graph.entities if graph and current else None

    def restore(self, max_age: float, header: Header) -> Event | None:
        """The event to announce after a restart, if any. It is a new one if it has to close a stale task."""
        latest, journal, task = self.log.latest, self.log.journal, self.log.task
        if latest is None or journal is None:
            return None
        self.detectors.inherit(self.log.since(0))
        if task.open and 0 < max_age < (age := journal.age()):
            note = (
                f"restored {task.id} and closed it: it is {age:.0f} s old, and state_max_age is {max_age:g} s"
            )
            if latest.request_id and latest.request_id not in self.log.answers:
                self.answer(latest)
            return self.accept(Event(header=header, kind=Kind.CANCEL, note=note))
        return replace(latest, note=f"restored the task and the world at revision {latest.revision}")

    def earlier_answer(self, request_id: str) -> NextSteps | None:
        """The answer that this request has already had."""
        return self.log.answers.get(request_id)

    def reply(self, draft: Event) -> str | None:
        """The reply to a draft that is a question, or None for any other. Bad input raises InputError."""
        if not is_question(event := read_instruction(draft)):
            return None
        return self.ask(event.text).text

    def ask(self, text: str) -> Reply:
        """The reply to a question about the world, from the present scene and the log."""
        if (scene := self.scene) is None:
            return Reply(False, "I don't know: the tracker has not told the present world.")
        return answer_question(text, scene, self.log.past)

    def detected(self, now: Time) -> Event | None:
        """The draft of what running detectors have to tell by now, if anything. It waits for the scene."""
        scene, grounder = self.scene, self.advisor.grounder
        if scene is None and self.log.revision:
            return None
        skills = grounder.skills.skills.values() if grounder else ()
        mobile = any(fact.subject == ROBOT for skill in skills for fact in skill.effects)
        return self.detectors.news(scene or (), now, mobile)

    def accept(self, draft: Event, now: Time | None = None) -> Event | None:
        """Number the draft and put it in the log, or raise InputError and change nothing.

        It is None for an observation that tells nothing new. `now` keeps a clock that has jumped back
        from making an observation look late.
        """
        event = read_instruction(draft)
        if is_question(event):
            raise InputError(f'"{event.text[:40]}" is a question, and not a step')
        event = replace(event, kind=kind_in(self.log.task, event, self.standing))
        self._check_meant_task(event)
        event = settling(self.log.task, event)
        if event.kind == Kind.UNDO:
            undone = self.log.latest_standing(lambda e: is_undoable(e) and not self.detectors.began_with(e))
            if undone is None:
                raise InputError("there is nothing left to undo")
            note = f"took back revision {undone.revision} ({undone.kind}: {undone.text})"
            extras = (
                *(pair for pair in event.extras if pair.key != UNDOES),
                KeyValue(UNDOES, str(undone.revision)),
            )
            event = replace(event, note=joined(event.note, note), extras=extras)
        if event.kind == Kind.FAILED and not event.text and self.standing.candidates:
            tried = self.standing.candidates[0]
            event = replace(event, text=tried.text, skill=tried.skill, arguments=tried.arguments)
        elif event.skill:
            event = self._with_effects(event, wordless=not draft.text.strip())
        elif event.kind in (Kind.STEP, Kind.FAILED) and (call := self._call_meant(event)):
            event = self._with_effects(
                replace(event, skill=call.skill, arguments=call.arguments), wordless=False
            )
        if event.kind == Kind.OBSERVATION:
            if (news := only_news(event, self._believed(), now, self.detectors.settings.jitter)) is None:
                return None
            event = news
        event = replace(event, revision=self.log.revision + 1, log_id=self.log.id)
        self.adopt(event)
        return event

    def adopt(self, event: Event) -> None:
        """Put an event that already has its revision in the log, as replay does with a recorded one."""
        self._meet_world()
        if event.log_id != self.log.id:
            self.log = EventLog(event.log_id, self.log.journal)
        self._observed = (self._believed(), event) if event.kind == Kind.OBSERVATION else ((), Event())
        self.log.append(event)

    def take_scene(self, graph: SceneGraph) -> None:
        """Take a `world_state` from the tracker."""
        if graph.log_id == self.log.id:
            self.log.keep_scene(graph)
            self._graph = graph

    def answer(self, event: Event, given: NextSteps | None = None) -> NextSteps:
        """The answer to the latest event. Whatever a model raises fails this answer and nothing else.

        `given` stands in for the advice, where there is no time for any.
        """
        if earlier := self.earlier_answer(event.request_id):
            self.standing = earlier
            return replace(earlier, message=earlier.message if event == self.log.latest else event.note)
        started = time.perf_counter()
        try:
            answer = given or self._advise(event)
        except Exception as error:
            log.error("revision %d could not be answered: %r", event.revision, error)
            answer = NextSteps(status=Status.ERROR, message=f"the planner failed: {error}")
        task = self.log.task
        # The question has a doubt's note, and a call's is about the call and not about the answer.
        note = "" if task.doubt == event or event.kind == Kind.CALL else event.note
        self.standing = replace(
            about(task, while_checking(answer, task, self.being_checked)),
            header=event.header,
            revision=event.revision,
            request_id=event.request_id,
            message=joined(answer.message, note, self.log.journal.fault if self.log.journal else ""),
            caption=event.caption,
            frame_stamp=event.frame_stamp,
            latency=time.perf_counter() - started,
            model=self.advisor.name,
        )
        if event.request_id:
            self.log.append(self.standing)
        return self.standing

    def no_event(self, draft: Event, error: Exception | None = None, reply: str = "") -> NextSteps:
        """The result of an `instruct` that made no event: it was refused, it asked, or it was no news."""
        status = Status.ERROR if error else Status.IDLE
        message = str(error or reply or "the observation changes nothing")
        answer = NextSteps(draft.header, request_id=draft.request_id, status=status, message=message)
        return about(self.log.task, replace(answer, model=self.advisor.name))

    def task_advisor(self) -> Advisor:
        """The advisor with the library as it was when the open task began."""
        advisor, tasks = self.advisor, self.log.task_ids
        self._libraries = {id_: library for id_, library in self._libraries.items() if id_ in tasks}
        return replace(advisor, library=self._libraries.setdefault(self.log.task.id, advisor.library))

    def _check_meant_task(self, event: Event) -> None:
        """A late report must not land in a task that has begun since."""
        task, meant = self.log.task, extra(event, "task_id")
        if meant and not (task.open and task.id == meant and event.log_id in ("", self.log.id)):
            raise InputError(f"{meant} is no longer the open task")

    def _advise(self, event: Event) -> NextSteps:
        task = self.log.task
        if task.paused:
            return NextSteps(status=Status.PAUSED, message=joined("paused", GOING_ON))
        if task.open and task.question:
            return NextSteps(status=Status.ASK, message=task.question)
        if task.open:
            return question(task) or self._advice(event)
        if event.kind == Kind.DONE and task.id:
            return NextSteps(status=Status.DONE, done_probability=1.0)
        return NextSteps(status=Status.IDLE, message="no task is open; start one with `goal: ...`")

    def _advice(self, event: Event) -> NextSteps:
        """A remark changes nothing that advice rests on, and the executor waits for its answer."""
        self._meet_world()
        advisor = self.task_advisor()
        grounds = (advisor, replace(self.task, call=None), self.scene)
        if event.kind not in REMARK_KINDS or self._advised is None or self._advised[0] != grounds:
            self._advised = (grounds, advisor.advise(self.task, self.scene))
        return self._advised[1]

    def _meet_world(self) -> None:
        """A goal that could not be started is about the world as it is now, and any other as it was."""
        task, scene = self.log.task, self.scene
        if task.open and scene and (self.advisor.grounder or self.advisor.library):
            stuck = (self.standing.task_id, self.standing.status) == (task.id, Status.BLOCKED)
            self.log.keep_opening(scene, afresh=stuck and not task.steps)

    def _call_meant(self, report: Event) -> Candidate | None:
        """The call that a report in words surely means, so that it has the effects of that call."""
        grounder, scene = self.advisor.grounder, self.scene
        if grounder is None or scene is None or not grounder.skills.can_prove:
            return None
        failed = report.kind == Kind.FAILED
        return grounder.call_of(report.text, self.task, scene, self.standing.candidates, failed=failed)

    def _with_effects(self, event: Event, wordless: bool) -> Event:
        if self.advisor.grounder is None:
            raise InputError(f"the event names the skill {event.skill}, but no skill file is loaded")
        skills = self.advisor.grounder.skills
        effects = skills.effects(event.skill, event.arguments)
        if wordless:
            call = identity(event.skill, skills[event.skill].complete(event.arguments))
            offered = (c.text for c in self.standing.candidates if identity(c.skill, c.arguments) == call)
            event = replace(event, text=next(offered, skills.describe(event.skill, event.arguments)))
        happened = event.kind in (Kind.STEP, Kind.OBSERVATION)
        return replace(event, entities=(*effects, *event.entities)) if happened else event

    def _believed(self) -> Scene:
        """With the tracker behind or down, all that is sure is what was observed since the last step."""
        if (scene := self.scene) is not None:
            return scene
        before, latest = self._observed
        return with_stated(before, latest.entities, Source.OBSERVATION, latest.header.stamp)
