"""Procedure files. Telling a manual's steps from its kit lists and warnings takes English, so it is here."""

import logging
from pathlib import Path

from stepgraph.language.manuals.documents import parse_document
from stepgraph.task.errors import InputError
from stepgraph.task.files.procedures import procedure_files, read_records, suffix_of
from stepgraph.task.files.text import read_text
from stepgraph.task.procedures import Procedure

log = logging.getLogger(__name__)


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
        return parse_document(read_text(file), str(file), markdown=suffix_of(file) != ".txt")
    return records
