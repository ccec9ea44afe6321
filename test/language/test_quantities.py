import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stepgraph.language.quantities import find_quantities, unit_named


def only(text):
    (quantity,) = find_quantities(text)
    return quantity


@pytest.mark.parametrize(
    ("text", "kind", "value", "unit"),
    [
        *(
            (f"add {said} µL", "number", "2.5", "microliter")
            for said in ("2½", "2 ½", "2 1/2", "2-1/2", "2,5")
        ),
        ("add two and a half microlitres", "number", "2.5", "microliter"),
        ("add two point five uL", "number", "2.5", "microliter"),
        ("add ½tsp", "number", "0.5", "teaspoon"),
        ("add one hundred and twenty-five grams", "number", "125", "gram"),
        ("spin at 12,000 RPM", "number", "12000", "rpm"),
        ("spin at 12 000 rpm", "number", "12000", "rpm"),
        ("store at −20 °C", "number", "-20", "degC"),
        ("store at minus twenty degrees celsius", "number", "-20", "degC"),
        ("rotate it by 90°", "number", "90", "degree"),
        ("rotate it by 90 degrees clockwise", "number", "90", "degree"),
        ("a thirty second wait", "number", "30", "second"),
        ("wait half an hour", "number", "0.5", "hour"),
        ("wait a minute", "number", "1", "minute"),
        ("add 5 mg/mL", "number", "5", "milligram/milliliter"),
        ("add 5 mM salt", "number", "5", "millimolar"),
        ("fetch two dozen eggs", "number", "24", ""),
        ("put 2 pins in", "number", "2", ""),
        ("put it in rack one", "number", "1", ""),
        ("wait 5 to 10 min", "range", "5-10", "minute"),
        ("wait 5–10 min", "range", "5-10", "minute"),
        ("add <5 mL", "range", "<5", "milliliter"),
        ("add 10³ cells", "range", "10³", ""),
        ("open the second drawer", "rank", "2", ""),
        ("open the 2nd drawer", "rank", "2", ""),
        ("fill well A-01", "code", "a1", ""),
        ("fit the M4x20 bolt", "code", "m4x20", ""),
        ("take tube B", "code", "b", ""),
        ("go to room 3B", "code", "3b", ""),
    ],
)
def test_a_value_is_spelled_one_way(text, kind, value, unit):
    quantity = only(text)
    assert (quantity.kind, quantity.value, quantity.unit) == (kind, value, unit)


@pytest.mark.parametrize(
    "text", ["take the other one", "put the red one on it", "first take a cup", "cut it in half"]
)
def test_words_that_count_nothing(text):
    assert find_quantities(text) == ()


def test_neighbouring_numbers_stay_apart():
    assert [q.value for q in find_quantities("move tube 1 to 2, and racks one and two")] == [
        "1",
        "2",
        "1",
        "2",
    ]


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("0.5 mL", "500 µL", True),
        ("2 min", "120 s", True),
        ("37 degrees", "37 °C", True),
        ("100 °C", "212 °F", True),
        ("10", "10 µL", True),
        ("2½ µL", "21/2 µL", False),
        ("10 mL", "10 µL", False),
        ("10 g", "10 mL", False),
        ("5 mg/mL", "5 mg/well", False),
        ("2nd", "2", False),
    ],
)
def test_amounts_agree_across_units(one, other, agree):
    assert only(one).agrees(only(other)) == only(other).agrees(only(one)) == agree


def test_an_amount_is_converted_or_refused():
    assert only("0.1 mL").amount(unit_named("uL")) == 100
    assert only("5 g").amount(unit_named("secs")) is None
    assert only("5-10 s").amount() is None


PIECES = [
    "1",
    "0",
    "½",
    "/",
    "-",
    " ",
    ".",
    ",",
    "e",
    "one",
    "dozen",
    "the ",
    "second",
    "µL",
    "°",
    "a",
    "\0",
    "İ",
    "²",
]


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_read_and_each_quantity_is_a_part_of_it(text):
    for quantity in find_quantities(text):
        assert text[quantity.start : quantity.end] == quantity.text
        assert quantity.agrees(quantity)
