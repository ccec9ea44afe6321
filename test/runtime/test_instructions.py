"""What a person types, with no prefix or a wrong one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.runtime.instructions import is_question, kind_in, read_instruction
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event, NextSteps
from stepgraph.task.progress import Task

OPEN, GOING = Task(id="task-1", goal="tidy", open=True), NextSteps(status="ok")


def kind(text, task=OPEN, standing=GOING):
    event = read_instruction(Event(text=text))
    return "question" if is_question(event) else kind_in(task, event, standing)


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        (
            "pause",
            [
                "STOP",
                "stop!!",
                "wait",
                "abort",
                "Hold on a second",
                "no no stop",
                "no no no",
                "Stop! It's hot",
            ],
        ),
        ("cancel", ["cancel", "Never mind.", "cancel that please", "answer: cancel"]),
        ("undo", ["undo", "Undo that"]),
        ("done", ["done", "All done!"]),
        ("resume", ["resume", "ok, carry on"]),
        ("step", ["Wait 10 minutes", "Stop the spindle", "Cancel the print job", "Undo the top screw"]),
        ("step", ["Check the error log", "I couldn't open the jar, so I used a knife", "step: fail: x"]),
        ("failed", ["couldn't pick up the mug", "grasp failed", "that didn't work", "forgot to shut it"]),
        ("answer", ["yes", "retry", "No, use the blue block instead"]),
        ("question", ["where is the mug?", "where is the mug", "Is the drawer open?", "what now?"]),
    ],
)
def test_what_a_text_is_while_a_task_is_open(expected, texts):
    assert {text: kind(text) for text in texts} == dict.fromkeys(texts, expected)


@pytest.mark.parametrize(
    ("text", "prefix"),
    [
        ("fail: no grasp", "failed"),
        ("error: 17", "failed"),
        ("gaol: tidy up", "goal"),
        ("goal put it away", "goal"),
        ("setp: picked it up", "step"),
        ("Can you bring me the mug?", "goal"),
        ("I need a pen", "goal"),
        ("also turn off the lamp", "goal"),
        ("was about to pour the water", "step"),
    ],
)
def test_what_may_not_be_a_step_is_refused_naming_a_prefix(text, prefix):
    with pytest.raises(InputError, match=f"`{prefix}:`"):
        kind(text)


def test_with_no_task_a_report_is_no_goal():
    assert {kind(t, Task()) for t in ("I picked up the mug", "Sealed the plate.", "the mug was washed")} == {
        "step"
    }
    goals = ("Put the mug away", "Baked potatoes", "Can you bring me the mug?", "I spilled my tea")
    assert {kind(text, Task()) for text in goals} == {"goal"}


def test_under_a_question_only_a_report_or_a_procedures_words_are_a_step():
    asking = NextSteps(status="ask")
    assert [kind(t, standing=asking) for t in ("the red one", "Bring me a sponge", "I moved the cup")] == [
        "answer",
        "answer",
        "step",
    ]
    asking = NextSteps(status="ask", procedure="WASH-1")
    assert [kind(t, standing=asking) for t in ("tube 3", "Rinse the probe.")] == ["answer", "step"]


def test_a_blocked_goal_said_again_is_not_taken_for_done():
    with pytest.raises(InputError, match="`goal:`"):
        kind("Put the red block in the bowl", standing=NextSteps(status="blocked"))


def test_an_order_after_a_goal_is_met_is_not_taken_for_done():
    with pytest.raises(InputError, match="`goal:`"):
        kind("Put the blue block in the bowl", standing=NextSteps(status="done", done_probability=1.0))


def test_skip_does_not_retry_a_blocked_goal():
    blocked = NextSteps(status="blocked")
    with pytest.raises(InputError, match="answer: retry"):
        kind("skip", standing=blocked)
    assert kind("retry", standing=blocked) == kind(
        "skip", standing=NextSteps(status="blocked", procedure="A-1")
    )


@given(st.text(max_size=60))
def test_any_text_gets_a_kind_or_a_refusal(text):
    try:
        assert kind(text) != "step" or not text.strip().endswith("?") or ":" in text
    except InputError as refusal:
        assert str(refusal)


def test_a_pause_holds_through_steps_and_questions_until_resume(at_table):
    session = at_table()
    texts = (
        "goal: put the red block in the bowl",
        "STOP",
        "where is the pen?",
        "picked up the red block",
        "resume",
    )
    _, *paused, resumed = (session.handle(Event(text=text)).next_steps for text in texts)
    assert [(a.status, a.revision, a.candidates) for a in paused] == [("paused", n, ()) for n in (2, 2, 3)]
    assert "drawer" in paused[1].message
    assert (resumed.status, resumed.candidates[0].skill) == ("ok", "place")
