from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.runtime.event_log import EventLog
from stepgraph.runtime.world import Reading, World
from stepgraph.task.messages import Candidate, Event, NextSteps
from stepgraph.tracker_node.follower import Follower, Log, NotYet


class Mover:
    name = "mover"

    def read(self, step, earlier, known):
        thing, place = step.split()
        return [Reading(thing, thing, True, "?", True, place, 1.0)]


@pytest.mark.parametrize(
    ("reports", "reads"), [(["mug sink"], 0), (["mug bin"], 1), (["pot hob", "mug sink"], 2)]
)
def test_a_sites_step_is_read_ahead_and_only_serves_that_report_in_that_world(monkeypatch, reports, reads):
    link, read, done = Link(), Mover.read, []
    link.add("mug table")
    while link.follower.step():
        pass
    link.follower.expect(NextSteps(revision=1, candidates=(Candidate("mug sink", source="library"),)))
    for text in reports:
        link.add(text)
    monkeypatch.setattr(Mover, "read", lambda *given: done.append(1) or read(*given))
    while link.follower.step():
        pass
    assert (link.told[-1], len(done)) == (link.truth.graph, reads)


class Link:
    """A planner's log and a follower, with a network between them that the test controls."""

    def __init__(self):
        self.reply, self.told = "log", []
        self.begin_log("a")
        self.restart_tracker()

    def begin_log(self, log_id, events=()):
        self.log, self.truth, self.tracked = EventLog(log_id), World(Mover()), 0
        for event in events:
            self.log.append(event)
            self.truth.apply(event)

    def restart_tracker(self):
        self.heard = deque()
        self.follower = Follower(lambda: World(Mover()), self.heard, self.ask, self.publish)

    def ask(self, revision):
        if self.reply == "silent":
            raise NotYet
        found = Log(self.log.id, self.log.since(revision), self.log.revision, self.tracked)
        return found if self.reply == "log" else None

    def publish(self, graph):
        self.told.append(graph)
        self.tracked = graph.revision
        self.log.keep_scene(graph)

    def add(self, text, lost=False):
        kind = "undo" if text == "undo" else "step"
        event = Event(revision=self.log.revision + 1, kind=kind, text=text, log_id=self.log.id)
        self.log.append(event)
        self.truth.apply(event)
        if not lost:
            self.heard.append(event)

    def settle(self):
        while self.follower.step():
            pass
        return [graph.revision for graph in self.told]


@given(
    st.lists(
        st.sampled_from(["cup sink", "pen box", "undo", "lose", "repeat", "kill", "settle"]), max_size=30
    )
)
def test_whatever_is_lost_or_killed_every_revision_is_told_in_order_and_the_world_is_right(happenings):
    link = Link()
    for what in ["cup table", *happenings, "fork tray"]:
        if what == "lose":
            link.add("cup floor", lost=True)
        elif what == "repeat":
            link.heard.append(link.log.latest)
        elif what == "kill":
            link.restart_tracker()
        elif what == "settle":
            link.settle()
        else:
            link.add(what)
    link.settle()
    told = [graph.revision for graph in link.told if "restored" not in graph.message]
    assert told == list(range(1, link.log.revision + 1))
    assert link.told[-1] == link.truth.graph


@pytest.mark.parametrize("restart", [False, True])
def test_it_catches_up_from_a_log_that_has_been_shortened(restart):
    link = Link()
    for number in range(250):
        link.add(f"thing{number % 40} place{number}", lost=number >= 190)
        link.settle()
    if restart:
        link.restart_tracker()
    link.add("cup sink")
    assert link.settle() == list(range(1, 252))
    assert link.told[-1] == link.truth.graph


@pytest.mark.parametrize(("log_id", "kept"), [("b", 0), ("a", 1)], ids=["a new log", "a log cut short"])
def test_the_world_is_built_again_when_the_planner_comes_back_with_less(log_id, kept):
    link = Link()
    for text in ("cup sink", "pen box", "fork tray"):
        link.add(text)
    link.settle()
    link.begin_log(log_id, link.log.since(0)[:kept])
    link.add("bowl shelf")
    link.settle()
    assert link.told[-1] == link.truth.graph


def test_it_waits_for_a_silent_planner_but_follows_a_bag_that_has_none():
    link = Link()
    link.add("cup sink")
    link.reply = "silent"
    assert link.settle() == []
    link.reply = "no planner"
    link.heard.append(link.log.latest)
    link.add("pen box")
    assert link.settle() == [1, 2]


def test_latched_events_are_not_told_again_when_the_planner_is_found_late():
    link = Link()
    link.add("cup sink")
    link.add("pen box")
    link.settle()
    link.restart_tracker()
    link.reply = "no planner"
    link.settle()
    link.reply = "log"
    link.heard.extend(link.log.since(1))
    link.add("fork tray")
    assert link.settle() == [1, 2, 3]
