import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.task.errors import InputError
from stepgraph.task.events import INSTRUCTION_KINDS, MAX_TEXT, checked, parse_instruction
from stepgraph.task.messages import Argument, Entity, Event

words = st.lists(st.text("abcxyzé漢🙂<>/", min_size=1), min_size=1).map(" ".join)


@given(st.sampled_from(INSTRUCTION_KINDS), st.sampled_from([str.lower, str.upper, str.title]), words)
def test_a_prefix_in_any_case_is_the_kind(kind, case, text):
    event = parse_instruction(f" {case(kind)} :  {text}\r\n")
    assert (event.kind, event.text) == (kind, text)


@given(st.text())
def test_any_text_is_refused_or_settles_at_once(text):
    try:
        event = parse_instruction(text)
    except InputError as error:
        assert "empty" in str(error)
    else:
        assert checked(event) == event


@pytest.mark.parametrize("text", ["note: wear gloves", "goalpost: paint it", "set the timer to 1:30"])
def test_other_colons_are_text(text):
    assert parse_instruction(text) == Event(text=text)


def test_only_the_first_prefix_counts():
    assert parse_instruction("step: goal: paint it") == Event(kind="step", text="goal: paint it")


@pytest.mark.parametrize(
    ("draft", "problem"),
    [
        (Event(text=" \n"), "the instruction is empty"),
        (Event(text="goal:"), "the goal is empty"),
        (Event(text="x" * (MAX_TEXT + 1)), "4,097 characters; the limit is 4,096"),
        (Event(kind="snapshot"), "the kind 'snapshot' is not one of"),
        (Event(kind="observation", entities=(Entity(),)), "neither an id nor a name"),
        (Event(kind="observation", entities=(Entity("a", confidence=float("nan")),)), "not 0 to 1"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(draft, problem):
    with pytest.raises(InputError, match=problem):
        checked(draft)


def test_a_bare_skill_call_is_a_step():
    event = checked(Event(skill="pick", arguments=(Argument("object", "mug"),)))
    assert (event.kind, event.text) == ("step", "pick mug")
