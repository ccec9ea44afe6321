import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.cli.show import show
from stepgraph.language.directions.calls import Names
from stepgraph.language.directions.conditions import truth_in
from stepgraph.language.directions.loops import things_named
from stepgraph.language.directions.reading import read_directions
from stepgraph.task.directions import Call, Condition, Do, walk
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure

START = "# Job\n1. Open the lid.\n2. Fill the tank.\n"
OTHER = "\n# SOP-7: Wash the probe\n1. Rinse it.\n"


def outline(parts):
    """A structure in one line: `if(it leaks)[Stop.]`."""

    def one(part):
        own = "".join(
            str(part[key])
            for key in ("condition", "things", "times", "step", "steps", "procedure")
            if key in part
        )
        arms = "".join(f"[{outline(part[arm])}]" for arm in ("body", "otherwise") if arm in part)
        return part["text"] if part["kind"] == "step" else f"{part['kind']}({part.get('text', own)}){arms}"

    return " ".join(map(one, parts))


@pytest.fixture
def shown(tmp_path, capsys):
    def shown(text, name="site.md"):
        (tmp_path / name).write_text(text)
        show([tmp_path / name], as_json=True)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return shown


@pytest.mark.parametrize(
    ("third", "expected"),
    [
        ("Repeat the previous two steps twice.", "repeat(2)[redo(1, 2)]"),
        ("Repeat steps 1–2 until it is full.", "until(it is full)[redo(1, 2)]"),
        ("Repeat {n} times:\n   - Stir it.", "repeat({n})[Stir it.]"),
        ("For each jar, rinse the jar.", "for_each(jar)[Rinse the jar.]"),
        ("If it leaks, dry it and start again from 1.", "if(it leaks)[Dry it. jump(1)]"),
        ("If it leaks, dry it. If not, shut it.", "if(it leaks)[Dry it.][Shut it.]"),
        ("Is it full?\n   - Yes: shut it.\n   - No: go back to 2.", "if(Is it full?)[Shut it.][jump(2)]"),
        ("Above 5 °C? Call the lead.", "if(Above 5 °C?)[Call the lead.]"),
        (
            "If it is over 5 L, drain it. If it is 5 L or less, shut it.",
            "if(it is over 5 L)[Drain it.][Shut it.]",
        ),
        (
            "Sort it by grade:\n   - Grade A: keep it.\n   - Grade B: bin it.",
            "if(it is Grade A)[Keep it.][if(it is Grade B)[Bin it.]]",
        ),
        ("Optional: label it.", "if(wanted: Label it.)[Label it.]"),
        ("For large tanks only:\n   - Vent the tank.", "if(wanted: For large tanks only)[Vent the tank.]"),
        (
            "Add the following to the box, in any order:\n   - 2 clamps\n   - the card",
            "any_order()[Add 2 clamps to the box. Add the card to the box.]",
        ),
        ("Shut it.\n   - Note: it sticks.", "warning(Note: it sticks.) Shut it."),
        ("Clean up as per SOP-7.", "call(SOP-7: Wash the probe)"),
        ("Wash the probe (see below).", "call(SOP-7: Wash the probe)"),
        ("Fetch the box (SOP-7).", "Fetch the box (SOP-7)."),
        ("Add 5 mL of buffer (see SOP-7).", "Add 5 mL of buffer (see SOP-7)."),
        ("Check if it leaks.", "Check if it leaks."),
        ("Go to step 9.", "Go to step 9."),
        ("~~Sign the log.~~ (dropped)\n4. Shut it.", "Shut it."),
    ],
)
def test_show_tells_how_a_step_is_read(shown, third, expected):
    job, _ = shown(f"{START}3. {third}\n{OTHER}")
    assert outline(job["structure"][2:]) == expected


