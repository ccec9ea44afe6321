import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.language.manuals import read_procedures
from stepgraph.runtime.advice.library import Library
from stepgraph.task.errors import InputError
from stepgraph.task.files.worlds import scene_of
from stepgraph.task.procedures import Procedure

OPENED = ["opened the filter housing"]
ROUND = ["pulled the filter out", "vacuumed the filter", "slid the filter back in"]
RAN = [*OPENED, *ROUND, "closed the filter housing", "ran the fan for 2 min at 900 rpm"]
CARTON = ["put an empty carton on the scale", "scanned the order sheet"]
PACKED = [
    *CARTON,
    "put 6 M8 washers in the carton",
    "put 2 gaskets in the carton",
    "put the leaflet in the carton",
]
WHEEL = ["slid the wheel onto the axle", "tightened the axle nut to 40 Nm"]
TRUE = ["greased the axle", *WHEEL, "the wheel runs true"]
BLED = ["pressed the pedal", "cracked the bleed screw"]
ONE = "FIL-2 for filter 7"


def said(answer):
    return " | ".join([answer.status, *(candidate.text for candidate in answer.candidates), answer.message])


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    ("goal", "instructions", "expected"),
    [
        # Parameters
        ("fill drum D4 with 25 L of coolant", ["rolled drum D4 under the tap"], "Pump 25 L .* drum D4"),
        ("FILL-1 drum=d4 volume=500 mL", ["Roll drum D4 under the tap."], r"Pump 0\.5 L"),
        ("FILL-1", [], "^ask .* What is the drum"),
        ("run FILL-1 on drum 9", ["answer: lots"], "^ask .* What is the volume.*does not answer"),
        ("FILL-1", ["answer: 9", "answer: 30 litres", "rolled drum 9 under the tap"], "Pump 30 L .* drum 9"),
        # Loops
        ("service filters 1, 2 and 5", [*OPENED, "pulled filter 1 out"], r"^ok \| Vacuum filter 1\. \|"),
        ("FIL-2 for filters A to C", [*OPENED, *ROUND], "Pull filter B out.*2 of 3"),
        ("FIL-2 for two filters", [*OPENED, "pulled filter 2 out"], "Vacuum filter 2"),
        ("FIL-2", OPENED, "^ask .* How many"),
        ("FIL-2", [*OPENED, "answer: 2", *ROUND, *ROUND], "Close the filter housing"),
        ("FIL-2", [*OPENED, *ROUND], "^ask .* Is there another filter"),
        ("FIL-2", [*OPENED, *ROUND, "answer: yes"], "Pull the filter out"),
        ("FIL-2 for filters 1-3", [*OPENED, "pulled all the filters out"], "Vacuum filter [13]"),
        ("FIL-2 for filters 1-3", [*OPENED, *ROUND, "did the same for filters 2 and 3"], "Close the"),
        ("FIL-2 for filters 1-3", [*OPENED, "filter 1 is done"], "Pull filter 2"),
        ("BLEED-1", [*BLED, "there are bubbles"], "Press the pedal"),
        ("BLEED-1", [*BLED, "answer: no", *BLED, "no more bubbles"], "Top up"),
        # Counts
        ("NOZ-1", ["unscrewed the nozzle", "flushed the nozzle"], r"Flush the nozzle \(2 of 3\)"),
        ("NOZ-1", ["unscrewed the nozzle", "flushed the nozzle twice", "flushed the nozzle again"], "Refit"),
        ("NOZ-1", ["Unscrew the nozzle.", "Flush the nozzle three times."], "Refit"),
        ("BOX-1", [*CARTON, "put 4 M8 washers in the carton"], "Put 2 more M8 washers .* 4 of 6"),
        (
            "BOX-1",
            [*CARTON, "put 4 M8 washers in the carton", "put two more M8 washers in the carton"],
            "2 gaskets",
        ),
        (
            "BOX-1",
            [*CARTON, "put an M8 washer in the carton", "put another M8 washer in the carton"],
            "4 more",
        ),
        # Branches and jumps
        (ONE, RAN, r"^ask .* Is the air dusty\?"),
        (ONE, [*RAN, "the air is dusty"], "Run it again"),
        (ONE, [*RAN, "answer: yes", "ran the fan for 2 min at 900 rpm"], "Unscrew the nozzle"),
        (ONE, [*RAN, "it isn't dusty"], "Unscrew the nozzle"),
        (ONE, [*RAN, "unscrewed the nozzle"], "Flush the nozzle"),
        (ONE, [*RAN, "answer: maybe"], "^ask .* dusty"),
        ("BOX-1", [*PACKED, "weighed the carton", "answer: 0.31 kg"], "Tape the carton"),
        ("BOX-1", [*PACKED, "the carton weighs 290 g"], "reject shelf"),
        (
            "BOX-1",
            [*PACKED, "weighed the carton", "answer: yes", "put the carton on the reject shelf"],
            "^done",
        ),
        ("WHEEL-1", [*TRUE[:3], "it wobbles"], "Slide the wheel"),
        ("WHEEL-1", [*TRUE[:3], "failed: it wobbles", WHEEL[0]], "Tighten"),
        ("WHEEL-1", [*TRUE, "answer: no"], "Lower the jack"),
        ("WHEEL-1", [*TRUE, "the tyre is cracked", "called the supervisor"], "^blocked .* stop here"),
        ("WHEEL-1", [TRUE[0], *[*WHEEL, "it wobbles"] * 3], "^ask .* limit"),
        ("WHEEL-1", [TRUE[0], *[*WHEEL, "it wobbles"] * 3, "answer: retry"], "Slide the wheel"),
        # Any order, calls, warnings, and several steps at once
        ("pack box SB-220", CARTON, "washers.*gaskets.*leaflet"),
        (
            "BOX-1",
            [*CARTON, "put the leaflet in the carton"],
            r"^ok \| [^|]*washers[^|]* \| [^|]*gaskets[^|]* \| $",
        ),
        (ONE, [*RAN, "answer: no", "cleaned the nozzle"], "^done"),
        (ONE, [], "Open the filter housing.* Isolate the fan first"),
        (ONE, RAN[:-1], "Run the fan.* Stand clear of the intake"),
        ("BOX-1", ["put an empty carton on the scale and scanned the order sheet"], r"^ok \| Put 6"),
        ("BOX-1", [*CARTON, "put six M8 washers and two gaskets in the carton"], r"^ok \| Put the leaflet"),
        ("WHEEL-1", ["did steps 1 and 2"], "Tighten"),
        # Failures
        ("NOZ-1", ["failed:", "failed:"], "^ok .* Unscrew"),
        ("NOZ-1", ["failed: it is stuck", "failed:", "failed:"], "^ask .* failed 3 times"),
        ("NOZ-1", [*["failed:"] * 3, "answer: hmm"], "^ask .* failed 3 times"),
        ("NOZ-1", [*["failed:"] * 3, "answer: retry", "failed:"], "^ok .* Unscrew"),
        ("NOZ-1", [*["failed:"] * 3, "answer: skip"], "^ok .* Flush"),
        ("NOZ-1", ["answer: skip"], "^ok .* Flush"),
    ],
)
def test_a_site_manual_is_followed_as_written(site, advise, goal, instructions, expected, strict):
    answer = advise(site, goal, *instructions, strict=strict)
    assert re.search(expected, said(answer)), said(answer)
    assert not answer.skipped or "answer: skip" in instructions


