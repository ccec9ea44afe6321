from types import SimpleNamespace

from stepgraph.runtime.checking.lookout import Lookout
from stepgraph.task.messages import Header, Time


def test_only_what_is_there_is_found_and_a_covered_camera_finds_nothing(checker, table):
    lookout = Lookout(checker.networks.detector, ["red ball", "white plate", "hammer", "mug"])

    def look(name):
        return lookout.look(SimpleNamespace(pixels=lambda: table[name], header=Header(), taken=Time(1)))

    boxes = {one.label: one.box for one in look("before").found}
    assert set(boxes) <= {"red ball", "white plate"}
    assert boxes["white plate"].contains((450, 290, 0))
    assert look("covered") is None
