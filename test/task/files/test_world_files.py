import pytest

from stepgraph.task.errors import InputError
from stepgraph.task.files.worlds import read_world

LISTED = "entities:\n  - {name: mug, location: sink}\n  - {name: tray}\n"


def read(tmp_path, text):
    path = tmp_path / "world.yaml"
    path.write_bytes(text.encode())
    return read_world(path)


@pytest.mark.parametrize(
    "text",
    [
        LISTED,
        "\ufeff# The kitchen\r\n\r\n" + LISTED.replace("\n", "\r\n"),
        "Entities:\n- Name: mug\n  Location: sink\n- tray\n",
        "mug: sink\ntray:\n",
        "entities:\n  mug: {location: sink}\n  tray: {}\n",
    ],
)
def test_each_way_to_write_a_world_reads_the_same(tmp_path, text):
    world = read(tmp_path, text)
    assert [(e.id, e.name, e.location, e.source) for e in world] == [
        ("mug", "mug", "sink", "world"),
        ("tray", "tray", "?", "world"),
    ]


def test_values_stay_as_typed_and_twins_stay_two(tmp_path):
    world = read(tmp_path, "- {name: tube, location: 010, attributes: {capped: no}}\n- tube\n")
    assert [(e.id, e.location) for e in world] == [("tube", "010"), ("tube 2", "?")]
    assert world[0].attributes[0].value == "no"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("- name: mug\n  place: sink\n", ":2: place is not a known key"),
        ("- id: a\n- id: a\n", ":2: the id a is given twice"),
        ("mug: sink\nmug: table\n", ":2: mug is given twice"),
        ("- location: sink\n", ":1: an entity needs a name or an id"),
        ("mug: [sink\n", "not valid YAML"),
        ("", "is empty"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, problem):
    with pytest.raises(InputError, match=problem):
        read(tmp_path, text)
