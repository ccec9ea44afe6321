"""Whether what is observed differs from what is believed by more than noise, and is not out of date."""

from __future__ import annotations

import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import median

from stepgraph.runtime.settings import JITTER
from stepgraph.task.history import RUNNING_DETECTOR
from stepgraph.task.messages import Entity, Event, Time
from stepgraph.task.places import EntityIndex, attribute, plain
from stepgraph.task.scenes import UNSEEN, Scene, facts, in_view, with_stated
from stepgraph.task.vocabulary import Source

_NUMBER = re.compile(r"(-?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:[eE][-+]?\d{1,3})?)")
_NOISE_MARGIN = 5  # times the median second difference, which makes about eight standard deviations
_ENOUGH_FOR_NOISE = 5
_OTHER_EPOCH = 365 * 86400  # seconds: one stamp is simulated time, and the other is the wall's
log = logging.getLogger(__name__)


@lru_cache(maxsize=4096)
def split_numbers(text: str) -> tuple[tuple[str, ...], tuple[float, ...]]:
    """The words around the numbers of a text, and the numbers."""
    parts = _NUMBER.split(text)
    return tuple(map(str.strip, parts[::2])), tuple(map(float, parts[1::2]))


def same_value(stated: str, believed: str, jitter: float, recent: Sequence[str] = ()) -> bool:
    """Whether two texts differ only in numbers, by no more than `jitter` or than those `recent` scatter."""
    if stated == believed:
        return True
    (words, numbers), (old_words, old_numbers) = split_numbers(stated), split_numbers(believed)
    if words != old_words:
        return False
    if "." not in stated + believed:  # a whole number counts or names something
        jitter = 0
    for place, (number, old) in enumerate(zip(numbers, old_numbers, strict=True)):
        if (gap := abs(number - old)) > jitter:
            series = [earlier[place] for around, earlier in map(split_numbers, recent) if around == words]
            if gap > _scatter(series):
                return False
    return True


def _scatter(series: list[float]) -> float:
    """Steady motion has no second differences, and a single jump leaves their median alone."""
    if len(series) <= _ENOUGH_FOR_NOISE + 1:
        return 0.0
    bends = (abs(a - 2 * b + c) for a, b, c in zip(series, series[1:], series[2:], strict=False))
    return _NOISE_MARGIN * median(bends)


def same_place(index: EntityIndex, stated: str, believed: str, jitter: float) -> bool:
    """Whether two locations are one entity, or the same words, or coordinates within `jitter`."""
    if stated == believed or plain(stated) == plain(believed):
        return True
    if place := index.find(believed):
        return index.find(stated) is place or plain(stated) == plain(place.name)
    return len(split_numbers(stated)[1]) > 1 and same_value(stated, believed, jitter)


def is_late(made: Time, believed: Entity, now: Time | None) -> bool:
    """Whether the world has newer word of the entity. What lies after `now` is from before a clock's jump."""
    if not made < believed.stamp or believed.source == Source.CAPTION:
        return False
    comparable = made != Time() and believed.stamp.sec - made.sec < _OTHER_EPOCH
    return comparable and (now is None or believed.stamp <= now)


def only_news(observation: Event, scene: Scene, now: Time | None, jitter: float = JITTER) -> Event | None:
    """The observation without what is late or is known already, or None if it then changes nothing.

    That a thing has come into view is a change only where a running detector says so.
    """
    index, kept, late = EntityIndex(scene), [], []
    changed: set[str] = set()
    for stated in observation.entities:
        believed = index.by_id.get(stated.id) if stated.id else index.find(stated.name)
        known = believed or index.by_id.get(stated.name)  # it may have had only its name so far
        made = stated.stamp if stated.stamp.sec or stated.stamp.nanosec else observation.header.stamp
        if now and made.nanoseconds > now.nanoseconds:  # or else it would outrank all that follows
            stated = replace(stated, stamp=now)
        if known and is_late(made, known, now):
            late.append(known.id)
        elif believed is None or believed.id in changed or not confirms(index, stated, believed, jitter):
            changed.add(believed.id if believed else stated.id or stated.name)
            kept.append(stated)
        elif not in_view(believed):
            kept.append(stated)
            if RUNNING_DETECTOR in observation.extras:
                changed.add(believed.id)
    if late:
        log.info("ignored what was observed of %s: the world has newer word", ", ".join(late[:10]))
    # The first alone mostly settles it, unless a later statement about the same thing may take it back.
    parts = [kept[:1]] * (len({entity.id or entity.name for entity in kept}) == len(kept) > 1) + [kept]
    is_news = changed - index.by_id.keys() or (changed and any(_changes(scene, index, p) for p in parts))
    return replace(observation, entities=tuple(kept)) if is_news else None


def _changes(scene: Scene, index: EntityIndex, stated: Sequence[Entity]) -> bool:
    """A statement can differ and yet be one that the world does not take, such as a thing inside itself."""
    for entity in with_stated(scene, stated, Source.OBSERVATION, Time()):
        old = index.by_id.get(entity.id)
        if entity is not old and (not old or (entity.seen, facts([entity])) != (old.seen, facts([old]))):
            return True
    return False


def confirms(index: EntityIndex, stated: Entity, believed: Entity, jitter: float) -> bool:
    """Whether a statement says nothing but what is believed of its entity."""
    location = stated.location.strip()
    if stated.exists != believed.exists or (
        location and not same_place(index, location, believed.location, jitter)
    ):
        return False
    if stated.name != believed.name and plain(stated.name) not in ("", plain(believed.name)):
        return False
    if stated.attributes == believed.attributes:
        return True
    for pair in stated.attributes:
        if not same_value(pair.value, attribute(believed, pair.key), jitter):
            return False
    return attribute(stated, UNSEEN) == attribute(believed, UNSEEN)
