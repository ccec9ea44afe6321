import re
from dataclasses import replace
from pathlib import Path

import pytest

from stepgraph.language.manuals import read_procedures
from stepgraph.runtime.advice.library import Library
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure

DYE, WASH = read_procedures(Path(__file__).parents[4] / "examples" / "lab.md")
TEA = Procedure(
    "Make a cup of tea", ("Boil the water.", "Put a tea bag in the mug.", "Pour the water into the mug.")
)
SIX = Procedure("Mix the sample", ("Cap the tube.", *["Invert the tube."] * 6, "Put the tube on ice."))
WELLS = Procedure("Fill the row", tuple(f"Dispense 10 µL into A{n}." for n in range(1, 13)))
UNDONE = ("couldn't", "failed to", "can't", "was unable to", "forgot to", "was about to")
REWORDED = [
    "placed a clean plate onto the deck",
    "Pipetted 90 uL buffer into well A1",
    "I added ten microliters of dye to a1",
    "The plate was sealed",
    "centrifuged the plate for 30 seconds",
    "loaded the plate into the plate reader",
]


@pytest.fixture(scope="module")
def library(embedder):
    return Library([DYE, WASH, TEA, SIX, WELLS], embedder)


def where(answer):
    """The procedure's name, how many of its steps lie behind, and those skipped."""
    assert answer.status in ("ok", "done"), answer.message
    return answer.procedure, answer.procedure_step - (answer.status == "ok"), answer.skipped


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("goal", ["dye-1", "Run DYE-1", "prepare a dye plate.", "Set up the dye plate"])
def test_a_procedure_is_followed_to_its_end_in_other_words(library, advise, goal, strict):
    for done in range(7):
        assert where(advise(library, goal, *REWORDED[:done], strict=strict)) == ("DYE-1", done, ())


def test_loose_words_find_the_place_with_less_confidence(library, advise):
    answer = advise(library, "make a hot cup of tea", "boiled some water", "teabag is in the cup")
    assert where(answer) == (TEA.goal, 2, ())
    quoted = advise(library, TEA.goal, *TEA.steps[:2])
    assert 0.5 < answer.candidates[0].probability < quoted.candidates[0].probability == 1


def test_steps_that_went_unreported_are_named(library, advise):
    assert where(advise(library, "DYE-1", REWORDED[0], REWORDED[2])) == ("DYE-1", 3, DYE.steps[1:2])
    assert where(advise(library, "DYE-1", REWORDED[4])) == ("DYE-1", 5, DYE.steps[:4])
    assert where(advise(library, WELLS.goal, "put 10 ul in A9")) == (WELLS.goal, 9, WELLS.steps[:8])


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("words", ["Invert the tube.", "inverted the tube again"])
def test_six_identical_steps_are_counted(library, advise, words, strict):
    for done in range(7):
        answer = advise(library, SIX.goal, "capped the tube", *[words] * done, strict=strict)
        assert where(answer) == (SIX.goal, done + 1, ())


def test_a_repeat_does_not_advance(library, advise):
    assert where(advise(library, WELLS.goal, *[WELLS.steps[0]] * 2)) == (WELLS.goal, 1, ())


@pytest.mark.parametrize(
    ("done", "report"),
    [
        (0, "dropped the plate"),
        (0, "put a clean plate in the bin"),
        (0, "put a stapler on the deck"),
        (1, "added 900 µL of buffer to A1"),
        (1, "added 90 mL of buffer to A1"),
        (1, "added 90 µL of ethanol to A1"),
        (1, "spilled 90 µL of buffer"),
        (3, "shook the plate"),
        (3, "sealed the wrong plate"),
        (3, "was about to seal the plate"),
        (3, "answered the phone"),
    ],
)
def test_another_value_thing_or_action_is_asked_about(library, advise, done, report):
    answer = advise(library, "DYE-1", *DYE.steps[:done], report)
    assert (answer.status, answer.procedure_step, answer.candidates) == ("ask", done + 1, ())


