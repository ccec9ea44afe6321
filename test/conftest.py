import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of public data and warm starts, which is not part of the project."""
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
