import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.runtime.advice.library.wording import read_wording

DIFFERENT = [
    ("10 µL into A1", "100 µL into A2"),
    ("Add 10 µL to A1", "Add 10 µL to A10"),
    ("Add 10 µL to A1", "Add 10 mL to A1"),
    ("Add 1.5 mL", "Add 15 mL"),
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
    ("Fetch part ABC-12", "Fetch part XYZ-12"),
    ("Fetch part 12-AB", "Fetch part 12-CD"),
    ("Fit the M4x20 bolt", "Fit the M4x25 bolt"),
    ("Open the first drawer", "Open the 2nd drawer"),
    ("Pick up the red block", "Pick up the blue block"),
    ("Put the red block on the blue block", "Put the blue block on the red block"),
    ("Move it from the rack to the oven", "Move it from the oven to the rack"),
    ("Open the lid", "Closed the centrifuge lid"),
    ("Turn on the pump", "Switch the pump off"),
    ("Seal the plate", "I did not seal the plate"),
]
COMPATIBLE = [
    ("Add 10 µL to A1", "added 10uL into well a01"),
    ("Add 10 µL to A1", "Into A1 I put ten microliters"),
    ("Add 10 µL to A1", "Fill A1 with 10.0 μl"),
    ("Add 10 µL to A1", "Add the liquid"),
    ("Add 0.5 mL", "Add 0,5 ml"),
    ("Spin at 12,000 rpm for 2 min", "For two minutes, spin at 12000 RPM"),
    ("Heat to 37 °C", "Heat to 37 degrees"),
    ("Add 125 g", "Add one hundred and twenty-five grams"),
    ("Transfer 10 µL from tube A to tube B", "transferred 10 uL to tube B from tube A"),
    ("Fetch KIT-7", "Fetch kit 7"),
    ("Take the second tube", "Take the other one"),
    ("Take the cup", "Take the cup that is not full"),
]


@pytest.mark.parametrize(("one", "other"), DIFFERENT + COMPATIBLE)
def test_values_colours_and_opposites_tell_steps_apart_and_spelling_does_not(one, other):
    assert read_wording(one).rules_out(read_wording(other)) == ((one, other) in DIFFERENT)


@given(st.integers(0, 10**6), st.integers(0, 10**6), st.sampled_from(["{} µL", "{}mL", "B{}", "tube {}"]))
def test_two_numbers_match_only_if_equal(one, other, shape):
    first, second = (read_wording(f"Take {shape.format(number)} out") for number in (one, other))
    assert first.rules_out(second) == (one != other)


texts = st.text() | st.lists(st.sampled_from(["1", "A", " ", "-", ".", "µL", "one", "İ", "red ", "to "])).map(
    "".join
)


@given(texts, texts)
def test_any_text_fits_itself_and_the_order_of_two_does_not_matter(one, other):
    first, second = read_wording(one), read_wording(other)
    assert not first.rules_out(first)
    assert first.rules_out(second) == second.rules_out(first)
