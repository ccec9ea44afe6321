import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of public data, which is not part of the project."""
    folder = Path(os.environ.get("STEPGRAPH_SHARED") or Path(__file__).resolve().parents[2] / "shared")
    if not (folder / "data").is_dir():
        pytest.skip(f"no data at {folder}; set STEPGRAPH_SHARED")
    return folder


@pytest.fixture(scope="session")
def planner():
    from stepgraph.models.planner import Planner

    return Planner.load()


@pytest.fixture(scope="session")
def tracker():
    from stepgraph.runtime.world import StepReader

    return StepReader.load()


@pytest.fixture(scope="session")
def captioner():
    from stepgraph.models.captioner import Captioner

    return Captioner.load()


@pytest.fixture(scope="session")
def embedder():
    from stepgraph.models.embedder import Embedder

    return Embedder.load()


@pytest.fixture(scope="session")
def checker():
    from stepgraph.models.checker import Checker

    return Checker.load()


@pytest.fixture(scope="session")
def table():
    """Pictures from one camera, each with its own sensor noise, of a ball that is to go on a plate."""
    import numpy as np

    from stepgraph.evaluation.bench.workload import before_and_after

    before, after = before_and_after(0)
    beside = before.copy()
    beside[200:320, 60:180], beside[56:176, 204:324] = after[200:320, 60:180], before[200:320, 60:180]
    scenes = {"before": before, "unmoved": before, "placed": after, "beside": beside, "covered": before // 40}
    scenes["half covered"] = np.where(np.arange(640)[:, None] < 260, np.uint8(90), after)
    noise = np.random.default_rng(0).integers(3, size=(len(scenes), *before.shape), dtype=np.uint8)
    return dict(zip(scenes, np.array([*scenes.values()]) + noise, strict=True))
