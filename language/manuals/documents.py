"""The procedures of a document, found by its structure: which sections are one job, and which are several."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from stepgraph.language.directions.instructions import commanding
from stepgraph.language.directions.phrases import IF, OTHERWISE, as_sentence, opens_block, sentences
from stepgraph.language.manuals.labels import Label, label_of, tells_when
from stepgraph.language.manuals.lists import (
    WARNING_LABELS,
    Form,
    best_form,
    form_needed,
    is_steps,
    list_narrated_steps,
    paragraphs,
    prose_of,
    steps_and_warnings,
    warnings_under,
)
from stepgraph.language.manuals.titles import nest_by_titles, section_label
from stepgraph.task.errors import InputError
from stepgraph.task.events import MAX_TEXT
from stepgraph.task.files.procedure_lines import Line, LineKind
from stepgraph.task.files.procedure_sections import Listing, Section, read_sections
from stepgraph.task.outlines import Item, with_warnings
from stepgraph.task.procedures import Procedure

_OF_STEPS = (Label.STEPS, Label.PHASE)
_FIELDS = ("id", "subgoal", "category")


def parse_document(text: str, source: str, markdown: bool) -> list[Procedure]:
    """The procedures in a text. `source` names it in errors, and in each procedure's `origin`."""
    document = read_sections(text, markdown)
    entries = [entry for part in document.walk() for listing in part.listings for entry in listing.entries]
    for entry in entries:
        if len(entry.line.text) > MAX_TEXT:
            raise InputError(f"{source}:{entry.line.number}: this is longer than {MAX_TEXT:,} characters")
    for section in document.walk():
        list_narrated_steps(section)
    least = form_needed(document, text)
    nest_by_titles(document, least)
    procedures = list(_Manual(source, least).procedures(document, ()))
    if not (procedures or entries):
        return _goal_alone(document, source)
    if len(procedures) == 1:  # fields that stand above its heading are its own too
        own: dict[str, Any] = {name: getattr(procedures[0], name) for name in _FIELDS}
        own |= {name: document.fields.get(name, "") for name in own if not own[name]}
        return [replace(procedures[0], **own)]
    return procedures


class _Manual:
    """`least` is the form that a list needs to be steps, where nothing else says that it is."""

    def __init__(self, source: str, least: Form) -> None:
        self._source, self._least = source, least

    def procedures(self, section: Section, warnings: Sequence[str]) -> Iterator[Procedure]:
        """Those in a section. `warnings` come from the sections around it."""
        label = section_label(section)
        if label == Label.PROHIBITIONS:
            return
        others = section.children
        if label in (None, *_OF_STEPS) and self._is_one(section):
            others = []
            yield self._procedure(section, [*warnings, *self._gather(section, others, within=False)])
        else:
            own = [text for text in steps_and_warnings(section, self._least) if isinstance(text, str)]
            warnings = [*warnings, *own, *(text for child in others for text in _warnings(child))]
        for other in others:
            if label in (None, *_OF_STEPS) or any(map(_is_numbered, other.walk())):
                yield from self.procedures(other, warnings)

    def _lists(self, section: Section) -> list[Listing]:
        return [listing for listing in section.listings if is_steps(listing, self._form(section))]

    def _form(self, section: Section) -> Form:
        """Under `Steps`, an id or a goal, the best list there is steps. "Rinse" and "Fry" may be nouns."""
        if any(section_label(child) == Label.STEPS for child in section.children):
            return Form.INSTRUCTIONS
        own = best_form([section])
        doubtful = own == Form.LIKELY and self._least < Form.ORDERS
        named = doubtful and section.title and commanding(section.title.text)
        return own if named or section.fields or section_label(section) == Label.STEPS else self._least

    def _has_steps(self, section: Section) -> bool:
        label = section_label(section)
        inner = self._lists(section) or any(map(self._has_steps, section.children))
        return label in _OF_STEPS or (label is None and bool(inner))

    def _is_one(self, section: Section) -> bool:
        """Whether a section is one procedure, and not a chapter of several."""
        parts = [child for child in section.children if self._has_steps(child) and "id" not in child.fields]
        if self._lists(section) or any(section_label(part) in _OF_STEPS for part in (section, *parts)):
            return True
        if section.title is None:
            return False
        if not section.children:  # a goal whose steps are still to be written
            empty = not (section.listings or section.title.above_table or self._least == Form.ORDERS)
            return "id" in section.fields or (empty and commanding(section.title.text) >= 0.5)
        if any("id" in child.fields for child in section.children):
            return False
        if "id" in section.fields or self._numbered_headings(section) or any(map(self._goes_on, parts[1:])):
            return True
        kit = [c.title.text for c in section.children if c.title and section_label(c) == Label.KIT]
        alone = len(parts) == 1 and parts[0].title and commanding(parts[0].title.text) < 0.5
        recipe = any("ingredient" in text.lower() for text in kit) or commanding(section.title.text) == 1
        return bool(kit and parts and (alone or recipe))

    def _goes_on(self, section: Section) -> bool:
        return any(listing.first_number > 1 for listing in self._lists(section)[:1])

    def _numbered_headings(self, section: Section) -> bool:
        """Whether its headings are steps themselves: `## 1. Unpack the arm`, with only a photo below."""
        named = [child for child in section.children if section_label(child) is None]
        titles = [(c.title, self._has_steps(c)) for c in named if c.title and c.title.mark]
        bare = sum(commanding(title.text) >= 0.5 for title, listed in titles if not listed)
        return bare > 1 and all(one[0].ordinal < other[0].ordinal for one, other in pairwise(titles))

    def _gather(self, section: Section, others: list[Section], within: bool) -> list[Item | str]:
        """A procedure's steps and warnings. Its sections that are procedures themselves go to `others`."""
        found = steps_and_warnings(section, self._form(section))
        within = within or section_label(section) in _OF_STEPS
        labelled = any(section_label(child) in _OF_STEPS for child in section.children)
        all_phases = within or not (labelled or self._lists(section))
        for child in section.children:
            label = section_label(child)
            if "id" in child.fields:
                others.append(child)
            elif label in _OF_STEPS or (label is None and (all_phases or self._carries_on(child))):
                found += _as_phase(child, self._gather(child, others, within=True))
            elif label is None and any(map(_is_numbered, child.walk())):
                others.append(child)
            else:  # where steps are numbered or labelled, bullets in other sections are commentary
                found += _warnings(child)
        if section_label(section) == Label.STEPS and not any(isinstance(step, Item) for step in found):
            prose = (line for part in section.walk() for line in prose_of(part))
            found += [Item(line.text) for line in prose if line.text not in found]
        return found

    def _carries_on(self, section: Section) -> bool:
        """Whether a section beside a procedure's steps holds more of them."""
        title = section.title.text if section.title else ""
        return self._goes_on(section) or opens_block(title) or (tells_when(title) and _is_numbered(section))

    def _procedure(self, section: Section, found: Sequence[Item | str]) -> Procedure:
        outline = with_warnings(found)
        fields = {name: text for part in reversed(_own(section)) for name, text in part.fields.items()}
        title = section.title or next((line for line in section.lines if not label_of(line.text)), None)
        if title is None and (lists := self._lists(section)):
            where = f"{self._source}:{lists[0].entries[0].line.number}"
            raise InputError(f"{where}: this list has no goal; put a heading above it")
        if title is None or section_label(section) in _OF_STEPS:
            title = Line(LineKind.HEADING, Path(self._source).name.partition(".")[0], 1)
        procedure = _titled(title, fields, self._source)
        if any(len(text) > MAX_TEXT for text in (procedure.goal, *(item.whole for item in outline))):
            raise InputError(
                f"{procedure.origin}: a step or goal here is longer than {MAX_TEXT:,} characters"
            )
        return replace(procedure, steps=tuple(item.whole for item in outline), outline=outline)


