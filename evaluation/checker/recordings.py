"""The samples in bags and other files. In a bag, a step worked if it was reported and never taken back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from stepgraph.bags.annotations import Annotation, assign
from stepgraph.bags.inputs import Camera
from stepgraph.bags.layout import find_bags
from stepgraph.bags.playback import FrameSettings, play, session_without_models
from stepgraph.bags.reader import Bag
from stepgraph.bags.topics import Topics, choose_topics
from stepgraph.evaluation.checker.samples import Outcome, Sample, episode_samples, pair_samples
from stepgraph.runtime.checking.attempts import Attempt
from stepgraph.runtime.checking.watch import Watch
from stepgraph.runtime.frames import Frame
from stepgraph.runtime.settings import MAX_FRAME_AGE
from stepgraph.task.checks import withdraws
from stepgraph.task.errors import InputError
from stepgraph.task.images import crop
from stepgraph.task.vocabulary import Kind


@dataclass(frozen=True)
class Recordings:
    """How bags are read: the options of `stepgraph replay` with the same names."""

    annotations: Sequence[Annotation] = ()
    instruction_topic: str = ""
    image_topic: str = ""
    roi: tuple[int, ...] = ()

    def samples(self, paths: Sequence[Path]) -> Iterator[Sample]:
        """Those of bags, of folders of bags or of episodes, and of `.jsonl` files of pairs, one at a time."""
        bags = []
        for path in paths:
            if path.suffix.lower() == ".jsonl":
                yield from pair_samples(path)
            elif episodes := sorted(path.rglob("episode.json")):
                yield from (sample for episode in episodes for sample in episode_samples(episode))
            else:
                bags += find_bags(path) or [path]
        rows = assign(self.annotations, bags)[0] if self.annotations else {}
        for path in bags:
            with Bag(path) as bag:
                yield from self._of_bag(bag, rows.get(path, ()))

    def _of_bag(self, bag: Bag, rows: Sequence[Annotation]) -> Iterator[Sample]:
        topics = choose_topics(
            bag, instruction_topic=self.instruction_topic, image_topic=self.image_topic, annotated=bool(rows)
        )
        if topics.images is None:
            raise InputError(f"{bag.path} holds no images")
        camera = Camera(bag, topics)
        for attempt, outcome in _attempts(bag, topics, camera, rows):
            if attempt.before is None or attempt.after is None:
                continue
            first, last = attempt.before.frame, attempt.after.frame
            ends: dict[Outcome, Frame | None] = {outcome: last}
            if outcome == Outcome.WORKED:  # failures are rare, so the start of a step stands in for one
                quarter = (3 * first.received.nanoseconds + last.received.nanoseconds) // 4
                ends[Outcome.UNFINISHED] = camera.image_at(quarter - camera.now(0).nanoseconds)
            for outcome, end in ends.items():
                if end and end.received != first.received:
                    before, after = (crop(frame.pixels(), self.roi) for frame in (first, end))
                    name = f"{bag.path}@{attempt.step.revision}"
                    yield Sample(str(bag.path), name, attempt.claims, outcome, before, after)


def _attempts(
    bag: Bag, topics: Topics, camera: Camera, rows: Sequence[Annotation]
) -> Iterator[tuple[Attempt, Outcome]]:
    """An attempt is given once the next has begun, since an event after it may still take it back."""
    session, watch = session_without_models(), Watch()
    latest: tuple[Attempt, Outcome] | None = None
    for played in play(bag, topics, session, FrameSettings(), rows):
        event = played.event
        if played.refusal or event.kind == Kind.OBSERVATION:
            continue
        attempt = watch.follow(event, camera.shot(event, played.time, MAX_FRAME_AGE))
        if latest and withdraws(event, latest[0].step):
            latest = latest[0], Outcome.FAILED
        elif event.kind == Kind.UNDO:
            latest = None
        elif event.kind in (Kind.GOAL, Kind.STEP, Kind.FAILED):
            yield from [latest] if latest else []
            outcome = Outcome.WORKED if event.kind == Kind.STEP else Outcome.FAILED
            latest = (attempt, outcome) if attempt else None
    yield from [latest] if latest else []
