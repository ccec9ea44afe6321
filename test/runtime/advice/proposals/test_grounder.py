from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.runtime.advice.conflicts import check
from stepgraph.runtime.advice.proposals import Grounder
from stepgraph.runtime.advice.rollout import new_task
from stepgraph.task.files.skills import read_skills
from stepgraph.task.messages import Candidate, Entity, KeyValue

LAB = Path(__file__).resolve().parents[4] / "examples" / "lab_skills.yaml"
NAMES = ("red block", "blue block", "bowl", "drawer", "rack")
TABLE = tuple(Entity(name.replace(" ", "_"), name, location="table") for name in NAMES)
TUBES = tuple(Entity(f"tube_{n}", "tube", location="table") for n in range(1, 13))


@pytest.fixture(scope="module")
def grounders(embedder):
    return {name: Grounder(read_skills(name), embedder) for name in ("tabletop", "alfred", LAB)}


def written(candidate):
    return " ".join([candidate.skill, *(a.entity_id or a.value for a in candidate.arguments)])


def call(grounder, text, entities=(), goal="Tidy up.", steps=()):
    (candidate,) = grounder.ground(
        [Candidate(text, source="generated")], new_task(goal, steps=steps), entities
    )
    assert bool(candidate.skill) != candidate.conflict.startswith("no skill fits")
    return written(candidate)


def moved(entities, **places):
    return tuple(replace(e, location=places.get(e.id, e.location)) for e in entities)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pick up the red block.", "pick red_block"),
        ("carefully grab the BLUE block next to the bowl", "pick blue_block"),
        ("Take the red block out of the bowl", "pick red_block"),
        ("Drop the red block into the bowl.", "place red_block bowl"),
        ("Put the red block down on top of the blue block", "place red_block blue_block"),
        ("Into the bowl, put the red block", "place red_block bowl"),
        ("Shut the drawer.", "close drawer"),
        ("Turn the bowl by -22.5 degrees", "rotate bowl -22.5"),
        ("Pick up tube 11", "pick tube_11"),
        ("Pick up tube 13", ""),
        ("Pick up the green block.", ""),
        ("Pick up the banana.", ""),
        ("Pick up the tube brush.", ""),
        ("Do not open the drawer.", ""),
        ("Paint the red block.", ""),
        ("Wash the bowl.", ""),
        ("Walk to the bowl.", ""),
        ("Put the red block next to the bowl.", ""),
        ("Wait 5 minutes.", "wait 300"),
        ("Pick up the block.", ""),
        ("Pick up the tubes.", ""),
        ("Open the drawer after 10 minutes.", ""),
        ("Pick up the red block and the blue block.", ""),
        ("Pick up the lid of the bowl.", ""),
        ("Pour the red block into the bowl.", ""),
        ("I couldn't open the drawer.", ""),
        ("Don't forget to open the drawer.", "open drawer"),
        ("Pick up the red block and put it in the bowl.", "place red_block bowl"),
        ("Put the red block in the drawer and close it.", ""),
        ("Wait 2 minutes 30 seconds.", ""),
    ],
)
def test_tabletop(grounders, text, expected):
    assert call(grounders["tabletop"], text, TABLE + TUBES) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pipette 12.50 µL of buffer into A1.", "dispense 12.50 buffer A1"),
        ("Add 1,000uL of PBS to well H12", "dispense 1000 buffer H12"),
        ("add 10 μl ethanol to b7.", "dispense 10 ethanol B7"),
        ("Mix the plate for ten seconds", "shake 10"),
        ("Pipette 10 mL of buffer into A1.", ""),
        ("Pipette 5000 µL of buffer into A1.", ""),
        ("Pipette 5-10 µL of buffer into A1.", ""),
        ("Pipette 0.5 mL of cold buffer into A1.", "dispense 500 buffer A1"),
        ("Pipette 2½ µL of dye from A1 to B1.", "dispense 2.5 dye B1"),
        ("Pipette 10 µL of lysis buffer into A1.", ""),
        ("Pipette 10 µL of buffer and dye into A1.", ""),
        ("Stir the plate for 10 s.", ""),
        ("Seal the tube next to the plate.", ""),
        ("Seal the plate and spin it for 30 s.", ""),
        ("Pipette 1 100 µL of buffer into A1.", ""),
        ("Pipette 10 µL of buffer into A13.", ""),
        ("Pipette 10 µL of buffer into A1-A6.", ""),
        ("Pipette 10 µL of buffer into A1 and B1.", ""),
        ("Pipette 10 µL of buffer into wells A1, B1.", ""),
        ("Pipette 10 µL of buffer into well A1 to well A6.", ""),
        ("Pipette 10 µL of bleach into A1.", ""),
        ("Shake the plate for 2.5 seconds", ""),
        ("Shake the plate for twenty five seconds", "shake 25"),
        ("Unseal the plate.", ""),
    ],
)
def test_numbers_and_codes_are_exact_or_refused(grounders, text, expected):
    assert call(grounders[LAB], text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Turn left, walk to the door, then go to the fridge by the sink.", "GotoLocation fridge"),
        ("Take a step to the left to face the cabinet above the stove.", "GotoLocation cabinet"),
        ("Open the microwave, put the cup in, cook it and take it out.", "HeatObject mug"),
        ("Put it in the fridge, wait, then take it back out.", "CoolObject mug"),
        ("Put the cup on the night stand.", "PutObject mug sidetable"),
        ("Carry the mug to the sink.", "GotoLocation sinkbasin"),
        ("Turn around and stand in front of the fridge.", "GotoLocation fridge"),
        ("Put the mug on the small, black shelf.", "PutObject mug shelf"),
        ("Put the mug on the couch cushion.", "PutObject mug sofa"),
        ("Open the drawer and put the mug beside the fork.", "PutObject mug drawer"),
        ("Turn the tall lamp on.", "ToggleObject floorlamp"),
        ("Turn off the lamp.", ""),
    ],
)
def test_alfred_reads_a_step_against_the_earlier_ones(grounders, text, expected):
    assert call(grounders["alfred"], text, steps=["Take the mug from the counter."]) == expected


