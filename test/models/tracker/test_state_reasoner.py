from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.models.tracker.config import Decoding
from stepgraph.models.tracker.prediction import Prediction, Tag
from stepgraph.models.tracker.reasoner import TRANSITIONS_SHAPE, StateReasoner

REASONER = StateReasoner(Decoding(), np.zeros(TRANSITIONS_SHAPE, np.float32))
PLACES = st.dictionaries(st.sampled_from(["?", "root", "leaf"]), st.floats(0, 1))
TAGS = st.lists(st.floats(-9, 0), min_size=len(Tag), max_size=len(Tag)).map(np.float32)
FORECASTS = st.lists(st.builds(Prediction, TAGS, PLACES, PLACES, st.booleans()), min_size=1, max_size=6)


def prediction(before="?", after="?", **odds):
    tags = np.log([odds.get(tag.name.lower(), 1e-4) for tag in Tag])
    return Prediction(tags, {before: 1.0}, {after: 1.0}, named=True)


@given(FORECASTS)
def test_every_state_is_decided_and_the_entity_exists_at_some_time(predictions):
    for states in (REASONER.whole(predictions), REASONER.stepwise(predictions)):
        assert len(states) == len(predictions) + 1
        assert set(states) <= {"-", "?", "root", "leaf"}
        assert set(states) != {"-"}


@given(FORECASTS)
def test_a_later_step_never_undoes_a_change_made_step_by_step(predictions):
    def changes(states):
        return [(step, after) for step, (before, after) in enumerate(pairwise(states)) if before != after]

    earlier = changes(REASONER.stepwise(predictions[:-1]))
    assert changes(REASONER.stepwise(predictions))[: len(earlier)] == earlier


def test_what_moves_later_was_not_destroyed():
    steps = [prediction("root", "root", destroy=0.6, exist=0.4), prediction("root", "leaf", move=1.0)]
    assert REASONER.whole(steps) == ["root", "root", "leaf"]
    assert REASONER.stepwise(steps) == ["root", "-", "-"]


def test_a_shorter_name_for_the_same_place_is_no_move():
    assert REASONER.step("nuclear reactor", prediction(after="reactor", move=1.0)).after == "nuclear reactor"
