"""The rules of the event log, with scripted models so that every outcome is known."""

import errno
import os
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stepgraph.models.planner import Proposal
from stepgraph.runtime import event_log, journal
from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.journal import Journal
from stepgraph.runtime.planning import Planning
from stepgraph.runtime.session import Session
from stepgraph.runtime.world import Reading
from stepgraph.runtime.world.world import MAX_ENTITIES, World
from stepgraph.task import history
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Candidate, Entity, Event, Header, KeyValue


class Mover:
    """Reads `THING to PLACE`."""

    name = "mover"

    def read(self, step, earlier, known):
        thing, place = step.split(" to ")
        return [
            Reading(thing if any(e.id == thing for e in known) else "", thing, True, "?", True, place, 0.9)
        ]


class Counter:
    name, done_threshold = "counter", 0.5

    def propose(self, query, *, count, explain):
        if query.goal == "explode":
            raise RuntimeError("out of memory")
        texts = [f"wave {len(query.steps)} times", "ring the bell"]
        return Proposal(tuple(Candidate(text, 0.4, "planner") for text in texts), 0.0, (), ())


ADVISOR = Advisor(Counter())
MOVES = ["mug to sink", "mug to box", "box to shelf", "failed: mug to bin"]
instructions = st.sampled_from([*MOVES, "goal: tidy", "subgoal: desk", "undo:", "undo:", "done:", "reset:"])


def play(*texts, session=None):
    session = session or Session(ADVISOR, Mover())
    return [session.handle(Event(text=text)) for text in texts]


def places(graph):
    return {entity.id: entity.location for entity in graph.entities}


def outline(task):
    lists = ("steps", "failures", "overcome")
    return replace(task, **{name: [event.text for event in getattr(task, name)] for name in lists})


def journalled(folder):
    """A session as the nodes are after a start: the log from disk, and the world from the log."""
    session = Session(ADVISOR, Mover())
    session.planning = Planning(ADVISOR, Journal(folder))
    for event in session.planning.log.since(1):
        session.planning.take_scene(session.world.apply(event))
    return session


def restarted(session):
    session.planning.log.close()
    return journalled(session.planning.log.journal.path.parent)


def test_a_task_from_goal_to_done():
    turns = play(
        "tidy up", "subgoal: the desk", "mug to sink", "done:", "step: box to shelf", "sweep", "cancel:"
    )
    assert [turn.event.kind for turn in turns] == "goal subgoal step done step goal cancel".split()
    assert [turn.next_steps.status for turn in turns] == "ok ok ok done idle ok idle".split()
    assert [(t.next_steps.revision, t.world.revision) for t in turns] == [(n, n) for n in range(1, 8)]
    step = turns[2].next_steps
    assert (step.goal, step.subgoal, step.steps_done, step.world_checked) == ("tidy up", "the desk", 1, True)
    assert places(turns[5].world) == {"mug": "sink", "box": "shelf"}
    assert turns[5].world.task_id == turns[5].next_steps.task_id != step.task_id


def test_reset_returns_to_the_start_and_can_be_undone():
    session = Session(ADVISOR, Mover(), [Entity("mug", "mug", location="table")])
    *_, reset, undone = play("goal: tidy", "mug to sink", "reset:", "undo:", session=session)
    assert (places(reset.world), reset.next_steps.status) == ({"mug": "table"}, "idle")
    assert (places(undone.world), undone.next_steps.steps_done) == ({"mug": "sink"}, 1)


def test_a_failure_changes_nothing_until_the_retries_run_out():
    _, step, *failures = play("goal: tidy", "mug to sink", "failed:", "failed:", "failed: wave 1 times")
    assert all(turn.world.entities == step.world.entities for turn in failures)
    assert [t.next_steps.candidates[0].text for t in failures] == ["wave 1 times"] * 2 + ["ring the bell"]
    assert "3" in failures[-1].next_steps.candidates[-1].conflict


def test_refused_input_leaves_the_task_and_the_numbering():
    session = Session(ADVISOR, Mover())
    with pytest.raises(InputError, match="nothing left to undo"):
        play("undo:", session=session)
    play("goal: tidy", session=session)
    for draft in (Event(text=" "), Event(skill="pick")):
        with pytest.raises(InputError):
            session.handle(draft)
    (turn,) = play("mug to sink", session=session)
    assert (turn.next_steps.revision, turn.next_steps.goal) == (2, "tidy")


