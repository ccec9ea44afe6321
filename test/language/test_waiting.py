import pytest

from stepgraph.language.waiting import waiting_time


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("Wait 10 minutes.", 600),
        ("wait for 1 h 30 min", 5400),
        ("Pause for thirty seconds", 30),
        ("Let the dough rest for half an hour.", 1800),
        ("Wait until it boils.", None),
        ("Wait 5-10 min.", None),
        ("Wait 5 min, then stir.", None),
        ("Wait 5.", None),
        ("Wait for 5 mL.", None),
        ("Do not wait 5 min.", None),
        ("Spin for 30 s.", None),
    ],
)
def test_only_a_bare_wait_of_one_length_has_a_time(text, seconds):
    assert waiting_time(text) == seconds
