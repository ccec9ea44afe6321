"""From settings to loaded objects. Users' files are read first, so that a mistake shows at once."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from stepgraph.runtime.settings import Settings
from stepgraph.task.files.procedures import read_procedures
from stepgraph.task.files.skills import read_skills
from stepgraph.task.files.worlds import read_world
from stepgraph.task.procedures import Procedure
from stepgraph.task.scenes import Scene

if TYPE_CHECKING:
    from stepgraph.models.planner import Planner
    from stepgraph.models.tracker import Tracker
    from stepgraph.runtime.advice.advisor import Advisor
    from stepgraph.runtime.advice.library import Library

Reader = Callable[..., list[Procedure]]


def load_advisor(settings: Settings, read: Reader = read_procedures) -> Advisor:
    """In `library_only` mode no planner is loaded. `read` turns the library's paths into procedures."""
    skills = read_skills(settings.skills) if settings.skills else None
    library = load_library(settings, read)
    planner = None if settings.mode == "library_only" else load_planner(settings)

    from stepgraph.models.embedder import Embedder
    from stepgraph.runtime.advice.advisor import Advisor
    from stepgraph.runtime.advice.proposals import Grounder

    return Advisor(
        planner, settings, library, Grounder(skills, Embedder.load(settings.device)) if skills else None
    )


def load_planner(settings: Settings) -> Planner:
    corpus = None
    if settings.corpus:
        corpus = [] if settings.corpus == ("none",) else read_procedures(*settings.corpus)

    from stepgraph.models.planner import Planner

    return Planner.load(
        settings.checkpoint, corpus=corpus, device=settings.device, precision=settings.precision
    )


def load_library(settings: Settings, read: Reader = read_procedures) -> Library | None:
    if not settings.library:
        return None
    procedures = read(*settings.library)

    from stepgraph.models.embedder import Embedder
    from stepgraph.runtime.advice.library import Library

    return Library(procedures, Embedder.load(settings.device))


def load_start(settings: Settings) -> Scene:
    """The world at the start."""
    return read_world(settings.world) if settings.world else ()


def load_tracker(settings: Settings) -> Tracker:
    from stepgraph.models.tracker import Tracker

    return Tracker.load(
        settings.tracker_checkpoint,
        device=settings.device,
        precision=settings.precision,
        knowledge=settings.knowledge or None,
    )
