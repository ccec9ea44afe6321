from dataclasses import dataclass

import pytest

from stepgraph.models.planner import Proposal
from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.advice.library import Library
from stepgraph.runtime.advice.proposals import Grounder
from stepgraph.runtime.advice.rollout import Rollout, new_task
from stepgraph.runtime.settings import Settings
from stepgraph.task.errors import InputError
from stepgraph.task.files.skills import read_skills
from stepgraph.task.messages import Candidate, Entity, Event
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


def test_effects_carry_an_imagined_world(tabletop):
    advisor = Advisor(Stubborn(("Put the cup on the tray.", "Pick up the cup.")), grounder=tabletop)
    rollout = Rollout(advisor, new_task("Clear up."), WORLD)
    assert calls(rollout)[:2] == ["pick cup", "place cup tray"]
    assert rollout.stop_reason == "loop"


def test_a_plan_that_cannot_be_executed_says_why(tabletop):
    rollout = Rollout(Advisor(Stubborn(("Sing.",)), grounder=tabletop), new_task("Cheer up."), WORLD)
    assert (list(rollout), rollout.stop_reason) == ([], "blocked")
    assert "no skill fits" in rollout.message


@pytest.mark.parametrize(
    ("goal", "proposed", "reason"),
    [
        ("Put cup 3 on the tray.", "Pick up the cup.", "'cup 3' is not in the world"),
        ("Put the spoon and cup 3 on the tray.", "Pick up the cup.", "'cup 3' is not in the world"),
        ("Put the fork on the tray.", "Pick up the fork.", "'fork' is not in the world"),
        ("Do not put the cup on the tray.", "Pick up the cup.", "what not to do"),
    ],
)
def test_nothing_is_done_for_a_goal_that_no_call_can_serve(tabletop, goal, proposed, reason):
    rollout = Rollout(Advisor(Stubborn((proposed,)), grounder=tabletop), new_task(goal), WORLD)
    assert (list(rollout), rollout.stop_reason) == ([], "blocked")
    assert reason in rollout.message


@pytest.mark.parametrize(
    "task", [new_task("Put everything on the tray."), new_task("Put cup 3 on the tray.", "Lift the spoon.")]
)
def test_a_vague_goal_or_a_possible_subgoal_goes_on(tabletop, task):
    first = Advisor(Stubborn(("Pick up the spoon.",)), grounder=tabletop).advise(task, WORLD).candidates[0]
    assert (calls([first]), first.conflict) == (["pick spoon"], "")


def test_a_goal_may_list_things_by_their_labels(tabletop):
    world = (*WORLD, *(Entity(f"tube_{letter}", f"tube {letter}", location="table") for letter in "ABC"))
    advisor = Advisor(Stubborn(("Sing.",)), grounder=tabletop)
    rollout = Rollout(advisor, new_task("Put tube A and tube C on the tray."), world)
    assert calls(rollout) == ["pick tube A", "place tube A tray", "pick tube C", "place tube C tray"]


def test_things_stay_in_the_world_after_a_step_that_no_skill_fits(tabletop, embedder):
    library = Library([Procedure("Tidy", ("Wipe the table.", "Pick up the cup."))], embedder)
    steps = list(Rollout(Advisor(None, library=library, grounder=tabletop), new_task("Tidy"), WORLD))
    assert (calls(steps), steps[1].conflict) == (["", "pick cup"], "")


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
