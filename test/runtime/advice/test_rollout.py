from dataclasses import dataclass

import pytest

from stepgraph.models.planner import Proposal
from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.advice.library import Library
from stepgraph.runtime.advice.proposals import Grounder
from stepgraph.runtime.advice.rollout import Rollout, new_task
from stepgraph.task.errors import InputError
from stepgraph.task.files.skills import read_skills
from stepgraph.task.messages import Candidate, Entity
from stepgraph.task.procedures import Procedure
from stepgraph.task.progress import Task

WORLD = tuple(Entity(name, name, location="table") for name in ("cup", "spoon", "tray"))


@dataclass
class Stubborn:
    """Always proposes the same steps, and never says done."""

    texts: tuple
    name = "stubborn"
    done_threshold = 0.5

    def propose(self, query, count=5, explain=False):
        return Proposal(tuple(Candidate(text, 0.3 / rank) for rank, text in enumerate(self.texts, 1)))

    def score(self, query, texts):
        return [-2.0] * len(texts)


@pytest.fixture(scope="module")
def tabletop(embedder):
    return Grounder(read_skills("tabletop"), embedder)


def calls(steps):
    return [" ".join([step.skill, *(a.value for a in step.arguments)]) for step in steps]


def test_a_plan_does_not_loop():
    rollout = Rollout(Advisor(Stubborn(("Stir.", "Taste."))), new_task("Make soup."))
    assert ([step.text for step in rollout], rollout.stop_reason) == (["Stir.", "Taste."], "loop")


def test_a_plan_stops_at_its_limit():
    rollout = Rollout(Advisor(Stubborn(("Stir.", "Taste."))), new_task("Make soup."), max_steps=1)
    assert (len(list(rollout)), rollout.stop_reason) == (1, "step_limit")


def test_effects_carry_an_imagined_world(embedder):
    proposed = Stubborn(("Put the mug in the sink.", "Pick up the mug."))
    rollout = Rollout(
        Advisor(proposed, grounder=Grounder(read_skills("alfred"), embedder)),
        new_task("Clear up."),
        [Entity("mug", "mug", location="table")],
    )
    assert calls(rollout)[:2] == ["PickupObject mug", "PutObject mug sinkbasin"]
    assert rollout.stop_reason == "loop"


@pytest.mark.parametrize(
    "goal",
    [
        "Sing.",
        "Put cup 3 on the tray.",
        "Put the spoon and the fork on the tray.",
        "Do not put the cup on the tray.",
    ],
)
def test_nothing_is_done_for_a_goal_that_no_call_can_serve(tabletop, goal):
    rollout = Rollout(Advisor(Stubborn(("Pick up the cup.",)), grounder=tabletop), new_task(goal), WORLD)
    assert list(rollout) == []
    assert rollout.stop_reason in ("blocked", "ask")
    assert rollout.message


def test_a_proven_plan_keeps_to_the_limit(tabletop):
    rollout = Rollout(
        Advisor(None, grounder=tabletop), new_task("Put the cup on the tray."), WORLD, max_steps=1
    )
    assert (calls(rollout), rollout.stop_reason) == (["pick cup"], "step_limit")


def test_a_procedure_with_a_step_that_no_skill_fits_is_not_begun(tabletop, embedder):
    library = Library([Procedure("Tidy", ("Pick up the cup.", "Wipe the table."))], embedder)
    rollout = Rollout(Advisor(None, library=library, grounder=tabletop), new_task("Tidy"), WORLD)
    assert (list(rollout), rollout.stop_reason) == ([], "blocked")
    assert "Wipe the table." in rollout.message


def test_a_site_procedure_may_repeat_itself(embedder):
    procedure = Procedure("Wash the plate", ("Rinse the plate.",) * 6 + ("Dry the plate.",))
    rollout = Rollout(Advisor(None, library=Library([procedure], embedder)), new_task("Wash the plate"))
    assert (tuple(step.text for step in rollout), rollout.stop_reason) == (procedure.steps, "done")


def test_bad_requests_are_refused():
    with pytest.raises(InputError, match="no task is open"):
        Rollout(Advisor(None), Task())
    with pytest.raises(InputError, match="max_steps"):
        Rollout(Advisor(None), new_task("Go."), max_steps=201)


def test_the_shipped_planner_plans_a_household_task(planner, embedder):
    advisor = Advisor(planner, grounder=Grounder(read_skills("alfred"), embedder))
    rollout = Rollout(advisor, new_task("Put a heated apple in the fridge."))
    handling = [call for call in calls(rollout) if not call.startswith("Goto")]
    assert handling == ["PickupObject apple", "HeatObject apple", "PutObject apple fridge"]
    assert rollout.stop_reason == "done"
