"""Titles that the headings alone do not show: plain lines above lists, and headings all of one level."""

from collections.abc import Sequence

from stepgraph.language.directions.instructions import is_prohibition
from stepgraph.language.directions.phrases import opens_block
from stepgraph.language.manuals.labels import Label, is_remark, label_of
from stepgraph.language.manuals.lists import Form, is_steps
from stepgraph.task.files.procedure_lines import Line, LineKind
from stepgraph.task.files.procedure_sections import Listing, Section


def section_label(section: Section) -> Label | None:
    """What a section's heading marks it as. One with an id is a procedure, whatever it is called."""
    title = section.title
    if title is None or "id" in section.fields:
        return None
    if title.name == "step":
        return Label.PHASE
    banning = is_prohibition(title.text) and not title.text.lower().startswith("avoid")
    return label_of(title.text) or (Label.PROHIBITIONS if banning else None)


def nest_by_titles(section: Section, least: Form) -> None:
    """Rearrange a section and all within it, so that each title is over what it names."""
    for child in section.children:
        nest_by_titles(child, least)
    _adopt_labelled(section)
    _split_at_captions(section, least)


def _adopt_labelled(section: Section) -> None:
    """In `# Tea`, `# Ingredients`, `# Steps`, the first heading is over the others."""
    labels = [section_label(child) for child in section.children]
    steps = [c.title.text for c in section.children if c.title and section_label(c) == Label.STEPS]
    if len(set(steps)) == len(steps) and (section.title or not {Label.STEPS, Label.PHASE} & set(labels)):
        return
    children, section.children = section.children, []
    owner, complete = None, True
    for child, label in zip(children, labels, strict=True):
        if label is None and complete and not any(listing.entries for listing in child.listings):
            owner, complete = child, False
        adopted = owner and owner is not child and (label or not complete)
        (owner.children if owner and adopted else section.children).append(child)
        complete = complete or label in (Label.STEPS, Label.PHASE)


def _split_at_captions(section: Section, least: Form) -> None:
    """Lists that each have a line of their own above them become sections.

    Under a heading, one such line is a remark or the name of a phase, unless it comes with a field.
    """
    groups: list[Section] = []
    waiting: list[Listing] = []
    for listing in section.listings:
        waiting.append(listing)
        if is_steps(listing, least):
            lines = [line for passed in waiting for line in passed.above]
            caption = _caption(lines) if listing.first_number <= 1 or not groups else None
            fielded = any(line.kind == LineKind.FIELD for line in lines)
            if not groups or (caption and (groups[0].title or fielded)):
                groups.append(Section(caption))
            groups[-1].listings += waiting
            waiting = []
    if not groups or (section.title and len(groups) == 1):
        return
    groups[-1].listings += waiting
    first = groups[0]
    if first.title is None:
        section.listings, groups = first.listings, groups[1:]
    elif section.title:  # what stands above the first caption is about them all
        cut = next(n for n, listing in enumerate(first.listings) if first.title in listing.above)
        above = first.listings[cut].above
        start = above.index(first.title)
        section.listings = [*first.listings[:cut], Listing(above[:start])]
        first.listings = [Listing(above[start:], first.listings[cut].entries), *first.listings[cut + 1 :]]
    else:
        section.listings = []
    section.children[:0] = groups


def _caption(lines: Sequence[Line]) -> Line | None:
    """The stated goal, or else the last line that reads as a title and not as a remark on one."""
    caption, in_remark = None, False
    for line in (line for line in lines if line.kind == LineKind.PROSE):
        other = label_of(line.text) or is_remark(line.text) or opens_block(line.text)
        in_remark = (in_remark and not line.after_gap) or bool(other) or is_prohibition(line.text)
        caption = caption if in_remark else line
    return next((line for line in reversed(lines) if line.name == "goal"), caption)
