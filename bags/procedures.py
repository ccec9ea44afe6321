"""Bags as procedures, for training and for the library."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from stepgraph.bags.annotations import Annotation, assign, read_annotations
from stepgraph.bags.hindsight import Episode, look_back
from stepgraph.bags.layout import find_bags
from stepgraph.language.manuals import read_procedures
from stepgraph.task.errors import InputError
from stepgraph.task.files.procedures import is_procedure_file
from stepgraph.task.places import plain
from stepgraph.task.procedures import Procedure
from stepgraph.task.vocabulary import Kind

if TYPE_CHECKING:
    from stepgraph.runtime.frames import Captioning

log = logging.getLogger(__name__)


class _Run(NamedTuple):
    procedure: Procedure
    finished: bool


def read_sources(
    *paths: str | Path,
    annotations: Path | None = None,
    captioning: Captioning | None = None,
    image_topic: str = "",
) -> list[Procedure]:
    """Every procedure in the files, bags and folders of either.

    A bag gives one procedure for each task that was not cancelled, reset or broken off, without its failed
    and undone steps. Captions come from its events, or else from its frames if `captioning` is given.
    A bad bag is logged and left out, unless nothing else was read.
    """
    procedures: list[Procedure] = []
    bags: list[Path] = []
    for path in (Path(path).expanduser() for path in paths):
        found = find_bags(path)
        bags += found
        procedures += read_procedures(*_beside(path, found)) if found else read_procedures(path)
    rows, notes = assign(read_annotations(annotations), bags) if annotations else ({}, [])
    for note in notes:
        log.warning("%s", note)
    errors, runs = [], []
    for bag in bags:
        try:
            runs += _read_bag(bag, rows.get(bag, ()), captioning, image_topic if captioning else "none")
        except InputError as error:
            errors.append(error)
    procedures += _whole(runs)
    if errors and not procedures:
        raise errors[0]
    for problem in errors:
        log.warning("left out %s", problem)
    return procedures


def _whole(runs: Sequence[_Run]) -> Iterator[Procedure]:
    """Followed as a procedure, a run that was broken off would say `done` half-way."""
    shortest: dict[str, int] = {}
    for procedure in (run.procedure for run in runs if run.finished):
        goal, length = plain(procedure.goal), len(procedure.steps)
        shortest[goal] = min(length, shortest.get(goal, length))
    for procedure, finished in runs:
        if finished or len(procedure.steps) >= shortest.get(plain(procedure.goal), 0):
            yield procedure
        else:
            log.warning("left out %s: it has no `done:`, and stops short of the runs that do", procedure.id)


def _beside(path: Path, bags: Sequence[Path]) -> Iterator[Path]:
    """The procedure files in a folder that holds bags too."""
    if path in bags or (path.name.startswith(".") and path.name != ".."):
        return
    if path.is_dir():
        for child in sorted(path.iterdir()):
            yield from _beside(child, bags)
    elif is_procedure_file(path):
        yield path


def _read_bag(
    path: Path, annotations: Sequence[Annotation], captioning: Captioning | None, image_topic: str
) -> list[_Run]:
    # Not at the top: most callers have only files, and need not wait for rosbags and OpenCV.
    from stepgraph.bags.playback import FrameSettings, play, session_without_models
    from stepgraph.bags.reader import Bag
    from stepgraph.bags.topics import choose_topics, instruction_topics

    episodes: list[Episode] = []
    with Bag(path) as bag:
        for name in [""] if annotations else [topic.name for topic in instruction_topics(bag)]:
            topics = choose_topics(bag, name, image_topic, "none", annotated=bool(annotations))
            taken = play(bag, topics, session_without_models(), FrameSettings(captioning), annotations)
            episodes += look_back([item.event for item in taken if item.event.revision])[0]
    for warning in bag.warnings:
        log.warning("%s: %s", path, warning)
    kept = [episode for episode in episodes if episode.steps and episode.ending in ("", Kind.DONE)]
    if not kept:
        raise InputError(f"{path}: it holds no task with steps that was not cancelled")
    names = [bag.name] if len(kept) == 1 else [f"{bag.name}-{n}" for n in range(1, len(kept) + 1)]
    return [_Run(_procedure(e, n, path), e.ending == Kind.DONE) for e, n in zip(kept, names, strict=True)]


def _procedure(episode: Episode, name: str, path: Path) -> Procedure:
    captions = tuple(step.caption for step in episode.steps)
    return Procedure(
        goal=episode.goal,
        steps=tuple(step.text for step in episode.steps),
        subgoal=episode.subgoals[0] if len(set(episode.subgoals)) == 1 else "",
        id=name,
        captions=captions if any(captions) else (),
        origin=str(path),
    )
