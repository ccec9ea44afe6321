"""Procedure files. Telling a manual's steps from its kit lists and warnings takes English, so it is here."""

from pathlib import Path

from stepgraph.language.manuals.documents import parse_document
from stepgraph.task.errors import InputError
from stepgraph.task.files.procedures import procedure_files, read_records, suffix_of
from stepgraph.task.files.text import read_text
from stepgraph.task.procedures import Procedure


def read_procedures(*paths: str | Path) -> list[Procedure]:
    """Every procedure in the files and folders, in order. A mistake raises InputError with its line."""
    procedures = []
    for file in (file for path in paths for file in procedure_files(Path(path).expanduser())):
        found = read_records(file)
        if found is None:
            found = parse_document(read_text(file), str(file), markdown=suffix_of(file) != ".txt")
        if not found:
            raise InputError(f"{file} holds no procedure")
        procedures += found
    return procedures