def test_blanks_in_a_title_prose_steps_and_bans_are_read_and_tables_are_not(shown):
    thaw, strip = shown(
        "# Lab\n## Staff must never\n1. Mix bleach with acid.\n"
        "## Thaw <cell line>\nProtocol ref: T-1\n1. Fetch <cell line>.\n2. Press <Enter>.\n"
        "## Stripping off\nFirst, peel off your gloves. Then wash your hands.\n"
        "## Colour coding\n| Red | Toilets |\n"
    )
    assert (thaw["id"], thaw["parameters"]) == ("T-1", ["cell line"])
    assert thaw["steps"] == ["Fetch {cell line}.", "Press <Enter>."]
    assert strip["steps"] == ["Peel off your gloves.", "Wash your hands."]
    assert strip["warnings"] == ["Staff must never: Mix bleach with acid."]


def test_a_ban_within_a_section_of_warnings_keeps_its_denial(shown):
    (job,) = shown("# Job\n## Safety\nDo NOT:\n- Vortex the lysate\n## Steps\n1. Spin it.")
    assert job["warnings"] == ["Safety: Do NOT: Vortex the lysate"]


def test_yaml_jumps_to_a_step_by_its_id_and_shares_its_warnings(shown):
    steps = "[Fill it., {id: check, text: Test it.}, {if: it is sour, then: [Add lime., {goto: check}]}]"
    (job,) = shown(f"never: [Drink it]\nprocedures:\n- name: Mix\n  steps: {steps}", "site.yaml")
    assert (
        outline(job["structure"])
        == "warning(NEVER: Drink it) Fill it. Test it. if(it is sour)[Add lime. jump(2)]"
    )


def test_show_refuses_a_circle_of_calls(shown):
    with pytest.raises(InputError, match=r"site\.md:1: procedures call each other"):
        shown("# Wash\nID: W-1\n1. Rinse it.\n2. See W-1.")


@pytest.mark.parametrize(
    ("condition", "report", "truth"),
    [
        ("the liquid is cloudy", "it's cloudy", True),
        ("the liquid is cloudy", "the liquid is clear", False),
        ("the liquid is cloudy", "the lid is cloudy", None),
        ("the liquid is cloudy", "it might be cloudy", None),
        ("the weight is outside 410-430 g", "0.42 kg", False),
        ("the drop is less than 0.05 bar", "read the drop: 0.02 bar", True),
        ("it reads 5 °C or below", "it reads 5 °C", True),
        ("there is no pellet", "I can't see a pellet", True),
        ("carton 2 is damaged", "carton 1 is damaged", None),
        ("the pH is above 6.2", "added 10 mL of pH Down", None),
        ("the pH is above 8", "measured the pH in tank 3", None),
        ("the pH is above 8", "measured the pH at 2 pm", None),
        ("the pH is above 8", "it was 7 before but now 10", None),
        ("the pH is above 8", "pH 9", True),
        ("it is grade A", "graded it", None),
        ("it is grade A", "grade B", False),
        ("the count is not 10", "the count is 9", True),
    ],
)
def test_a_report_decides_a_condition_only_if_it_speaks_of_it(condition, report, truth):
    assert truth_in(report, Condition(condition), "") is truth


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("bolts 1 to 3", "123"),
        ("bolt 1 to 12 Nm", "1"),
        ("bolt 1 to B2", "1"),
        ("bolts 1-4 except 3", "124"),
        ("two bolts", "12"),
        ("the bolts", ""),
    ],
)
def test_a_loops_things_are_told_from_amounts_and_places(text, codes):
    assert [thing.value for thing in things_named("bolt", text)[0]] == list(codes)


WORDS = "if|,|.|:|?|repeat|step 1|steps 1-3|go to|otherwise|for each|until|yes|3 times|{n}|rinse|(see W-1)"
sentences = st.lists(st.sampled_from(WORDS.split("|")), min_size=1, max_size=8).map(" ".join)


@given(st.lists(sentences | st.text(min_size=1).filter(str.strip), min_size=1, max_size=4))
def test_any_steps_can_be_read_and_leave_something_to_do(steps):
    procedure = Procedure("Job", tuple(steps))
    names = Names([procedure, Procedure("Wash", ("Rinse it.",), id="W-1")])
    assert any(isinstance(direction, Do | Call) for direction in walk(read_directions(procedure, names, {})))
