import random
from dataclasses import replace

import pytest
import yaml
from unified_planning.engines import SequentialPlanValidator
from unified_planning.io import PDDLReader

from stepgraph.runtime.advice.goals import search
from stepgraph.runtime.advice.goals.pddl import Translation
from stepgraph.runtime.advice.goals.relevance import Limits
from stepgraph.runtime.advice.goals.search import plan_for
from stepgraph.task.files.skills import read_skills
from stepgraph.task.files.worlds import scene_of
from stepgraph.task.goals import Condition, Errand, Goal
from stepgraph.task.messages import Argument, Event, Time
from stepgraph.task.scenes import with_stated

TABLETOP, MOBILE = read_skills("tabletop"), read_skills("mobile")


def world(text):
    return scene_of(yaml.safe_load(text))


KITCHEN = world("""
table: {attributes: {fixed: true}}
shelf: {attributes: {fixed: true}}
fridge: {attributes: {fixed: true, open: false}}
user: {attributes: {person: true}}
lamp: {location: shelf, attributes: {"on": false}}
soda_1: {name: soda, location: fridge}
soda_2: {name: soda, location: shelf}
milk: table
bowl: table
spoon: bowl
""")


def at(thing, place, **more):
    return Condition(tuple(thing.split()), tuple(place.split()), **more)


def flag(thing, attribute, value="true"):
    return Condition((thing,), attribute=attribute, value=value)


def calls(plan):
    return ", ".join(" ".join([s.skill, *(a.entity_id or a.value for a in s.arguments)]) for s in plan.steps)


def after(skills, scene, step):
    return with_stated(scene, skills.effects(step.skill, step.arguments), "skill", Time())


def skill_file(tmp_path, skills, **top):
    for name, skill in skills.items():
        skill["phrases"] = [
            " ".join([name.replace("_", " "), *(f"{{{a}}}" for a in skill.get("arguments", ()))])
        ]
        skill["arguments"] = dict.fromkeys(skill.get("arguments", ()), "entity")
    (tmp_path / "skills.yaml").write_text(yaml.safe_dump({**top, "skills": skills}, sort_keys=False))
    return read_skills(tmp_path / "skills.yaml")


def handling(*needs):
    return {
        "pick": {"arguments": ["object"], "requires": ["hand empty", *needs], "effects": ["holding object"]},
        "place": {
            "arguments": ["object", "target"],
            "requires": ["holding object"],
            "effects": ["object on target", "hand empty"],
        },
    }


@pytest.mark.parametrize(
    ("skills", "wants", "expected"),
    [
        (TABLETOP, [at("milk", "table")], ""),
        (TABLETOP, [at("milk", "fridge")], "open fridge, pick milk, place milk fridge"),
        (TABLETOP, [at("soda_1 soda_2", "bowl", count=1)], "pick soda_2, place soda_2 bowl"),
        (TABLETOP, [at("spoon", "table")], "pick spoon, place spoon table"),
        (TABLETOP, [at("milk", "robot"), flag("fridge", "open")], "open fridge, pick milk"),
        (TABLETOP, [flag("lamp", "on"), flag("lamp", "on", "false")], "turn_on lamp, turn_off lamp"),
        (
            TABLETOP,
            [flag("fridge", "closed"), at("milk", "robot"), at("milk", "fridge")],
            "open fridge, pick milk, place milk fridge, close fridge",
        ),
        (
            TABLETOP,
            [
                Errand("rotate", (Argument("object", "milk", "milk"), Argument("angle", "90"))),
                flag("fridge", "open"),
            ],
            "pick milk, rotate milk 90, place milk table, open fridge",
        ),
        (
            MOBILE,
            [at("soda_1", "user")],
            "go_to fridge, open fridge, pick soda_1, go_to user, hand_over soda_1 user",
        ),
        (MOBILE, [at("spoon", "table")], "go_to table, pick spoon, place spoon table"),
    ],
)
def test_the_shortest_calls_that_meet_a_goal(skills, wants, expected):
    plan = plan_for(Goal(tuple(wants)), skills, KITCHEN)
    assert (calls(plan), plan.obstacle) == (expected, "")


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        (Goal((at("bowl", "bowl"),)), "bowl cannot go into itself"),
        (Goal((at("bowl", "spoon"),)), "spoon, which is in or on it"),
        (Goal((at("milk", "bowl"), at("fridge", "table"))), "fridge is fixed"),
        (Goal((at("user", "table"),)), "user is a person"),
        (Goal((flag("milk", "hot"),)), "no skill"),
        (Goal((at("soda_1 soda_2", "bowl", count=3),)), "only 2, not 3"),
        (Goal((at("soda_1", "table"),), untouched=frozenset({"fridge"})), "fridge is to be left alone"),
        (Goal((at("bowl", "shelf"),), untouched=frozenset({"spoon"})), "would move spoon"),
        (Goal((at("milk", "fridge"),), kept=(flag("fridge", "open", "false"),)), "the goal forbids"),
    ],
)
def test_what_cannot_be_done_has_no_steps_and_a_reason(goal, reason):
    plan = plan_for(goal, TABLETOP, KITCHEN)
    assert not plan.steps
    assert reason in plan.obstacle


