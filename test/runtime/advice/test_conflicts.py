from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.runtime.advice.conflicts import check
from stepgraph.runtime.advice.retries import demote_failed
from stepgraph.task.files.skills import read_skills
from stepgraph.task.messages import Argument, Candidate, Entity, KeyValue

SKILLS = read_skills("tabletop")
WORLD = (
    Entity("cup", "cup", location="robot"),
    Entity("spoon", "spoon", location="bowl"),
    Entity("bowl", "bowl", location="table", attributes=(KeyValue("open", "true"),)),
    Entity("egg", "egg", exists=False, location="?"),
    Entity("fork", "fork", location="?"),
)


def call(skill, *values):
    return Candidate(
        skill, skill=skill, arguments=SKILLS[skill].complete([Argument("", v, v) for v in values])
    )


@pytest.mark.parametrize(
    ("candidate", "world", "reason"),
    [
        (call("place", "cup", "bowl"), WORLD, ""),
        (call("pick", "spoon"), WORLD, "the hand is not empty: it holds cup"),
        (call("place", "fork", "bowl"), WORLD, "fork is not held: the hand holds cup"),
        (call("place", "cup", "cup"), WORLD, "cup cannot go into itself"),
        (call("place", "spoon", "cup"), WORLD[1:], "spoon is not held: it is at bowl"),
        (call("pick", "egg"), WORLD[1:], "egg no longer exists"),
        (call("open", "bowl"), WORLD[1:], "bowl is open"),
        (call("place", "fork", "bowl"), WORLD[1:], ""),
    ],
)
def test_calls(candidate, world, reason):
    assert check([candidate], world, SKILLS)[0].conflict == reason


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Crack the egg into the bowl.", "egg no longer exists"),
        ("Put the spoon in the bowl.", "spoon is already at bowl"),
        ("Put down the spoon.", "spoon is not held: it is at bowl"),
        ("Pick up the cup.", "cup is already held"),
        ("Crack another egg.", ""),
        ("Throw away the egg shell.", ""),
        ("Put down the fork.", ""),
        ("Put the cup in the bowl.", ""),
        ("Take the spoon from the bowl.", ""),
    ],
)
def test_words_without_skills(text, reason):
    assert check([Candidate(text)], WORLD, None)[0].conflict == reason


def test_what_is_ruled_out_drops_and_the_rest_keep_their_order():
    candidates = [call("pick", "spoon"), call("wait", "2"), call("place", "cup", "bowl")]
    assert [c.skill for c in check(candidates, WORLD, SKILLS)] == ["wait", "place", "pick"]


@given(
    st.sampled_from(["pick", "place", "open", "close"]),
    st.permutations(["cup", "bowl", "fork"]),
    st.integers(0, 3),
)
def test_unknown_is_never_impossible(skill, names, known):
    world = [Entity(name, name, location="?") for name in sorted(names)[:known]]
    assert not check([call(skill, *names[: len(SKILLS[skill].parameters)])], world, SKILLS)[0].conflict


def test_a_step_drops_after_its_retries():
    candidates = [Candidate("Turn on the lamp."), Candidate("Turn off the lamp.")]
    failed = [Candidate("turn the lamp on")] * 2
    assert demote_failed(candidates, failed, 3) == candidates
    ranked = demote_failed(candidates, failed, 2)
    assert [(c.text, c.conflict) for c in ranked] == [
        ("Turn off the lamp.", ""),
        ("Turn on the lamp.", "failed 2 times"),
    ]


@pytest.mark.parametrize(
    ("failure", "step", "same"),
    [("put red on blue", "put blue on red", False), ("couldn't grab the mug", "pick up the mug.", True)],
)
def test_retries_count_by_meaning(failure, step, same):
    assert bool(demote_failed([Candidate(step)], [Candidate(failure)], 1)[0].conflict) == same


@pytest.mark.parametrize(("held", "wanted"), [("pineapple", "apple"), ("rice", "ice")])
def test_a_name_is_not_one_that_ends_alike(held, wanted):
    step = Candidate(skill="place", arguments=(Argument("object", wanted), Argument("target", "bowl")))
    (checked,) = check([step], [Entity(held, held, location="robot")], SKILLS)
    assert checked.conflict == f"{wanted} is not held: the hand holds {held}"


def test_a_failure_with_one_tube_says_nothing_of_another():
    assert not demote_failed([call("pick", "tube_2")], [call("pick", "tube_1")], 1)[0].conflict


def test_where_nothing_can_be_done_the_likeliest_step_leads():
    unlikely = replace(call("pick", "spoon"), probability=0.01)
    unfit = Candidate("put the cup on the plate.", 0.6, conflict="no skill fits")
    assert [c.text for c in check([unlikely, unfit], WORLD, SKILLS)] == [unfit.text, "pick"]
