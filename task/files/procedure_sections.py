"""A document's structure: sections within sections, lists within them, and items within items."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from stepgraph.task.events import MAX_TEXT
from stepgraph.task.files.procedure_lines import Line, LineKind, read_lines
from stepgraph.task.outlines import Item

_MAX_NESTING = 8  # items that are set in further stay at this depth
_RANKS = {"step": 0, "number": 1, "dotted": 2, "letter": 3, "": 4}  # at one indent, a later style is a part


@dataclass
class Entry:
    """A list item, with the items, warnings and prose that are set in under it."""

    line: Line
    parts: list[Entry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class Listing:
    """A list, and the lines between the one before it and this one. The last of a section may be empty."""

    above: list[Line] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    @property
    def first_number(self) -> int:
        """0 for bullets."""
        return self.entries[0].line.ordinal if self.entries else 0


@dataclass
class Section:
    """A heading and what stands under it. The document itself is a section with no title."""

    title: Line | None = None
    listings: list[Listing] = field(default_factory=list)
    children: list[Section] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        """Its own lines that are in no list."""
        return [line for listing in self.listings for line in listing.above]

    @property
    def fields(self) -> dict[str, str]:
        return {line.name: line.text for line in self.lines if line.kind == LineKind.FIELD}

    def walk(self) -> Iterator[Section]:
        """This section, then all within it."""
        yield self
        for child in self.children:
            yield from child.walk()


def read_sections(text: str, markdown: bool) -> Section:
    """The structure of a text. With `markdown`, its lines lose their inline markup."""
    enclosing, lines = [Section()], []
    for line in read_lines(text, markdown):
        if line.kind != LineKind.HEADING:
            lines.append(line)
            continue
        enclosing[-1].listings, lines = list(_listings(lines)), []
        while (title := enclosing[-1].title) and title.depth >= line.depth:
            enclosing.pop()
        enclosing[-1].children.append(Section(line))
        enclosing.append(enclosing[-1].children[-1])
    enclosing[-1].listings = list(_listings(lines))
    return enclosing[0]


def as_items(entries: Sequence[Entry]) -> list[Item]:
    """The entries of one list. Numbers that repeat (`1.`, `1.`, `1.`) are left out: the order counts."""
    marks = [entry.line.mark for entry in entries]
    numbered = len(set(marks)) == len(marks)
    return [
        Item(e.line.text, e.line.mark * numbered, tuple(as_items(e.parts)), tuple(e.warnings), tuple(e.notes))
        for e in entries
    ]


def _listings(lines: Sequence[Line]) -> Iterator[Listing]:
    listing, nest, warnings = Listing(), list[Entry](), list[str]()
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        line = _numbered(line, nest[0].line, following) if nest else line
        if nest and line.kind != LineKind.ITEM and _take_in(nest, line, following, warnings):
            continue
        if nest and (line.kind != LineKind.ITEM or _starts_anew(line, nest[0].line)):
            yield listing
            listing, nest = Listing(), []
        if line.kind != LineKind.ITEM:
            listing.above.append(line)
            continue
        while nest and (len(nest) > _MAX_NESTING or not _is_under(line, nest[-1].line)):
            nest.pop()
        entry, warnings = Entry(line, warnings=warnings), []
        (nest[-1].parts if nest else listing.entries).append(entry)
        nest.append(entry)
    if listing.above or listing.entries:
        yield listing


def _take_in(nest: list[Entry], line: Line, following: Line | None, warnings: list[str]) -> bool:
    """Give a line to the open item that it belongs to, if there is one. `warnings` wait for the next item."""
    last = nest[-1].line
    if _is_wrapped(line, nest[0].line, following):
        nest[-1].line = last._replace(text=f"{last.text} {line.text}"[: MAX_TEXT + 1])
        return True
    owner = next((entry for entry in reversed(nest) if line.depth >= entry.line.depth + 2), None)
    owner = owner or (nest[0] if line.kind == LineKind.QUOTE else None)
    if owner is None or line.kind == LineKind.FIELD:
        return False
    if line.kind != LineKind.WARNING:
        owner.notes.append(line.text)
    elif following and following.kind == LineKind.ITEM and following.depth == line.depth:
        warnings.append(line.text)
    else:
        owner.warnings.append(line.text)
    return True


def _numbered(line: Line, last: Line, following: Line | None) -> Line:
    """Between steps 2 and 4, "3 Close the box" is step 3, though its dot is missing."""
    number, _, text = line.text.partition(" ")
    between = following and following.ordinal == last.ordinal + 2 > 2 and number == str(last.ordinal + 1)
    if line.kind == LineKind.PROSE and between and text:
        return last._replace(number=line.number, text=text, mark=number)
    return line


def _starts_anew(line: Line, top: Line) -> bool:
    """Bullets and then "1." are two lists, such as what is needed and what to do."""
    return line.ordinal > 0 and not top.ordinal and line.depth < top.depth + 2


def _is_under(line: Line, outer: Line) -> bool:
    later_style = _RANKS[line.name] > _RANKS[outer.name]
    return line.depth >= outer.depth + (0 if later_style else 2)


def _is_wrapped(line: Line, top: Line, following: Line | None) -> bool:
    """Whether a line is the rest of the item above it, and no title or remark of its own."""
    if line.kind != LineKind.PROSE or line.after_gap:
        return False
    if line.depth > top.depth:
        return True
    if following and following.kind == LineKind.ITEM and following.ordinal:
        return following.ordinal > 1
    last_words = following is None and ":" not in line.text and not line.text.endswith(".")
    return last_words or not (line.text[0].isupper() or line.text.endswith(":"))
