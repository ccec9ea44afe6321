"""Which entry an author means by "step 3". Entries go by their place, as written numbers may start anew."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from stepgraph.task.outlines import Item


class _Numbered(NamedTuple):
    written: str
    place: str
    series: int  # it goes up each time that the numbers start anew


class Numbering:
    """The numbers of one procedure's outline."""

    def __init__(self, outline: Sequence[Item]) -> None:
        self._entries: list[_Numbered] = []
        series, seen = 0, set[str]()
        for count, item in enumerate(outline, 1):
            if item.number and item.number in seen:
                series, seen = series + 1, set()
            seen.add(item.number)
            self._add(item, _Numbered(item.number or f"{count}", f"{count}", series))

    def _add(self, item: Item, entry: _Numbered) -> None:
        self._entries.append(entry)
        for count, part in enumerate(item.parts, 1):
            whole = re.search(r"\.|[^\W\d].", part.number)  # "2.1" and a label need no prefix
            written = part.number if whole else f"{entry.written}.{part.number.lower() or count}"
            self._add(part, _Numbered(written, f"{entry.place}.{count}", entry.series))

    def find(self, number: str, here: str, last: bool = False) -> str | None:
        """The place of the entry that the one at `here` calls `number`, or None if there is none.

        A heading's number stands for the first entry under it, or the `last`.
        """
        number = re.sub(r"^([\d.]+)(?=[a-z])", r"\1.", number.lstrip("#").lower())
        series = next(entry.series for entry in self._entries if entry.place == here)
        found = [entry for entry in self._entries if entry.written == number] or [
            e for e in self._entries if e.written.startswith(f"{number}.") and "." not in e.place
        ]
        found = [entry for entry in found if entry.series == series] or found[: len(found) == 1]
        return found[-last].place if found else None


def order_of(place: str) -> tuple[int, ...]:
    """A key that sorts places as they stand in the procedure."""
    return tuple(map(int, place.split(".")))


def beside(place: str, offset: int) -> str:
    """The place so many entries further on in the same list."""
    *outer, own = order_of(place)
    return ".".join(map(str, [*outer, own + offset]))