def test_a_step_begins_the_skill_that_the_goal_still_asks_for(grounders):
    step, goal, steps = "Put the egg in the microwave.", "Put a hot egg in the microwave.", ["Take the egg."]
    assert call(grounders["alfred"], step, (), goal, steps) == "HeatObject egg"
    assert call(grounders["alfred"], step, (), goal, [*steps, "Heat the egg."]) == "PutObject egg microwave"


def test_the_goal_and_the_hand_say_which(grounders):
    grounder = grounders["tabletop"]
    assert call(grounder, "Pick up the block", TABLE, "Put the blue block in the bowl") == "pick blue_block"
    held = moved(TABLE + TUBES, tube_7="robot")
    assert call(grounder, "Put the tube in the rack", held) == "place tube_7 rack"


def test_wordings_of_one_call_merge_and_the_unfit_come_last(grounders):
    said = [Candidate("Sing.", 0.4), Candidate("Open the drawer.", 0.25)]
    said += [Candidate("Grab the bowl.", 0.2), Candidate("Pick the bowl up.", 0.1)]
    grounded = grounders["tabletop"].ground(said, new_task("Tidy up."), TABLE)
    assert [(written(c), round(c.probability, 2)) for c in grounded] == [
        ("pick bowl", 0.3),
        ("open drawer", 0.25),
        ("", 0.4),
    ]


KITTING = """
skills:
  count:
    phrases: ["count {n} {part}"]
    arguments: {n: integer, part: [M3 screws, M4 screws, M4 washers]}
  label:
    phrases: ["print label {code}"]
    arguments: {code: {type: text, pattern: "L-[0-9]+", default: L-0}}
"""


