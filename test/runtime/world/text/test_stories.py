"""Everyday stories, each with the facts that must hold at its end. `stories.txt` explains the notation."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.language.inflection import name_words
from stepgraph.runtime.world import World
from stepgraph.runtime.world.text.amounts import count_of
from stepgraph.task.checks import naming
from stepgraph.task.messages import Entity, Event, KeyValue
from stepgraph.task.places import attribute

LINES = Path(__file__).with_name("stories.txt").read_text(encoding="utf-8").splitlines()
STORIES = [line for line in LINES if line and not line.startswith("#")]


def holds(fact, entities):
    if fact.startswith("!"):
        return not holds(fact[1:], entities)
    name, sign, value = re.fullmatch(r"([^@:]+)([@:]?)(.*)", fact).groups()
    things = [entity for entity in entities if name_words(entity.name) == name_words(name)]
    if sign == ":":
        return any(attribute(thing, value.lstrip("!")) == str(value[0] != "!").lower() for thing in things)
    if value == "-" or not sign:
        return bool(things) and not (sign and any(thing.exists for thing in things))
    place, _, count = value.partition("*")
    places = {place, *(entity.id for entity in entities if name_words(entity.name) == name_words(place))}
    there = [thing for thing in things if thing.exists and thing.location in places]
    return bool(there) and (not count or sum(count_of(thing) or 1 for thing in there) == int(count))


def entity(text):
    """`id/name@place +key=value`."""
    names, _, rest = text.partition("@")
    place, *pairs = rest.split(" +")
    attributes = tuple(KeyValue(*pair.split("=")) for pair in pairs)
    return Entity(
        names.split("/")[0], names.split("/")[-1], location=place, source="world", attributes=attributes
    )


def false_facts(play, reader, story):
    world, _, story = story.removeprefix("SGR ").rpartition(" # ")
    steps, facts = story.split(" => ")
    entities = play(reader, steps, [entity(text) for text in world.split("; ") if text])[-1].entities
    return [fact for fact in facts.split("; ") if not holds(fact, entities)]


@pytest.mark.parametrize("story", [story for story in STORIES if not story.startswith("SGR ")])
def test_the_rules_alone(play, rules, story):
    assert not false_facts(play, rules, story)


@pytest.mark.parametrize("story", [story for story in STORIES if story.startswith("SGR ")])
def test_the_shipped_tracker(play, tracker, story):
    assert not false_facts(play, tracker, story)


def test_a_guess_between_namesakes_has_a_low_confidence_and_sets_no_state(play, rules):
    mugs = [entity("mug_1/mug@table"), entity("mug_2/mug@shelf")]
    assert play(rules, "Picked up the mug.", mugs)[-1].entities[-1].confidence <= 0.5
    doors = [entity("door_1/door@hall +open=false"), entity("door_2/door@lab +open=false")]
    assert all(
        attribute(door, "open") != "true" for door in play(rules, "Opened the door.", doors)[-1].entities
    )


def test_pronouns_are_understood_with_no_task_open(rules):
    world = World(rules)
    for revision, step in enumerate(
        ("Bob took the mug.", "He left it on shelf 2.", "He went to the lab."), 1
    ):
        graph = world.apply(Event(revision=revision, kind="step", text=step))
    assert holds("mug@shelf 2", graph.entities)
    assert holds("bob@lab", graph.entities)


def test_a_step_that_is_taken_back_leaves_the_count_as_it_was(rules):
    world = World(rules, [entity("boxes@pallet +count=12")])
    step = Event(revision=2, kind="step", text="Move 5 boxes to the shelf.")
    for event in (Event(revision=1, kind="goal", text="work"), step):
        world.apply(event)
    graph = world.apply(Event(revision=3, kind="failed", extras=(naming(step),)))
    assert [(e.location, count_of(e)) for e in graph.entities if e.exists and e.name == "boxes"] == [
        ("pallet", 12)
    ]


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 2), st.integers(1, 9)), max_size=5))
def test_moving_boxes_neither_makes_nor_loses_any(play, rules, moves):
    counts, steps = [20, 0, 0], ["There are 20 boxes on shelf 0."]
    for source, shift, count in moves:
        goal, count = (source + shift) % 3, min(count, counts[source])
        if count:
            counts[source], counts[goal] = counts[source] - count, counts[goal] + count
            steps.append(f"Moved {count} box{'es' * (count > 1)} from shelf {source} to shelf {goal}.")
    found = {
        e.location: count_of(e) for e in play(rules, "|".join(steps))[-1].entities if count_of(e) and e.exists
    }
    assert found == {f"shelf {number}": count for number, count in enumerate(counts) if count}


@given(
    st.sampled_from(
        ["Did not", "Tried to", "Could not", "Forgot to", "Was about to", "Bob failed to", "Will"]
    ),
    st.sampled_from(
        ["open the box", "take the mug", "put the mug in the box", "give the mug to Ann", "eat it"]
    ),
)
def test_what_did_not_happen_changes_nothing(play, rules, frame, action):
    before, after = play(rules, f"The mug is on the desk.|{frame} {action}.")
    assert after.entities == before.entities


WORDS = sorted({word for story in STORIES for word in story.split(" => ")[0].replace("|", " ").split()})
CLAUSES = sorted({step for story in STORIES for step in story.split(" => ")[0].split(" # ")[-1].split("|")})


@given(
    st.lists(
        st.sampled_from(CLAUSES) | st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join), max_size=6
    )
)
def test_any_story_leaves_a_sound_world(play, rules, steps):
    entities = play(rules, "|".join(steps))[-1].entities
    assert len({entity.id for entity in entities}) == len(entities)
    assert all(e.name and e.location not in ("", e.id) and 0 <= e.confidence <= 1 for e in entities)
