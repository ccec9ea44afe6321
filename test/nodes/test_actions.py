from action_msgs.msg import GoalStatus

from stepgraph.node_support.topics import ros
from stepgraph.task.messages import Event


def test_instruct_returns_its_own_answer_and_a_repeat_adds_nothing(robot):
    first = robot.request(request_id="grasp-1", text="put cup on shelf")
    assert robot.answers[-1] == first
    robot.instruct("open the door")
    assert robot.request(request_id="grasp-1", text="put cup on shelf") == first
    assert robot.request(kind="step", text="close the door").revision == first.revision + 2


def test_a_refused_event_aborts_its_goal_with_the_reason(robot):
    for event, reason in [
        (Event(kind="wish", text="a pony"), "the kind 'wish' is not one of"),
        (Event(skill="pick"), "no skill file is loaded"),
    ]:
        outcome = robot.outcome(robot.begin("instruct", event=ros(event)))
        assert outcome.status == GoalStatus.STATUS_ABORTED
        assert (outcome.result.next_steps.status, outcome.result.next_steps.revision) == ("error", 0)
        assert reason in outcome.result.next_steps.message


def test_an_instruction_can_be_cancelled_only_while_it_waits(robot):
    with robot.stalled("planner") as entered:
        begun = robot.begin("instruct", event=ros(Event(text="open the door")))
        entered()
        waiting = robot.begin("instruct", event=ros(Event(text="close the door")))
        robot.wait(lambda: robot.values("planner_node", "answers")["queue_depth"] == "1")
        assert not robot.wait(begun.cancel_goal_async().result).goals_canceling
        assert robot.wait(waiting.cancel_goal_async().result).goals_canceling
        assert robot.outcome(waiting).status == GoalStatus.STATUS_CANCELED
    assert robot.outcome(begun).status == GoalStatus.STATUS_SUCCEEDED
    assert robot.request(text="sweep").steps_done == 2


def test_a_plan_gives_each_step_as_feedback_and_leaves_the_task_alone(robot):
    before, told = robot.answers[-1], []
    heard = []
    while not heard:  # feedback sent before the server has discovered this client is lost
        robot.outcome(robot.begin("plan", heard.append, goal="take 3 steps"))
    plan = robot.begin("plan", told.append, goal="take 3 steps")
    robot.wait(lambda: len(told) == 3)  # once it has the result, a client drops any feedback still on its way
    result = robot.outcome(plan).result
    assert [step.text for step in result.steps] == [f"do step {n} in way 0" for n in (1, 2, 3)]
    assert result.stop_reason == "done"
    assert [message.feedback.step for message in told] == result.steps
    after = robot.instruct("sweep")
    assert (after.revision, after.goal, after.steps_done) == (before.revision + 1, "tidy up", 1)


def test_a_plan_carries_on_from_the_open_task_up_to_its_limit(robot):
    robot.instruct("sweep")
    result = robot.outcome(robot.begin("plan", max_steps=2)).result
    assert [step.text for step in result.steps] == ["do step 2 in way 0", "do step 3 in way 0"]
    assert result.stop_reason == "step_limit"
    robot.instruct("cancel:")
    outcome = robot.outcome(robot.begin("plan"))
    assert outcome.status == GoalStatus.STATUS_ABORTED
    assert "no task is open" in outcome.result.message


def test_live_events_go_before_a_plan_and_a_plan_can_be_cancelled(robot):
    with robot.stalled("planner") as entered:
        plan = robot.begin("plan", goal="go on for ever", max_steps=200)
        entered()
        live = robot.begin("instruct", event=ros(Event(text="sweep")))
        robot.wait(plan.cancel_goal_async().result)
    outcome = robot.outcome(plan)
    assert (outcome.status, outcome.result.stop_reason) == (GoalStatus.STATUS_CANCELED, "cancelled")
    assert len(outcome.result.steps) == 1
    assert robot.outcome(live).result.next_steps.steps_done == 1


def test_a_plan_that_waits_its_turn_is_cancelled_at_once(robot):
    with robot.stalled("planner") as entered:
        live = robot.begin("instruct", event=ros(Event(text="sweep")))
        entered()
        plan = robot.begin("plan", goal="take 3 steps")
        robot.wait(plan.cancel_goal_async().result)
        assert robot.outcome(plan).status == GoalStatus.STATUS_CANCELED
    assert robot.outcome(live).status == GoalStatus.STATUS_SUCCEEDED
