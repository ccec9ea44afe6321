"""What is on or in what, as far as the boxes of one frame show it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from stepgraph.language.things import holds_things, is_surface, stands_by_itself
from stepgraph.runtime.world.detectors.boxes import Box
from stepgraph.runtime.world.detectors.vision import Detection, Detections

Key = TypeVar("Key")
X, Y, Z = range(3)
CONTACT = 0.03  # metres between two boxes that still count as touching
_WITHIN = 0.9  # the share of a box that has to lie in another


class Layout(Generic[Key]):
    """Each kind of frame has a strict test, which finds a place, and a loose one, which lets one stand."""

    contact_is_known = False
    _foot = 0  # 1 where it is a box's lower edge, and not its centre, that has to be over the holder

    def __init__(self, found: Mapping[Key, Detection]) -> None:
        self.found = {key: one for key, one in found.items() if one.box.area > 0}

    def holder(self, key: Key) -> Key | None:
        """What a thing is directly on or in, if the boxes show it."""
        return self._holders.get(key)

    def holders(self, key: Key) -> list[Key]:
        """The holder, then its holder, and so on."""
        chain: list[Key] = []
        while (outer := self.holder(key)) is not None and outer not in chain:
            chain.append(key := outer)
        return chain

    def allows(self, thing: Box, holder: Box) -> bool:
        """Whether the thing may be on or in the holder."""
        raise NotImplementedError

    def _shows(self, thing: Box, holder: Box, label: str) -> bool:
        raise NotImplementedError

    def _nearness(self, holder: Box) -> tuple[float, ...]:
        """Of several holders, the one with the most of this is the direct one."""
        return (-holder.area,)

    @cached_property
    def _holders(self) -> dict[Key, Key]:
        keys, found = list(self.found), list(self.found.values())
        shown = [
            (self._nearness(found[outer].box), inner, outer)
            for inner, outer in self._pairs()
            if self._shows(found[inner].box, found[outer].box, found[outer].label)
            and (self.contact_is_known or not stands_by_itself(found[inner].label))
        ]
        return {keys[inner]: keys[outer] for _, inner, outer in sorted(shown)}

    def _pairs(self) -> Iterator[tuple[int, int]]:
        """Each box with those that its centre is over, found by a sweep and not by trying every pair."""
        boxes = [one.box for one in self.found.values()]
        centres = np.array([box.centre for box in boxes]).reshape(-1, 3)
        reach = np.array([box.extent for box in boxes]).reshape(-1, 3) / 2
        order = np.argsort(centres[:, X])
        starts = np.searchsorted(centres[order, X], centres[:, X] - reach[:, X])
        counts = np.searchsorted(centres[order, X], centres[:, X] + reach[:, X], side="right") - starts
        outer = np.repeat(np.arange(len(boxes)), counts)
        inner = order[np.arange(counts.sum()) + np.repeat(starts - counts.cumsum() + counts, counts)]
        apart = np.abs(centres[inner, Y] - centres[outer, Y])
        over = (inner != outer) & (apart <= reach[outer, Y] + self._foot * reach[inner, Y])
        return zip(inner[over].tolist(), outer[over].tolist(), strict=True)


class _Picture(Layout[Key]):
    """A picture has no depth, so this goes by where a thing's foot is."""

    _foot = 1

    def allows(self, thing: Box, holder: Box) -> bool:
        over = holder.low(X) <= thing.centre[X] <= holder.high(X) and thing.centre[Y] <= holder.high(Y)
        return over and thing.overlap(holder, Y) >= -0.1 * thing.extent[Y]

    def _shows(self, thing: Box, holder: Box, label: str) -> bool:
        across, down = (thing.overlap(holder, axis) / thing.extent[axis] for axis in (X, Y))
        stands = holder.low(Y) <= thing.high(Y) <= holder.high(Y) and across >= _WITHIN
        # What only reaches into a box may as well be behind it, unless that is a wide surface.
        wide = is_surface(label) and holder.extent[X] >= 2 * thing.extent[X]
        least = 0 if wide else 0.5 if holds_things(label) else _WITHIN
        return stands and down > least and holder.area >= 1.5 * thing.area and _may_hold(label)


class _Upright(Layout[Key]):
    """Space with z up."""

    contact_is_known = True

    def allows(self, thing: Box, holder: Box) -> bool:
        over = all(holder.low(axis) <= thing.centre[axis] <= holder.high(axis) for axis in (X, Y))
        return over and thing.centre[Z] >= holder.low(Z) and thing.overlap(holder, Z) >= -2 * CONTACT

    def _shows(self, thing: Box, holder: Box, label: str) -> bool:
        (x, y, z), foot, bottom, top = thing.centre, thing.low(Z), holder.low(Z), holder.high(Z)
        if z <= bottom or foot > top + CONTACT or not holder.contains((x, y, holder.centre[Z])):
            return False
        # Anything can carry what rests on its top, but a flat thing's box may only reach under another's.
        above = bottom if _may_hold(label) else holder.centre[Z]
        if foot >= top - CONTACT and foot > above and thing.high(Z) > top:
            return True
        under = is_surface(label) and foot <= bottom + CONTACT  # a table's box reaches the floor
        return bottom - CONTACT <= foot <= top and thing.area < holder.area and _may_hold(label) and not under

    def _nearness(self, holder: Box) -> tuple[float, ...]:
        return round(holder.low(Z) / CONTACT), -holder.area


class _Optical(Layout[Key]):
    """Space as a camera sees it. Which way is up is not known, so nothing is on anything."""

    def allows(self, thing: Box, holder: Box) -> bool:
        return all(thing.overlap(holder, axis) >= -2 * CONTACT for axis in (X, Y, Z))

    def _shows(self, thing: Box, holder: Box, label: str) -> bool:
        smaller = 2 * math.prod(thing.size) < math.prod(holder.size)
        return smaller and _may_hold(label) and not is_surface(label) and holder.contains(thing.centre)


def _may_hold(label: str) -> bool:
    return holds_things(label) is not False


def layout_of(detections: Detections, found: Mapping[Key, Detection]) -> Layout[Key]:
    """The layout of `found`, which are some of the `detections` under keys of the caller's own."""
    if not detections.in_space:
        return _Picture(found)
    return _Optical(found) if "optical" in detections.header.frame_id else _Upright(found)
