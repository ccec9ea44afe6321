"""Reports in words as calls. No embedder is given, since none may be needed."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.runtime.advice.proposals import Grounder
from stepgraph.task.files.skills import read_skills
from stepgraph.task.messages import Argument, Candidate, Entity
from stepgraph.task.progress import Task

GROUNDER = Grounder(read_skills("mobile"), None)
NAMES = ("red block", "blue block", "bowl", "drawer", "mug", "lamp", "table", "alice")
SCENE = (
    *(Entity(name.replace(" ", "_"), name, location="kitchen") for name in NAMES),
    Entity("can_1", "can", location="drawer"),
    Entity("can_2", "can", location="table"),
)
HOLDING = tuple(replace(e, location="robot") if e.id == "red_block" else e for e in SCENE)


def candidate(written):
    skill, *ids = written.split()
    arguments = GROUNDER.skills[skill].complete([Argument("", id_, id_) for id_ in ids])
    return Candidate(GROUNDER.skills.describe(skill, arguments), skill=skill, arguments=arguments)


def meant(text, scene=SCENE, expected=(), failed=False):
    call = GROUNDER.call_of(text, Task(), scene, [*map(candidate, expected)], failed=failed)
    return " ".join([call.skill, *(argument.entity_id for argument in call.arguments)]) if call else None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I carefully grabbed the blue block", "pick blue_block"),
        ("took the can out of the drawer", "pick can_1"),
        ("The robot drove to the table.", "go_to table"),
        ("switched the lamp off", "turn_off lamp"),
        ("The drawer has been opened", "open drawer"),
        ("gave Alice the mug", "hand_over mug alice"),
        ("dropped the mug into the bowl", "place mug bowl"),
    ],
)
def test_a_plain_report_is_its_call(text, expected):
    assert meant(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "couldn't pick up the mug",
        "almost picked up the mug",
        "will pick up the mug",
        "did you pick up the mug?",
        "Alice picked up the mug",
        "picked up the mug but dropped it",
        "picked up the mug and the bowl",
        "picked up the wrong block",
        "gave Alice the wrong mug",
        "picked up the block",
        "picked up a can",
        "picked up the cans",
        "picked up the green block",
        "picked up the mug's handle",
        "picked it up",
        "put the mug down",
        "put the mug next to the bowl",
        "put the mug under the table",
        "put the mug in the bowl or the drawer",
        "carried the mug to the table",
        "poured the mug into the bowl",
        "opened the drawer halfway",
        "opened the drawer 2 cm",
        "open the drawer if it is shut",
        "walked towards the table",
        "walked past the table",
        "moved away from the table",
        "turned the lamp around",
        "polished the bowl",
    ],
)
def test_anything_less_is_no_call(text):
    assert meant(text) is None


def test_the_hand_and_what_was_expected_say_which():
    assert meant("put it in the bowl", HOLDING) == "place red_block bowl"
    assert meant("picked up the block", expected=["pick blue_block"]) == "pick blue_block"
    assert meant("got it", expected=["pick mug"]) is None
    assert meant("picked it up", expected=["pick mug"]) == "pick mug"
    assert meant("picked up the block", expected=["pick blue_block", "pick red_block"]) is None
    assert meant("picked up the mug", expected=["pick blue_block"]) == "pick mug"
    assert meant("put it down", HOLDING, ["place red_block bowl"]) is None


def test_a_failure_may_say_why():
    assert meant("couldn't grab the mug, it slipped", failed=True) == "pick mug"
    assert meant("open the drawer", failed=True) == "open drawer"
    assert meant("the gripper jammed", expected=["pick mug"], failed=True) is None


@given(st.sampled_from(sorted(GROUNDER.skills.skills)), st.permutations([e.id for e in SCENE]))
def test_our_own_sentence_for_a_call_means_that_call(skill, ids):
    written = " ".join([skill, *ids[: len(GROUNDER.skills[skill].parameters)]])
    assert meant(candidate(written).text) == written
