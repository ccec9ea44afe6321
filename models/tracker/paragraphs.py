"""Algorithm 1: evolving the scene graph through a text whose entities are given."""

from collections.abc import Sequence

from stepgraph.models.tracker.forecast import Forecast
from stepgraph.models.tracker.scene import UNDECIDED, build_scene
from stepgraph.models.tracker.tracker import Tracker


def forecast_paragraph(
    tracker: Tracker, steps: Sequence[str], names: Sequence[str], *, robot: bool = False
) -> list[list[Forecast]]:
    """For each entity, a forecast a step. None of them has seen a later step.

    The encoder runs once a step, however many entities there are.
    """
    network = tracker.network
    reasoner = tracker.reasoner(network.config.robot if robot else network.config.stepwise)
    passages = [network.passage(step, steps[:index], names, robot=robot) for index, step in enumerate(steps)]
    states = [UNDECIDED] * len(names)
    rows: list[list[Forecast]] = [[] for _ in names]
    for index, (passage, encoded) in enumerate(zip(passages, network.encode(passages), strict=True)):
        things = tracker.noun_phrases(passage, steps[index], steps[:index])
        scene = build_scene(passage, things, states, tracker.knowledge)
        for entity, forecast in enumerate(network.forecast(passage, encoded, scene)):
            rows[entity].append(forecast)
            states[entity] = reasoner.step(states[entity], forecast).after
    return rows
