"""A procedure's steps as its file lays them out, before their words are read."""

from dataclasses import dataclass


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
