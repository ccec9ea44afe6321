import pytest

from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.session import Session
from stepgraph.runtime.world import Reading
from stepgraph.runtime.world.detectors import Detections
from stepgraph.task.messages import Event, Header, Time


class Mover:
    """Reads `ID to PLACE`."""

    name = "mover"

    def read(self, step, earlier, known):
        thing, place = step.split(" to ")
        return [Reading(thing, thing, True, "?", True, place, 0.9)]


class Room:
    """A session that is fed as the node feeds it, on a clock that the test turns."""

    def __init__(self, start=(), mobile=False):
        self.session, self.mobile = Session(Advisor(None), Mover(), start), mobile
        self.detectors = self.session.planning.detectors
        self.seconds, self.events = 1000.0, []

    @property
    def now(self):
        return Time.from_nanoseconds(round(self.seconds * 1e9))

    @property
    def world(self):
        return {entity.id: entity for entity in self.session.world.graph.entities}

    @property
    def places(self):
        return {id_: entity.location for id_, entity in self.world.items()}

    def say(self, text):
        self._arrive(Event(Header(self.now), kind="reset" * (text == "reset:"), text=text))

    def observe(self, *entities, times=1, rate=30, lag=0.0):
        for _ in range(times):
            stamp = Time.from_nanoseconds(round((self.seconds - lag) * 1e9))
            self._arrive(Event(Header(stamp), kind="observation", entities=entities))
            self.wait(1 / rate)

    def detect(self, *found, times=1, rate=30, frame="map"):
        for _ in range(times):
            in_space = any(one.box.size[2] for one in found)
            self.detectors.receive(Detections(Header(self.now, frame), found, in_space), self.now)
            self.wait(1 / rate)

    def wait(self, seconds):
        self.seconds += seconds
        if draft := self.detectors.news(self.session.planning.scene, self.now, self.mobile):
            self._take(draft)

    def _arrive(self, draft):
        if not self.detectors.takes(draft, self.now):
            self._take(draft)

    def _take(self, draft):
        self.events += filter(None, [self.session.take(draft, self.now)])


@pytest.fixture
def new_room():
    return Room


@pytest.fixture
def room():
    return Room()
