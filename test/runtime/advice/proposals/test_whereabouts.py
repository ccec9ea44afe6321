"""With a world and no skills, a step names the real thing and its real place."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.language.whereabouts import Whereabouts
from stepgraph.models.planner import Proposal
from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.advice.proposals.proposing import WEAK
from stepgraph.runtime.advice.rollout import Rollout, new_task
from stepgraph.task.files.worlds import scene_of
from stepgraph.task.messages import Candidate, Entity

POTTERY = scene_of(
    [
        {"name": "wheel", "attributes": {"fixed": True}},
        {"name": "shelf 2", "attributes": {"fixed": True}},
        {"name": "damp cupboard", "attributes": {"fixed": True, "open": False}},
        {"name": "cutting wire", "location": "shelf 2"},
        {"name": "sponge", "location": "bucket"},
        {"name": "teapot", "location": "damp cupboard"},
        {"name": "brush", "location": "wheel", "attributes": {"colour": "red"}},
        {"name": "brush", "location": "shelf 2", "attributes": {"colour": "blue"}},
    ]
)


def saying(*texts, weak_below=0.0, done=0.0):
    proposal = Proposal(
        tuple(Candidate(text, 0.3, "generated") for text in texts), done, weak_below=weak_below
    )
    return Advisor(SimpleNamespace(name="", done_threshold=0.5, propose=lambda *_, **__: proposal))


@pytest.mark.parametrize(
    ("goal", "said", "step"),
    [
        ("Put the sponge on the wheel", "clap.", "pick up the sponge from the bucket."),
        ("Bring me the teapot", "clap.", "open the damp cupboard and take out the teapot."),
        ("Clean the wire", "take the wire from the table.", "pick up the cutting wire from shelf 2."),
        ("Clean the wire", "take the wire from shelf 2.", "take the wire from shelf 2."),
        ("Smooth the teapot with the sponge", "take the teapot.", "pick up the sponge from the bucket."),
        ("Use the wire to free the pot", "clap.", "pick up the cutting wire from shelf 2."),
        ("Glaze it with the blue brush", "grab the brush.", "pick up the blue brush from shelf 2."),
        ("Fetch the brush from the wheel", "clap.", "pick up the brush from the wheel."),
        ("Throw a bowl", "wet the sponge.", "wet the sponge."),
    ],
)
def test_a_step_that_takes_a_thing_names_its_real_place(goal, said, step):
    answer = saying(said).advise(new_task(goal), POTTERY)
    assert (answer.candidates[0].text, answer.message) == (step, "")


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("Bring me the brush", "it may mean the red brush or the blue brush"),
        ("Bring me the apron", "the world does not say where the apron is"),
    ],
)
def test_what_the_world_leaves_open_is_said_and_no_place_is_made_up(goal, message):
    answer = saying("pick up the apron from the table.", "take the brush.").advise(new_task(goal), POTTERY)
    assert answer.message == message
    assert not any("from" in candidate.text for candidate in answer.candidates)


def test_a_thing_that_only_the_planner_chose_is_said_to_be():
    answer = saying("take the sponge.").advise(new_task("I could do with a dabber"), POTTERY)
    assert answer.message == "the goal does not name the sponge"


def test_a_step_that_names_no_thing_says_so():
    assert (
        saying("take the object.").advise(new_task("Tidy up")).message == "nothing tells which thing is meant"
    )


def test_a_whole_plan_keeps_the_places_of_what_it_has_not_touched():
    rollout = Rollout(saying("clap."), new_task("Put the sponge and the wire on the wheel"), POTTERY)
    assert [step.text for step in rollout][::2] == [
        "pick up the sponge from the bucket.",
        "pick up the cutting wire from shelf 2.",
    ]
    assert rollout.stop_reason == "done"


def test_all_of_them_means_all_that_the_world_has():
    lanes = scene_of([{"name": "cone", "location": f"lane {n}"} for n in (1, 2, 3)])
    rollout = Rollout(saying("clap.", done=0.99), new_task("Put all the cones in the trailer"), lanes)
    assert [step.text.split(" from ")[1:] for step in rollout][::2] == [[f"lane {n}."] for n in (1, 2, 3)]
    assert (len(rollout.steps), rollout.stop_reason) == (6, "done")


def test_a_place_is_not_cleared_while_something_lies_on_it():
    task = new_task("Clear the wheel", steps=["Wipe the wheel"])
    assert saying("clap.", done=0.99).advise(task, POTTERY).status == "ok"
    assert saying("clap.", done=0.99).advise(task, POTTERY[:4]).status == "done"


def test_a_plan_tells_its_first_doubt():
    rollout = Rollout(saying("wedge the clay.", weak_below=0.4), new_task("Throw a bowl"))
    assert list(rollout)
    assert rollout.message.endswith(f"step 1: {WEAK}")


def test_a_walk_leads_to_the_thing():
    task = new_task("Put the wire on the wheel", steps=["Walk to the door"])
    assert saying("go to the table.").advise(task, POTTERY).candidates[0].text == "go to shelf 2."


@pytest.mark.parametrize("source", ["world", "observation"])
@pytest.mark.parametrize(
    ("goal", "status"),
    [
        ("Put the mug on the table", "done"),
        ("Put the mug on the other table", "ok"),
        ("Put the mug under the table", "ok"),
        ("Put the red mug on the table", "ok"),
        ("Fetch the mug", "ok"),
        ("Pick up the mug", "ok"),
        ("Wash the mug and put it on the table", "ok"),
        ("Pick up the pen and put the mug on the table", "ok"),
    ],
)
def test_where_a_thing_lies_shows_only_that_it_was_put_there(goal, status, source):
    scene = [Entity("mug", "mug", location="table", source=source)]
    assert saying("clap.").advise(new_task(goal), scene).status == status


def test_seeing_another_thing_does_not_empty_the_hand():
    task = new_task("Put the apple and the pear in the bowl", steps=["Pick up the pear"])
    scene = [Entity("apple", "apple", location="table", source="observation")]
    assert saying("clap.").advise(task, scene).candidates[0].text == "put the pear in the bowl."


def test_a_weak_answer_says_so():
    task = new_task("Throw a bowl")
    assert saying("wedge the clay.", weak_below=0.4).advise(task).message == WEAK
    assert saying("wedge the clay.", weak_below=0.2).advise(task).message == ""


def test_the_facts_begin_with_what_the_goal_names():
    facts = Whereabouts(POTTERY, "Put the teapot next to the sponge").facts(3)
    assert facts == (
        "the teapot in the damp cupboard, shut",
        "the sponge in the bucket",
        "the blue brush on shelf 2",
    )


words = (
    "pick up take open the a red other two brush wire teapot sponge it from on wheel bucket and go to".split()
)
texts = st.lists(st.sampled_from(words), max_size=8).map(" ".join)


@given(texts, texts)
def test_a_placed_step_stays_as_it_is(goal, step):
    world = Whereabouts(POTTERY, goal)
    placed = world.placed(step)
    assert world.placed(placed) == placed
