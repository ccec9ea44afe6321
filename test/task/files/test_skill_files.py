import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.language.manuals import read_procedures
from stepgraph.task.errors import InputError
from stepgraph.task.facts import Fact
from stepgraph.task.files.skill_facts import read_fact
from stepgraph.task.files.skills import read_skills
from stepgraph.task.messages import Argument, Entity, KeyValue

POUR = """\
skills:
  pour:
    phrases:
      - pour {amount} ml into the {cup}
    arguments:
      amount: {type: number, max: 500}
      cup: [mug, glass]
    preconditions:
      - holding kettle
    effects:
      - cup is full
"""


def read(tmp_path, text):
    (tmp_path / "skills.yaml").write_bytes(text.encode())
    return read_skills(tmp_path / "skills.yaml")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + POUR.replace("\n", "\r\n\r\n"),
        POUR.replace("skills:", "Skills:").replace("arguments", "Arguments").replace("number", "Number"),
        POUR.replace("  pour:", "  - name: pour").replace("phrases", "examples"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, saved):
    assert read(tmp_path, saved) == read(tmp_path, POUR)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{cup}\n", "{cups}\n", r":4: \{cups\} is not an argument"),
        (" into the {cup}", "", r":4: the first phrase .* must have \{cup\}"),
        ("type: number", "type: nummer", ":6: type"),
        ("max: 500", "min: 9, max: 5", ":6: the min of amount"),
        ("max: 500", "max: 5, default: 9", ":6: the default of amount"),
        ("[mug, glass]", "cups", ":7: 'cups' is not known"),
        ("[mug, glass]", "[]", ":7: there are no values"),
        ("preconditions", "precondition", ":8: precondition is not a known key"),
        ("holding kettle", "kettle boiling", ":9: 'kettle boiling' is not one of the forms"),
        ("holding kettle", "holding the object", ":9: .*object"),
        ("cup is full", "cup has level > 3", ":11: .* can be a precondition"),
        ("cup is full", "cupp is full", ":11: cupp is not an argument"),
        ("    effects:", "   effects:", ":10: not valid YAML"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match="skills.yaml" + message):
        read(tmp_path, POUR.replace(old, new))


@given(st.integers(0, len(POUR)), st.integers(0, 30), st.text("{}[]:-, \n|apé1", max_size=4))
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, start, length, noise):
    with contextlib.suppress(InputError):
        assert read(tmp_path_factory.getbasetemp(), POUR[:start] + noise + POUR[start + length :]).skills


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("The hand is empty", Fact("hand_empty")),
        ("holding the object", Fact("at", "{object}", "robot")),
        ("not holding {object}", Fact("at", "{object}", "robot", negated=True)),
        ("object is in the sink", Fact("at", "{object}", "sink", "in")),
        ("robot is near the object", Fact("near", "{object}")),
        ("both hands are empty", Fact("hand_empty", key="all")),
        ("object is not a person", Fact("is_a", "{object}", "person", negated=True)),
        ("robot has battery > 20", Fact("compares", "robot", "20", "battery", comparison=">")),
        ("robot has battery>=-2.5", Fact("compares", "robot", "-2.5", "battery", comparison=">=")),
        ("object has weight at most 2", Fact("compares", "{object}", "2", "weight", comparison="<=")),
        ("object has cover 2", Fact("has", "{object}", "2", "cover")),
        ("object has power on", Fact("has", "{object}", "on", "power")),
        (
            "object at the table or the shelf",
            Fact("any", options=(Fact("at", "{object}", "table"), Fact("at", "{object}", "shelf"))),
        ),
        (
            "hand empty or holding the object",
            Fact("any", options=(Fact("hand_empty"), Fact("at", "{object}", "robot"))),
        ),
        ("object is gone", Fact("exists", "{object}", negated=True)),
        ("object does not exist", Fact("exists", "{object}", negated=True)),
        ("object is not open", Fact("has", "{object}", "false", "open")),
        ("object is on", Fact("has", "{object}", "true", "on")),
    ],
)
def test_facts(text, fact):
    assert read_fact(text, ["object"]) == fact


@pytest.mark.parametrize(
    "text",
    [
        "robot has battery > 20%",
        "robot has battery > low",
        "robot has battery between 20 and 80",
        "robot has no battery",
        "object at table and lid is open",
        "object is next to the sink",
        "object is not clean or dry",
        "object in front of the sink",
        "if object is hot",
        "holding object with both hands",
        "object at table, shelf",
        "hand not empty",
    ],
)
def test_a_condition_that_is_not_understood_is_refused(text):
    with pytest.raises(InputError, match="not one of the forms"):
        read_fact(text, ["object"])


def test_effects_are_the_entities_as_a_call_leaves_them():
    skills = read_skills("tabletop")
    arguments = [Argument("target", "rack", "rack_2"), Argument("object", "tube", "tube_7")]
    assert skills.effects("place", arguments) == (Entity("tube_7", "tube", location="rack_2"),)
    assert skills.describe("place", arguments) == "Put the tube 7 on the rack 2."
    assert skills.effects("open", [Argument(value="box")])[0].attributes == (KeyValue("open", "true"),)


@pytest.mark.parametrize(
    ("skill", "arguments", "message"),
    [
        ("fly", [], "no skill is named 'fly'"),
        ("pick", [], "needs the argument object"),
        ("pick", [Argument("thing", "cup")], "has no argument thing"),
        ("wait", [Argument("seconds", "nan")], "not a number"),
    ],
)
def test_an_invalid_call_is_refused(skill, arguments, message):
    with pytest.raises(InputError, match=message):
        read_skills("tabletop").effects(skill, arguments)


def test_the_alfred_file_takes_every_call_of_the_data(shared):
    skills = read_skills("alfred")
    calls = {call for p in read_procedures(shared / "data/alfred/dev.jsonl.gz") for call in p.skills}
    for name, *values in map(str.split, calls):
        if values:
            completed = skills[name].complete([Argument(value=value) for value in values])
            assert [argument.value for argument in completed] == values
