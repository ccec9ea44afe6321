from pathlib import Path

import pytest

from stepgraph.language.manuals import read_procedures
from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.advice.library import Library
from stepgraph.runtime.advice.proposals import Grounder
from stepgraph.runtime.advice.rollout import Rollout, new_task
from stepgraph.runtime.journal import Journal
from stepgraph.runtime.planning import Planning
from stepgraph.task.events import parse_instruction
from stepgraph.task.files.skills import read_skills
from stepgraph.task.files.worlds import scene_of
from stepgraph.task.messages import Event
from stepgraph.task.procedures import Procedure

EXAMPLES = Path(__file__).parents[4] / "examples"
WORLD = scene_of(
    [
        {"name": "fridge", "attributes": {"open": "false", "fixed": "true"}},
        *({"name": name, "attributes": {"fixed": "true"}} for name in ("bench", "tote")),
        {"name": "rack", "location": "fridge"},
        *({"id": f"screw_{n}", "name": "screw", "location": "bench"} for n in (1, 2, 3)),
        *({"id": f"tube_{n}", "name": "tube", "location": "bench"} for n in (1, 2)),
    ]
)


def plan(embedder, skills, *steps, world=WORLD):
    advisor = Advisor(
        None,
        library=Library([Procedure("Job", steps)], embedder),
        grounder=Grounder(read_skills(skills), embedder),
    )
    rollout = Rollout(advisor, new_task("Job"), world)
    calls = [" ".join([step.skill, *(a.entity_id or a.value for a in step.arguments)]) for step in rollout]
    return calls, rollout.stop_reason, rollout.message


def test_the_search_supplies_what_a_step_takes_for_granted(embedder):
    calls, reason, _ = plan(embedder, "tabletop", "Take the rack out of the fridge.", "Put it on the bench.")
    assert (calls, reason) == (["open fridge", "pick rack", "place rack bench"], "done")


def test_a_supplied_call_that_keeps_succeeding_in_vain_is_given_up(embedder):
    library = Library([Procedure("Job", ("Take the rack out of the fridge.",))], embedder)
    advisor = Advisor(None, library=library, grounder=Grounder(read_skills("tabletop"), embedder))
    task, conflicts = new_task("Job"), []
    for _ in range(4):
        call = advisor.advise(task, WORLD).candidates[0]
        conflicts.append("in vain" in call.conflict)
        task = task.after(Event(kind="step", text=call.text, skill=call.skill, arguments=call.arguments))
    assert conflicts == [False, False, False, True]


@pytest.mark.parametrize(
    ("step", "noun"), [("Put 2 screws in the tote.", "screw"), ("Put each tube in the tote.", "tube")]
)
def test_a_step_for_several_things_takes_a_call_for_each(embedder, step, noun):
    calls = [call for n in (1, 2) for call in (f"pick {noun}_{n}", f"place {noun}_{n} tote")]
    assert plan(embedder, "tabletop", step)[:2] == (calls, "done")


def test_a_step_that_no_skill_can_perform_blocks_the_whole_plan(embedder):
    steps = ("Add 2½ µL of dye to A1.", "Add 5000 µL of dye to A1.", "Seal the plate.")
    calls, reason, message = plan(embedder, EXAMPLES / "lab_skills.yaml", *steps, world=())
    assert (calls, reason) == ([], "blocked") and "5000" in message


def test_undo_a_restart_and_a_replay_agree_on_the_place(site, embedder, tmp_path):
    instructions = [
        *("goal: WHEEL-1", "greased the axle", "failed:", "did steps 2 and 3", "failed: it wobbles"),
        *(
            "slid the wheel onto the axle",
            "tightened the axle nut to 40 Nm",
            "the wheel runs true",
            "answer: no",
        ),
    ]

    def fresh(journal=None):
        return Planning(
            Advisor(None, library=Library(read_procedures(Path(__file__).with_name("site.md")), embedder)),
            journal,
        )

    def place(planning, event):
        answer = planning.answer(event)
        return answer.status, answer.procedure_step, answer.candidates, answer.skipped

    journal = Journal(tmp_path)
    live, replayed, places = Planning(Advisor(None, library=site), journal), fresh(), []
    for instruction in instructions:
        event = live.accept(parse_instruction(instruction))
        replayed.adopt(event)
        places.append(place(live, event))
        assert place(replayed, event) == places[-1]
    assert [step for _, step, *_ in places] == [1, 2, 2, 4, 2, 3, 4, 5, 6]
    journal.close()
    restarted = fresh(journal := Journal(tmp_path))
    assert place(restarted, restarted.log.latest) == places.pop()
    while places:
        assert place(restarted, restarted.accept(parse_instruction("undo:"))) == places.pop()
    journal.close()
