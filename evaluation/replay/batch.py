"""Replays many bags. A bad one is reported, and the rest go on."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from stepgraph.bags.annotations import Annotation, assign
from stepgraph.bags.layout import bag_name, find_bags
from stepgraph.bags.reader import Bag
from stepgraph.bags.topics import Topics, choose_topics
from stepgraph.bags.writer import check_unused
from stepgraph.evaluation.replay.models import Models
from stepgraph.evaluation.replay.output import write_output
from stepgraph.evaluation.replay.runs import Row, Run, finish
from stepgraph.task.errors import InputError

log = logging.getLogger(__name__)


@dataclass
class Results:
    runs: list[Run] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def warn(self, warning: str) -> None:
        """Log a warning, and keep it for the summary."""
        log.warning("warning: %s", warning)
        self.warnings.append(warning)


@dataclass(frozen=True)
class Batch:
    """`on_row` hears each bag's name and row as soon as it is answered."""

    models: Models
    annotations: Sequence[Annotation] = ()
    instruction_topic: str = ""
    image_topic: str = ""
    output: Path | None = None
    detections_topic: str = ""
    on_row: Callable[[str, Row], None] = lambda name, row: None

    def replay(self, paths: Sequence[Path]) -> Results:
        """With one bag, its error is raised. With several, `output` is a folder of bags."""
        names = _names(paths)
        if self.output:
            check_unused(self.output)
        results = Results()
        rows, notes = assign(self.annotations, list(names)) if self.annotations else ({}, [])
        for note in notes:
            results.warn(note)
        for path, name in names.items():
            with ExitStack() as stack:
                try:
                    bag = stack.enter_context(_open(path, name))
                    topics = self._topics(bag, rows.get(path, ()))
                except (InputError, OSError) as error:
                    if len(names) == 1:
                        raise
                    log.error("skipped %s", error)
                    results.failed.append(str(error))
                    continue
                run = self._run(name, bag, topics, rows.get(path, ()))
                if self.output:
                    write_output(self.output / name if len(names) > 1 else self.output, bag, topics, run)
            results.runs.append(run)
            for warning in run.warnings:
                results.warn(f"{name}: {warning}")
        if not results.runs:
            raise InputError(f"none of the {len(names)} bags could be replayed")
        return results

    def _topics(self, bag: Bag, annotations: Sequence[Annotation]) -> Topics:
        """Everything that can be wrong with a bag shows here, before any model is loaded for it."""
        try:
            for row in annotations:
                row.time_in(bag.start, bag.end)
            named = self.instruction_topic, self.image_topic, self.detections_topic
            topics = choose_topics(bag, *named, annotated=bool(annotations))
            if self.models.recorded and topics.next_steps is None:
                raise InputError(f"{bag.path}: --recorded needs next_steps, and the bag has none")
        except InputError as error:
            unlisted = ["no row of the annotations names it"] if self.annotations and not annotations else []
            raise InputError("; ".join([str(error), *unlisted, *bag.warnings])) from error
        return topics

    def _run(self, name: str, bag: Bag, topics: Topics, annotations: Sequence[Annotation]) -> Run:
        replayer, rows = self.models.replayer(topics), []
        expected = topics.instructions.count if topics.instructions else len(annotations)
        total = None if topics.observations or topics.detections else expected
        for row in tqdm(replayer.rows(bag, topics, annotations), name, total, unit="event", mininterval=1):
            self.on_row(name, row)
            rows.append(row)
        return finish(name, bag, rows)


def _names(paths: Sequence[Path]) -> dict[Path, str]:
    """Each bag once, with a name of its own. A path that holds none is kept, to be reported."""
    bags = {bag.resolve(): bag for path in paths for bag in find_bags(path) or [path]}
    counts, names = Counter[str](), {}
    for bag in bags.values():
        name = bag_name(bag)
        counts[name] += 1
        names[bag] = name if counts[name] == 1 else f"{name} ({counts[name]})"
    return names


def _open(path: Path, name: str) -> Bag:
    with tqdm(desc=f"reading {name}", unit="msg", leave=False, delay=1, mininterval=1) as bar:

        def show(count: int, total: int | None) -> None:
            bar.total = total
            bar.update(count - bar.n)

        return Bag(path, show)
