from dataclasses import replace

import pytest

from stepgraph.runtime.execution.holds import Hold
from stepgraph.task.messages import Event, Header, KeyValue, Time


def test_a_task_is_run_reported_and_closed(bench):
    assert bench.say("goal: dose a, ring b").state == "running"
    bench.end("succeeded")
    assert bench.end("succeeded").state == "done"
    assert bench.sent == bench.texts("step") == ["dose a", "ring b"]
    assert not bench.planning.log.task.open


def test_failures_are_retried_until_the_planner_objects(bench):
    bench.say("goal: dose a")
    for _ in range(3):
        shown = bench.end("failed")
    assert (shown.state, len(bench.sent)) == ("blocked", 3)
    assert shown.message == '"dose a": failed 3 times; the last failure: it slipped'


def test_detectors_get_time_before_a_retry_and_before_the_end(bench):
    bench.executor.settle_time = 1.0
    bench.say("goal: dose a, dose b")
    assert (bench.end("failed").state, bench.settle(1).state) == ("waiting", "running")
    assert bench.end("succeeded").state == "running"
    assert (bench.end("succeeded").state, bench.settle(1).state) == ("waiting", "done")


def test_a_missing_server_is_a_failure(bench):
    bench.servers_up = False
    bench.say("goal: dose a")
    bench.settle(6)
    assert (bench.texts("failed"), bench.sent) == (["dose a"], [])


@pytest.mark.parametrize("step", ["maybe dose a", "cut a"])
def test_predictions_and_confirmed_skills_need_a_yes_each_time(bench, step):
    assert bench.say(f"goal: {step}").state == bench.status == "ask"
    assert bench.say("answer: what?").state == "ask"
    assert bench.say("resume:").state == "ask"
    assert bench.say("answer: no").state == bench.status == "paused"
    assert (bench.say("resume:").state, bench.sent) == ("ask", [])
    assert bench.say("answer: yes").state == "running"
    assert (bench.end("failed").state, len(bench.sent)) == ("ask", 1)


def test_a_predicted_end_needs_a_yes(bench):
    bench.say("goal: dose a or so")
    assert "only a prediction" in bench.end("succeeded").message
    assert bench.say("answer: no").state == "paused"
    assert bench.say("resume:").state == "ask"
    assert bench.say("answer: yes").state == "done"


def test_a_goal_from_a_bag_starts_nothing_however_late_it_is_logged(bench):
    bench.executor.holds.bag_played(bench.stamp(), bench.stamp())
    assert (bench.say("goal: dose a").state, bench.sent) == ("paused", [])
    bench.settle(1)
    assert bench.say("resume:").state == "running"


def test_a_server_that_looks_absent_for_a_moment_has_not_gone(bench):
    bench.say("goal: dose a")
    bench.servers_up = False
    assert bench.settle(1).state == "running"
    bench.servers_up = True
    assert bench.settle(5).state == "running"


def test_a_persons_step_is_waited_for(bench):
    assert "step: sign a" in bench.say("goal: sign a, dose b").message
    assert not bench.settle(1000).step.text.startswith("dose")
    bench.say("step: sign a")
    assert bench.sent == ["dose b"]


def test_a_wait_takes_its_time_and_runs_on_through_a_pause(bench):
    bench.say("goal: Wait 10 minutes, Wait 10 minutes, dose a")
    bench.settle(300)
    bench.say("stop")
    bench.settle(299)
    bench.say("resume:")
    assert not bench.texts("step")
    bench.settle(2)
    bench.settle(599)
    assert (len(bench.texts("step")), bench.sent) == (1, [])
    bench.settle(2)
    assert bench.sent == ["dose a"]


def test_nothing_runs_until_the_world_is_checked(bench):
    bench.tracker_up = False
    assert bench.say("goal: dose a").state == "waiting"
    assert (bench.settle(100).state, bench.sent) == ("waiting", [])
    bench.tracker_up = True
    assert bench.settle().state == "running"


