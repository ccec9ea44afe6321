"""Things that a running detector has stopped reporting."""

from __future__ import annotations

from collections.abc import Iterator

from stepgraph.runtime.world.detectors.changes import is_late
from stepgraph.runtime.world.detectors.identity import is_shut_in
from stepgraph.runtime.world.detectors.tracks import SURE, Track, seconds
from stepgraph.task.messages import ROBOT, Entity, KeyValue, Time
from stepgraph.task.places import EntityIndex, attribute
from stepgraph.task.scenes import HIDDEN, MISSING, UNSEEN, in_view

_FRAMES_MISSED = 3


def losses(
    index: EntityIndex, tracks: dict[str, Track], now: Time, unseen_after: float, mobile: bool
) -> Iterator[tuple[Track, Entity]]:
    """Each track that is overdue, with the statement that its thing is unseen since its last sighting."""
    overdue = dict.fromkeys(t for t in tracks.values() if _is_overdue(t, seconds(now), unseen_after))
    watched = [
        (track, entity)
        for track in (tracks.values() if overdue else ())
        if track not in overdue
        and not (track.lost or track.left_out)
        and (entity := index.by_id.get(track.id))
    ]
    for track in overdue:
        entity = index.by_id.get(track.id)
        # A step that has moved the thing since, or a later observation, is the newer word.
        if entity is None or not in_view(entity) or is_late(track.report.made, entity, now):
            track.lost = True
            continue
        looked_away = mobile and not any(_was_beside(index, track, entity, *other) for other in watched)
        how = HIDDEN if looked_away or _is_out_of_sight(index, entity, tracks, overdue) else MISSING
        why = (KeyValue(UNSEEN, how),)
        yield track, Entity(entity.id, confidence=entity.confidence, stamp=track.report.made, attributes=why)


def _is_overdue(track: Track, now: float, unseen_after: float) -> bool:
    stream = track.stream
    regular = stream.running and (stream.whole_frames or track.count >= SURE)
    return regular and not track.lost and 0 < unseen_after < now - track.last > _FRAMES_MISSED * stream.period


def _is_out_of_sight(
    index: EntityIndex, entity: Entity, tracks: dict[str, Track], overdue: dict[Track, None]
) -> bool:
    """Whether it is carried, shut in or covered, or is something that cannot go anywhere."""
    carried = any(e.location == ROBOT for e in (entity, *index.containers(entity)))
    covered = any(
        in_view(e) and e.id in tracks and tracks[e.id] not in overdue for e in index.contents(entity)
    )
    return carried or covered or is_shut_in(index, entity) or attribute(entity, "fixed") == "true"


def _was_beside(index: EntityIndex, track: Track, entity: Entity, other: Track, neighbour: Entity) -> bool:
    """Whether something that is still in view shows that the robot has not looked away."""
    if other.first > track.last or neighbour.location == ROBOT:
        return False
    near = neighbour.location == entity.location or index.find(entity.location) is neighbour
    return near or not track.stream.whole_frames