def test_a_model_that_raises_costs_one_answer():
    exploded, _, unread, step = play("goal: explode", "goal: tidy", "unreadable", "mug to sink")
    assert (exploded.next_steps.status, exploded.next_steps.message) == (
        "error",
        "the planner failed: out of memory",
    )
    assert "the tracker could not read" in unread.world.message
    assert (step.next_steps.steps_done, places(step.world), step.world.message) == (2, {"mug": "sink"}, "")


def test_an_observation_overrules_text_once_and_is_no_step():
    session = Session(ADVISOR, Mover())
    play("goal: tidy", "mug to sink", session=session)
    seen = Event(kind="observation", entities=(Entity("mug_7", "mug", location="floor"),))
    turn = session.handle(seen)
    assert (places(turn.world), turn.next_steps.steps_done) == ({"mug_7": "floor"}, 1)
    assert session.handle(seen) is None
    assert places(play("undo:", session=session)[0].world) == {"mug": "sink"}


def detected(**fields):
    return Event(kind="observation", entities=(Entity(**fields),), extras=(history.RUNNING_DETECTOR,))


def test_undo_reaches_past_any_number_of_a_detectors_events_and_keeps_what_they_told(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    session = journalled(tmp_path)
    play("goal: tidy", "mug to sink", "box to shelf", session=session)
    session.take(detected(id="pen", name="pen", location="desk"))
    session.take(detected(id="pen", location="floor"))
    session.take(detected(id="pen", attributes=(KeyValue("colour", "red"),)))
    for n in range(450):
        session.take(detected(id=f"cat_{n % 2}", name="cat", location=f"mat {n}"))
    assert "I don't know when" in session.planning.ask("when did the pen move?").text
    assert "revision 456" in session.planning.ask("when did cat_1 move?").text
    before, session = session.world.graph.entities, restarted(session)
    assert session.world.graph.entities == before
    assert sum(len(event.entities) for event in session.planning.log.since(0)) < 220
    (turn,) = play("undo:", session=session)
    assert places(turn.world) == {"mug": "sink", "pen": "floor", "cat_0": "mat 448", "cat_1": "mat 449"}
    assert (turn.next_steps.steps_done, turn.world.entities[1].attributes[0].value) == (1, "red")


def test_with_the_tracker_down_a_steady_detector_makes_one_event():
    planning = Planning(ADVISOR)
    assert not planning.answer(planning.accept(Event(text="goal: tidy"))).world_checked
    seen = Event(kind="observation", entities=(Entity("mug", location="floor"),))
    assert [planning.accept(seen) is not None for _ in range(3)] == [True, False, False]


def test_the_longest_unmentioned_are_forgotten_but_never_the_world_file():
    world = World(Mover(), [Entity("vice", "vice", location="bench")])
    for n in range(MAX_ENTITIES + 1):
        graph = world.apply(Event(revision=n + 1, kind="step", text=f"part{n} to bin"))
    assert len(graph.entities) == MAX_ENTITIES
    assert [entity.id for entity in graph.entities[:2]] == ["vice", "part2"]
    assert "forgot part1" in graph.message


@given(st.lists(instructions, max_size=12), instructions.filter(lambda text: text != "undo:"))
def test_undo_restores_the_task_and_the_world(earlier, mistake):
    session = Session(ADVISOR, Mover())
    *_, before = play(*["goal: start"] * (len(earlier) + 1), *earlier, session=session)
    task = session.planning.log.task
    _, after = play(mistake, "undo:", session=session)
    assert (session.planning.log.task, after.world.entities) == (task, before.world.entities)
    assert after.event.revision == before.event.revision + 2


@settings(max_examples=40)
@given(st.lists(instructions | st.just("restart"), min_size=15, max_size=50))
def test_restarts_and_a_shortened_log_change_nothing(script):
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: None)
        patch.setattr(history, "UNDO_DEPTH", 3)
        patch.setattr(event_log, "MAX_EVENTS", 6)
        steady, shaken = Session(ADVISOR, Mover()), journalled(folder)
        for text in script:
            if text == "restart":
                shaken = restarted(shaken)
            elif text != "undo:" or steady.planning.log.latest_standing(history.is_undoable):
                play(text, session=steady)
                play(text, session=shaken)
            assert shaken.planning.log.revision == steady.planning.log.revision
            assert shaken.world.graph.entities == steady.world.graph.entities
            assert outline(shaken.planning.log.task) == outline(steady.planning.log.task)
        shaken.planning.log.journal.close()
        lines = "".join(file.read_text() for file in Path(folder).iterdir()).splitlines()
        assert len(lines) <= 1 + 6 + 3


