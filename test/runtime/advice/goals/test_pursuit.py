"""Goals from the first word to `done`, through the event log."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from stepgraph.evaluation.goals import read_cases
from stepgraph.runtime.advice.goals.hints import guesses
from stepgraph.runtime.advice.rollout import Rollout, new_task
from stepgraph.runtime.journal import Journal
from stepgraph.runtime.loading import load_on_demand
from stepgraph.runtime.planning import Planning
from stepgraph.runtime.session import Session
from stepgraph.runtime.settings import Settings
from stepgraph.task.files.worlds import read_world
from stepgraph.task.messages import Entity, Event, KeyValue


def say(session, text):
    return session.handle(Event(text=text)).next_steps


def report(session, kind="step"):
    step = session.planning.standing.candidates[0]
    return session.handle(Event(kind=kind, skill=step.skill, arguments=step.arguments)).next_steps


def call(step):
    return " ".join([step.skill, *(a.entity_id or a.value for a in step.arguments)])


def first(answer):
    return call(answer.candidates[0]) if answer.status == "ok" else answer.status


def finish(session):
    made = []
    while session.planning.standing.status == "ok" and len(made) < 80:
        made.append(first(session.planning.standing))
        report(session)
    assert session.planning.standing.status == "done"
    return made


def test_a_goal_is_done_only_while_the_world_shows_it(at_table):
    session = at_table()
    answer = say(session, "goal: Put the pen in the bowl.")
    assert (answer.candidates[0].source, "pen" in answer.message) == ("skill", True)
    assert finish(session) == ["open drawer", "pick pen", "place pen bowl"]
    moved = Event(kind="observation", entities=(Entity("pen", location="table"),))
    assert first(session.handle(moved).next_steps) == "pick pen"
    assert first(say(session, "undo:")) == "done"


def test_steps_reported_in_words_move_the_plan_on(at_table):
    session = at_table()
    texts = (
        "goal: Put the pen in the bowl.",
        "opened the drawer",
        "couldn't grab the pen",
        "I grabbed the pen",
        "put it in the bowl",
    )
    assert [first(say(session, text)) for text in texts] == [
        "open drawer",
        "pick pen",
        "pick pen",
        "place pen bowl",
        "done",
    ]


def test_a_question_names_the_choices_and_undo_takes_back_its_answer(at_table):
    session = at_table()
    asked = say(session, "goal: Put the block in the bowl.")
    assert (asked.status, asked.candidates) == ("ask", ())
    assert "red" in asked.message and "blue" in asked.message
    assert first(say(session, "answer: the blue one")) == "pick blue block"
    assert first(say(session, "undo:")) == "ask"
    assert first(say(session, "red")) == "pick red block"


def test_a_correction_puts_back_what_was_picked_up(at_table):
    session = at_table()
    say(session, "goal: Put the red block in the bowl.")
    report(session)
    say(session, "No, use the blue block instead")
    assert finish(session) == ["place red block table", "pick blue block", "place blue block bowl"]


def test_a_hint_is_acted_on_only_after_a_yes(at_table):
    session = at_table("mobile")
    asked = say(session, "goal: I spilled my tea")
    assert (asked.status, "sponge" in asked.message) == ("ask", True)
    say(session, "yes")
    assert finish(session)[-1] == "hand_over sponge user"


def test_a_call_that_keeps_failing_blocks_until_a_retry(at_table):
    session = at_table()
    say(session, "goal: Put the red block in the bowl.")
    assert [first(report(session, "failed")) for _ in range(3)] == ["pick red block"] * 2 + ["blocked"]
    assert first(say(session, "retry")) == "pick red block"


def test_an_absent_thing_blocks_until_it_is_seen(at_table):
    session = at_table()
    blocked = say(session, "goal: Put the fork in the bowl.")
    assert (blocked.status, blocked.candidates, "fork" in blocked.message) == ("blocked", (), True)
    seen = Event(kind="observation", entities=(Entity("fork_3", "fork", location="table"),))
    assert first(session.handle(seen).next_steps) == "pick fork_3"


def test_a_twin_that_comes_into_view_does_not_reopen_a_choice(at_table):
    session = at_table(world="{sponge_1: {name: sponge, location: table}, bowl: table}")
    say(session, "goal: Put the sponge in the bowl.")
    report(session)
    twin = Event(kind="observation", entities=(Entity("sponge_2", "sponge", location="table"),))
    assert first(session.handle(twin).next_steps) == "place sponge_1 bowl"


def test_a_thing_that_keeps_being_put_back_ends_in_blocked(at_table):
    session = at_table()
    say(session, "goal: Put the sponge in the bowl.")
    back, firsts = Event(kind="observation", entities=(Entity("sponge", location="table"),)), []
    while session.planning.standing.status == "ok" and len(firsts) < 10:
        report(session)
        firsts.append(first(session.handle(back).next_steps))
    assert firsts == ["pick sponge"] * 2 + ["blocked"]
    assert first(say(session, "retry")) == "pick sponge"


def test_a_door_that_never_shows_open_ends_in_blocked_and_one_asked_for_often_does_not(at_table):
    session = at_table()
    say(session, f"goal: {'Open the drawer, then close it. ' * 5}")
    assert finish(session) == ["open drawer", "close drawer"] * 5
    say(session, "goal: Open the drawer.")
    shut = Event(kind="observation", entities=(Entity("drawer", attributes=(KeyValue("open", "false"),)),))
    for expected in ("open drawer", "open drawer", "blocked"):
        report(session)
        assert first(session.handle(shut).next_steps) == expected


def test_a_hint_is_scored_once_for_as_long_as_it_stands():
    planner = Mock(score=Mock(side_effect=lambda _, steps: [0.0] * len(steps)))
    scene = (Entity("sponge", "sponge"),)
    assert guesses(planner, "I spilled my tea", scene) == guesses(planner, "I spilled my tea", scene) != []
    assert planner.score.call_count == 2  # with the remark, and without


def test_step_by_step_it_makes_the_calls_of_the_whole_plan(shared, tracker):
    advisors = {
        name: replace(load_on_demand(Settings(skills=name))[0], planner=None)
        for name in ("tabletop", "mobile")
    }
    for case in read_cases(shared / "data/goals/dev.jsonl")[::6]:
        whole = list(map(call, Rollout(advisors[case.robot], new_task(case.goal), case.world)))
        session = Session(advisors[case.robot], tracker, case.world)
        say(session, f"goal: {case.goal}")
        assert not whole or finish(session) == whole, case.goal


def test_a_mobile_robot_fetches_a_thing_that_lies_on_nothing(at_table):
    session = at_table("mobile", "{sink: {attributes: {fixed: true}}, mug: null}")
    say(session, "goal: Put the mug in the sink.")
    assert finish(session) == ["go_to mug", "pick mug", "go_to sink", "place mug sink"]


def test_a_subgoal_comes_first_and_is_not_done_twice(at_table):
    session = at_table()
    say(session, "goal: Put the red block and the blue block in the bowl.")
    say(session, "subgoal: Pick up the blue block.")
    assert finish(session) == [
        "pick blue block",
        "place blue block bowl",
        "pick red block",
        "place red block bowl",
    ]


def test_a_description_means_the_same_thing_after_a_restart(at_table, tmp_path):
    world = "{shelf: null, tray: table, c1: {name: cup, location: table}, c2: {name: cup, location: shelf}}"
    session = at_table(world=world)
    advisor = session.planning.advisor
    session.planning = Planning(advisor, Journal(tmp_path), log_id="")
    session.planning.take_scene(session.world.graph)
    say(session, "goal: Move the cup that is on the shelf to the tray.")
    report(session)
    session.planning.log.close()
    session.planning = Planning(advisor, Journal(tmp_path))
    session.planning.take_scene(session.world.graph)
    assert first(session.planning.answer(session.planning.log.latest)) == "place c2 tray"


def test_nothing_is_proven_without_the_world():
    advisor = load_on_demand(Settings(skills="tabletop"))[0]
    answer = advisor.advise(new_task("Put the cup on the tray."), None)
    assert (answer.status, answer.world_checked) == ("blocked", False)


def test_a_skill_file_of_lists_is_searched_too(tmp_path):
    (tmp_path / "skills.yaml").write_text("""
skills:
  grasp:
    phrases: ["pick up the {item}"]
    arguments: {item: [mug, plate]}
    preconditions: [hand empty]
    effects: [holding the item]
  release:
    phrases: ["put the {item} on the {spot}"]
    arguments: {item: [mug, plate], spot: [rack, belt]}
    preconditions: [holding the item]
    effects: [item at spot, hand empty]
""")
    advisor = load_on_demand(Settings(skills=str(tmp_path / "skills.yaml")))[0]
    rollout = Rollout(advisor, new_task("Move the plate to the belt."))
    assert (list(map(call, rollout)), rollout.stop_reason) == (["grasp plate", "release plate belt"], "done")


@pytest.mark.parametrize(
    ("goal", "last"),
    [("Bring Alice a soda.", "hand_over soda_1 alice"), ("Put the milk in the fridge.", "place milk fridge")],
)
def test_another_robots_skills_in_an_office(shared, goal, last):
    advisor = load_on_demand(Settings(skills=str(shared / "cases/office/skills.yaml")))[0]
    rollout = Rollout(advisor, new_task(goal), read_world(shared / "cases/office/world.yaml"))
    assert (call(list(rollout)[-1]), len(rollout.steps), rollout.stop_reason) == (last, 5, "done")
