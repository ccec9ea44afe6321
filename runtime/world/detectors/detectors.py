"""Everything that detectors report, held until the world has time for it."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from stepgraph.runtime.settings import JITTER, MIN_SCORE, UNSEEN_AFTER
from stepgraph.runtime.world.detectors.identity import Identities
from stepgraph.runtime.world.detectors.losses import losses
from stepgraph.runtime.world.detectors.reception import LONGEST_GAP, Reception, key_of
from stepgraph.runtime.world.detectors.statements import Comparison
from stepgraph.runtime.world.detectors.tracks import SURE, Report, Track, seconds
from stepgraph.runtime.world.detectors.vision import Detections
from stepgraph.task.events import MAX_EVENT_ENTITIES
from stepgraph.task.history import RUNNING_DETECTOR
from stepgraph.task.messages import Entity, Event, Header, Observation, Time
from stepgraph.task.places import EntityIndex
from stepgraph.task.scenes import Scene
from stepgraph.task.vocabulary import Kind


@dataclass(frozen=True)
class DetectorSettings:
    """The planner node's parameters of the same names."""

    min_score: float = MIN_SCORE
    unseen_after: float = UNSEEN_AFTER
    jitter: float = JITTER


def draft_of(observation: Observation, received: Time) -> Event:
    """The draft event for a message on `observation`. One with no stamp was made when it came."""
    stamp = observation.header.stamp
    header = replace(observation.header, stamp=received if stamp == Time() else stamp)
    return Event(header, kind=Kind.OBSERVATION, entities=observation.entities, extras=observation.extras)


class Detectors:
    """Tell it each input as it arrives, and ask for `news` whenever there is time. Any thread may call it."""

    def __init__(self, settings: DetectorSettings | None = None) -> None:
        self.settings = settings or DetectorSettings()
        self._lock = threading.Lock()
        self._received = Reception()
        self._inherited: list[Event] = []
        self._now = Time()
        self._indexed: tuple[Scene, EntityIndex] = ((), EntityIndex())

    def takes(self, draft: Event, received: Time) -> bool:
        """Whether a checked input is a running detector's, which reaches the log through `news` alone.

        Ask this of each observation from the topic, and of each `reset`, which starts afresh.
        """
        with self._lock:
            if draft.kind == Kind.RESET:
                self._received = Reception()
            return draft.kind == Kind.OBSERVATION and self._received.observation(draft, received)

    def receive(self, detections: Detections, received: Time, source: str = "") -> None:
        """Take a frame of detections. `source` tells apart two detectors that look through one camera."""
        sure = tuple(one for one in detections.found if one.score >= self.settings.min_score)
        with self._lock:
            self._received.detections(replace(detections, found=sure), received, source)

    def inherit(self, events: Iterable[Event]) -> None:
        """Take a restored log, so that what vanished while the node was down goes unseen too."""
        self._inherited = [event for event in events if event.kind == Kind.OBSERVATION and event.entities]

    def began_with(self, event: Event) -> bool:
        """Whether an observation that looked like a one-off was the start of a running detector."""
        with self._lock:
            tracks = (self._received.tracks.get(key_of(stated)) for stated in event.entities)
            return any(t and t.stream.running and event.header in t.stream.opening for t in tracks)

    def news(self, scene: Scene, now: Time, mobile: bool = False) -> Event | None:
        """The draft of one observation with every change to `scene` that has settled by now, if there is any.

        `mobile` says that the robot can leave things behind, so that not all that it loses has gone.
        """
        with self._lock:
            if now < self._now:  # a bag or a simulation has begun again
                self._received = Reception()
            self._now = now
            if not self._received.tracks:
                return None
            if scene is not self._indexed[0]:
                self._indexed = scene, EntityIndex(scene)
            told = list(islice(self._statements(self._indexed[1], now, mobile), MAX_EVENT_ENTITIES))
            for track, _ in told:
                track.was = ""
        if not told:
            return None
        latest = max((track for track, _ in told), key=lambda track: track.last)
        draft, stream = latest.report.draft, latest.stream
        header = Header(now if latest.lost else latest.report.made, draft.header.frame_id)
        extras = (*draft.extras, RUNNING_DETECTOR) if stream.running or stream.whole_frames else draft.extras
        return Event(header, kind=Kind.OBSERVATION, entities=tuple(said for _, said in told), extras=extras)

    def _statements(self, index: EntityIndex, now: Time, mobile: bool) -> Iterator[tuple[Track, Entity]]:
        self._watch_inherited(index, now)
        tracks = self._identified(index, seconds(now))
        comparison = Comparison(index, tracks, now, self.settings.jitter)
        for track in self._received.tracks.values():
            if track.id and track.unchecked and (statement := comparison.news(track)):
                yield track, statement
        for track, statement in losses(index, tracks, now, self.settings.unseen_after, mobile):
            track.lost = True
            yield track, statement

    def _identified(self, index: EntityIndex, now: float) -> dict[str, Track]:
        """The tracks that have an entity, by its id. Those that will never get one are dropped."""
        known = self._received.tracks
        for track in [track for track in known.values() if _is_spent(track, index, now)]:
            del known[track.key]
        tracks = {track.id: track for track in known.values() if track.id}
        if new := [track for track in known.values() if not track.id and _is_real(track, now)]:
            identities = Identities(index, tracks)
            for track in sorted(new, key=lambda track: -track.box.area):  # holders before what they hold
                if earlier := identities.identify(track):
                    del known[earlier.key]
        return tracks

    def _watch_inherited(self, index: EntityIndex, now: Time) -> None:
        reception = self._received
        running = (track.stream for track in reception.tracks.values() if track.stream.running)
        if not self._inherited or (stream := next(running, None)) is None:
            return
        events, self._inherited = self._inherited, []
        theirs = (
            event.entities
            for event in events
            if RUNNING_DETECTOR in event.extras or any(key_of(e) in reception.tracks for e in event.entities)
        )
        report = Report(Event(), now, seconds(now))
        for stated in chain.from_iterable(theirs):
            if key_of(stated) not in reception.tracks and (entity := index.find(key_of(stated))):
                track = reception.track(entity.id, stream, stated, replace(report, made=entity.stamp))
                track.id, track.count = entity.id, SURE


def _is_real(track: Track, now: float) -> bool:
    """Whether a new thing has been there for long enough to tell what it is. A stray detection never has."""
    stream = track.stream
    confirmed = not (stream.whole_frames and stream.running and track.left_out) or track.count >= SURE
    return track.unchecked and confirmed and now - track.first >= stream.settle_time


def _is_spent(track: Track, index: EntityIndex, now: float) -> bool:
    if track.id:
        return track.lost and track.id not in index.by_id
    stale = now - track.last > LONGEST_GAP
    stray = track.stream.whole_frames and track.count < SURE and track.left_out >= SURE
    return stray or (stale and not track.unchecked)