@pytest.mark.parametrize(
    ("step", "reports"),
    [
        ("Add 2 L of caustic.", ["added half the caustic"]),
        ("Add 2 L of caustic.", ["added 2 L of caustic", "added another 2 L of caustic"]),
        ("Run the pump for 20 minutes.", ["started the pump"]),
        ("Tighten the nuts to 120 Nm.", ["tightened 4 of the nuts to 120 Nm"]),
        ("Close valve V2, then close valve V1.", ["closed valve V2"]),
        ("Close valve V2, then close valve V1.", ["closed valve V1, then closed valve V2"]),
        ("Rinse the tank twice.", ["rinsed the tank once", "rinsed the tank 5 times"]),
    ],
)
def test_too_little_too_much_or_the_wrong_order_is_asked_about(embedder, advise, step, reports):
    library = Library([Procedure("Job", (step, "Go home."))], embedder)
    assert advise(library, "Job", *reports).status == "ask"
    assert advise(library, "Job", *reports, strict=True).status == "no_match"


@pytest.mark.parametrize("goal", ["Repot a fern", "Make a sandwich", "Paint the fence"])
def test_other_jobs_are_left_to_the_planner(library, advise, goal):
    assert advise(library, goal) is None


@pytest.mark.parametrize(
    "goal",
    [
        "Wash the car",
        "Calibrate the probe",
        "Make a cup of coffee",
        "DYE-2",
        "Wash the probe twice",
        "Add 5 µL of dye to B2.",
        "Seal the plate",
        "prepare samples for the reader",
        "Wash the probe holder",
        "don't run DYE-1",
    ],
)
def test_a_near_miss_is_never_followed(library, advise, goal):
    answer = advise(library, goal)
    assert answer is None or (answer.status, answer.procedure) == ("ask", "")


def test_a_doubt_about_the_procedure_is_settled_by_an_answer(library, advise):
    goal = "WASH-1 but skip the drying"
    assert advise(library, goal).message.startswith('Do you mean the procedure "Wash the probe" (WASH-1)?')
    assert where(advise(library, goal, "answer: yes")) == ("WASH-1", 0, ())
    assert advise(library, goal, "answer: no") is None


def test_a_task_never_drifts_out_of_its_procedure(library, advise):
    asides = ["Answer the phone.", "Walk to the door.", "Sign for a parcel."] * 2
    for goal in ("DYE-1", "make a hot cup of tea"):
        assert {advise(library, goal, *asides[:count]).status for count in range(1, 7)} == {"ask"}


@pytest.mark.parametrize(
    ("step", "report"),
    [
        ("Cook the egg.", "warmed the egg"),
        ("Seal the plate.", "covered the plate"),
        ("Vortex the tube.", "stirred the tube"),
        ("Pipette the buffer into the tube.", "poured the buffer into the tube"),
        ("Tighten the nut.", "loosened the nut"),
        ("Lock the door.", "unlocked the door"),
        ("Slice the apple.", "sliced the pineapple"),
        ("Add 5 mL of 1 M HCl.", "added 5 mL of 1 M NaOH"),
        ("Add the ice.", "added the rice"),
        ("Put the red block on the blue block.", "put the blue block on the red block"),
        ("Add 2½ µL of dye.", "added 21/2 µL of dye"),
        *(("Seal the plate.", f"I {words} seal the plate") for words in UNDONE),
    ],
)
def test_exact_order_takes_nothing_else_for_a_step(embedder, advise, step, report):
    library = Library([Procedure("Job", (step, "Go home."))], embedder)
    assert advise(library, "Job", report, strict=True).status == "no_match"


@pytest.mark.parametrize(
    ("step", "report"),
    [
        ("Add 2½ µL of dye.", "added 2.5 µL of dye"),
        ("Add 2½ µL of dye.", "added 2 1/2 µL of dye"),
        ("Add 0.5 mL of dye.", "added 500 µL of dye"),
        ("Add 5 mL of 80% ethanol.", "added 5 mL of 80 % ethanol"),
        ("Fasten it with 4x M2 screws.", "fastened it with four M2 screws"),
        ("Pick up the tip.", "grabbed the tip"),
        ("Don't forget to seal the plate.", "sealed the plate"),
        ("The area should be cordoned off.", "cordoned off the area"),
    ],
)
def test_exact_order_takes_a_step_in_other_words(embedder, advise, step, report):
    library = Library([Procedure("Job", (step, "Go home."))], embedder)
    assert where(advise(library, "Job", report, strict=True)) == ("Job", 1, ())


