"""From a track to what the world has to be told of its thing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from stepgraph.runtime.world.detectors.changes import confirms, is_late, same_place, same_value
from stepgraph.runtime.world.detectors.identity import is_shut_in
from stepgraph.runtime.world.detectors.tracks import Claims, Report, Track, seconds
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity, KeyValue, Time
from stepgraph.task.places import FORMER_IDS, EntityIndex, attribute, former_ids, plain
from stepgraph.task.scenes import in_view
from stepgraph.task.vocabulary import Source

_FORMER_IDS_KEPT = 32
_LIFTING_SECONDS = 1.0  # a thing that has just been grasped still rests where it was
_NOTHING = Entity(exists=False, location=UNKNOWN)


@dataclass(frozen=True)
class Comparison:
    """The world at one moment, to hold tracks against. `tracks` are by their entities' ids."""

    index: EntityIndex
    tracks: dict[str, Track]
    now: Time
    jitter: float

    def news(self, track: Track) -> Entity | None:
        """What differs from the world, once it has done so for long enough to be more than a stray frame."""
        believed = self.index.by_id.get(track.was or track.id, _NOTHING)
        elsewhere = believed.location not in (ROBOT, track.rest.place)
        if elsewhere and not is_late(track.report.made, believed, self.now):
            track.come_to_rest(believed.location)
        if self._only_repeats(track, believed):
            track.settle()
            return None
        starts: list[float] = []

        def told(claims: Claims, agrees: Callable[[str, Report], bool]) -> bool:
            since = claims.differing_since(
                lambda value, report: not (agrees(value, report) or is_late(report.made, believed, self.now))
            )
            if since is not None:
                starts.append(since)
            return since is not None

        def in_place(value: str, report: Report) -> bool:
            value = value or self._inferred(track, report, believed)
            known = not value or same_place(self.index, value, believed.location, self.jitter)
            return known or self._is_circular(value, believed)

        present = str(believed.exists) if not track.was and (in_view(believed) or not believed.exists) else ""
        told(track.presence, lambda value, _: value == present)
        named = told(track.name, lambda value, _: plain(value) == plain(believed.name))
        moved = told(track.location, in_place)
        attributes = [
            KeyValue(key, claims.value)
            for key, claims in track.attributes.items()
            if told(claims, self._agreement(claims, attribute(believed, key)))
        ]
        track.unchecked = bool(starts)
        if not starts or seconds(self.now) - min(starts) < track.stream.settle_time:
            return None
        location = (track.location.value or self._inferred(track, track.report, believed)) if moved else ""
        if believed.source == Source.CAPTION:  # a guess must not come to pass for an observation
            location = location or UNKNOWN
        if track.was:
            earlier = [id_ for id_ in (track.was, *former_ids(believed)) if id_ != track.id]
            attributes.append(KeyValue(FORMER_IDS, "|".join(earlier[:_FORMER_IDS_KEPT])))
        track.settle()
        stated, name = track.stated, track.name.value if named else ""
        statement = Entity(track.id, name, stated.exists, location, stated.confidence)
        return replace(statement, stamp=track.report.made, attributes=tuple(attributes))

    def _only_repeats(self, track: Track, believed: Entity) -> bool:
        """A quick test for what most things in most frames are: just as the world has them."""
        if track.was or not (in_view(believed) and confirms(self.index, track.stated, believed, self.jitter)):
            return False
        if track.report.layout and self._inferred(track, track.report, believed):
            return False
        # A field that only an earlier message had may still be news.
        named = track.stated.name or not track.name.unsettled
        placed = track.report.layout or track.stated.location or not track.location.unsettled
        return bool(named and placed) and len(track.attributes) == len(track.stated.attributes)

    def _agreement(self, claims: Claims, believed: str) -> Callable[[str, Report], bool]:
        return lambda value, _: (
            value == believed or same_value(value, believed, self.jitter, [v for v, _ in claims.recent])
        )

    def _is_circular(self, location: str, believed: Entity) -> bool:
        """Whether the place is itself still reported in the thing, so that the two would swap for ever."""
        place = self.index.find(location)
        for inner in (place, *self.index.containers(place)) if place else ():
            if self.index.find(inner.location) is believed and (track := self.tracks.get(inner.id)):
                layout = track.report.layout
                shown = layout.holder(track) if layout else None
                claimed = shown.id if shown else track.stated.location
                return not track.left_out and self.index.find(claimed) is believed
        return False

    def _inferred(self, track: Track, report: Report, believed: Entity) -> str:
        """Where the boxes put the thing. It is empty where they allow what is believed, or show nothing."""
        layout = report.layout
        if layout is None or track not in layout.found:
            return ""
        shown = holder.id if (holder := layout.holder(track)) else ""
        if (shown or UNKNOWN) == believed.location or "true" in _standing(believed):
            return ""
        is_shut = attribute(self.index.by_id.get(shown, _NOTHING), "open") == "false"
        if is_shut and not layout.contact_is_known:
            shown = ""  # it would not be seen in there, so it is in front
        if believed.location == ROBOT:
            rests = seconds(report.made) - seconds(believed.stamp) >= _LIFTING_SECONDS
            return shown if rests and layout.contact_is_known else ""
        holders = list(self.index.containers(believed))
        outermost = holders[-1].location if holders else believed.location
        around = [*(outer.id for outer in holders), outermost]
        place = self.tracks.get(around[0]) if holders else None
        if place and place in layout.found:
            if not layout.allows(layout.found[track].box, layout.found[place].box):
                return shown or UNKNOWN
            around += [outer.id for outer in layout.holders(place)]
        # It may have been put on a tray that the detector does not know, and that may stand anywhere.
        anywhere = not place and (outermost == UNKNOWN if holders else outermost != UNKNOWN)
        if anywhere and track.lies_where_put and not is_shut_in(self.index, believed):
            return ""
        return "" if shown in around else shown


def _standing(entity: Entity) -> tuple[str, str]:
    """Furniture and people are not put on things, whatever their boxes overlap."""
    return attribute(entity, "fixed"), attribute(entity, "person")