def test_nothing_runs_while_the_camera_checks_a_step(bench):
    bench.submit(Event(text="goal: dose a"))
    bench.answers[-1] = replace(bench.answers[-1], extras=(KeyValue("checking", "1"),))
    assert "camera" in bench.settle(100).message
    assert not bench.sent


def test_a_contradicted_step_stops_the_next_and_can_be_run_again(bench):
    bench.say("goal: dose a, drive b")
    bench.end("succeeded")
    about = KeyValue("step", str(bench.planning.log.task.steps[0].revision))
    bench.submit(Event(kind="check", text="dose a", extras=(about, KeyValue("verdict", "contradicted"))))
    bench.settle()
    assert bench.jobs[-1].cancel_asked
    assert bench.end("cancelled").state == "ask"
    bench.say("answer: no")
    assert bench.sent == ["dose a", "drive b", "dose a"]


@pytest.mark.parametrize("text", ["pause:", "STOP!", "cancel:", "goal: dose b", "undo:", "reset:", "done:"])
def test_a_call_is_cancelled_before_the_planner_has_answered(bench, text):
    bench.say("goal: dose a")
    bench.overhear(text)
    assert bench.jobs[0].cancel_asked
    assert bench.shown.state == "stopping"


def test_a_stop_that_the_planner_missed_still_pauses(bench):
    bench.say("goal: drive a")
    bench.overhear("stop")
    bench.end("cancelled")
    assert bench.settle(3).state == bench.status == "paused"
    assert bench.sent == ["drive a"]


@pytest.mark.parametrize(("reply", "after"), [("yes", "dose b"), ("no", "dose a"), ("retry", "dose a")])
def test_an_interrupted_call_is_asked_about(bench, reply, after):
    bench.say("goal: dose a, dose b")
    bench.say("stop")
    assert bench.end("cancelled").state == bench.status == "paused"
    assert bench.say("resume:").state == bench.status == "ask"
    assert bench.settle(1000).message == bench.answers[-1].message
    bench.say(f"answer: {reply}")
    assert bench.sent == ["dose a", after]


def test_an_answer_does_not_end_a_pause(bench):
    bench.say("goal: dose a")
    bench.say("stop")
    bench.end("cancelled")
    assert (bench.say("answer: no").state, len(bench.sent)) == ("paused", 1)


def test_a_repeatable_call_is_taken_up_again_with_no_question(bench):
    bench.say("goal: drive a")
    bench.say("stop")
    bench.end("cancelled")
    bench.say("resume:")
    assert (bench.sent, bench.texts("ask")) == (["drive a", "drive a"], [])


def test_a_persons_report_settles_a_call_and_counts_once(bench):
    bench.say("goal: dose a, dose a, dose b")
    bench.say("step: Dose a.")
    bench.end("succeeded")
    assert (bench.planning.log.task.steps_done, bench.sent) == (1, ["dose a", "dose a"])


def test_a_timed_out_goal_is_cancelled_has_failed_and_needs_a_yes(bench):
    bench.say("goal: dose a")
    bench.settle(61)
    assert bench.jobs[0].cancel_asked
    assert "timed out" in bench.end("cancelled").message
    assert bench.texts("failed") == bench.sent == ["dose a"]


@pytest.mark.parametrize(("step", "fault"), [("ring a", "silent"), ("dose a", "silent"), ("drive a", "dead")])
def test_an_unknown_outcome_is_asked_about_and_not_retried(bench, step, fault):
    bench.say(f"goal: {step}")
    bench.servers_up = fault != "dead"
    bench.settle(100)
    bench.servers_up = True
    assert "no known outcome" in bench.settle(100).message
    assert (bench.sent, bench.status) == ([step], "ask")


def test_a_new_goal_waits_for_the_old_call_and_is_not_given_its_step(bench):
    bench.say("goal: ring a")
    bench.say("goal: dose b")
    assert bench.sent == ["ring a"]
    bench.end("succeeded")
    assert (bench.sent, bench.texts("step")) == (["ring a", "dose b"], [])


