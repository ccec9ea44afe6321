"""Instructions for bags that have none: a CSV of bag, time and text, as a spreadsheet saves it."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from stepgraph.bags.layout import bag_name
from stepgraph.task.errors import InputError
from stepgraph.task.files.text import read_text

_COLUMNS = {
    "bag": ("bag", "rosbag", "file", "recording"),
    "time": ("time", "timestamp", "seconds", "t"),
    "text": ("instruction", "text", "step"),
}
_TIME = re.compile(r"(?:(?:(\d+):)?(\d+):)?(\d+(?:[.,]\d*)?|[.,]\d+|\d[.,]?\d*[eE][-+]?\d\d?)\s*(?:s|sec)?")
_THOUSANDS = re.compile(r",(?=\d{3}[,.])")
_SECOND = 1_000_000_000
# A step is often noted a moment after the last frame.
_GRACE = 5 * _SECOND


@dataclass(frozen=True)
class Annotation:
    bag: str  # "" for whichever single bag is replayed
    time: int
    text: str
    origin: str

    def names(self, bag: Path) -> bool:
        """Whether the row means this bag: by its name, or by the end of its path."""
        *folders, name = self.bag.replace("\\", "/").rstrip("/").casefold().split("/")
        if not self.bag or (len(folders) == 0 and bag_name(Path(name)) == bag_name(bag).casefold()):
            return True
        ending = "/".join([*(part for part in folders if part not in ("", ".", "..")), name])
        return bag.resolve().as_posix().casefold().endswith(f"/{ending}")

    def time_in(self, start: int, end: int) -> int:
        """On the bag's clock. The row counts from the start of the bag, or else from the epoch."""
        if self.time <= end - start + _GRACE:
            return start + self.time
        if start - _GRACE <= self.time <= end + _GRACE:
            return self.time
        raise InputError(
            f"{self.origin}: {self.time / _SECOND:g} s is outside the bag, which lasts "
            f"{(end - start) / _SECOND:.1f} s. Give seconds from its start, m:ss or h:mm:ss"
        )


def assign(
    rows: Sequence[Annotation], bags: Sequence[Path]
) -> tuple[dict[Path, list[Annotation]], list[str]]:
    """Each bag's rows, and a warning if some rows are for none of the bags."""
    assigned: dict[Path, list[Annotation]] = {}
    meant: dict[str, list[Path]] = {}
    for row in rows:
        if row.bag not in meant:
            # A bag that is given as its storage file still goes by its folder's name.
            by_folder = [bag for bag in bags if bag.is_file() and row.names(bag.parent)]
            meant[row.bag] = [bag for bag in bags if row.names(bag)] or by_folder
        if len(meant[row.bag]) > 1:
            choices = " or ".join(map(str, meant[row.bag][:2]))
            raise InputError(f"{row.origin}: this could mean {choices}. Give the bag's path in a bag column")
        for bag in meant[row.bag]:
            assigned.setdefault(bag, []).append(row)
    strays = ", ".join(name for name, found in meant.items() if not found)
    if not assigned:
        raise InputError(f"{rows[0].origin}: the annotations are for {strays}, and for no bag that was given")
    return assigned, [f"the annotations for {strays} were not used: no such bag was given"] if strays else []


def parse_time(text: str) -> int:
    """Nanoseconds, from seconds, `m:ss` or `h:mm:ss`."""
    text = text.strip()
    match = _TIME.fullmatch(_THOUSANDS.sub("", text) if "." in text else text)
    if not match:
        raise InputError(f"{text!r} is not a time. Give seconds, m:ss or h:mm:ss")
    hours, minutes, seconds = match.groups("0")
    return int((Decimal(seconds.replace(",", ".")) + 60 * int(minutes) + 3600 * int(hours)) * _SECOND)


def read_annotations(path: Path) -> list[Annotation]:
    """The rows of a CSV file. One that cannot be read raises InputError, with its line."""
    text = read_text(path)
    for delimiter in ",;\t|":
        rows = list(_rows(path, text, delimiter))
        if table := _find_table(rows):
            columns, first_row = table
            if found := list(_annotations(path, rows[first_row:], columns, delimiter)):
                return found
            raise InputError(f"{path}: no rows under the header")
    raise InputError(f"{path}: expected a CSV with the columns bag, time and instruction")


def _rows(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"{path}:{reader.line_num}: {error}") from error


def _find_table(rows: Sequence[tuple[int, list[str]]]) -> tuple[dict[str, int], int] | None:
    """The columns' places, with `width` for their number, and the first row of data."""
    for number, (_, cells) in enumerate(rows):
        words = [re.findall(r"[a-z]+|$", cell.lower())[0] for cell in cells]
        columns = {
            column: next(words.index(name) for name in names if name in words)
            for column, names in _COLUMNS.items()
            if set(names) & set(words)
        }
        if "time" in columns and "text" in columns:
            return {**columns, "width": len(cells)}, number + 1
        if len(cells) >= 3 and _TIME.fullmatch(cells[1]) and cells[2]:
            return {"bag": 0, "time": 1, "text": 2, "width": 3}, number
    return None


def _annotations(
    path: Path, rows: Sequence[tuple[int, list[str]]], columns: dict[str, int], delimiter: str
) -> Iterator[Annotation]:
    bag = ""
    for line, cells in rows:
        origin = f"{path}:{line}"
        if any(cells[columns["width"] :]):
            raise InputError(f"{origin}: too many columns. Put quotes around text that holds {delimiter!r}")
        padded = cells + [""] * columns["width"]
        time, text = padded[columns["time"]], " ".join(padded[columns["text"]].split())
        if not text:
            raise InputError(f"{origin}: the instruction is missing")
        if delimiter == "," and re.fullmatch(r"[1-9]\d{0,2},\d{3}", time):
            raise InputError(f"{origin}: {time!r} can be read in two ways. Write the time without a comma")
        # Merged cells are saved with the value in their first row only.
        bag = (padded[columns["bag"]] if "bag" in columns else "") or bag
        try:
            yield Annotation(bag, parse_time(time), text, origin)
        except InputError as error:
            raise InputError(f"{origin}: {error}") from error
