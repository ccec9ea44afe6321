import numpy as np
import pytest

from stepgraph.models.tracker.config import Decoding
from stepgraph.models.tracker.prediction import Prediction, Tag
from stepgraph.models.tracker.reasoner import TRANSITIONS_SHAPE, StateReasoner
from stepgraph.models.tracker.words import readable
from stepgraph.runtime.world import StepReader, World
from stepgraph.task.messages import Event


class SilentNetwork:
    """Never sees a change, so that the rules are tested alone, and quickly."""

    name = "silent"
    cut = staticmethod(readable)
    robot_reasoner = StateReasoner(Decoding(), np.zeros(TRANSITIONS_SHAPE, np.float32))

    def things_named(self, step):
        return []

    def predict(self, step, earlier, names, states, places):
        tags = np.where(np.arange(len(Tag)) == Tag.EXIST, 0, -20).astype(np.float32)
        return [Prediction(tags, {}, {}, True) for _ in names]


@pytest.fixture(scope="session")
def rules():
    return StepReader(SilentNetwork())


@pytest.fixture(scope="session")
def play():
    """The graph after each step of a story whose steps `|` divides."""

    def graphs(reader, steps, start=()):
        world = World(reader, start)
        world.apply(Event(revision=1, kind="goal", text="work"))
        told = [
            world.apply(Event(revision=n, kind="step", text=s)) for n, s in enumerate(steps.split("|"), 2)
        ]
        assert not any(graph.message for graph in told)
        return told

    return graphs
