import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.language.comparison import Match, compare, difference, is_attempt_at

NOT_DONE = ["couldn't", "failed to", "can't", "was unable to", "forgot to", "was about to", "did not"]
CONTRARY = [
    *((f"I {lead} seal the plate", "Seal the plate") for lead in NOT_DONE),
    ("Tighten the bolt", "Loosen the bolt"),
    ("Lock the door", "Unlock the door"),
    ("Put red on blue", "Put blue on red"),
    ("Put the red block on the blue block", "Put the blue block on the red block"),
    ("Add 2½ µL", "Add 21/2 µL"),
    ("10 µL into A1", "100 µL into A2"),
    ("Add 10 µL to A1", "Add 10 µL to A10"),
    ("Add 10 µL to A1", "Add 10 mL to A1"),
    ("Add 5 mg/mL", "Add 5 mg/L"),
    ("Store it at -20 °C", "Store it at 20 °C"),
    ("Heat to 95 °C", "Heat to 95 °F"),
    ("Spin for 5 min", "Spin for five seconds"),
    ("Transfer 10 µL from A1 to B1", "Transfer 10 µL from B1 to A1"),
    ("Transfer 10 µL from tube A to tube B", "Transfer 10 µL from tube B to tube A"),
    ("Pour flask 1 into flask 2", "Pour flask 2 into flask 1"),
    ("Put tube 1 in rack 2", "Put tube 2 in rack 1"),
    ("Add 10 µL of dye and 90 µL of buffer", "Add 90 µL of dye and 10 µL of buffer"),
    ("Pick up tube A", "pick up tube b"),
    ("Fetch part 12-AB", "Fetch part 12-CD"),
    ("Fit the M4x20 bolt", "Fit the M4x25 bolt"),
    ("Open the first drawer", "Open the 2nd drawer"),
    ("Pick up the red block", "Pick up the blue block"),
    ("Move it from the rack to the oven", "Move it from the oven to the rack"),
    ("Open the lid", "Closed the centrifuge lid"),
    ("Turn on the pump", "Switch the pump off"),
]
OTHER = [
    ("Cook the soup", "Warm the soup"),
    ("Seal the plate", "Cover the plate"),
    ("Vortex the tube", "Stir the tube"),
    ("Pour the buffer into the tube", "Pipette the buffer into the tube"),
    ("Pick up the apple", "Pick up the pineapple"),
    ("Add the ice", "Add the rice"),
    ("Put the cup in the sink", "Put the cup next to the sink"),
    ("Put the cup in the sink", "Put the wrong cup in the sink"),
    ("Walk to the sink", "Walk to the fridge"),
    ("Seal the plate", "Partly sealed the plate"),
    ("Fill the tank", "Filled the tank halfway"),
    ("Seal the plate", "Sealed the plate and dropped it"),
    ("Seal the plate", "Seal the plate if it is dry"),
    ("Put the cup on the shelf", "Put the cup on the shelf but it fell"),
]
SAME = [
    ("Grab the mug", "Pick up the mug"),
    ("Don't forget to seal the plate", "I sealed the plate."),
    ("Add 2½ µL", "Add 2.5 uL"),
    ("Add 2 1/2 µL", "Add 2.5 uL"),
    ("Add 0.5 mL", "Add 500 µL"),
    ("Add 10 µL to A1", "added 10uL into well a01"),
    ("Add 10 µL to A1", "Into A1 I put ten microliters"),
    ("Spin at 12,000 rpm for 2 min", "For two minutes, spin at 12000 RPM"),
    ("Heat to 37 °C", "Heat to 37 degrees"),
    ("Add 125 g", "Add one hundred and twenty-five grams"),
    ("Transfer 10 µL from tube A to tube B", "transferred 10 uL to tube B from tube A"),
    ("Fetch KIT-7", "Fetch kit 7"),
    ("Turn on the lamp", "switched the lamp on"),
    ("Put the milk in the fridge", "The milk was placed in the refrigerator"),
]


@pytest.mark.parametrize(("one", "other"), CONTRARY)
def test_denials_values_roles_and_opposites_rule_a_match_out(one, other):
    assert compare(one, other) == Match.CONTRARY
    assert difference(one, other)
    assert difference(other, one)


@pytest.mark.parametrize(("step", "report"), OTHER)
def test_a_neighbouring_action_or_thing_is_no_report_of_a_step(step, report):
    assert difference(report, step)
    assert compare(report, step) != Match.SAME


@pytest.mark.parametrize(("one", "other"), SAME)
def test_other_words_for_one_step(one, other):
    assert compare(one, other) == Match.SAME


def test_a_report_has_to_give_every_value():
    assert difference("Added the dye to A1", "Add 10 µL of dye to A1") == "does not give 10 µL"
    assert compare("Added the dye to A1", "Add 10 µL of dye to A1") == Match.ALIKE


@pytest.mark.parametrize(
    ("report", "step", "expected"),
    [
        ("couldn't grab the mug, it slipped", "Pick up the mug from the table.", True),
        ("grab the mug", "pick up the mug", True),
        ("put red on blue", "put blue on red", False),
        ("turn the lamp on", "Turn off the lamp.", False),
        ("pick up tube 1", "pick up tube 2", False),
    ],
)
def test_which_step_a_failure_is_about(report, step, expected):
    assert is_attempt_at(report, step) == expected


things = st.sampled_from(["the red block", "tube 7", "it", "the lid of the jar", "5 mL of buffer"])
steps = st.builds(
    "{} {} {}".format,
    st.sampled_from(["put", "pour", "open", "pick up", "tighten", "wash", "turn on", "frobnicate"]),
    things,
    st.sampled_from(["", "in the bowl", "from rack B", "for 30 s", "with the left arm"]),
)
texts = st.text(max_size=40) | steps | st.lists(things | steps, max_size=3).map(" and ".join)


@given(steps, st.sampled_from(["Do not", "Never", *(f"I {lead}" for lead in NOT_DONE)]))
def test_a_sentence_and_its_denial_never_match(step, lead):
    assert compare(step, f"{lead} {step}") == Match.CONTRARY


@given(texts, texts)
def test_any_text_is_itself_and_the_order_of_two_does_not_matter(one, other):
    assert compare(one, one) == Match.SAME
    assert compare(one, other) == compare(other, one)


@given(st.integers(0, 10**6), st.integers(0, 10**6), st.sampled_from(["{} µL", "{}mL", "B{}", "tube {}"]))
def test_two_numbers_match_only_if_equal(one, other, shape):
    match = compare(*(f"Take {shape.format(number)} out" for number in (one, other)))
    assert match == (Match.SAME if one == other else Match.CONTRARY)