@pytest.mark.parametrize(
    ("done", "report", "reason"),
    [
        (1, "Add 10 µL of dye to A1.", 'step 2 of DYE-1 is "Add 90 µL of buffer to A1.", but .* is step 3'),
        (1, "Put a clean plate on the deck.", "is step 1"),
        (1, "Add 900 µL of buffer to A1.", "does not give 90 µL"),
        (1, "Add the buffer.", "does not give 90 µL and A1"),
        (1, "Add 90 µL of ethanol to A1.", "says something else"),
        (1, "Add 90 µL of buffer to A1 and A2.", "also gives A2"),
        (1, "Remove 90 µL of buffer from A1.", "says something else"),
        (0, "Put a dirty plate on the deck.", "says something else"),
        (0, "Put a clean plate next to the deck.", "says something else"),
        (0, "Put a clean plate under the deck.", "says something else"),
        (3, "Sealed the wrong plate.", "says something else"),
        (3, "Unseal the plate.", "says something else"),
        (3, "Shake the plate.", "says something else"),
        (3, "Seal the plate and shake it.", "step 5 of DYE-1"),
        (3, "Could not seal the plate.", "says something else"),
        (6, "Seal the plate.", "after the last step"),
    ],
)
def test_exact_order_gives_the_reason_for_any_deviation(library, advise, done, report, reason):
    answer = advise(library, "DYE-1", *DYE.steps[:done], report, *DYE.steps[done + 1 :], strict=True)
    assert answer.status == "no_match" and re.search(reason, answer.message)


@pytest.mark.parametrize("strict", [False, True])
def test_values_alone_report_a_step(library, advise, strict):
    answer = advise(library, WELLS.goal, "10 µL into A1", "10 ul to a2", strict=strict)
    assert where(answer) == (WELLS.goal, 2, ())


def test_exact_order_does_not_guess_the_goal(library, advise):
    assert 'the nearest is "Wash the probe"' in advise(library, "Calibrate the probe", strict=True).message


def test_procedures_with_one_goal_are_told_apart_by_steps_subgoal_id_or_a_question(embedder, advise):
    pot = replace(
        TEA, id="pot", subgoal="In a teapot", steps=(TEA.steps[0], "Warm the pot.", "Add the leaves.")
    )
    library = Library([replace(TEA, id="mug", subgoal="With a bag"), pot], embedder)
    assert "(mug, pot)" in advise(library, TEA.goal, TEA.steps[0], strict=True).message
    assert advise(library, TEA.goal, TEA.steps[0]).status == "ask"
    assert where(advise(library, TEA.goal, TEA.steps[0], "answer: in a teapot")) == ("pot", 1, ())
    for strict in (False, True):
        assert where(advise(library, TEA.goal, *pot.steps[:2], strict=strict)) == ("pot", 2, ())
        assert advise(library, TEA.goal, "subgoal: using the teapot", strict=strict).procedure == "pot"
        assert advise(library, "POT", strict=strict).procedure == "pot"


@pytest.mark.parametrize("strict", [False, True])
def test_a_goals_code_picks_one_of_many_alike(embedder, advise, strict):
    kits = [Procedure(f"Assemble kit K-{1000 + n}", (f"Take tray {n % 3}.",)) for n in range(280)]
    library = Library(kits, embedder)
    assert advise(library, "build the kit k1041", strict=strict).procedure == kits[41].goal
    assert getattr(advise(library, "Assemble kit K-1401", strict=strict), "status", "no_match") == "no_match"


def test_a_procedure_with_no_steps_is_refused_by_its_line(embedder):
    with pytest.raises(InputError, match=r'lab\.md:9: "Dry" has 0 steps'):
        Library([Procedure("Dry", origin="lab.md:9")], embedder)


def test_an_empty_library_matches_nothing(embedder, advise):
    assert advise(Library([], embedder), "Dry", "Wait.") is None
