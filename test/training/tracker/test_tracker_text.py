from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph import training
from stepgraph.evaluation.tracker.datasets import read_grids
from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.training.tracker.chunks import label_words, spans_of
from stepgraph.training.tracker.sources import swap_names, without_walks
from stepgraph.training.tracker.stories import tell_story

TASK = Grid(
    "1",
    ("Walk to the desk.", "Take the pen from the desk.", "Turn left.", "Put the pen in the mug."),
    {"pen": ("desk", "desk", "robot", "robot", "mug")},
    robot=True,
)


@given(st.integers(0, 10_000))
def test_a_story_is_filled_in_and_its_places_are_its_own_things(seed):
    story = tell_story(Random(seed))
    assert not set("<>()|*{}") & set("".join(story.steps))
    for name, row in story.states.items():
        assert len(row) == len(story.steps) + 1
        assert set(row) <= {*story.states, "robot", "?", "-"} - {name}


def test_the_model_labelled_processes_name_their_places():
    grids = read_grids(Path(training.__file__).with_name("text") / "processes")
    assert len(grids) == 520
    for grid in grids:
        text = " ".join(grid.steps).lower()
        assert all(place.lower()[:-1] in text for row in grid.states.values() for place in row)


def test_dropping_walks_makes_the_pick_the_first_step():
    task = without_walks(TASK)
    assert task.steps == (TASK.steps[1], TASK.steps[3])
    assert task.states == {"pen": ("desk", "robot", "mug")}


def test_swapped_names_agree_between_text_and_labels():
    task = swap_names(TASK, Random(0))
    ((thing, (source, _, _, _, target)),) = task.states.items()
    assert thing != "pen"
    assert task.steps[1::2] == (f"take the {thing} from the {source}.", f"put the {thing} in the {target}.")


@pytest.mark.parametrize(
    ("step", "names"),
    [
        ("water the tomato plant", ["tomato plant"]),
        ("put a slice of bread on the left side of the table", ["slice of bread", "table"]),
        ("add flour to the red bowl", ["flour", "red bowl"]),
        ("wait for five minutes", []),
    ],
)
def test_the_lexicon_labels_noun_phrases(step, names):
    words = step.split()
    assert [" ".join(words[start:end]) for start, end in spans_of(label_words(words))] == names
