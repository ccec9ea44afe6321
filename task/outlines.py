"""A procedure's steps as its file lays them out, before their words are read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Item:
    """One entry of a list. `number` is as written (`3`, `2.1`, `b`), and `parts` are set in under it.

    `warnings` are to be given with it. `notes` is the other prose around it.
    """

    text: str
    number: str = ""
    parts: tuple["Item", ...] = ()
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def whole(self) -> str:
        """Its text and that of its parts, as one line."""
        text = self.text
        for part in self.parts:
            text += (" " if text[-1] in ".:;,!?" else "; ") + part.whole
        return text

    def reworded(self, change: Callable[[str], str]) -> "Item":
        """The item with `change` made to its text and warnings, and to those of its parts."""
        parts = tuple(part.reworded(change) for part in self.parts)
        return replace(self, text=change(self.text), parts=parts, warnings=tuple(map(change, self.warnings)))


def with_warnings(entries: Iterable[Item | str]) -> tuple[Item, ...]:
    """The items, each with the warnings (the texts) that precede it.

    Warnings that come last would come too late, so they are given with the first item as well as the last.
    """
    items, waiting = [], []
    for entry in entries:
        if isinstance(entry, str):
            waiting.append(entry)
        else:
            items.append(replace(entry, warnings=(*waiting, *entry.warnings)) if waiting else entry)
            waiting = []
    for index in {0, len(items) - 1} if items and waiting else ():
        items[index] = replace(items[index], warnings=(*items[index].warnings, *waiting))
    return tuple(items)