def _as_phase(section: Section, found: list[Item | str]) -> list[Item | str]:
    """The steps under a heading. With none, a heading that is numbered or commands is the step itself."""
    title, items = section.title, with_warnings(found)
    if title is None or section_label(section) == Label.STEPS:
        return found
    if items and opens_block(title.text):
        return [Item(title.text, title.mark, items)]
    if items and title.mark and items[0].number in ("", "1"):
        return [replace(item, number=f"{title.mark}.{count}") for count, item in enumerate(items, 1)]
    if items or not (title.mark or label_of(title.text) or commanding(title.text) >= 0.5):
        return found
    prose = " ".join(line.text for line in prose_of(section))
    if prose and label_of(title.text):
        return [*found, Item(prose, title.mark)]
    branches = [sentence for sentence in sentences(prose) if IF.match(sentence) or OTHERWISE.match(sentence)]
    text = " ".join([as_sentence(title.text), *branches]) if branches else title.text
    return [*found, Item(text, title.mark)]


def _own(section: Section) -> list[Section]:
    return [section, *(child for child in section.children if section_label(child))]


def _is_numbered(section: Section) -> bool:
    return "id" in section.fields or any(listing.first_number for listing in section.listings)


def _warnings(section: Section) -> list[str]:
    """What a section of warnings says, or nothing for any other section."""
    if section.title is None or section_label(section) not in WARNING_LABELS:
        return []
    label, parts = section.title.text, [part for part in section.walk() if "id" not in part.fields]
    found = []
    for listing in (listing for part in parts for listing in part.listings):
        above = [line.text for line in paragraphs(listing.above)]
        # "Do NOT:" has to stay with each of its items.
        lead = above.pop() if listing.entries and above and above[-1].endswith(":") else ""
        found += [f"{label.rstrip(':')}: {text}" for text in above]
        found += warnings_under(f"{label.rstrip(':')}: {lead}".strip(), [listing])
    return found or [label]


def _titled(title: Line, fields: dict[str, str], source: str) -> Procedure:
    goal = fields.get("goal", title.text)
    about: dict[str, Any] = {name: fields.get(name, "") for name in _FIELDS}
    return Procedure(goal.removesuffix(":") or goal, origin=f"{source}:{title.number}", **about)


def _goal_alone(document: Section, source: str) -> list[Procedure]:
    """A goal with no steps yet is a question. More text than that is steps that were not marked as such."""
    lines = [line for part in document.walk() for line in (part.title, *part.lines) if line]
    said = [
        line
        for line in lines
        if line.name == "goal" or not (line.kind == LineKind.FIELD or label_of(line.text))
    ]
    if len(said) > 1:
        raise InputError(
            f"{source}:{said[1].number}: there is no list of steps; start each step with a number or a dash"
        )
    return [_titled(line, {line.name: line.text for line in lines}, source) for line in said]
