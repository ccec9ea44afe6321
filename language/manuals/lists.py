"""Which lists of a section are steps, and those steps with their warnings."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from statistics import fmean

from stepgraph.language.directions.instructions import commanding, is_prohibition
from stepgraph.language.directions.phrases import as_sentence, names_steps, opens_block, sentences
from stepgraph.language.grammar import FUNCTION_WORDS
from stepgraph.language.manuals.labels import Label, is_of_a_product, label_of
from stepgraph.task.files.procedure_lines import Line, LineKind
from stepgraph.task.files.procedure_sections import Entry, Listing, Section, as_items
from stepgraph.task.outlines import Item, with_warnings

WARNING_LABELS = (Label.PROHIBITIONS, Label.WARNINGS)
_IN_TURN = re.compile(r"^(?:First|Second|Third|Next|Then|After that|Finally|Last)(?:ly)?,? ")
_SENTENCE, _A_PAGE = 6, 100  # words


class Form(IntEnum):
    """How much a list looks like steps."""

    OTHER = 0  # it is empty, holds links, or is labelled as something else
    BULLETS = 1
    LIKELY = 2  # it is numbered, or its items may all be verbs
    INSTRUCTIONS = 3
    ORDERS = 4  # it is labelled as steps, or has several items of which nearly all command


def list_label(listing: Listing) -> Label | None:
    """What the line just above a list marks it as."""
    lines = [line for line in listing.above if line.kind in (LineKind.PROSE, LineKind.WARNING)]
    label = label_of(lines[-1].text) if lines else None
    leads_in = lines and not label and lines[-1].text.endswith(":") and not listing.first_number
    if leads_in and (lines[-1].kind == LineKind.WARNING or is_prohibition(lines[-1].text)):
        return Label.WARNINGS
    return label


def form_of(listing: Listing) -> Form:
    """The form of a list, from its label, its numbers and how its items open."""
    lines, label = [entry.line for entry in listing.entries], list_label(listing)
    if all(line.is_link for line in lines) or label not in (None, Label.STEPS, Label.PHASE):
        return Form.OTHER
    openings = [1.0 if opens_block(line.text) else commanding(line.text) for line in lines]
    commands = fmean(openings)
    sentences = fmean(line.text.endswith(".") or len(line.text.split()) >= _SENTENCE for line in lines)
    if label == Label.STEPS or (len(lines) > 1 and commands >= 0.75):
        return Form.ORDERS
    if (2 * commands + sentences if listing.first_number else commands) >= 0.5:
        return Form.INSTRUCTIONS
    return Form.LIKELY if listing.first_number or all(openings) else Form.BULLETS


def best_form(sections: Sequence[Section]) -> Form:
    """The form that a list needs among those of `sections`. Only English has instructions that show."""
    forms = (form_of(listing) for section in sections for listing in section.listings)
    return min(max([Form.BULLETS, *forms]), Form.INSTRUCTIONS)


def form_needed(document: Section, text: str) -> Form:
    """The form that makes a list steps. A page that describes something has many lists that are none."""
    sections = list(document.walk())
    prose = [word for section in sections for line in prose_of(section) for word in line.text.split()]
    listed = [entry.line for section in sections for listing in section.listings for entry in listing.entries]
    words = [*prose, *(word for line in listed for word in line.text.split())]
    signs = len({s.title.text for s in sections if s.title and is_of_a_product(s.title.text)})
    signs += ("```" in text) + (text.count("](http") > 2) + (len(prose) > max(_A_PAGE, len(words) / 2))
    english = sum(word in FUNCTION_WORDS for word in words) > len(words) / 8
    least = Form.OTHER if not (english and signs) else Form.LIKELY if signs == 1 else Form.ORDERS
    return max(least, best_form(sections))


def is_steps(listing: Listing, least: Form) -> bool:
    """Whether a list has that form at least, or goes on with the numbers of another."""
    form = form_of(listing)
    return form >= least or (form == Form.LIKELY and listing.first_number > 1)


def steps_and_warnings(section: Section, least: Form) -> list[Item | str]:
    """A section's own steps and, as texts, its warnings, in their order."""
    found: list[Item | str] = []
    notes: list[str] = []
    for listing in section.listings:
        label = list_label(listing) if listing.entries else None
        items = as_items(listing.entries) if is_steps(listing, least) else []
        above = paragraphs(listing.above)
        if label in WARNING_LABELS:
            items, lead = [], above.pop().text
            found += warnings_under(lead, [listing])
        elif items and above and above[-1].kind == LineKind.PROSE and opens_block(above[-1].text):
            items = [Item(above.pop().text, parts=tuple(items))]
        for line in above:
            if line.kind == LineKind.WARNING or is_prohibition(line.text):
                found.append(line.text)
            elif found and names_steps(line.text):
                found.append(Item(line.text))
            else:
                notes.append(line.text)
        if items:
            found += [replace(items[0], notes=(*notes, *items[0].notes)), *items[1:]]
            notes = []
    return _with_last_notes(found, notes)


def _with_last_notes(found: list[Item | str], notes: list[str]) -> list[Item | str]:
    for index, item in reversed(list(enumerate(found))):
        if isinstance(item, Item):
            found[index] = replace(item, notes=(*item.notes, *notes))
            break
    return found


def list_narrated_steps(section: Section) -> None:
    """In a section with no list, make one of prose that runs "First, … Then … Finally, …"."""
    if section.children or len(section.listings) != 1 or section.listings[0].entries:
        return
    prose = prose_of(section)
    told = [line._replace(kind=LineKind.ITEM, text=text) for line in prose for text in sentences(line.text)]
    commands = [line for line in told if commanding(line.text) >= 0.5 and not is_prohibition(line.text)]
    if sum(bool(_IN_TURN.match(line.text)) for line in commands) > 1 and len(commands) >= 0.7 * len(told):
        others = [line for line in section.lines if line.kind != LineKind.PROSE]
        entries = [Entry(line._replace(text=as_sentence(_IN_TURN.sub("", line.text)))) for line in told]
        section.listings = [Listing(others, entries)]


def warnings_under(label: str, listings: Sequence[Listing]) -> list[str]:
    """Each item after its label, without which "Add water to the acid" would read as an instruction."""
    items = [item for listing in listings for item in with_warnings(as_items(listing.entries))]
    return [f"{label.rstrip(':')}: {item.whole}" for item in items]


def prose_of(section: Section) -> list[Line]:
    """A section's own paragraphs, without its warnings and quotes."""
    return [line for line in paragraphs(section.lines) if line.kind == LineKind.PROSE]


def paragraphs(lines: Sequence[Line]) -> list[Line]:
    """The lines that are no fields, with those that were wrapped joined again."""
    joined: list[Line] = []
    for line in (line for line in lines if line.kind != LineKind.FIELD):
        wrapped = not (line.after_gap or line.text[0].isupper() or line.kind == LineKind.WARNING)
        if wrapped and joined and joined[-1].kind == line.kind:
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return joined
