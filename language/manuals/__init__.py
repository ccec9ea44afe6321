"""Procedure files. Telling a manual's steps from its kit lists and warnings takes English, so it is here."""

import logging
import re
from dataclasses import replace
from pathlib import Path

from stepgraph.language.manuals.documents import parse_document
from stepgraph.task.errors import InputError
from stepgraph.task.files.procedures import procedure_files, read_records, suffix_of
from stepgraph.task.files.text import read_text
from stepgraph.task.procedures import Procedure

log = logging.getLogger(__name__)
_BLANK = re.compile(r"[<\[][^\W\d]+(?:[ -][^\W\d]+){0,2}[>\]]")


def read_procedures(*paths: str | Path) -> list[Procedure]:
    """Every procedure in the files and folders, in order. A mistake raises InputError with its line."""
    procedures = []
    for path in (Path(path).expanduser() for path in paths):
        found = {file: _read(file) for file in procedure_files(path)}
        if not any(found.values()):
            raise InputError(f"{path} holds no procedure")
        for file, own in found.items():
            if not own:
                log.warning("%s holds no procedure, and is left out", file)
            procedures += own
    return procedures


def _read(file: Path) -> list[Procedure]:
    records = read_records(file)
    if records is None:
        records = parse_document(read_text(file), str(file), markdown=suffix_of(file) != ".txt")
    return list(map(_with_braces, records))


def _with_braces(procedure: Procedure) -> Procedure:
    """A `<flask>` or `[room number]` that stands in both the goal and a step is a parameter."""
    found = _BLANK.findall(procedure.goal)
    blanks = [blank for blank in found if any(blank in step for step in procedure.steps)]
    if not blanks:
        return procedure

    def braced(text: str) -> str:
        return _BLANK.sub(lambda said: f"{{{said[0][1:-1]}}}" if said[0] in blanks else said[0], text)

    outline = tuple(item.reworded(braced) for item in procedure.outline)
    steps = tuple(map(braced, procedure.steps))
    return replace(procedure, goal=braced(procedure.goal), steps=steps, outline=outline)