@pytest.mark.parametrize(
    ("text", "goal", "expected"),
    [
        ("Count 4 M4 screws.", "Kit.", "count 4 M4 screws"),
        ("Count 4 washers.", "Kit.", "count 4 M4 washers"),
        ("Count 4 screws.", "Bag the M4 screws.", "count 4 M4 screws"),
        ("Count 4 screws.", "Kit.", ""),
        ("Count 4 M5 screws.", "Kit.", ""),
        ("Count 4 M3 washers.", "Kit.", ""),
        ("print label l-204.", "Kit.", "label L-204"),
        ("Print label L-204-B.", "Kit.", ""),
        ("Print label X-204.", "Kit.", ""),
    ],
)
def test_one_part_never_stands_in_for_another(tmp_path, embedder, text, goal, expected):
    (tmp_path / "s.yaml").write_text(KITTING)
    assert call(Grounder(read_skills(tmp_path / "s.yaml"), embedder), text, goal=goal) == expected


ODD = """
skills:
  say: {phrases: ["say {words}"], arguments: {words: text}}
  dock: {phrases: [dock]}
  home: {phrases: [go home]}
  steer: {phrases: ["turn {side}"], arguments: {side: [left, right]}}
  speed: {phrases: ["set the speed to {level}"], arguments: {level: [slow, fast]}}
  pose: {phrases: ["move the arm to the {pose} position"], arguments: {pose: [ready, stow]}}
  drive: {phrases: ["move {distance} meters forward"], arguments: {distance: number}}
  degas: {phrases: ["degas {tube}"], arguments: {tube: entity}}
  snap: {phrases: [take a picture]}
  press: {phrases: ["press the {colour} button"], arguments: {colour: [red, green]}}
  lift: {phrases: ["go to floor {n}"], arguments: {n: integer}}
  torque: {phrases: ["tighten the {part} to {t} Nm"], arguments: {part: entity, t: number}}
  power: {phrases: ["switch {state} the pump"], arguments: {state: ["on", "off"]}}
  heat: {phrases: ["heat it to {t} °C for {m} minutes"], arguments: {t: number, m: number}}
  tell: {phrases: ["tell {who} that {what}"], arguments: {who: [Alice, Bob], what: text}}
  stow: {phrases: ["put the {part} in slot {slot}"], arguments: {part: entity, slot: integer}}
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Say open the door, please.", "say open the door, please"),
        ("For 90 s, heat it to 95 °C.", "heat 95 1.5"),
        ("Tell Bob that the run is over.", "tell Bob the run is over"),
        ("Dock.", "dock"),
        ("Don't dock.", ""),
        ("Go home.", "home"),
        ("Turn left.", "steer left"),
        ("Set the speed to fast.", "speed fast"),
        ("Set the volume to fast.", ""),
        ("Move the arm to the stow position.", "pose stow"),
        ("Move 50 cm forward.", "drive 0.5"),
        ("Move 2 m backward.", ""),
        ("Degas tube 7.", "degas tube_7"),
        ("Take a photo.", "snap"),
        ("Take a break.", ""),
        ("Press the green button.", "press green"),
        ("Go to floor 3.", "lift 3"),
        ("Tighten tube 3 gently to 2.5 Nm.", "torque tube_3 2.5"),
        ("Loosen tube 3 to 2.5 Nm.", ""),
        ("Switch off the pump.", "power off"),
        ("Put tube 3 in slot 4.", "stow tube_3 4"),
    ],
)
def test_phrases_of_other_shapes(tmp_path, embedder, text, expected):
    (tmp_path / "s.yaml").write_text(ODD)
    assert call(Grounder(read_skills(tmp_path / "s.yaml"), embedder), text, TUBES) == expected


def test_a_site_step_that_only_waits_needs_no_skill(grounders):
    (step,) = grounders[LAB].ground([Candidate("Wait 10 minutes.")], new_task("Rest."), ())
    assert (step.skill, step.conflict) == ("", "")


def test_lists_do_not_multiply(tmp_path, embedder):
    values = ", ".join(f"bin{n}" for n in range(1000))
    (tmp_path / "s.yaml").write_text(
        f"lists: {{bins: [{values}]}}\nskills:\n  tip:\n"
        "    phrases: ['tip {a} into {b} over {c} with {d}']\n"
        "    arguments: {a: bins, b: bins, c: bins, d: bins}"
    )
    grounder = Grounder(read_skills(tmp_path / "s.yaml"), embedder)
    assert call(grounder, "Tip bin999 into bin7 with bin3 over bin50") == "tip bin999 bin7 bin50 bin3"


WORDS = "pick put turn wait up the it block red bowl tube 7 -3 1e999 on to by and , degrees seconds".split()


@given(st.lists(st.sampled_from(WORDS), max_size=8))
def test_any_call_is_valid(grounders, words):
    grounder = grounders["tabletop"]
    (found,) = grounder.ground([Candidate(" ".join(words))], new_task("Tidy up."), TABLE + TUBES)
    if found.skill:
        assert grounder.skills[found.skill].complete(found.arguments) == found.arguments
    else:
        assert found.conflict.startswith("no skill fits")


def test_attributes_tell_things_apart(grounders):
    caps = [
        Entity(f"c{n}", "cap", attributes=(KeyValue("colour", c),)) for n, c in enumerate(["red", "blue"])
    ]
    assert call(grounders["tabletop"], "Pick up the blue cap", caps) == "pick c1"


@pytest.mark.parametrize(
    ("goal", "step", "expected"),
    [
        ("Put an egg in the microwave.", "put the egg in the microwave", "PutObject egg microwave"),
        ("Put an egg in the refrigerator.", "put the egg in the fridge", "PutObject egg fridge"),
        ("Microwave an egg.", "put the egg in the microwave", "HeatObject egg"),
        ("Put a microwaved egg in the sink.", "put the egg in the microwave", "HeatObject egg"),
        ("Put a clean egg in the bowl.", "bring the egg to the sink", "GotoLocation sinkbasin"),
    ],
)
def test_naming_an_appliance_does_not_ask_for_what_it_does(grounders, goal, step, expected):
    assert call(grounders["alfred"], step, goal=goal, steps=["Pick up the egg."]) == expected


def objection(grounder, text, steps, entities):
    task = new_task("Put the bread and the egg away.", steps=steps)
    candidates = grounder.ground([Candidate(text)], task, entities)
    return check(candidates, grounder.with_hand(task, tuple(entities)), grounder.skills)[0].conflict


def egg(location, source="text"):
    return [Entity("egg", "egg", location=location, source=source)]


@pytest.mark.parametrize(
    ("steps", "entities", "text", "reason"),
    [
        (["Pick up the egg."], [], "pick up the bread", "the hand is not empty: it holds egg"),
        (["Pick up the egg."], egg("table"), "put the egg in the bowl", ""),
        (["Pick up the egg.", "Hand it to Sam."], egg("sam"), "pick up the bread", ""),
        (["Pick up the egg."], egg("floor", "observation"), "pick up the bread", ""),
        (
            ["Pick up the egg.", "Put it in the pot."],
            egg("pot"),
            "put the bread in the bowl",
            "the hand is empty",
        ),
        (["Walk to the table."], [], "put the bread in the bowl", ""),
        (
            ["Juggle a slice."],
            [Entity("slice", "slice", location="robot", source="text")],
            "heat the bread",
            "",
        ),
    ],
)
def test_the_calls_so_far_are_a_second_witness_of_the_hand(grounders, steps, entities, text, reason):
    found = objection(grounders["alfred"], text, steps, entities)
    assert found.endswith(reason)
    assert bool(found) == bool(reason)