def test_a_fridge_is_not_lifted_where_the_world_does_not_say_what_is_fixed():
    plan = plan_for(Goal((at("fridge", "bin"),)), TABLETOP, world("{fridge: kitchen, bin: kitchen}"))
    assert "taken to be fixed" in plan.obstacle


def test_a_call_that_is_given_up_is_planned_around():
    goal, failed = Goal((at("soda_1 soda_2", "bowl", count=1),)), {("pick", "soda_2"): 3}
    assert "pick soda_1" in calls(plan_for(goal, TABLETOP, KITCHEN, limits=Limits(failed=failed)))
    failed[("open", "fridge")] = 3
    assert "failed 3 times" in plan_for(goal, TABLETOP, KITCHEN, limits=Limits(failed=failed)).obstacle


def test_a_stack_is_built_from_the_bottom():
    blocks = world("{red block: table, blue block: table, green block: table}")
    wants = (Condition(("red block",), ("blue block",)), Condition(("blue block",), ("green block",)))
    assert calls(plan_for(Goal(wants), TABLETOP, blocks)).startswith("pick blue block")


def test_other_first_calls_are_offered():
    plan = plan_for(Goal((at("milk spoon", "shelf"),)), TABLETOP, KITCHEN, alternatives=4)
    assert [step.text for step in plan.alternatives] == ["Pick up the spoon."]


def test_a_search_past_its_budget_says_so(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 3)
    assert "gave up" in plan_for(Goal((at("milk", "fridge"),)), MOBILE, KITCHEN).obstacle


def test_a_comparison_is_met_by_the_skill_that_changes_it(tmp_path):
    goal, skills = Goal((at("cup", "tray"),)), handling("robot has battery > 20")
    low = world("{cup: table, tray: table, dock: null, robot: {attributes: {battery: 10}}}")
    assert "battery 10, and needs > 20" in plan_for(goal, skill_file(tmp_path, skills), low).obstacle
    skills = {**handling("robot has battery > 20"), "charge": {"effects": ["robot has battery 100"]}}
    assert calls(plan_for(goal, skill_file(tmp_path, skills), low)) == "charge, pick cup, place cup tray"


def test_a_tool_is_chosen_by_its_kind_and_two_hands_hold_two_things(tmp_path):
    cut = {"arguments": ["food", "tool"], "effects": ["food is sliced"]}
    cut["requires"] = ["tool is a knife or a cleaver", "holding tool", "holding food"]
    scene, goal = world("{apple: table, fork: table, bread knife: table}"), Goal((flag("apple", "sliced"),))
    plan = plan_for(goal, skill_file(tmp_path, {**handling(), "cut": dict(cut)}, hands=2), scene)
    assert calls(plan) == "pick bread knife, pick apple, cut apple bread knife"
    assert plan_for(goal, skill_file(tmp_path, {**handling(), "cut": cut}), scene).obstacle


def test_a_thing_is_brought_to_the_kind_of_place_that_a_skill_needs(tmp_path):
    wash = {
        "arguments": ["item", "basin"],
        "requires": ["basin is a sink", "item at basin"],
        "effects": ["item is clean"],
    }
    plan = plan_for(
        Goal((flag("cup", "clean"),)),
        skill_file(tmp_path, {**handling(), "wash": wash}),
        world("{cup: table, table: null, sink: null}"),
    )
    assert calls(plan) == "pick cup, place cup sink, wash cup sink"


def test_a_tool_is_put_back_to_free_the_only_hand(tmp_path):
    unlock = {"arguments": ["box"], "requires": ["holding key"], "effects": ["box is open"]}
    skills = skill_file(tmp_path, {**handling("object is reachable"), "unlock": unlock})
    plan = plan_for(
        Goal((at("pen", "robot"),)),
        skills,
        world("{desk: null, key: desk, pen: safe, safe: {attributes: {open: false}}}"),
    )
    assert calls(plan) == "pick key, unlock safe, place key desk, pick pen"