def test_a_call_that_is_lost_behind_a_new_goal_is_still_asked_about(bench):
    bench.say("goal: ring a")
    bench.say("goal: ring a, dose b")
    assert bench.settle(6).state == "ask"
    assert bench.say("goal: dose c").step.text == "dose c"


def test_undo_pauses_and_can_be_repeated(bench):
    bench.say("goal: dose a, dose b, sign c")
    bench.end("succeeded")
    bench.end("succeeded")
    for left in (1, 0):
        assert bench.say("undo:").state == bench.status == "paused"
        assert bench.planning.log.task.steps_done == left
    bench.say("resume:")
    assert bench.sent == ["dose a", "dose b", "dose a"]


def test_after_a_restart_the_leftover_is_cancelled_and_asked_about(bench):
    bench.say("goal: dose a")
    bench.restart()
    bench.settle()
    assert bench.jobs[0].cancel_asked
    assert bench.end("cancelled").state == "ask"
    bench.say("answer: no")
    assert bench.sent == ["dose a", "dose a"]


def test_after_a_restart_a_result_is_fetched_and_the_task_is_paused(bench):
    bench.say("goal: dose a, dose b")
    bench.jobs[0].ending = "succeeded"
    bench.restart()
    assert bench.settle().state == "paused"
    assert bench.texts("step") == bench.sent == ["dose a"]


def test_an_open_call_outlives_the_folding_of_the_log(bench):
    bench.say("goal: ring a")
    for _ in range(250):
        bench.submit(Event(kind="subgoal", text="hold on"))
    bench.restart()
    assert bench.planning.log.since(0)[0].kind == "snapshot"
    assert (bench.settle().state, bench.sent) == ("ask", ["ring a"])


@pytest.mark.parametrize(("goal_first", "state"), [(True, "paused"), (False, "running")])
def test_only_a_goal_since_the_start_is_carried_out(new_bench, goal_first, state):
    bench = new_bench()
    bench.submit(Event(text="goal: dose a"))
    if goal_first:
        bench.restart()
    bench.active = False
    assert (bench.settle(30).state, bench.sent) == ("inactive", [])
    bench.active = True
    assert bench.settle().state == state


def test_deactivating_cancels_and_activating_moves_nothing(bench):
    bench.say("goal: drive a")
    bench.executor.halt(Hold("deactivated", firm=False))
    bench.active = False
    bench.settle()
    assert bench.jobs[0].cancel_asked
    bench.end("cancelled")
    bench.active = True
    assert (bench.settle().state, bench.sent) == ("paused", ["drive a"])


@pytest.mark.parametrize("header", [None, Header(Time(5000))])
def test_an_answer_that_is_not_the_planners_moves_nothing(bench, header):
    bench.say("goal: dose a")
    (step,) = bench.answers[-1].candidates
    bench.end("failed")
    bench.say("goal: sign b")
    bench.end("cancelled")
    real = bench.answers[-1]
    bench.answers.append(replace(real, header=header or real.header, candidates=(step,)))
    assert (bench.settle().step.text, len(bench.sent)) == ("sign b", 2)


def test_a_planner_that_lost_its_log_has_the_call_cancelled(bench):
    bench.say("goal: dose a")
    bench.new_planner("second")
    bench.submit(Event(text="goal: dose a, dose b"))
    bench.settle()
    assert bench.jobs[0].cancel_asked
    bench.end("succeeded")
    assert not bench.texts("step")


def test_of_two_executors_that_both_act_one_sends_the_call(bench):
    first = bench.executor
    bench.restart()
    both = (first, bench.executor)
    bench.submit(Event(text="goal: dose a"))
    for turn in (bench.hear, bench.advance, bench.exchange, bench.advance):
        for bench.executor in both:
            turn()
    assert bench.sent == ["dose a"]
