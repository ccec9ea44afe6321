from dataclasses import dataclass

import pytest

from stepgraph.models.planner import Proposal
from stepgraph.runtime.advisor import Advisor
from stepgraph.runtime.grounding import Grounder
from stepgraph.runtime.library import Library
from stepgraph.runtime.rollout import Rollout, new_task
from stepgraph.runtime.settings import Settings
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Candidate, Entity, Event
from stepgraph.task.procedures import Procedure
from stepgraph.task.progress import Task
from stepgraph.task.skill_files import read_skills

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


def test_effects_carry_an_imagined_world(tabletop):
    advisor = Advisor(Stubborn(("Put the cup on the tray.", "Pick up the cup.")), grounder=tabletop)
    rollout = Rollout(advisor, new_task("Clear up."), WORLD)
    assert calls(rollout)[:2] == ["pick cup", "place cup tray"]
    assert rollout.stop_reason == "loop"


def test_a_plan_that_cannot_be_executed_says_why(tabletop):
    rollout = Rollout(Advisor(Stubborn(("Sing.",)), grounder=tabletop), new_task("Cheer up."), WORLD)
    assert (list(rollout), rollout.stop_reason) == ([], "blocked")
    assert "no skill fits" in rollout.message


def test_a_site_procedure_may_repeat_itself(embedder):
    procedure = Procedure("Wash the plate", ("Rinse the plate.",) * 6 + ("Dry the plate.",))
    rollout = Rollout(Advisor(None, library=Library([procedure], embedder)), new_task("Wash the plate"))
    assert (tuple(step.text for step in rollout), rollout.stop_reason) == (procedure.steps, "done")


def test_bad_requests_are_refused():
    with pytest.raises(InputError, match="no task is open"):
        Rollout(Advisor(None), Task())
    with pytest.raises(InputError, match="max_steps"):
        Rollout(Advisor(None), new_task("Go."), max_steps=201)


def test_a_step_that_keeps_failing_makes_way(tabletop):
    advisor = Advisor(Stubborn(("Pick up the spoon.",)), Settings(max_retries=2), grounder=tabletop)
    task, firsts = new_task("Put the cup on the tray."), []
    for _ in range(3):
        candidates = advisor.advise(task, WORLD).candidates
        firsts.append(candidates[0])
        task = task.after(Event(kind="failed", text="Grab the cup."))
    assert calls(firsts) == ["pick cup", "pick cup", "pick spoon"]
    assert candidates[-1].conflict == "failed 2 times"


def test_the_shipped_planner_plans_a_household_task(planner, embedder):
    advisor = Advisor(planner, grounder=Grounder(read_skills("alfred"), embedder))
    rollout = Rollout(advisor, new_task("Put a heated apple in the fridge."))
    handling = [call for call in calls(rollout) if not call.startswith("Goto")]
    assert handling == ["PickupObject apple", "HeatObject apple", "PutObject apple fridge"]
    assert rollout.stop_reason == "done"
