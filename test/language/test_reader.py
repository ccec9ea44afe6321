import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stepgraph.language import grammar
from stepgraph.language.clauses import Role, Stance, Tense
from stepgraph.language.reader import read, read_phrase


def only(text):
    (clause,) = read(text)
    return clause


def names(clause, *roles):
    return [" ".join((*phrase.words, *phrase.codes)) for phrase in clause.phrases(*roles)]


@pytest.mark.parametrize(
    ("lead", "stance"),
    [
        ("", Stance.ASSERTED),
        ("don't forget to", Stance.ASSERTED),
        ("could you please", Stance.ASSERTED),
        ("I managed to", Stance.ASSERTED),
        ("couldn't", Stance.ATTEMPTED),
        ("I can't", Stance.ATTEMPTED),
        ("failed to", Stance.ATTEMPTED),
        ("unable to", Stance.ATTEMPTED),
        ("we were not able to", Stance.ATTEMPTED),
        ("the robot tried to", Stance.ATTEMPTED),
        ("forgot to", Stance.DENIED),
        ("didn’t", Stance.DENIED),
        ("never", Stance.DENIED),
        ("be careful not to", Stance.DENIED),
        ("was about to", Stance.INTENDED),
        ("I'll", Stance.INTENDED),
        ("did you", Stance.ASKED),
    ],
)
def test_the_words_before_a_verb_say_whether_it_happens(lead, stance):
    clause = only(f"{lead} seal the plate")
    assert (clause.action, names(clause, Role.OBJECT), clause.stance) == ("seal", ["plate"], stance)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("grab the cup", "picked the cup up", True),
        ("switch the lamp off", "turned off the lamp", True),
        ("get rid of the peel", "threw the peel away", True),
        ("tighten the bolt", "loosen the bolt", False),
        ("lock the door", "unlock the door", False),
        ("cook the soup", "warm the soup", False),
        ("seal the plate", "cover the plate", False),
        ("vortex the tube", "stir the tube", False),
        ("pour the dye", "pipette the dye", False),
        ("turn the lamp on", "turn the lamp off", False),
    ],
)
def test_verbs_are_one_action_only_if_they_mean_the_same(one, other, same):
    assert (only(one).action == only(other).action) == same
    assert names(only(one), Role.OBJECT) == names(only(other), Role.OBJECT)


@pytest.mark.parametrize(
    ("text", "moved", "source", "goal"),
    [
        ("red on blue", ["red"], [], ["blue"]),
        ("blue on red", ["blue"], [], ["red"]),
        ("Moved 5 boxes from pallet A to shelf 3.", ["box"], ["pallet a"], ["shelf 3"]),
        ("The tube was moved to the rack by Bob", ["tube"], [], ["rack"]),
        ("one crate fell on the floor", ["crate"], [], ["floor"]),
        ("Hand Maria the 10 mm wrench", ["wrench"], [], ["maria"]),
        ("give Maria water", ["water"], [], ["maria"]),
        ("add dye to tubes 1, 2 and 3", ["dye"], [], ["tube 1", "tube 2", "tube 3"]),
        ("put the red and blue blocks in the tin", ["red block", "blue block"], [], ["tin"]),
        ("put the jar on the counter in the fridge", ["jar"], [], ["fridge"]),
        ("put the jar on the counter in the kitchen", ["jar"], [], ["counter"]),
        ("Out of the oven, take the tray", ["tray"], ["oven"], []),
        ("Dispense {volume} µL of dye into {well}", ["dye"], [], ["{well}"]),
        ("the knife goes in the gizmo too", ["knife"], [], ["gizmo"]),
        ("forks go in the top drawer", ["fork"], [], ["top drawer"]),
    ],
)
def test_each_noun_has_its_role(text, moved, source, goal):
    clause = only(text)
    assert names(clause, Role.OBJECT) == moved
    assert names(clause, Role.SOURCE) == source
    assert names(clause, Role.DESTINATION, Role.RECIPIENT) == goal


