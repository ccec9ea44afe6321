from contextlib import suppress
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from stepgraph.bags.hindsight import look_back
from stepgraph.bags.playback import session_without_models
from stepgraph.task.checks import naming
from stepgraph.task.errors import InputError
from stepgraph.task.events import INSTRUCTION_KINDS
from stepgraph.task.messages import Event
from stepgraph.task.progress import snapshot


def run(*texts):
    session, events, tasks = session_without_models(), [], []
    for text in texts:
        with suppress(InputError):
            events.append(session.take(Event(text=text)))
            tasks.append(session.planning.log.task)
    return events, tasks


def truths(events):
    return [m.next_step.text if m.next_step else "done" if m.finished else None for m in look_back(events)[1]]


def test_failed_and_undone_steps_are_never_the_truth():
    events, _ = run("goal: g", "failed: x", "a", "y", "undo:", "b", "done:")
    assert truths(events) == ["a", "a", "b", None, "b", "done", None]


def test_truth_does_not_cross_tasks_and_only_done_finishes_one():
    events, _ = run("goal: g", "a", "goal: h", "b", "cancel:", "step: stray", "goal: i", "c")
    assert truths(events) == ["a", None, "b", None, None, None, "c", None]


def test_undo_reopens_a_task():
    events, _ = run("goal: g", "a", "done:", "undo:", "goal: h", "undo:", "b")
    assert truths(events) == ["a", "b", None, "b", None, "b", None]


def test_an_undo_passes_over_a_pause_whose_answer_is_then_not_scored():
    events, _ = run("goal: g", "x", "pause:", "resume:", "undo:", "a")
    assert truths(events) == ["a", None, None, None, "a", None]


def test_a_withdrawn_step_is_not_the_truth_unless_the_withdrawal_is_undone():
    events, _ = run("goal: g", "x", "failed: x", "a")
    events[2] = replace(events[2], extras=(naming(events[1]),))
    assert truths(events) == ["a", None, "a", None]
    assert truths([*events[:3], Event(revision=4, kind="undo")]) == ["x", None, None, None]


def test_a_snapshot_carries_a_task_on_and_a_new_log_does_not():
    events, tasks = run("goal: g", "a", "b")
    assert truths([snapshot(2, "", tasks[1], ()), events[2]]) == ["b", None]
    assert truths([*events[:2], replace(events[2], log_id="new")]) == ["a", None, None]


@given(st.lists(st.sampled_from([*INSTRUCTION_KINDS, "step", "step", "undo"]), max_size=25))
def test_hindsight_agrees_with_the_task_that_the_log_kept(kinds):
    events, tasks = run(*(f"{kind}: {number}" for number, kind in enumerate(kinds)))
    for event, moment, task in zip(events, look_back(events)[1], tasks, strict=True):
        if moment.episode:
            assert moment.episode.goal == task.goal
            assert tuple(moment.episode.steps[: moment.steps_done]) == task.steps
        elif event.kind not in ("pause", "resume"):
            assert moment.undone or not task.open
