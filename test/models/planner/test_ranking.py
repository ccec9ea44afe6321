import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.models.planner import Query
from stepgraph.models.planner.config import Calibration, Decoding
from stepgraph.models.planner.ranking import Draft, candidates, rank, same_action


def ranked(chances, *done):
    drafts = [Draft(text, math.log(p) - 1, 6, math.log(p)) for text, p in chances.items()]
    return rank(drafts, Query("a goal", steps=done), Decoding())


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("pick up the mug.", "grab the mug from the table.", True),
        ("turn left and walk to the sink.", "go to the sink.", True),
        ("pick up the red block from the table.", "pick up the blue block from the table.", False),
        ("pick up the mug.", "put the mug down.", False),
        ("turn on the lamp.", "turn off the lamp.", False),
        ("add 10 ml to the tube.", "add 20 ml to the tube.", False),
        ("walk to the sink.", "walk to the fridge.", False),
    ],
)
def test_same_action(one, other, same):
    assert same_action(one, other) == same_action(other, one) == same


def test_wordings_of_one_action_pool_their_probability():
    first, second = ranked({"pick up the mug.": 0.5, "grab the mug.": 0.3, "open the drawer.": 0.1})
    assert (first.draft.text, first.support) == ("pick up the mug.", pytest.approx(0.8))
    assert second.draft.text == "open the drawer."


def test_the_step_just_done_and_nonsense_go_last():
    chances = {"cut a piece of cord.": 0.6, "tie the cord to the cord.": 0.2, "thread the beads.": 0.1}
    assert ranked(chances, "cut a piece of elastic cord.")[0].draft.text == "thread the beads."


@pytest.mark.parametrize(("chance", "first"), [(0.8, "walk to the sink."), (0.3, "dry the cup.")])
def test_an_earlier_step_recurs_only_if_the_model_is_sure(chance, first):
    options = ranked(
        {"walk to the sink.": chance, "dry the cup.": 0.1}, "walk to the sink.", "pick up the cup."
    )
    assert options[0].draft.text == first


@given(st.dictionaries(st.text("ab 1.", min_size=1), st.floats(1e-6, 0.2), max_size=5))
def test_probabilities_fall_and_sum_to_at_most_one(chances):
    found = [candidate.probability for candidate in candidates(ranked(chances), Calibration())]
    assert found == sorted(found, reverse=True)
    assert sum(found) <= 1 + 1e-9
