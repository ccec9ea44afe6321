from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from stepgraph.runtime.advice.library.alignment import Aligner, Report
from stepgraph.runtime.advice.library.place import Place, due
from stepgraph.runtime.advice.library.route import Route, Step


def align(steps, reports):
    """The next step's index, those skipped, and the report that fitted nothing. Only quotes match."""
    route = Route([Step(n, (), f"Do {step}.") for n, step in enumerate(steps, 1)])
    aligner = Aligner(route, lambda _, texts: [float("-inf")] * len(texts), strict=False)
    place = reduce(aligner.after, [Report(f"Do {report}.") for report in reports], ((Place(), 0.0),))[0][0]
    following = next((owed.at for owed in due(route, place)), len(route.stations))
    return following, tuple(owed.at for owed in place.skipped), place.stray


@given(st.text("xyz", min_size=1, max_size=20), st.integers(0, 20))
def test_steps_reported_in_order_are_counted_however_they_repeat(steps, done):
    assert align(steps, steps[:done]) == (len(steps[:done]), (), "")


@given(st.sets(st.integers(0, 11), min_size=1), st.integers(0, 4))
def test_gaps_are_named_and_asides_move_nothing(reported, asides):
    skipped = tuple(sorted(set(range(max(reported))) - reported))
    stray = "Do more." * bool(asides)
    assert align(range(12), [*sorted(reported), *["more"] * asides]) == (max(reported) + 1, skipped, stray)


@given(st.permutations(range(9)))
def test_steps_in_any_order_leave_none_skipped(order):
    assert align(range(9), order) == (9, (), "")
