"""From settings to loaded objects. Users' files are read first, so that a mistake shows at once."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stepgraph.language.lexicon import use_lexicon
from stepgraph.language.manuals import read_procedures
from stepgraph.runtime.settings import Settings
from stepgraph.task.files.skills import read_skills
from stepgraph.task.files.worlds import read_world
from stepgraph.task.procedures import Procedure
from stepgraph.task.scenes import Scene

if TYPE_CHECKING:
    from stepgraph.models.embedder import Embedder
    from stepgraph.models.planner import Planner
    from stepgraph.runtime.advice.advisor import Advisor
    from stepgraph.runtime.advice.library import Library
    from stepgraph.runtime.world import StepReader

Reader = Callable[..., list[Procedure]]


def load_advisor(settings: Settings, read: Reader = read_procedures) -> Advisor:
    """In `library_only` mode no planner is loaded. `read` turns the library's paths into procedures."""
    return _advisor(settings, read, lambda load, _: load())


def load_on_demand(settings: Settings, read: Reader = read_procedures) -> tuple[Advisor, StepReader]:
    """An advisor and a tracker whose models load at their first use. A proven plan uses none."""
    from stepgraph.models.checkpoint import find_checkpoint

    find_checkpoint("planner", settings.checkpoint)
    tracker = load_tracker_on_demand(settings)
    return _advisor(settings, read, _Deferred), tracker


def load_tracker_on_demand(settings: Settings) -> StepReader:
    """A tracker whose model loads when it first has to read text."""
    from stepgraph.models.checkpoint import find_checkpoint

    find_checkpoint("tracker", settings.tracker_checkpoint)
    tracker: Any = _Deferred(lambda: load_tracker(settings), settings.tracker_checkpoint)
    return tracker


class _Deferred:
    def __init__(self, load: Callable[[], object], checkpoint: str) -> None:
        self._load, self.name = cache(load), Path(checkpoint).resolve().name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._load(), attribute)


def _advisor(settings: Settings, read: Reader, get: Callable[[Callable[[], Any], str], Any]) -> Advisor:
    from stepgraph.runtime.advice.advisor import Advisor
    from stepgraph.runtime.advice.proposals import Grounder

    use_lexicon(settings.lexicon)
    skills = read_skills(settings.skills) if settings.skills else None
    library = load_library(settings, read)
    planner = (
        None if settings.mode == "library_only" else get(lambda: load_planner(settings), settings.checkpoint)
    )
    grounder = Grounder(skills, get(lambda: _load_embedder(settings), "")) if skills else None
    return Advisor(planner, settings, library, grounder)


def _load_embedder(settings: Settings) -> Embedder:
    from stepgraph.models.embedder import Embedder

    return Embedder.load(settings.device)


def load_planner(settings: Settings) -> Planner:
    """The planner of `checkpoint`, with hints from `corpus`."""
    no_hints = [name.lower() for name in settings.corpus] == ["none"]
    corpus = [] if no_hints else read_procedures(*settings.corpus) if settings.corpus else None

    from stepgraph.models.planner import Planner

    return Planner.load(settings.checkpoint, corpus=corpus, **settings.hardware)


def load_library(settings: Settings, read: Reader = read_procedures) -> Library | None:
    """The procedures of `library`, or None if it names none."""
    if not settings.library:
        return None
    procedures = read(*settings.library)

    from stepgraph.runtime.advice.library import Library

    return Library(procedures, _load_embedder(settings))


def load_start(settings: Settings) -> Scene:
    """The world at the start."""
    return read_world(settings.world) if settings.world else ()


def load_tracker(settings: Settings) -> StepReader:
    """What reads steps into the world."""
    from stepgraph.runtime.world import StepReader

    use_lexicon(settings.lexicon)
    return StepReader.load(settings.tracker_checkpoint, knowledge=settings.knowledge, **settings.hardware)
