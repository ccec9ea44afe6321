import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from stepgraph.cli.main import application
from stepgraph.language.questions import read_question
from stepgraph.runtime import loading
from stepgraph.runtime.world import World
from stepgraph.runtime.world.questions import answer_question
from stepgraph.task.messages import Entity, Event, KeyValue


def thing(id_, name, location, source="world", **attributes):
    pairs = tuple(KeyValue(*pair) for pair in attributes.items())
    return Entity(id_, name, location=location, source=source, attributes=pairs)


START = (
    thing("mug_1", "mug", "table", colour="red"),
    thing("mug_2", "mug", "sink", colour="blue"),
    thing("table", "table", "kitchen"),
    thing("door", "door", "?", open="false"),
    thing("pen", "pen", "desk"),
    thing("packs", "packs of syringes", "cupboard", count="3"),
    thing("ball", "ball", "sofa", "observation", unseen="missing"),
    thing("book", "book", "bed", "caption"),
)
STEPS = (
    "There are 12 boxes on pallet A.",
    "Moved 5 boxes to the cart.",
    "Maria pushed the cart to dock 2.",
    "Turned on the stove.",
    "The keys are on the desk.",
    "Bob picked up the keys.",
    "Took the milk.",
)


@pytest.fixture(scope="module")
def ask(tracker):
    world = World(tracker, START)
    texts = [("goal", "work"), *(("step", step) for step in STEPS)]
    events = [Event(revision=n, kind=kind, text=text) for n, (kind, text) in enumerate(texts, 1)]
    past = [(event, world.apply(event).entities) for event in events]
    return lambda question: answer_question(question, world.graph.entities, past)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Where's the red mug?", "is on the table, in the kitchen (the world file says so)"),
        (
            "can you tell me where the keys are",
            'with Bob (from the step "Bob picked up the keys.", revision 7)',
        ),
        ("What is on the cart?", "5 boxes are on the cart, at dock 2"),
        ("what are you holding", "The milk is held by the robot"),
        ("How many boxes are there?", "12 that I know of."),
        ("how many boxes are left on pallet A", "7 that I know of."),
        ("How many boxes are at dock 2?", "5 that I know of."),
        ("is the door shut", "Yes. The door is closed"),
        ("Is the stove off?", "No. The stove is on"),
        ("what is on?", "The stove is on"),
        ("what colour is mug_2", "is blue"),
        ("Who has the keys?", "with Bob"),
        ("Who has the pen?", "Nobody that I know of. The pen is on the desk"),
        ("Are the keys still on the desk?", "No."),
        ("Is the red mug in the kitchen?", "Yes."),
        ("Is the red mug under the table?", "No."),
        ("When did the keys move?", "first on the desk, then with Bob"),
        ("When was the stove turned on?", "revision 5"),
    ],
)
def test_what_is_known(ask, question, words):
    reply = ask(question)
    assert reply.known
    assert words in reply.text


@pytest.mark.parametrize(
    "question",
    [
        "Where is the unicorn?",
        "Where is the green mug?",
        "Where is the red pen?",
        "Where is Bob?",
        "Where is it?",
        "Where is the ball?",
        "Is the door locked?",
        "Is the oven on?",
        "Is the pen in the kitchen?",
        "Is the book on the bed?",
        "What is in the sofa?",
        "How much milk is there?",
        "How many syringes are in the cupboard?",
        "When did the pen move?",
        "Why is the sky blue?",
    ],
)
def test_what_is_not_known(ask, question):
    reply = ask(question)
    assert not reply.known
    assert reply.text.startswith("I don't know")


@pytest.mark.parametrize(
    "text",
    ["where is the mug", "is the lid on", "Did you shut the door?", "tell me who has the key", "what now?"],
)
def test_a_question(text):
    assert read_question(text)


@pytest.mark.parametrize(
    "text",
    [
        "Can you bring me the mug?",
        "bring me the mug?",
        "how about a coke?",
        "Was unable to open the drawer",
        "have the lid closed",
        "When the water boils add the pasta",
        "Did the dishes",
        "Has been moved to the shelf",
        "Tell Bob where the mug is",
        "Can opener is in the drawer",
    ],
)
def test_a_request_or_a_report_is_no_question(text):
    assert not read_question(text)


WORDS = (
    "where what who when how many is are the a it mug boxes keys in on open has did move of ? , 's 2".split()
)


@given(st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join))
def test_any_text_gets_a_reply(ask, text):
    assert ask(text).text


def test_track_answers_from_each_records_own_world(tracker, monkeypatch, tmp_path):
    monkeypatch.setattr(loading, "load_tracker", lambda _: tracker)
    records = [
        {"goal": "tidy", "steps": ["Open the safe."], "world": [{"name": "pen", "location": place}]}
        for place in ("desk", "shelf")
    ]
    (tmp_path / "tasks.jsonl").write_text("\n".join(map(json.dumps, records)))
    words = [
        "track",
        str(tmp_path / "tasks.jsonl"),
        "--ask",
        "where is the pen",
        "--ask",
        "is the [b]oven on?",
    ]
    printed, lines = (CliRunner().invoke(application(w), w).stdout for w in (words, [*words, "--json"]))
    assert "The pen is on the shelf" in printed
    assert "is the [b]oven on?" in printed
    answers = [json.loads(line)["answers"] for line in lines.splitlines()]
    assert [[answer["known"] for answer in own] for own in answers] == [[True, False]] * 2
    assert [own[0]["entities"][0]["location"] for own in answers] == ["desk", "shelf"]


def test_the_robot_is_at_a_table_and_not_among_the_things_on_it():
    scene = (*START, thing("robot", "robot", "table"))
    assert "robot" not in answer_question("What is on the table?", scene).text
    assert "at the table, in the kitchen" in answer_question("Where is the robot?", scene).text
