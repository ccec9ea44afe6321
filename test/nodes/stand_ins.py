"""Runs a real node with models that start at once, say what they were given, and fail or stall on request.

`python stand_ins.py FOLDER NODE --ros-args ...`. While FOLDER/NAME exists, the model called NAME stalls,
and FOLDER/NAME.entered says that it has begun to.
"""

import sys
import time
from importlib import import_module
from pathlib import Path

from stepgraph.node_support.running import run

folder, node = Path(sys.argv.pop(1)), sys.argv.pop(1)
sys.modules["scipy"] = sys.modules["sklearn"] = None  # nltk starts faster without
sys.modules["vision_msgs"] = None  # it is optional


def stall(name):
    while (folder / name).exists():
        (folder / f"{name}.entered").touch()
        time.sleep(0.02)


class Model:
    name = "stand-in"

    def __init__(self):
        stall("load")
        self.weights = b"w" * 40_000_000

    @classmethod
    def load(cls, name="", **_):
        from stepgraph.task.errors import ModelError

        if name == "missing":
            raise ModelError("there is no checkpoint at missing")
        return cls()


class Planner(Model):
    done_threshold = 0.5

    def propose(self, query, count=5, explain=False):
        from stepgraph.models.planner import Proposal
        from stepgraph.task.messages import Candidate

        stall("planner")
        if "explode" in (query.steps or [query.goal])[-1]:
            raise RuntimeError("the planner exploded")
        done = len(query.steps)
        steps = tuple(Candidate(f"do step {done + 1} in way {n}", 0.1, "generated") for n in range(count))
        return Proposal(steps, float(query.goal == f"take {done} steps"))


class Tracker(Model):
    def read(self, step, earlier=(), known=()):
        from stepgraph.runtime.world import Reading

        stall("tracker")
        if "shatter" in step:
            raise RuntimeError("the tracker shattered")
        words = [word for word in step.lower().rstrip(".").split() if word != "the"]
        if len(words) != 4 or words[0] != "put":
            return []
        return [Reading(words[1], words[1], True, "?", True, words[3], 0.9)]


class Captioner(Model):
    def begin(self, pixels):
        (folder / "begun").write_text(str(pixels[0, 0].tolist()))

    def advance(self):
        time.sleep(0.01)
        return (folder / "ahead").exists()

    def caption(self, pixels):
        stall("captioner")
        with (folder / "captioned").open("a") as file:
            file.write("x")
        if not pixels.any():
            raise RuntimeError("the captioner saw nothing")
        means = pixels.mean(axis=(0, 1))
        colour = "grey" if means.max() - means.min() < 30 else ("red", "green", "blue")[means.argmax()]
        return f"{colour} {pixels.shape[1]}x{pixels.shape[0]}"


def create():
    if node == "planner_node":
        import_module("stepgraph.models.planner").Planner = Planner
        import_module("stepgraph.models.captioner").Captioner = Captioner
    elif node == "tracker_node":
        import_module("stepgraph.runtime.world").StepReader.load = Tracker.load
    module = import_module(f"stepgraph.{node}.node")
    module.device_name = lambda _: "cpu"  # the real one imports torch
    return getattr(module, node.title().replace("_", ""))()


run(create)
