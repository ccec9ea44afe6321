"""Sorting messages into streams, and what they report into tracks. The world plays no part in it."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from stepgraph.runtime.settings import JITTER
from stepgraph.runtime.world.detectors.changes import same_value
from stepgraph.runtime.world.detectors.identity import follow
from stepgraph.runtime.world.detectors.layout import layout_of
from stepgraph.runtime.world.detectors.tracks import Report, Stream, Track, seconds
from stepgraph.runtime.world.detectors.vision import Detections
from stepgraph.task.events import MAX_EVENT_ENTITIES
from stepgraph.task.messages import Entity, Event, Time
from stepgraph.task.places import plain
from stepgraph.task.vocabulary import Kind

LONGEST_GAP = 3.0  # seconds between two messages on `observation` that are from one run of a detector
_MAX_TRACKS = 4 * MAX_EVENT_ENTITIES
_MAX_STREAMS = 64


class Reception:
    """`tracks` are by the sender's id or name, or else by a number, with the latest reported last."""

    def __init__(self) -> None:
        self.tracks: dict[str | int, Track] = {}
        self._numbers = count()
        self._streams: dict[str, Stream] = {}

    def observation(self, draft: Event, received: Time) -> bool:
        """Whether the message is a running detector's. It belongs to the stream that last had its things."""
        known = [self.tracks.get(key_of(stated)) for stated in draft.entities]
        twins = [] if all(known) else self._twins(draft, known)
        lately = (t for t in (*known, *twins) if t and seconds(received) - t.last <= LONGEST_GAP)
        streams = (track.stream for track in lately if not track.stream.whole_frames)
        stream = max(streams, key=lambda stream: stream.count, default=None) or Stream()
        places = zip(known, draft.entities, strict=True)
        repeats = all(t and same_value(t.stated.location, e.location, JITTER) for t, e in places)
        stream.add(draft.header, received, repeats)
        report = Report(draft, stream.made(draft.header.stamp, received), seconds(received))
        taken = stream.running or bool(twins)
        for stated in draft.entities:
            own = replace(report, made=stream.made(stated.stamp, received)) if stated.stamp.sec else report
            track = self.track(key_of(stated), stream, stated, own)
            track.add(stream, stated, own)
            if not taken:
                track.settle()
        return taken

    def detections(self, detections: Detections, received: Time, source: str) -> None:
        """Each `source` and `frame_id` is a detector of its own."""
        header, name = detections.header, f"{source} {detections.header.frame_id}"
        header = header if header.stamp != Time() else replace(header, stamp=received)
        stream = self._streams[name] = self._streams.pop(name, Stream(whole_frames=True))
        if len(self._streams) > _MAX_STREAMS:
            del self._streams[next(iter(self._streams))]
        stream.add(header, received, repeats=True)
        report = Report(
            Event(header, kind=Kind.OBSERVATION), stream.made(header.stamp, received), seconds(received)
        )
        if not stream.follows_things({one.id: one.label for one in detections.found if one.id}):
            detections = replace(detections, found=tuple(replace(one, id="") for one in detections.found))
        idless = [t for t in self.tracks.values() if t.stream is stream and not (t.stated.id or t.lost)]
        followed, found, statements = follow(detections.found, idless), {}, []
        for number, one in enumerate(detections.found):
            key = followed[number].key if number in followed else one.id or next(self._numbers)
            statements.append(Entity(one.id, one.label, confidence=one.score))
            found[self.track(key, stream, statements[-1], report)] = one
        report = replace(report, layout=layout_of(detections, found))
        for (track, one), stated in zip(found.items(), statements, strict=True):
            track.add(stream, stated, report)
            track.box = one.box

    def track(self, key: str | int, stream: Stream, stated: Entity, report: Report) -> Track:
        """The track of that key, as the latest reported. It is made if there is none."""
        track = self.tracks.pop(key, None) or Track(key, stream, stated, report, report.received)
        self.tracks[key] = track
        if len(self.tracks) > _MAX_TRACKS:
            del self.tracks[next(iter(self.tracks))]
        return track

    def _twins(self, draft: Event, known: list[Track | None]) -> list[Track]:
        """The tracks of running detectors that a new id may be carrying on."""
        names = {plain(e.name) for e, track in zip(draft.entities, known, strict=True) if e.id and not track}
        return [
            t
            for t in self.tracks.values()
            if t.stream.running and t.stated.name and plain(t.stated.name) in names
        ]


def key_of(stated: Entity) -> str:
    """What an observed entity's track is kept under."""
    return stated.id or plain(stated.name)
