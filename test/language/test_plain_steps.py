import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.language.plain_steps import plain_goal, plain_step, unpunctuated


@pytest.mark.parametrize(
    ("report", "command"),
    [
        ("Picked up the mug", "pick up the mug."),
        ("I have put the mug down!", "put the mug down."),
        ("  TOOK the lid off and threw it away...", "take the lid off and throw it away."),
        ("2. Carefully cut the cord", "carefully cut the cord."),
        ("Went to the sink, rinsed the cup", "go to the sink, rinse the cup."),
        ("add salt and chopped onions", "add salt and chopped onions."),
        ("feed the cat", "feed the cat."),
        ("lay the cloth flat", "lay the cloth flat."),
        ("2.5 ml of buffer", "2.5 ml of buffer."),
    ],
)
def test_a_report_becomes_its_command(report, command):
    assert plain_step(report) == command


def test_how_to_is_no_part_of_a_goal():
    assert plain_goal("How to Make Tea?") == plain_goal("make tea") == "make tea"


@given(st.text("abc ./#1-", max_size=20), st.sampled_from(["", ".", "!", " ...", "\r\n"]))
def test_case_and_final_punctuation_never_matter(text, end):
    assert plain_step(text.upper() + end) == plain_step(text)
    assert unpunctuated(unpunctuated(text)) == unpunctuated(text)
