"""With no skills and no world, the goal governs the planner."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.cli.demo_scene import TASK
from stepgraph.language.bans import broken_ban, without_bans
from stepgraph.language.chores import standing
from stepgraph.language.comparison import Match, compare
from stepgraph.models.planner import Proposal
from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.advice.rollout import Rollout, new_task
from stepgraph.task.messages import Candidate, Entity


def saying(*texts, done=0.99):
    """An advisor whose planner always says the same, and would like to stop."""
    proposal = Proposal(tuple(Candidate(text, 0.4 / 10**n) for n, text in enumerate(texts)), done)
    return Advisor(SimpleNamespace(name="", done_threshold=0.5, propose=lambda *_, **__: proposal))


def test_the_demo_is_right_at_every_step_by_a_clear_margin(planner):
    advisor = Advisor(planner)
    for done, step in enumerate(TASK.steps):
        answer = advisor.advise(new_task(TASK.goal, steps=TASK.steps[:done]))
        first, *others = answer.candidates
        assert (answer.status, compare(first.text, step) >= Match.ALIKE) == ("ok", True)
        assert all(0.02 <= other.probability <= first.probability / 4 for other in others)
    assert advisor.advise(new_task(TASK.goal, steps=TASK.steps)).status == "done"


@pytest.mark.parametrize(
    ("goal", "steps"),
    [
        (
            "Put the red and blue blocks in the box, but don't touch the green one.",
            "pick up the red block. put the red block in the box. "
            "pick up the blue block. put the blue block in the box.",
        ),
        (
            "Open the drawer, put the spoon in it and close it.",
            "open the drawer. pick up the spoon. put the spoon in the drawer. close the drawer.",
        ),
        (
            "I want the book on the shelf and the lamp off",
            "pick up the book. put the book on the shelf. turn off the lamp.",
        ),
        ("Throw away the wrapper", "pick up the wrapper. throw away the wrapper."),
    ],
)
def test_a_plain_goal_is_carried_out_whatever_the_planner_says(goal, steps):
    rollout = Rollout(saying("pick up the bowl."), new_task(goal))
    assert (" ".join(step.text for step in rollout), rollout.stop_reason) == (steps, "done")


@pytest.mark.parametrize(
    ("goal", "steps", "due"),
    [
        (
            "Put the apple and the pear in the bowl",
            ["Put the pear in the bowl"],
            "put the apple in the bowl.",
        ),
        ("Put the apple in the bowl", ["Took the apple", "Couldn't put it in"], "put the apple in the bowl."),
        ("Put the apple in the bowl", ["Took the apple", "Put it on the plate"], "pick up the apple."),
        (
            "Put the apple in the bowl",
            ["Put the apple in the bowl", "Take it out"],
            "put the apple in the bowl.",
        ),
        ("Put the apple in the bowl", ["Took the pineapple", "Put it in the bowl"], "pick up the apple."),
        ("Put two pens in the cup", ["Grab a pen", "Drop it in the cup"], "pick up the next pen."),
        ("Wash the cup and the plate", ["Rinse the cup"], "wash the plate."),
        ("Put the cup in the sink", ["Walk to the sink", "Pick up the mug", "Put it in the sink"], ""),
        (
            "Put the hat in the bag. Don't forget the cap.",
            ["Put the hat in the bag"],
            "put the cap in the bag.",
        ),
        ("Set the table", ["Lay out the forks"], ""),
        ("Put the apple in the bowl", ["Take the apple", "Put it next to the bowl"], "pick up the apple."),
        ("Close the window", ["Closed the window halfway"], "close the window."),
        ("Put the red cable in the box", ["Picked up the blue cable"], "put down the blue cable."),
        ("Make a pizza", ["Knead the dough"], ""),
        ("Run the tray check", ["Weigh the tray"], ""),
        ("Start the dishwasher", ["Look around"], "turn on the dishwasher."),
        ("Sanding block can go in the bin now", ["Take the block"], ""),
        ("Someone left the tap on, turn it off", ["Look around"], "turn off the tap."),
    ],
)
def test_a_thing_that_waits_keeps_the_task_open(goal, steps, due):
    answer = saying("clap.").advise(new_task(goal, steps=steps))
    assert (answer.candidates[0].text if answer.status == "ok" else "") == due


def test_an_observation_overrules_the_steps():
    task = new_task("Put the apple in the bowl", steps=["Pick up the apple", "Put it in the bowl"])
    fallen = [Entity("apple", "apple", location="floor", source="observation")]
    assert saying("clap.").advise(task, fallen).candidates[0].text == "pick up the apple from the floor."


@pytest.mark.parametrize(
    ("goal", "forbidden", "allowed"),
    [
        ("Tidy the table but do not touch the laptop", "wipe the laptop", "put the pen next to the laptop"),
        ("Put everything except the vase in the box", "pick up the vase", "pick up the pen"),
        ("Heat the soup without using the microwave", "put it in the microwave", "turn on the stove"),
        ("Clean up, and leave the window open", "shut the window", "wipe the window"),
        ("Clean up and leave the red mug alone", "grab the red cup", "grab the blue mug"),
        ("Find my keys. Stay out of the bedroom.", "walk to the bedroom", "walk to the hall"),
        ("Unpack, but don't put the eggs in the freezer", "place the eggs in the freezer", "take the eggs"),
        ("Carry the tray and don't drop it", "drop the tray", "put the tray on the table"),
        ("Clear the bench", "put the saw on the bench", "put the saw in the crate"),
        ("If it rains, close the window", "open the window", "close the window"),
        ("Fetch the cup. Don't move anything else.", "pick up the plate", "pick up the cup"),
    ],
)
def test_a_forbidden_step_is_no_candidate(goal, forbidden, allowed):
    assert broken_ban(goal, [], forbidden)
    assert not broken_ban(goal, [], allowed)
    answer = saying(forbidden, allowed).advise(new_task(goal))
    assert answer.status == "ok"
    assert forbidden not in [candidate.text for candidate in answer.candidates]


@pytest.mark.parametrize(
    "goal",
    [
        "Don't open the fridge.",
        "Make lunch, but never open the fridge.",
        "Open it, no wait, the oven",
        "Don't touch the vase and open the fridge",
    ],
)
def test_with_nothing_allowed_it_is_blocked(goal):
    answer = saying("open the fridge.").advise(new_task(goal))
    assert (answer.status, answer.candidates) == ("blocked", ())


def test_the_planner_is_not_told_of_what_is_forbidden():
    goal = "Put everything except the vase in the box, and never touch the lamp."
    assert without_bans(goal) == "Put everything in the box"


words = "put take open leave don't except it them the all two red cup tubes in on to and but , . go".split()
texts = st.lists(st.sampled_from(words), max_size=9).map(" ".join)


@given(texts, st.lists(texts, max_size=3))
def test_no_goal_is_both_complete_and_waiting(goal, steps):
    stands = standing(goal, steps)
    assert not (stands.is_complete and (stands.step or not steps))
    assert len(without_bans(goal)) <= len(goal)
    assert isinstance(broken_ban(goal, steps, stands.step), str)


@pytest.mark.parametrize(
    ("goal", "caption", "thing"),
    [
        ("Put the fruit in the bowl", "a table with a banana and a cup on it", "banana"),
        ("Put it in the sink", "a cup of coffee sitting on a table", "cup"),
        ("Put a clean pear in the basket", "a red apple sitting on top of a white table", "pear"),
    ],
)
def test_a_caption_names_a_thing_only_where_the_goal_leaves_it_open(planner, goal, caption, thing):
    answer = Advisor(planner).advise(replace(new_task(goal), goal_caption=caption))
    assert thing in answer.candidates[0].text