@pytest.mark.parametrize(
    ("instructions", "expected"),
    [
        (["answered the phone"], '^ask .* "answered the phone" says something else'),
        (["answered the phone"] * 5, "^ask"),
        (["put 9 M8 washers in the carton"], "^ask"),
        (["could not find the washers"], "^ask"),
        (["answered the phone", "answer: retry"], r"^ok \| Put 6"),
        (["answered the phone", "put 2 gaskets in the carton"], r"^ok \| Put 6"),
        ([*PACKED[2:], "the carton weighs 290 g", "taped the carton shut"], "^ask"),
    ],
)
def test_a_report_that_fits_nothing_is_asked_about(site, advise, instructions, expected):
    answer = advise(site, "BOX-1", *CARTON, *instructions)
    assert re.search(expected, said(answer)), said(answer)


MIXED = ["added the hardener and inverted the pot", "put the pot in the stand"]


@pytest.mark.parametrize(
    ("instructions", "expected"),
    [
        (["added the hardener"], r"^ok \| Invert the pot\. \| the rest of"),
        (["inverted the pot", "inverted the pot"], r"^ok \| Add the hardener\. \|"),
        (["flipped the pot over"], r"^(ask|ok \| Add the hardener\. \|)"),
        (["added the hardener", "Invert the pot."], "Pick up the pot and"),
        ([MIXED[0], "picked up the pot"], r"\| Put it in the stand\. \|"),
        ([*MIXED, "added the chalk"], r"\| Add the pigment to the pot\. \|"),
        ([*MIXED, "added both to the pot", "opened the valve"], r"\| Wait 5 s, then close the valve\. \|"),
        (["did steps 1 to 4", "went to the oven"], r"\| Put the pot on the tray\. \|"),
        (
            ["added the hardener", MIXED[1], "did steps 3 to 5"],
            '^ask .* never reported in full: not "invert the pot"',
        ),
    ],
)
def test_a_step_of_several_actions_stays_open_until_each_is_reported(site, advise, instructions, expected):
    answer = advise(site, "RESIN-1", *instructions)
    assert re.search(expected, said(answer)), said(answer)