@pytest.mark.parametrize("said", ["2½", "2 1/2", "2.5", "two and a half"])
def test_an_amount_has_one_value_however_it_is_written(said):
    amount = only(f"add {said} µL of buffer").objects[0].quantity
    assert (amount.value, amount.unit) == (2.5, "microliter")


def test_amounts_that_belong_to_no_noun_stay_with_the_clause():
    amounts = only("Spin twice for 5-10 min at 3,000 x g").quantities
    assert [(a.preposition, a.value, a.upto, a.unit) for a in amounts] == [
        ("", 2, None, "times"),
        ("for", 5, 10, "minute"),
        ("at", 3000, None, "standard_gravity"),
    ]


def test_a_noun_phrase_is_taken_apart():
    (phrase,) = only("take two of the red test tubes in rack B except the cracked one").objects
    assert (phrase.count, phrase.modifiers, phrase.head) == (2, ("red", "test"), "tube")
    assert [inner.text for inner in phrase.walk()][1:] == ["rack B", "the cracked one"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "put the cup on the tray and the pen in the box",
            [("put", ["cup", "tray"]), ("put", ["pen", "box"])],
        ),
        ("rinse and dry the probe", [("rinse", ["probe"]), ("dry", ["probe"])]),
        ("open fridge, take milk", [("open", ["fridge"]), ("take", ["milk"])]),
        ("Cap the vial after you shake it", [("shake", ["vial"]), ("cap", ["vial"])]),
        ("Before closing the lid, add water", [("add", ["water"]), ("close", ["lid"])]),
    ],
)
def test_clauses_come_whole_and_in_the_order_in_which_they_happen(text, expected):
    assert [(clause.action, names(clause)) for clause in read(text)] == expected


def test_a_condition_belongs_to_the_clause_that_it_governs():
    spin, wait = read("If the pellet isn't visible, spin again. Otherwise wait.")
    (condition,) = spin.conditions
    assert (condition.connective, condition.states, condition.stance) == ("if", ("visible",), Stance.DENIED)
    assert (wait.connective, wait.conditions) == ("otherwise", ())


@pytest.mark.parametrize(
    ("text", "tense", "happens"),
    [
        ("Can you shut the door?", Tense.COMMAND, True),
        ("door closed", Tense.PAST, True),
        ("The door is closed", Tense.PRESENT, True),
        ("The door should be closed", Tense.PRESENT, False),
        ("Is the door closed?", Tense.PRESENT, False),
    ],
)
def test_requests_reports_and_questions_are_told_apart(text, tense, happens):
    clause = only(text)
    assert (clause.action, clause.tense, clause.happens) == ("close", tense, happens)


def test_a_known_name_is_kept_whole():
    (clause,) = read("bring the grab and go box", names=["grab and go box"])
    assert [phrase.text for phrase in clause.objects] == ["the grab and go box"]


WORDS = sorted(
    {*grammar.FUNCTION_WORDS, *grammar.MANNERS, *grammar.EXCEPTIONS, *grammar.REQUESTS, *grammar.CATENATIVES}
    | set("put take turn opened going cup cups red left 2 ½ 5mL A1 {x} one 's , , . ? ( - Bob slice".split())
)


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.text(max_size=60) | st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join))
def test_no_text_crashes_the_reader_and_each_phrase_is_a_part_of_it(text):
    read_phrase(text)
    for clause in read(text):
        assert text[clause.start : clause.end] == clause.text
        assert all(text[phrase.start : phrase.end] == phrase.text for phrase in clause.walk())


@pytest.mark.parametrize(
    "piece", ["on the box ", "of the box ", "that is in the box ", "and the box ", "'s box"]
)
def test_endless_nesting_is_read(piece):
    assert read("put the cup " + piece * 300)[0].action == "put"


def test_the_slow_libraries_wait_until_they_are_needed():
    slow = {"numpy", "pint", "lemminflect"}
    code = f"import sys, stepgraph.language.resolver; assert not {slow} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)
