"""Procedures as people type them: a heading or first line, then a list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from stepgraph.task.errors import InputError
from stepgraph.task.events import MAX_TEXT
from stepgraph.task.files.procedure_lines import Line, read_lines
from stepgraph.task.procedures import Procedure

_STEPS = re.compile(r"(?:the )?(?:steps?|procedure|instructions|directions|method|protocol):?", re.IGNORECASE)
_ASIDES = (
    "materials?|ingredients|equipment|tools|supplies|reagents|parts|requirements|prerequisites|"
    "notes?|tips|safety|ppe|warnings?|cautions?|references|(?:table of )?contents|troubleshooting|"
    "overview|introduction|purpose|scope|(?:revision )?history|(?:what |things )?you(?:['’]ll| will)? need"
)
_ASIDE = re.compile(rf"(?:{_ASIDES})(?:(?:,| and| &|) (?:{_ASIDES}|needed|required|list))*:?", re.IGNORECASE)
_REMARK = re.compile(
    r"(?:this|these|it|you|we|then|when|once|if|for|before|after|takes|serves|makes|see|always|never|follow)\b"
    r"|(?:the|an?) .*\.$"
    r"|(?:note|tip|warning|caution|important|author|owner|version|rev|revision|date|updated|time|total)"
    r" ?[:\d]"
    r"|.*[.!?] (?-i:[A-Z])",
    re.IGNORECASE,
)


@dataclass
class _Block:
    """A list, and the lines between the list before it and this one."""

    above: list[Line] = field(default_factory=list)
    items: list[Line] = field(default_factory=list)


@dataclass
class _Draft:
    goal: Line
    fields: dict[str, str]
    items: list[Line]
    parent: Line | None = None  # the heading over the goal's own
    caption: Line | None = None  # a line under the goal's heading that could be the goal itself


def parse_lists(text: str, source: str, markdown: bool = False) -> list[Procedure]:
    """The procedures in a text. `source` names it in errors."""
    lines = read_lines(text, markdown)
    outline = _Outline(source)
    for block in _blocks(lines):
        outline.add(block)
    drafts = outline.drafts or _goal_alone(lines, source)
    return [_procedure(draft, source) for draft in sorted(drafts, key=lambda draft: draft.goal.number)]


def _blocks(lines: Sequence[Line]) -> Iterator[_Block]:
    block = _Block()
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if block.items and following and following.ordinal == block.items[-1].ordinal + 2 > 2:
            line = _numbered(line, block.items[-1])
        if block.items and _is_part_of_item(line, block.items[0], following):
            last = block.items[-1]
            joint = " " if line.kind == "prose" or last.text[-1] in ".:;,!?" else "; "
            block.items[-1] = last._replace(text=(last.text + joint + line.text)[: MAX_TEXT + 1])
            continue
        # Bullets and then "1." are two lists, such as what is needed and what to do.
        if block.items and (line.kind != "item" or (line.ordinal == 1 and not block.items[-1].ordinal)):
            if line.kind == "prose" and line.depth >= max(0, block.items[0].depth) + 2:
                continue  # a note set in under a step
            yield block
            block = _Block()
        (block.items if line.kind == "item" else block.above).append(line)
    yield block


def _numbered(line: Line, last: Line) -> Line:
    """Between steps 2 and 4, "3 Close the box" is step 3, though its dot is missing."""
    number, _, text = line.text.partition(" ")
    if line.kind != "prose" or number != str(last.ordinal + 1) or not text:
        return line
    return last._replace(number=line.number, text=text, ordinal=last.ordinal + 1)


def _is_part_of_item(line: Line, first: Line, following: Line | None) -> bool:
    """A sub-item, or the rest of a line that was wrapped."""
    if line.kind == "item":
        return line.depth >= first.depth + 2
    if line.kind != "prose" or line.after_gap or first.depth < 0:
        return False
    if line.depth > first.depth:
        return True
    if _STEPS.fullmatch(line.text) or _ASIDE.fullmatch(line.text):
        return False
    if following and following.kind == "item":
        return following.ordinal > 1 or (not following.ordinal and not line.text[0].isupper())
    return not (line.text[0].isupper() and (following or _REMARK.match(line.text)))


class _Outline:
    """Decides, list by list, whether it starts a procedure, goes on with one, or is no steps at all."""

    def __init__(self, source: str) -> None:
        self.drafts: list[_Draft] = []
        self._source = source
        self._headings: list[Line] = []
        self._above: list[Line] = []  # since the last list of steps
        self._open: _Draft | None = None

    def add(self, block: _Block) -> None:
        self._above += block.above
        self._read_headings(block)
        labels = [line for line in block.above if line.kind != "field" and _is_label_or_title(line)]
        if not block.items:
            if self._open and not any(line.kind == "heading" or line.name == "goal" for line in self._above):
                self._open.fields |= _fields(self._above)
        elif not (labels and _ASIDE.fullmatch(labels[-1].text)):
            self._add_steps(block.items)
            self._above = []

    def _read_headings(self, block: _Block) -> None:
        for index, line in enumerate(block.above):
            if line.kind != "heading" or _is_label(line):
                continue
            rest = [*block.above[index + 1 :], *block.items[:1]]
            section = list(takewhile(lambda other: other.kind not in ("heading", "item"), rest))
            # Prose under a heading is a remark, unless an id shows that it was meant for a procedure.
            following = next(iter(rest[len(section) :] if "id" in _fields(section) else rest), None)
            ends = following is None or (following.kind == "heading" and following.depth <= line.depth)
            if ends and self._headings and not (following and _is_label(following)):
                self.drafts.append(_Draft(line, _fields(section), []))
            self._headings = [*(outer for outer in self._headings if outer.depth < line.depth), line]

    def _add_steps(self, items: list[Line]) -> None:
        above, draft = self._above, self._open
        stated = [line for line in above if line.name == "goal"]
        headed = bool(self._headings) and self._headings[-1] in above
        title = _title([line for line in above if not headed or line.number > self._headings[-1].number])
        if draft and not stated and self._goes_on(draft, items[0], headed, title):
            draft.items += items
            draft.goal = (
                draft.parent if headed and draft.parent else draft.goal
            )  # the headings were its phases
            return
        if stated:
            draft = _Draft(stated[-1], _fields(above), items)
        elif headed:
            parent = self._headings[-2] if len(self._headings) > 1 else None
            draft = _Draft(self._headings[-1], _fields(above), items, parent, title)
        elif goal := title or next((line for line in above if not _is_label(line)), None):
            if draft and draft.caption:
                draft.goal = draft.caption  # so the heading was the file's title
            draft = _Draft(goal, _fields(above), items)
        else:
            raise InputError(
                f"{self._source}:{items[0].number}: this list has no goal; put a heading above it"
            )
        self._open = draft
        self.drafts.append(draft)

    def _goes_on(self, draft: _Draft, first: Line, headed: bool, title: Line | None) -> bool:
        if first.ordinal > 1 and first.ordinal == draft.items[-1].ordinal + 1:
            return True
        if headed or title is None:
            return not headed
        # Bullets do not show where a list starts, so under a heading a plain line is a note.
        return draft.goal.kind == "heading" and not draft.caption and first.ordinal != 1


def _is_label(line: Line) -> bool:
    return bool(_STEPS.fullmatch(line.text) or _ASIDE.fullmatch(line.text))


def _is_label_or_title(line: Line) -> bool:
    return line.kind == "heading" or _is_label(line) or not _REMARK.match(line.text)


def _title(lines: Sequence[Line]) -> Line | None:
    """The last line that reads as a goal and not as a remark on one."""
    title, in_remark = None, False
    for line in (line for line in lines if line.kind == "prose"):
        in_remark = (in_remark and not line.after_gap) or _is_label(line) or bool(_REMARK.match(line.text))
        title = title if in_remark else line
    return title


def _fields(lines: Sequence[Line]) -> dict[str, str]:
    return {line.name: line.text for line in lines if line.kind == "field" and line.name != "goal"}


def _goal_alone(lines: Sequence[Line], source: str) -> list[_Draft]:
    """A goal with no steps yet is a question. More text than that is steps that were not marked as such."""
    said = [line for line in lines if line.name in ("", "goal") and not _is_label(line)]
    if len(said) > 1:
        raise InputError(
            f"{source}:{said[1].number}: there is no list of steps; start each step with a number or a dash"
        )
    return [_Draft(goal, _fields(lines), []) for goal in said]


def _procedure(draft: _Draft, source: str) -> Procedure:
    for line in (draft.goal, *draft.items):
        if len(line.text) > MAX_TEXT:
            raise InputError(f"{source}:{line.number}: this is longer than {MAX_TEXT:,} characters")
    return Procedure(
        goal=draft.goal.text.removesuffix(":") or draft.goal.text,
        steps=tuple(item.text for item in draft.items),
        subgoal=draft.fields.get("subgoal", ""),
        id=draft.fields.get("id", ""),
        category=draft.fields.get("category", ""),
        origin=f"{source}:{draft.goal.number}",
    )
