from types import SimpleNamespace

import pytest

from stepgraph.evaluation.calls import is_impossible, score_calls
from stepgraph.evaluation.plans import score_plans
from stepgraph.models.planner import Proposal
from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.advice.proposals import Grounder
from stepgraph.task.errors import InputError
from stepgraph.task.files.skills import read_skills
from stepgraph.task.messages import Argument, Candidate
from stepgraph.task.procedures import Procedure

SKILLS = read_skills("alfred")
STEPS = ("Go to the desk.", "Pick up the pen.", "Go to the bed.", "Put the pen on the bed.")
CALLS = ("GotoLocation desk", "PickupObject pen", "GotoLocation bed", "PutObject pen bed")
RUN = Procedure("Move a pen.", STEPS, skills=CALLS)


def reciting(steps, embedder):
    def propose(query, count, explain):
        rest = steps[len(query.steps) :]
        return Proposal(tuple(Candidate(step, 0.9) for step in rest[:1]), float(not rest))

    planner = SimpleNamespace(name="", done_threshold=0.5, propose=propose, score=lambda _, t: [-1] * len(t))
    return Advisor(planner, grounder=Grounder(SKILLS, embedder))


def test_calls_and_plans_are_counted(embedder):
    astray = reciting((*STEPS[:2], "Go to the sofa.", STEPS[3]), embedder)
    scores = score_calls(astray, [RUN])
    assert (scores["calls"], scores["skill"], round(scores["call"]), scores["call_without_goto"]) == (
        3,
        100,
        67,
        100,
    )
    assert score_plans(astray, [RUN])["exact_plan"] == 100
    wrong = score_plans(reciting((*STEPS[:3], "Put the pen on the sofa."), embedder), [RUN])
    assert (wrong["exact_plan"], wrong["plan_skills"]) == (0, 100)


@pytest.mark.parametrize(
    ("call", "done", "impossible"),
    [
        ("PutObject pen bed", 1, True),
        ("PutObject pen bed", 2, False),
        ("PutObject pencil bed", 2, True),
        ("PickupObject cd", 2, True),
        ("PickupObject cd", 4, False),
        ("SliceObject apple", 2, True),
    ],
)
def test_the_true_calls_judge_what_is_impossible(call, done, impossible):
    skill, *values = call.split()
    candidate = Candidate(skill=skill, arguments=SKILLS[skill].complete([Argument(value=v) for v in values]))
    assert is_impossible(candidate, [tuple(c.split()) for c in CALLS[:done]], SKILLS) == impossible


def test_a_held_thing_may_go_by_another_name():
    earlier = [("PickupObject", "butterknife")]
    assert not is_impossible(
        Candidate(skill="SliceObject", arguments=(Argument("object", "apple"),)), earlier, SKILLS
    )
    put = Candidate(skill="PutObject", arguments=(Argument("object", "knife"), Argument("receptacle", "bed")))
    assert is_impossible(put, earlier, SKILLS)
    assert not is_impossible(put, earlier, SKILLS, by_name=False)


def test_procedures_without_calls_are_refused(embedder):
    with pytest.raises(InputError, match="needs `skills`"):
        score_calls(reciting(STEPS, embedder), [Procedure("Move a pen.", STEPS)])
