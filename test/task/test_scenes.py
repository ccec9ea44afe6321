from hypothesis import given
from hypothesis import strategies as st

from stepgraph.runtime.world.sightings import with_caption
from stepgraph.task.messages import Entity, KeyValue, Relation, StateChange, Time
from stepgraph.task.places import find_entity, relations
from stepgraph.task.scenes import differences, facts, put, with_stated

NAMES = ["bowl", "box", "egg", "tray"]
statements = st.builds(
    lambda name, exists, location: Entity(name, name, exists, location),
    st.sampled_from(NAMES),
    st.sampled_from([True, True, True, False]),
    st.sampled_from([*NAMES, "table", "robot", "?"]),
)


def scene(**places):
    return tuple(Entity(name, name, location=place, source="text") for name, place in places.items())


def places(entities):
    return {entity.id: entity.location for entity in entities}


def observe(entities, *stated):
    return with_stated(entities, stated, "observation", Time(1))


@given(st.lists(statements, max_size=12))
def test_nothing_ends_up_inside_itself(stated):
    entities = ()
    for entity in stated:
        entities = put(entities, entity)
    outer = {relation.subject: relation.object for relation in relations(entities)}
    assert len(places(entities)) == len(entities)
    for place in outer:
        for _ in NAMES:
            place = outer.get(place, place)
        assert place not in outer


@given(st.lists(statements, max_size=8), st.lists(statements, max_size=8))
def test_changes_lead_from_one_scene_to_the_next(first, second):
    before = observe((), *first)
    after = observe(before, *second)
    known = {entity.id: (entity.exists, entity.location) for entity in before}
    for change in differences(before, after):
        known[change.entity] = (change.kind != "destroy", change.to_location or "?")
    assert all(known.get(e.id, (True, "?")) == (e.exists, e.location) for e in after)


@given(st.lists(statements, max_size=8), statements)
def test_stating_a_fact_again_changes_nothing(earlier, statement):
    once = observe((), *earlier, statement)
    assert facts(observe(once, statement)) == facts(once)


def test_a_thing_goes_where_its_container_goes():
    before = scene(egg="bowl", bowl="table")
    after = put(before, Entity("bowl", "bowl", location="robot"))
    assert places(after) == {"egg": "bowl", "bowl": "robot"}
    assert relations(after) == (Relation("egg", "located_in", "bowl"), Relation("bowl", "held_by", "robot"))
    assert differences(before, after) == (StateChange("bowl", "move", "table", "robot"),)


def test_contents_stay_behind_when_their_container_is_destroyed():
    after = put(scene(egg="box", box="table"), Entity("box", "box", exists=False))
    assert places(after)["egg"] == "table"


def test_twelve_ids_stay_twelve_entities():
    tubes = [Entity(f"tube_{n}", "tube", location=f"slot {n}") for n in range(12)]
    after = observe(scene(tube="bench"), *tubes)
    assert places(after) == {tube.id: tube.location for tube in tubes}
    assert find_entity(after, "tube_3").location == "slot 3"


def test_an_observation_keeps_what_it_leaves_empty():
    first = observe((), Entity("mug_1", "mug", location="sink", attributes=(KeyValue("colour", "red"),)))
    (mug,) = observe(first, Entity("mug_1", attributes=(KeyValue("clean", "yes"),)))
    assert (mug.name, mug.location, mug.seen) == ("mug", "sink", True)
    assert [pair.key for pair in mug.attributes] == ["colour", "clean"]


def test_a_caption_places_only_the_unplaced():
    caption = "an egg in a bowl and a mug sitting on a wooden table next to a banana"
    egg, mug, knife = with_caption(scene(egg="pan", mug="?", knife="?"), caption, Time(2))
    assert (egg.location, egg.seen, egg.source) == ("pan", True, "text")
    assert (mug.location, mug.seen, mug.source) == ("wooden table", True, "caption")
    assert (knife.location, knife.seen) == ("?", False)


def test_a_state_is_changed_in_each_of_its_spellings():
    scene = (Entity("door", "door", attributes=(KeyValue("closed", "true"),)),)
    scene = with_stated(scene, [Entity("door", attributes=(KeyValue("open", "true"),))], "skill", Time())
    assert {pair.key: pair.value for pair in scene[0].attributes} == {"closed": "false", "open": "true"}
