import pytest

from stepgraph.models.tracker.identity import resolve
from stepgraph.task.messages import Entity

KNOWN = [
    Entity(name, name, location=place, source="text")
    for name, place in [
        ("table", "?"),
        ("blue block", "table"),
        ("red block", "table"),
        ("mug", "shelf"),
        ("slice of bread", "table"),
    ]
] + [Entity(f"tube_{number}", "tube", location="rack", source="observation") for number in (3, 4)]


@pytest.mark.parametrize(
    ("lead", "phrase", "ids"),
    [
        ("the", "block", ["red block"]),
        ("the", "blue block", ["blue block"]),
        ("the", "green block", []),
        ("other", "block", ["blue block"]),
        ("the", "blocks", ["blue block", "red block"]),
        ("the", "red mug", ["mug"]),
        ("another", "mug", []),
        ("the", "mug rack", []),
        ("the", "coffee table", []),
        ("the", "bread slice", ["slice of bread"]),
        ("", "tube 3", ["tube_3"]),
        ("", "tube 5", []),
    ],
)
def test_which_entity_a_phrase_means(lead, phrase, ids):
    assert [entity.id for entity in resolve(phrase, lead, KNOWN)] == ids
