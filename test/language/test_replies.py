import pytest

from stepgraph.language.replies import is_correction
from stepgraph.language.spelling import mended


@pytest.mark.parametrize(
    "text",
    ["No, use the blue block instead", "no the other one", "I meant the mug", "Actually, put it in the sink",
     "not the red one, the blue one", "Use the tray instead", "Nope - on the shelf",
     "not Tom, Priya", "actually don't"],
)  # fmt: skip
def test_corrections(text):
    assert is_correction(text)


@pytest.mark.parametrize(
    "text",
    ["no", "No, stop!", "no milk left", "Sorry, I dropped it", "I used the blue block instead", "Put it down",
     "No, it is still open", "Actually I closed the drawer", "Notch the plank", "Nothing moved", ""],
)  # fmt: skip
def test_replies_reports_and_new_goals_are_no_corrections(text):
    assert not is_correction(text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ptu teh spnoge in the drwaer", "put the sponge in the drawer"),
        ("take the mouse to the house", "take the mouse to the house"),
        ("give it to Tomm", "give it to Tomm"),
        ("fill well B7 with 5 mL", "fill well B7 with 5 mL"),
    ],
)
def test_only_a_word_that_means_nothing_is_mended(typed, meant):
    assert mended(typed, {"sponge", "drawer", "moose", "horse", "tom"}) == meant