@pytest.mark.parametrize(
    ("last", "expected", "skipped"),
    [
        ([], "^ask .*Grease the axle.* never reported", 1),
        (["answer: yes"], "^done", 0),
        (["answer: no"], "^ok .* Grease the axle", 0),
        (["answer: skip"], "^done", 1),
        (["greased the axle"], "^done", 0),
    ],
)
def test_there_is_no_done_while_a_step_is_open(site, advise, last, expected, skipped):
    answer = advise(site, "WHEEL-1", *TRUE[1:], "answer: no", "lowered the jack", *last)
    assert re.search(expected, said(answer)), said(answer)
    assert answer.skipped == ("Grease the axle.",) * skipped


def test_the_world_gives_a_loop_its_things_and_decides_a_branch(site, advise):
    things = [{"id": f"filter_{n}", "name": "filter", "location": "housing"} for n in (10, 9)]
    world = scene_of(["housing", "shelf", *things, {"id": "filter_1", "name": "filter", "location": "shelf"}])
    assert said(advise(site, "FIL-2", *OPENED, world=world)) == "ok | Pull filter 9 out. | filter 9: 1 of 2"
    for dusty, expected in (("true", "Run it again."), ("false", "Unscrew the nozzle.")):
        world = scene_of([{"name": "air", "attributes": {"dusty": dusty}}])
        assert advise(site, ONE, *RAN, world=world).candidates[0].text == expected


def test_an_answer_stands_when_the_world_later_shows_otherwise(site, advise):
    world = scene_of([{"name": "air", "attributes": {"dusty": "false"}}])
    assert advise(site, ONE, *RAN, "answer: yes", world=world).candidates[0].text == "Run it again."


@given(
    st.sampled_from(["FIL-2 for 2 filters", "BOX-1", "WHEEL-1", "BLEED-1"]), st.randoms(use_true_random=False)
)
def test_doing_what_is_proposed_never_skips_or_strays_and_a_fresh_library_agrees(
    site, advise, embedder, goal, random
):
    instructions = []
    while (answer := advise(site, goal, *instructions)).status in ("ok", "ask") and len(instructions) < 40:
        assert not answer.skipped and "is due, but" not in answer.message
        replies = (
            ["answer: retry", "answer: skip"] if "limit" in answer.message else ["answer: yes", "answer: no"]
        )
        instructions.append(random.choice([candidate.text for candidate in answer.candidates] or replies))
    assert advise(Library(site.procedures, embedder), goal, *instructions) == answer


def test_yaml_says_the_same_with_keys(tmp_path, embedder, advise):
    (tmp_path / "site.yaml").write_text(
        """
        - goal: Water the beds
          warning: The hose is a trip hazard.
          steps:
            - for_each: bed
              steps: [Weed the bed., {step: Soak the bed., times: 2}]
            - if: the tank is empty
              then: [{call: TANK-1}]
              else: [Coil the hose.]
        - {goal: Fill the tank, id: TANK-1, steps: [{In any order: [Open the valve., Start the pump.]}]}
        """
    )
    library, goal = Library(read_procedures(tmp_path), embedder), "water bed 4"
    watered = ["weeded bed 4", "soaked bed 4 twice"]
    assert (
        said(advise(library, goal)) == "ok | Weed bed 4. | WARNING: The hose is a trip hazard.; bed 4: 1 of 1"
    )
    assert (
        said(advise(library, goal, *watered, "answer: yes"))
        == "ok | Open the valve. | Start the pump. | in TANK-1"
    )
    assert said(advise(library, goal, *watered, "the tank is full")) == "ok | Coil the hose. | "


def test_calls_in_a_circle_are_refused_on_loading(embedder):
    first = Procedure("Wash", ("Dry it (see DRY-1).",), id="WASH-1", origin="site.md:3")
    with pytest.raises(InputError, match=r"without end: (WASH-1 → DRY-1 → WASH-1|DRY-1 → WASH-1 → DRY-1)"):
        Library([first, Procedure("Dry", ("Run WASH-1.",), id="DRY-1")], embedder)


def test_a_loop_past_the_limit_is_blocked(site, advise):
    assert re.match("blocked .* more than 1,000 steps", said(advise(site, "FIL-2 for filters 1-99999")))
