import pytest

from stepgraph.bags.playback import session_without_models
from stepgraph.runtime.checking.attempts import Attempt
from stepgraph.task.checks import Check, Verdict
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event


def checked(verdict):
    session = session_without_models()
    session.take(Event(text="goal: tidy up"))
    step = session.take(Event(text="step: put the cup in the sink"))
    return session, session.handle(
        Attempt(step, (), None, None).event(Check(verdict, 0.1, "it is still there"))
    )


def test_a_contradiction_asks_once_in_plain_words():
    answer = checked(Verdict.CONTRADICTED)[1].next_steps
    assert (answer.status, answer.message.count("it is still there")) == ("ask", 1)
    assert checked(Verdict.UNSURE)[1].next_steps.status != "ask"


@pytest.mark.parametrize(
    ("reply", "steps", "failures"), [("yes", 1, 0), ("answer: no", 0, 1), ("failed:", 0, 1), ("undo:", 0, 0)]
)
def test_a_reply_or_an_undo_settles_it(reply, steps, failures):
    session, _ = checked(Verdict.CONTRADICTED)
    session.take(Event(text=reply))
    task = session.planning.log.task
    assert (task.doubt, len(task.steps), len(task.failures)) == (None, steps, failures)


def test_any_other_answer_leaves_it_open():
    session, _ = checked(Verdict.CONTRADICTED)
    with pytest.raises(InputError, match="whether the last step worked"):
        session.take(Event(text="answer: the blue one"))
    assert session.planning.log.task.doubt
