from stepgraph.runtime.execution.whole_goals import WholeGoal


def run(bench, goal):
    for _ in range(12):
        goal.prepare()
        bench.advance()
        if result := goal.result(bench.shown):
            return result
        bench.exchange()
    return None


def test_it_lasts_through_a_question_and_lists_the_steps(bench):
    goal = WholeGoal(bench.executor, "cut a")
    assert run(bench, goal) is None
    bench.say("answer: yes")
    bench.end("succeeded")
    result = run(bench, goal)
    assert (result.status, [step.skill for step in result.steps]) == ("done", ["cut"])


def test_cancelling_ends_it_once_the_call_has_stopped(bench):
    goal = WholeGoal(bench.executor, "dose a")
    run(bench, goal)
    goal.cancel()
    assert run(bench, goal) is None
    assert bench.jobs[0].cancel_asked
    bench.end("cancelled")
    assert run(bench, goal).status == "cancelled"
    assert not bench.planning.log.task.open


def test_one_that_is_cancelled_on_its_way_runs_nothing(bench):
    goal = WholeGoal(bench.executor, "dose a")
    goal.prepare()
    goal.cancel()
    assert (run(bench, goal).status, bench.sent) == ("cancelled", [])


def test_a_blocked_one_fails_and_leaves_its_task_paused(bench):
    goal = WholeGoal(bench.executor, "dose a")
    run(bench, goal)
    for _ in range(3):
        bench.end("failed")
    result = run(bench, goal)
    assert (result.status, bench.settle().state) == ("blocked", "paused")
    assert "failed 3 times" in result.message


def test_a_new_goal_ends_it(bench):
    goal = WholeGoal(bench.executor, "sign a")
    run(bench, goal)
    bench.say("goal: sign b")
    assert run(bench, goal).message == "a new goal came"


def test_with_no_text_it_takes_up_the_open_task(bench):
    assert run(bench, WholeGoal(bench.executor, "")).status == "idle"
    bench.say("goal: sign a, dose b")
    bench.say("stop")
    bench.say("step: sign a")
    run(bench, WholeGoal(bench.executor, " "))
    assert bench.sent == ["dose b"]
