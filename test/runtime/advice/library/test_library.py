import re
from dataclasses import replace
from pathlib import Path

import pytest

from stepgraph.language.manuals import read_procedures
from stepgraph.runtime.advice.library import Deviation, Library, Place
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure

DYE, WASH = read_procedures(Path(__file__).parents[4] / "examples" / "lab.md")
TEA = Procedure(
    "Make a cup of tea", ("Boil the water.", "Put a tea bag in the mug.", "Pour the water into the mug.")
)
SIX = Procedure("Mix the sample", ("Cap the tube.", *["Invert the tube."] * 6, "Put the tube on ice."))
WELLS = Procedure("Fill the row", tuple(f"Dispense 10 µL into A{n}." for n in range(1, 13)))
REWORDED = [
    "placed a clean plate onto the deck",
    "Pipetted 90 uL buffer into well A1",
    "I added ten microliters of dye to a1",
    "The plate was sealed",
    "centrifuged the plate for 30 seconds",
    "loaded the plate into the plate reader",
]


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory, embedder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="module")
def library(embedder):
    return Library([DYE, WASH, TEA, SIX, WELLS], embedder)


def where(place):
    assert isinstance(place, Place), place
    return place.procedure, place.next_index, place.skipped


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("goal", ["dye-1", "Run DYE-1", "prepare a dye plate.", "Set up the dye plate"])
def test_a_procedure_is_followed_to_its_end_in_other_words(library, goal, strict):
    for done in range(7):
        assert where(library.follow(goal, REWORDED[:done], strict=strict)) == (DYE, done, ())


def test_loose_words_find_the_place_with_less_confidence(library):
    place = library.follow(
        "brew me some tea", ["heated up the kettle until it boiled", "teabag is in the cup"]
    )
    assert where(place) == (TEA, 2, ())
    assert 0.5 < place.confidence < library.follow(TEA.goal, TEA.steps[:2]).confidence == 1


def test_steps_that_went_unreported_are_named(library):
    assert where(library.follow("DYE-1", [REWORDED[0], REWORDED[2]])) == (DYE, 3, DYE.steps[1:2])
    assert where(library.follow("DYE-1", [REWORDED[4]])) == (DYE, 5, DYE.steps[:4])
    assert where(library.follow("Fill the row", ["put 10 ul in A9"])) == (WELLS, 9, WELLS.steps[:8])


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("words", ["Invert the tube.", "inverted the tube again"])
def test_six_identical_steps_are_counted(library, words, strict):
    for done in range(7):
        place = library.follow("Mix the sample", ["capped the tube", *[words] * done], strict=strict)
        assert where(place) == (SIX, done + 1, ())


@pytest.mark.parametrize(
    "report",
    ["Dispense 100 µL into A2.", "Dispense 10 mL into A2.", "Dispense 10 µL into A1.", "Answer the phone."],
)
def test_a_wrong_value_a_repeat_or_an_aside_does_not_advance(library, report):
    assert where(library.follow("Fill the row", [WELLS.steps[0], report])) == (WELLS, 1, ())


@pytest.mark.parametrize(
    ("goal", "steps"),
    [
        ("Repot a fern", []),
        ("Wash the car", []),
        ("Make a sandwich", ["Put the bread on a plate."]),
        ("DYE-2", []),
        ("Mix the paint", ["Cap the tube."]),
        ("DYE-1", [*DYE.steps[:4], "Answer the phone.", "Walk to the door.", "Sign for a parcel."]),
    ],
)
def test_other_jobs_match_nothing(library, goal, steps):
    assert isinstance(library.follow(goal, steps), Deviation)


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
        (3, "Seal the plate and shake it.", "says something else"),
        (3, "Could not seal the plate.", "says something else"),
        (6, "Seal the plate.", "after the last step"),
    ],
)
def test_exact_order_gives_the_reason_for_any_deviation(library, done, report, reason):
    deviation = library.follow("DYE-1", [*DYE.steps[:done], report, *DYE.steps[done + 1 :]], strict=True)
    assert re.search(reason, deviation.reason)


@pytest.mark.parametrize("strict", [False, True])
def test_values_alone_report_a_step(library, strict):
    reports = ["10 µL into A1", "10 ul to a2"]
    assert where(library.follow("Fill the row", reports, strict=strict)) == (WELLS, 2, ())


def test_exact_order_does_not_guess_the_goal(library):
    assert 'the nearest is "Wash the probe"' in library.follow("Calibrate the probe", [], strict=True).reason


def test_procedures_with_one_goal_are_told_apart_by_steps_subgoal_or_id(embedder):
    pot = replace(
        TEA, id="pot", subgoal="In a teapot", steps=(TEA.steps[0], "Warm the pot.", "Add the leaves.")
    )
    library = Library([replace(TEA, id="mug", subgoal="With a bag"), pot], embedder)
    assert "(mug, pot)" in library.follow(TEA.goal, TEA.steps[:1], strict=True).reason
    assert library.follow(TEA.goal, TEA.steps[:1]).confidence == 0.5
    for strict in (False, True):
        assert where(library.follow(TEA.goal, pot.steps[:2], strict=strict)) == (pot, 2, ())
        assert where(library.follow(TEA.goal, [], subgoal="using the teapot", strict=strict))[0] == pot
        assert where(library.follow("POT", [], strict=strict))[0] == pot


@pytest.mark.parametrize("strict", [False, True])
def test_a_goals_code_picks_one_of_many_alike(embedder, strict):
    kits = [Procedure(f"Assemble kit K-{1000 + n}", (f"Take tray {n % 3}.",)) for n in range(280)]
    library = Library(kits, embedder)
    assert where(library.follow("build the kit k1041", [], strict=strict))[0] == kits[41]
    assert isinstance(library.follow("Assemble kit K-1401", [], strict=strict), Deviation)


def test_a_procedure_with_no_steps_is_refused_by_its_line(embedder):
    with pytest.raises(InputError, match=r'lab\.md:9: "Dry" has 0 steps'):
        Library([Procedure("Dry", origin="lab.md:9")], embedder)


def test_an_empty_library_matches_nothing(embedder):
    assert Library([], embedder).follow("Dry", ["Wait."]) == Deviation("no procedure is like this task")
