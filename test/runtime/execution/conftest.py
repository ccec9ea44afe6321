"""An executor between the real planner's log and make-believe servers. The test moves each message."""

import itertools
import re
from dataclasses import dataclass, replace
from types import SimpleNamespace

import pytest

from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.execution.attempts import Attempt
from stepgraph.runtime.execution.executor import Executor
from stepgraph.runtime.instructions import read_instruction
from stepgraph.runtime.planning import Planning
from stepgraph.task.errors import InputError
from stepgraph.task.files.skills import read_skills
from stepgraph.task.messages import Argument, Candidate, Event, Header, NextSteps, SceneGraph, Time

SKILLS = """
skills:
  dose: {phrases: "dose {what}", arguments: {what: text}, run: {action: dose, type: a/Dose, timeout: 60}}
  drive: {phrases: "drive {what}", arguments: {what: text}, run: {action: d, type: a/D, repeatable: true}}
  ring: {phrases: "ring {what}", arguments: {what: text}, run: {service: ring, type: a/Ring, timeout: 5}}
  cut: {phrases: "cut {what}", arguments: {what: text}, run: {action: cut, type: a/Cut}, confirm: true}
  sign: {phrases: "sign {what}", arguments: {what: text}}
"""


class Recipe(Advisor):
    """A goal is its steps, with commas between. Nothing but the log says how far it has got."""

    def advise(self, task, entities=None):
        steps, checked = task.goal.split(", ")[task.steps_done :], entities is not None
        if not steps:
            sure = not task.goal.endswith("or so")
            return NextSteps(status="done", done_probability=1.0 if sure else 0.8, world_checked=checked)
        hedge, text = re.fullmatch("(maybe |surely |)(.*)", steps[0]).groups()
        skill, what = text.split(" ", 1)
        step = Candidate(text, 1.0, {"maybe ": "generated", "surely ": "skill", "": "library"}[hedge])
        if skill in self.grounder.skills.skills:
            step = replace(step, skill=skill, arguments=(Argument("what", what),))
        step = replace(step, conflict="failed 3 times" * (len(task.failures) >= 3))
        return NextSteps(status="ok", candidates=(step,), world_checked=checked)


@dataclass
class Job:
    """What a server has been sent. `ending` is how it really ended."""

    call: object
    ending: str = ""
    cancel_asked: bool = False
    waiting: object = None


class Service:
    def __init__(self, bench, call):
        self.bench, self.call = bench, call

    def is_ready(self):
        return self.bench.servers_up

    def send(self, attempt):
        self.bench.jobs.append(Job(self.call, waiting=attempt))
        attempt.accepted()


class Action(Service):
    def job(self):
        return next((job for job in self.bench.jobs if job.call.id == self.call.id), None)

    def cancel(self):
        if job := self.job():
            job.cancel_asked = True

    def ask_result(self, attempt):
        if job := self.job():
            job.waiting = attempt
            self.bench.tell(job)
        else:
            attempt.forgotten()


class Bench:
    def __init__(self, skills):
        self.skills, self.jobs, self.now = skills, [], 0.0
        self.servers_up = self.tracker_up = self.active = True
        self.ids, self.answers = itertools.count(), []
        self.new_planner("first")
        self.restart()

    def new_planner(self, log_id):
        self.planning = Planning(Recipe(None, grounder=SimpleNamespace(skills=self.skills)), log_id=log_id)

    def restart(self):
        self.now += 1
        self.executor, self.started = Executor(self), self.stamp()

    def stamp(self):
        return Time.from_nanoseconds(int(self.now * 1e9))

    def new_id(self):
        return f"{next(self.ids):032x}"

    def attempt(self, call, scene):
        binding = self.skills[call.step.skill].run
        return Attempt(call, binding, (Action if binding.action else Service)(self, call), 5.0, scene is None)

    def submit(self, draft):
        """The planner takes an input. Nobody has heard of it yet."""
        planning = self.planning
        try:
            if earlier := planning.earlier_answer(draft.request_id):
                return earlier
            event = planning.accept(replace(draft, header=Header(self.stamp())))
        except InputError as error:
            return planning.no_event(draft, error)
        if event is None:
            return planning.no_event(draft)
        if self.tracker_up:
            planning.take_scene(self.graph())
        self.answers.append(planning.answer(event))
        return self.answers[-1]

    def graph(self):
        return SceneGraph(revision=self.planning.log.revision, log_id=self.planning.log.id)

    def hear(self):
        """The executor catches up with the log, the latched answer and the world."""
        executor, log = self.executor, self.planning.log
        executor.take_log(log.id, log.since(0), lambda stamp: stamp >= self.started, self.now)
        for answer in self.answers[-1:]:
            executor.log.take_answer(answer)
        if self.tracker_up:
            executor.log.take_graph(self.graph())

    def exchange(self):
        if event := self.executor.outbox.first:
            reply = self.submit(event)
            self.hear()
            self.executor.outbox.take_reply(reply)

    def advance(self, seconds=0.0):
        self.now += seconds
        self.shown = self.executor.advance(self.now, self.active)

    def settle(self, seconds=0.0):
        self.now += seconds
        for _ in range(12):
            self.hear()
            self.advance()
            self.exchange()
        self.advance()
        return self.shown

    def overhear(self, text):
        self.executor.overhear(read_instruction(Event(text=text)), self.now)
        self.advance()

    def say(self, text):
        self.overhear(text)
        self.submit(Event(text=text))
        return self.settle()

    def end(self, ending):
        """The latest job ends, and the executor hears of it."""
        self.jobs[-1].ending = ending
        self.tell(self.jobs[-1])
        return self.settle()

    def tell(self, job):
        if job.ending == "cancelled":
            job.waiting.cancelled()
        elif job.ending:
            job.waiting.finished("" if job.ending == "succeeded" else "it slipped")

    @property
    def sent(self):
        return [job.call.step.text for job in self.jobs]

    @property
    def status(self):
        return self.answers[-1].status

    def texts(self, kind):
        return [event.text for event in self.planning.log.since(0) if event.kind == kind]


@pytest.fixture(scope="session")
def new_bench(tmp_path_factory):
    path = tmp_path_factory.mktemp("skills") / "skills.yaml"
    path.write_text(SKILLS)
    skills = read_skills(path)
    return lambda: Bench(skills)


@pytest.fixture
def bench(new_bench):
    bench = new_bench()
    bench.settle()
    return bench