def test_a_place_that_is_no_entity_takes_things_even_once_it_is_empty():
    held, opening = world("{pen: robot}"), world("{pen: table}")
    assert calls(plan_for(Goal((at("pen", "table"),)), TABLETOP, held, opening=opening)) == "place pen table"
    assert plan_for(Goal((at("pen", "shelf"),)), TABLETOP, held, opening=opening).obstacle


def test_on_a_shut_thing_is_not_in_it(tmp_path):
    skills = handling("object is reachable")
    skills["insert"] = {**skills["place"], "effects": ["object in target", "hand empty"]}
    skills["open"] = {"arguments": ["box"], "requires": ["hand empty"], "effects": ["box is open"]}
    skills = skill_file(tmp_path, skills)
    on_top = plan_for(Goal((at("milk", "fridge", relation="on"),)), skills, KITCHEN)
    assert calls(on_top) == "pick milk, place milk fridge"
    scene = after(skills, KITCHEN, on_top.steps[-1])
    assert calls(plan_for(Goal((at("milk", "robot"),)), skills, scene)) == "pick milk"
    inside = plan_for(Goal((at("milk", "fridge", relation="in"),)), skills, scene)
    assert calls(inside) == "open fridge, pick milk, insert milk fridge"


def test_a_skill_file_with_sources_and_its_own_words(shared):
    from stepgraph.task.files.worlds import read_world

    skills, scene = (
        read_skills(shared / "cases/office/skills.yaml"),
        read_world(shared / "cases/office/world.yaml"),
    )
    assert calls(plan_for(Goal((at("soda_1 soda_2", "alice", count=1),)), skills, scene)) == (
        "go_to fridge, open fridge, pick soda_1 fridge, go_to alice, hand_over soda_1 alice"
    )
    assert calls(plan_for(Goal((at("milk", "fridge"),)), skills, scene)) == (
        "go_to counter, pick milk counter, go_to fridge, open fridge, place milk fridge"
    )


def random_task(seed):
    draw = random.Random(seed)
    entities = [
        {"id": "table", "attributes": {"fixed": True}},
        {"id": "user", "attributes": {"person": True}},
    ]
    entities.append({"id": "drawer", "attributes": {"fixed": True, "open": draw.random() < 0.3}})
    entities.append(
        {"id": "box", "location": draw.choice(["table", "drawer"]), "attributes": {"open": False}}
    )
    places, things = ["table", "drawer", "box"], ["cup", "pen", "key"]
    entities += [{"id": thing, "location": draw.choice(places)} for thing in things]
    if draw.random() < 0.3:
        entities[-1]["location"] = "robot"
    wants = [at(thing, draw.choice([*places, "user"])) for thing in draw.sample(things, 2)]
    wants += [flag(draw.choice(places[1:]), "open", draw.choice(["true", "false"]))]
    wants += [at("cup pen key", draw.choice(places), count=1)] * (draw.random() < 0.3)
    draw.shuffle(wants)
    return draw.choice([TABLETOP, MOBILE]), scene_of(entities), Goal(tuple(wants))


@pytest.mark.parametrize("seed", range(8))
def test_unified_planning_finds_our_plans_valid(seed):
    skills, scene, goal = random_task(seed)
    plan, translation = plan_for(goal, skills, scene), Translation(skills, scene, goal)
    assert plan.steps

    def is_valid(steps):
        return bool(SequentialPlanValidator().validate(translation.problem, translation.plan(steps)))

    assert is_valid(plan.steps)
    assert not is_valid(plan.steps[:-1])


@pytest.mark.filterwarnings("ignore:.*parseString")
def test_the_written_pddl_parses():
    _, scene, goal = random_task(0)
    problem = PDDLReader().parse_problem_string(*Translation(MOBILE, scene, goal).texts())
    assert {action.name for action in problem.actions} == set(MOBILE.skills)


@pytest.mark.parametrize("seed", range(60))
def test_planning_again_after_each_step_and_a_mishap_reaches_the_goal(seed):
    skills, opening, goal = random_task(seed)
    scene, steps = opening, []
    while (plan := plan_for(goal, skills, scene, opening=opening, steps=steps)).steps:
        steps.append(Event(skill=plan.steps[0].skill, arguments=plan.steps[0].arguments))
        scene = after(skills, scene, steps[-1])
        if len(steps) == 1 + seed % 6:
            scene = tuple(replace(e, location="table") if e.id == "cup" else e for e in scene)
        assert len(steps) < 50
    assert not plan.obstacle
