"""Whatever happens, in whatever order: no step is carried out twice, none is made up, and a pause holds."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from stepgraph.runtime.execution.holds import Hold
from stepgraph.task.messages import Event

STEPS = ["dose a", "ring b", "drive c", "cut d", "maybe dose e", "dose f"]
MISHAPS = "kill kill deactivate stop resume resume answer answer tracker servers wait unheard lost fail"
USUAL = "hear advance exchange finish settle"
HAPPENINGS = st.lists(st.sampled_from([*MISHAPS.split(), *USUAL.split() * 4]), min_size=30, max_size=120)


def finish(bench, ending, heard=True):
    for job in [job for job in bench.jobs if not job.ending]:
        job.ending = "cancelled" if job.cancel_asked and ending == "failed" else ending
        if heard:
            bench.tell(job)


def answer_truthfully(bench):
    """A person looks once the robot is still."""
    if question := bench.planning.log.task.question:
        finish(bench, "failed", heard=False)
        happened = any(job.ending == "succeeded" and job.call.step.text in question for job in bench.jobs)
        bench.submit(Event(kind="answer", text="yes" if happened or "Shall I" in question else "no"))


def stop(bench):
    bench.overhear("stop")
    bench.submit(Event(text="stop"))


def happen(bench, what):
    {
        "hear": bench.hear,
        "advance": bench.advance,
        "exchange": bench.exchange,
        "settle": bench.settle,
        "finish": lambda: finish(bench, "succeeded"),
        "fail": lambda: finish(bench, "failed"),
        "unheard": lambda: finish(bench, "succeeded", heard=False),
        "lost": lambda: bench.executor.outbox.first and bench.submit(bench.executor.outbox.first),
        "kill": bench.restart,
        "deactivate": lambda: bench.executor.halt(Hold("deactivated", firm=False)),
        "stop": lambda: stop(bench),
        "resume": lambda: bench.submit(Event(kind="resume")),
        "answer": lambda: answer_truthfully(bench),
        "tracker": lambda: setattr(bench, "tracker_up", not bench.tracker_up),
        "servers": lambda: setattr(bench, "servers_up", not bench.servers_up),
        "wait": lambda: bench.advance(40),
    }[what]()


@settings(max_examples=60)
@given(HAPPENINGS)
def test_no_order_of_mishaps_repeats_or_invents_a_step(new_bench, happenings):
    bench = new_bench()
    bench.submit(Event(text=f"goal: {', '.join(STEPS)}"))
    for what in happenings:
        was_paused, sent = bench.planning.log.task.paused, len(bench.jobs)
        happen(bench, what)
        if was_paused and what != "advance" and what != "wait":
            assert len(bench.jobs) == sent
        assert sum(not job.ending for job in bench.jobs) <= 1
    bench.tracker_up = bench.servers_up = True
    for what in ["resume", "settle", "answer", "settle", "finish", "wait", "settle"] * 3 * len(STEPS):
        if bench.planning.log.task.open and len(bench.planning.log.task.failures) < 3:
            happen(bench, what)

    done = [job.call.step.text for job in bench.jobs if job.ending == "succeeded"]
    wanted = [step.removeprefix("maybe ") for step in STEPS]
    assert max(Counter(job.call.id for job in bench.jobs).values(), default=1) == 1
    if len(bench.planning.log.task.failures) < 3:
        assert (done, bench.planning.log.task.open) == (wanted, False)
    assert done == wanted[: len(done)]
