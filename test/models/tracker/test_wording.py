import pytest

from stepgraph.models.tracker.wording import spelled_out, split_denials
from stepgraph.task.messages import Entity


@pytest.mark.parametrize(
    ("step", "rest"),
    [
        ("please don't put the knife in the sink.", ""),
        ("do not move the cups, the plates or the pans", ""),
        ("don't drop the cup; put it on the rack", "put it on the rack"),
        ("never leave it there, hang it on the hook", "hang it on the hook"),
        ("take the lid but don't move the pot", "take the lid"),
        ("don't forget to take the keys", "don't forget to take the keys"),
    ],
)
def test_only_what_was_done_is_read(step, rest):
    assert split_denials(step)[1] == rest


def test_one_takes_the_noun_of_a_known_thing():
    known = [Entity(name, name, location="mat") for name in ("red cube", "tall jar")]
    assert spelled_out("Put the green one on the tall one", known) == "put the green cube on the tall jar"
    assert spelled_out("take another one", known) == "take another jar"
    assert spelled_out("take the red one", []) == "take the red one"
