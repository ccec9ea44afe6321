"""`stepgraph eval checker`."""

from stepgraph.cli import options
from stepgraph.cli.checker_data import Data, samples_in, show_scores


def eval_checker(
    data: Data,
    checker: options.Checker = "default",
    annotations: options.Annotations = None,
    instruction_topic: options.InstructionTopic = "",
    image_topic: options.ImageTopic = "",
    roi: options.Roi = "",
    device: options.Device = "auto",
    precision: options.Precision = "auto",
    as_json: options.Json = False,
) -> None:
    """Score a checker on steps whose outcome is known. A contradicted success is a false alarm."""
    samples = samples_in(data, annotations, instruction_topic, image_topic, roi)

    from stepgraph.evaluation.checker.readings import read_all
    from stepgraph.evaluation.checker.scores import score
    from stepgraph.models.checker import Checker

    model = Checker.load(checker, device=device, precision=precision)
    readings = read_all(model.networks, samples)
    checks = [model.judge.check(reading.found) for reading in readings]
    show_scores(f"The checker {checker}", score(readings, checks), as_json)
