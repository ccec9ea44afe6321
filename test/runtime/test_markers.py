from hypothesis import given
from hypothesis import strategies as st

from stepgraph.runtime.markers import layout
from stepgraph.task.messages import Entity, SceneGraph
from stepgraph.task.places import relations

THINGS = ["cup", "box", "tray", "pen"]


def graph(places):
    entities = tuple(Entity(thing, thing, location=place) for thing, place in places.items())
    return SceneGraph(entities=entities, relations=relations(entities))


def test_contents_stand_to_the_right_of_what_holds_them():
    spots = layout(graph({"pen": "cup", "cup": "table", "tray": "table", "box": "?"}))
    assert spots["table"][0] < spots["cup"][0] == spots["tray"][0] < spots["pen"][0]
    assert spots["?"][0] < spots["box"][0]


@given(st.dictionaries(st.sampled_from(THINGS), st.sampled_from([*THINGS, "robot", "table", "?"])))
def test_everything_gets_a_spot_of_its_own_even_in_a_cycle(places):
    spots = layout(graph(places))
    assert set(spots) == {*places, *places.values()}
    assert len(set(spots.values())) == len(spots)