def test_a_request_is_answered_once_even_across_a_restart(tmp_path):
    session = journalled(tmp_path)
    request = Event(text="goal: tidy", request_id="r1")
    first = session.handle(request).next_steps
    session = restarted(session)
    assert session.handle(request) is None
    assert (session.planning.earlier_answer("r1"), session.planning.log.revision) == (first, 1)


def test_a_write_torn_at_any_byte_loses_only_itself(tmp_path):
    session = journalled(tmp_path)
    play("goal: rangér", "mug to évier", session=session)
    path = session.planning.log.journal.path
    whole = path.read_bytes()
    for end in range(whole.rindex(b"\n", 0, -1) + 1, len(whole)):
        path.write_bytes(whole[:end])
        session = restarted(session)
        assert (session.planning.log.revision, session.planning.log.task.goal) == (1, "rangér")
    play("box to shelf", session=session)
    assert places(restarted(session).world.graph) == {"box": "shelf"}


def full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_is_reported_and_made_up_for(tmp_path, monkeypatch):
    session = journalled(tmp_path)
    play("goal: tidy", session=session)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "_write", full)
        (turn,) = play("mug to sink", session=session)
    assert turn.next_steps.status == "ok"
    assert "No space left on device" in turn.next_steps.message
    assert play("box to shelf", session=session)[0].next_steps.message == ""
    assert places(restarted(session).world.graph) == {"mug": "sink", "box": "shelf"}


def test_a_clean_stop_stores_what_a_full_disk_held_back(tmp_path, monkeypatch):
    session = journalled(tmp_path)
    play("goal: tidy", session=session)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "_write", full)
        play("mug to sink", session=session)
    assert places(restarted(session).world.graph) == {"mug": "sink"}


def test_a_stale_task_comes_back_closed(tmp_path):
    session = journalled(tmp_path)
    play("goal: tidy", session=session)
    assert "restored" in session.planning.restore(60, Header()).note
    os.utime(session.planning.log.journal.path, (0, 0))
    planning = restarted(session).planning
    event = planning.restore(60, Header())
    assert (event.kind, event.revision, planning.log.task.open) == ("cancel", 2, False)


def test_a_journal_of_format_1_opens(tmp_path):
    (tmp_path / "journal.jsonl").write_text(
        '{"format_version":1}\n'
        '{"event":{"revision":1,"request_id":"r","kind":"goal","text":"tidy","log_id":"a1"}}\n'
        '{"answer":{"revision":1,"request_id":"r","status":"ok","candidates":[{"text":"wave"}]}}\n'
        '{"event":{"revision":2,"kind":"step","text":"mug to sink","log_id":"a1"}}\n'
    )
    session = journalled(tmp_path)
    assert (session.planning.log.task.goal, places(session.world.graph)) == ("tidy", {"mug": "sink"})
    assert session.planning.earlier_answer("r").candidates[0].text == "wave"


def test_a_shortened_journal_of_format_1_opens_and_goes_on(tmp_path):
    (tmp_path / "journal.jsonl").write_text(
        '{"format_version":1}\n'
        '{"event":{"revision":150,"kind":"snapshot","log_id":"a1","entities":[{"id":"mug","location":"sink"}],'
        r'"extras":[{"key":"task","value":"{\"id\":\"task-1\",\"goal\":\"tidy\",\"open\":true}"}]}}'
        "\n"
    )
    session = journalled(tmp_path)
    play("box to shelf", session=session)
    session = restarted(session)
    assert (session.planning.log.task.goal, session.planning.log.revision) == ("tidy", 151)
    assert places(session.world.graph) == {"mug": "sink", "box": "shelf"}


def test_a_newer_journal_and_a_shared_folder_are_refused(tmp_path):
    (tmp_path / "journal.jsonl").write_text('{"format_version":3}\n')
    with pytest.raises(InputError, match="format version 3"):
        Journal(tmp_path).read()
    with pytest.raises(InputError, match="in use by another planner"):
        Journal(tmp_path)
