"""Which thing a detection is: from frame to frame where there are no ids, and when an id is new."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from stepgraph.runtime.world.detectors.changes import split_numbers
from stepgraph.runtime.world.detectors.tracks import Track
from stepgraph.runtime.world.detectors.vision import Detection
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity
from stepgraph.task.places import EntityIndex, attribute, plain
from stepgraph.task.scenes import HIDDEN, UNSEEN, free_id
from stepgraph.task.vocabulary import Source

_TWINS_COMPARED = 32


def follow(found: Sequence[Detection], tracks: Iterable[Track]) -> dict[int, Track]:
    """For detections with no id, by their number in `found`: the nearest track of their label, one each."""
    numbers, known = defaultdict(list), defaultdict(list)
    for number, detection in enumerate(found):
        if not detection.id:
            numbers[detection.label].append(number)
    for track in tracks:
        known[track.stated.name].append(track)
    followed = {}
    for label in numbers.keys() & known.keys():
        here = np.array([found[number].box.centre for number in numbers[label]])
        there = np.array([track.box.centre for track in known[label]])
        distances = (here**2).sum(1)[:, None] - 2 * here @ there.T + (there**2).sum(1)
        for row in np.argsort(distances.min(1), kind="stable")[: len(there)]:
            column = distances[row].argmin()
            followed[numbers[label][row]] = known[label][column]
            distances[:, column] = np.inf
    return followed


def is_shut_in(index: EntityIndex, entity: Entity) -> bool:
    """Whether something around the entity is known to be closed."""
    return any(attribute(outer, "open") == "false" for outer in index.containers(entity))


class Identities:
    """Gives new tracks their entities. `tracks` has those that have one, by its id, and is updated."""

    def __init__(self, index: EntityIndex, tracks: dict[str, Track]) -> None:
        self._index, self._tracks = index, tracks
        self._taken = {*index.by_id, *tracks}
        self._absent: dict[str, dict[str, Entity]] = {}

    def identify(self, track: Track) -> Track | None:
        """Set the track's `id`, and `was` if that replaces one. Returns a track that it takes over from."""
        given, name = track.stated.id, track.stated.name
        same = self._index.by_id.get(given) if given or track.stream.whole_frames else self._index.find(name)
        earlier = None
        if same is None and (same := self._former_self(track)):
            earlier = self._tracks.pop(same.id, None)
        track.id = given or (same.id if same else free_id(self._taken, name))
        track.was = same.id if same and same.id != track.id else ""
        self._tracks[track.id] = track
        self._taken.add(track.id)
        return earlier

    def _former_self(self, track: Track) -> Entity | None:
        """The thing of its name that has not been reported since it came: in the same place, or nearest."""
        name = plain(track.stated.name)
        if name not in self._absent:
            named = (e for e in reversed(self._index.named(name)) if e.exists)
            self._absent[name] = {e.id: e for e in named if self._is_absent(e, track)}
        compared = islice(self._absent[name].values(), _TWINS_COMPARED)
        fitting = [
            entity for entity in compared if self._is_absent(entity, track) and self._fits(entity, track)
        ]
        best = min(
            fitting, key=lambda e: (not self._same_place(e, track), self._distance(e, track)), default=None
        )
        return self._absent[name].pop(best.id) if best else None

    def _is_absent(self, entity: Entity, track: Track) -> bool:
        if earlier := self._tracks.get(entity.id):
            return earlier.last < track.first
        # On `observation`, an id that the sender chose is another thing than one that the world file chose.
        return track.stream.whole_frames or bool(attribute(entity, UNSEEN)) or _is_nameless(entity)

    def _fits(self, entity: Entity, track: Track) -> bool:
        for pair in track.stated.attributes:
            lasting = pair.value not in ("true", "false") and not split_numbers(pair.value)[1]
            if lasting and attribute(entity, pair.key) not in ("", pair.value):
                return False
        same_place = self._same_place(entity, track)
        if same_place or _is_nameless(entity):
            return True
        if is_shut_in(self._index, entity):
            return False
        was_seen = entity.id in self._tracks or attribute(entity, UNSEEN)
        stays = entity.location == ROBOT or attribute(entity, UNSEEN) == HIDDEN
        return same_place is None or bool(was_seen and not stays)

    def _same_place(self, entity: Entity, track: Track) -> bool | None:
        """None where either place is unknown."""
        layout, place = track.report.layout, track.stated.location.strip()
        if layout and (holder := layout.holder(track)):
            place = holder.id or holder.stated.name
        if {place, entity.location} & {"", UNKNOWN}:
            return None
        around = [entity, *self._index.containers(entity)]  # the detector may not see the tray between
        names = [*(inner.location for inner in around), *(outer.name for outer in around[1:])]
        return plain(place) in map(plain, names)

    def _distance(self, entity: Entity, track: Track) -> float:
        earlier = self._tracks.get(entity.id)
        return earlier.box.distance(track.box) if earlier and earlier.stream is track.stream else math.inf


def _is_nameless(entity: Entity) -> bool:
    return entity.id == entity.name and entity.source != Source.OBSERVATION
