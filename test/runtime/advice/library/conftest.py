from pathlib import Path

import pytest

from stepgraph.language.manuals import read_procedures
from stepgraph.runtime.advice.library import Library
from stepgraph.runtime.advice.library.following import follow
from stepgraph.runtime.advice.situation import Situation
from stepgraph.runtime.settings import Settings
from stepgraph.task.events import parse_instruction
from stepgraph.task.messages import Event
from stepgraph.task.progress import Task


@pytest.fixture(scope="package", autouse=True)
def own_cache(tmp_path_factory, embedder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="package")
def site(embedder):
    return Library(read_procedures(Path(__file__).with_name("site.md")), embedder)


@pytest.fixture(scope="package")
def advise():
    """The library's answer after a goal and further instructions."""

    def advise(library, goal, *instructions, strict=False, world=()):
        task = Task().after(Event(kind="goal", text=goal))
        for event in map(parse_instruction, instructions):
            task = task.after(Event(kind=event.kind or "step", text=event.text))
        return follow(library, Situation(task, tuple(world), True, Settings(), None), strict)

    return advise
