import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.language.reader import read
from stepgraph.language.resolver import Fit, Resolver, same_thing
from stepgraph.task.messages import Entity, KeyValue


def thing(id_, name, place="", **attributes):
    return Entity(id_, name, location=place, attributes=tuple(KeyValue(*pair) for pair in attributes.items()))


SCENE = Resolver(
    [
        thing("bench", "workbench"),
        thing("t1", "side table"),
        thing("t2", "kitchen table"),
        thing("rack", "tube rack", "bench"),
        thing("tube_3", "tube", "rack"),
        thing("tube_4", "tube", "bench"),
        thing("w1", "10 mm wrench", "bench"),
        thing("w2", "13 mm wrench", "bench"),
        thing("heater", "hot plate", "bench"),
        thing("cup_1", "mug", "bench", colour="navy", size="large"),
        thing("cup_2", "mug", "bench", colour="white", size="small"),
    ]
)


def find(words):
    return SCENE.find(read(f"take {words}")[0].objects[0])


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        ("tube 3", ["tube_3"]),
        ("the tube in the rack", ["tube_3"]),
        ("the 13 mm spanner", ["w2"]),
        ("the tools", ["w1", "w2"]),
        ("the blue cup", ["cup_1"]),
        ("the smaller mug", ["cup_2"]),
        ("the mugs that are not white", ["cup_1"]),
        ("the red mug", []),
        ("the parcel", []),
        ("the side tables", ["t1"]),
    ],
)
def test_what_a_phrase_names(words, ids):
    assert [entity.id for entity in find(words).entities] == ids


def test_a_match_says_how_far_it_can_be_trusted():
    assert find("the plate").fit == find("tube 5").fit == Fit.GUESS
    assert find("the sterile tube in the rack").doubtful == ("sterile",)
    wooden = find("the wooden rack")
    assert (wooden.unverified, wooden.doubtful) == (("wooden",), ())


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("apple", "pineapple", False),
        ("ice", "rice", False),
        ("soda", "baking soda", False),
        ("orange juice", "apple juice", False),
        ("Tube_07", "tube 7", True),
        ("couch", "sofa", True),
        ("mug", "red mug", True),
    ],
)
def test_names_are_one_thing_by_their_words_and_not_their_letters(one, other, same):
    assert same_thing(one, other) == same


@given(
    *[st.lists(st.sampled_from("red apple juice tube 3 of can hot plate".split()), min_size=1, max_size=3)]
    * 2
)
def test_the_order_of_two_names_does_not_matter(one, other):
    assert same_thing(" ".join(one), " ".join(other)) == same_thing(" ".join(other), " ".join(one))
