import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.runtime.checking.claims import claims_in, claims_of
from stepgraph.task.checks import Change, Claim
from stepgraph.task.messages import Argument, Entity, Event, KeyValue


def said(claims):
    return "; ".join(f"{claim.change} {claim.thing} > {claim.target}".strip(" >") for claim in claims)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pick up the red cup and put it in the sink.", "placed red cup > sink"),
        ("put the apple and the pear in the bowl", "placed apple > bowl; placed pear > bowl"),
        ("take the lid off the pot", "held lid"),
        ("close the lid of the jar", "shut jar lid"),
        ("slide the drawer open", "opened drawer"),
        ("put the cup next to the plate", "handled cup"),
        ("put both cups on the tray", "handled cup"),
        ("put the cup in the sink and turn on the tap", "placed cup > sink; other"),
        ("put the cup in the sink and rinse it", "placed cup > sink; other"),
        ("push the button on the kettle", ""),
        ("pick up the sponge and wipe the plate", ""),
        ("pick up the cup and put it back", ""),
        ("open the door and close it", ""),
        ("open the drawer, put the pen inside and close it", ""),
        ("go to the shelf and pick up the cup", ""),
        ("don't put the cup in the sink", ""),
        ("if the cup is empty, put it in the sink", ""),
        ("the cup is in the sink", ""),
        ("open the gripper", ""),
        ("take 5 mL of buffer", ""),
    ],
)
def test_a_step_claims_only_what_a_camera_could_see(text, expected):
    assert said(claims_in(text)) == expected


def test_a_call_claims_its_effects_by_spoken_names():
    arguments = (Argument("object", "red cup", "cup_2"), Argument("target", "tray", "t1"))
    call = Event(
        text="anything", skill="place", arguments=arguments, entities=(Entity("cup_2", location="t1"),)
    )
    assert claims_of(call) == (Claim(Change.PLACED, "red cup", "tray"),)
    switched = Entity("lamp", attributes=(KeyValue("on", "true"),))
    assert claims_of(Event(skill="turn_on", entities=(switched,))) == ()


WORDS = "put pick up open close move the it them cup cups lid in on of to and then not left , . 2".split()


@given(st.lists(st.sampled_from(WORDS), max_size=14))
def test_any_claim_names_its_thing_and_a_placing_its_target(words):
    for claim in claims_in(" ".join(words)):
        assert bool(claim.thing) == (claim.change != Change.OTHER)
        assert bool(claim.target) == (claim.change == Change.PLACED)
