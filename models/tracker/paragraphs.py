"""Algorithm 1: evolving the scene graph through a text whose entities are given."""

from collections.abc import Sequence
from functools import partial

from stepgraph.models.tracker.config import Decoding
from stepgraph.models.tracker.prediction import Prediction, blend
from stepgraph.models.tracker.scene import UNDECIDED, build_scene
from stepgraph.models.tracker.tracker import Tracker

_PLAIN = Decoding()


def predict_paragraph(
    tracker: Tracker,
    steps: Sequence[str],
    names: Sequence[str],
    decoding: Decoding = _PLAIN,
    *,
    robot: bool = False,
) -> list[list[Prediction]]:
    """For each entity, a prediction a step. Only with `decoding.hindsight` has it seen the later steps.

    The encoder runs once a step, or twice with hindsight, however many entities there are.
    """
    read = partial(_read, tracker, steps, names, decoding, robot)
    rows = read(hindsight=False)
    if not decoding.hindsight:
        return rows
    return [
        [blend(*pair, decoding.hindsight) for pair in zip(*both, strict=True)]
        for both in zip(rows, read(hindsight=True), strict=True)
    ]


def _read(
    tracker: Tracker,
    steps: Sequence[str],
    names: Sequence[str],
    decoding: Decoding,
    robot: bool,
    hindsight: bool,
) -> list[list[Prediction]]:
    network, reasoner = tracker.network, tracker.reasoner(decoding)
    inputs = [
        network.tokenize(step, steps[:at], names, robot=robot, later=steps[at + 1 :] if hindsight else ())
        for at, step in enumerate(steps)
    ]
    states = [UNDECIDED] * len(names)
    rows: list[list[Prediction]] = [[] for _ in names]
    for index, (tokenized, encoded) in enumerate(zip(inputs, network.encode(inputs), strict=True)):
        things = tracker.noun_phrases(tokenized, steps[index], steps[:index])
        scene = build_scene(tokenized, things, states, tracker.knowledge)
        for entity, prediction in enumerate(network.predict(tokenized, encoded, scene)):
            rows[entity].append(prediction)
            if decoding.remembers:
                states[entity] = reasoner.step(states[entity], prediction).after
    return rows
