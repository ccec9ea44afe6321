"""Finding procedure files, and reading those that hold records: JSON Lines, JSON and YAML."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from stepgraph.task.errors import InputError
from stepgraph.task.files.procedure_records import Record, warnings_in
from stepgraph.task.files.text import read_text
from stepgraph.task.files.yaml_documents import Key, describe, read_documents
from stepgraph.task.procedures import Procedure

_JSON = json.JSONDecoder(parse_float=str, parse_int=str)  # the id 1.10 is not 1.1
_GAP = re.compile(r"[\s,]*")
_LIST_START = re.compile(r'\[|.*?"procedures"\s*:\s*\[', re.DOTALL | re.IGNORECASE)
_CUT_OFF = re.compile(r"""^ *(?:- +|goal: +)(?![ "'\[{]|goal: +["'])[^#\n]* #\d""", re.MULTILINE)
_ABOUT_A_FOLDER = re.compile(r"(?:readme|license|notice|changelog)\.|~\$", re.IGNORECASE)


def _records(data: Any) -> list[tuple[tuple[Key, ...], Any]]:
    """The procedures in a value, with the keys that lead to each: it is one, a list, or holds a list."""
    if isinstance(data, list):
        return [((index,), item) for index, item in enumerate(data)]
    for key, value in data.items() if isinstance(data, dict) else ():
        if key.lower() == "procedures" and isinstance(value, list):
            return [((key, index), item) for index, item in enumerate(value)]
    return [((), data)]


def _parse_json(text: str, path: Path, line: int = 1) -> Iterator[Procedure]:
    """Any number of JSON values, one after another: the planner paper's `.json` files hold one a line."""
    counted, start = 0, _skip(text, 0)
    while start < len(text):
        try:
            data, end = _JSON.raw_decode(text, start)
        except json.JSONDecodeError as error:
            line += text.count("\n", counted, error.pos)
            raise InputError(f"{path}:{line}: not valid JSON: {error.msg}") from error
        except RecursionError as error:
            raise InputError(f"{path}:{line}: nested too deeply") from error
        records = _records(data)
        if records and records[0][0] and (opening := _LIST_START.match(text, start)):
            start = _skip(text, opening.end())
        for _, record in records:
            counted, line = start, line + text.count("\n", counted, start)
            try:
                yield Record.model_validate(record).procedure(path.parent, f"{path}:{line}")
            except ValidationError as error:
                raise InputError(f"{path}:{line}: {describe(error)}") from error
            if record is not records[-1][1]:
                with suppress(json.JSONDecodeError):  # only the next line number depends on it
                    start = _skip(text, _JSON.raw_decode(text, start)[1])
        start = _skip(text, end)


def _skip(text: str, start: int) -> int:
    gap = _GAP.match(text, start)
    return gap.end() if gap else start


def _read_json_lines(path: Path) -> Iterator[Procedure]:
    """Line by line, so that a line that was cut short is the one named. One saved as a list is plain JSON."""
    text = read_text(path)
    for number, line in enumerate([text] if re.match(r"\s*\[", text) else text.split("\n"), 1):
        yield from _parse_json(line.lstrip("\ufeff"), path, number)  # joined files keep their BOMs


def _read_json(path: Path) -> Iterator[Procedure]:
    return _parse_json(read_text(path), path)


def _read_yaml(path: Path) -> Iterator[Procedure]:
    text = read_text(path)
    if cut := _CUT_OFF.search(text):
        line = text.count("\n", 0, cut.start()) + 1
        raise InputError(f"{path}:{line}: YAML drops what follows ` #`; put this text in quotes")
    for document in read_documents(path):
        for keys, _ in _records(document.data):
            shared = warnings_in(document.data) if len(keys) == 2 else ()
            yield document.validate(Record, *keys).procedure(path.parent, document.where(*keys), shared)


_READERS = {".jsonl": _read_json_lines, ".json": _read_json, ".yaml": _read_yaml, ".yml": _read_yaml}
_SUFFIXES = (*_READERS, ".md", ".markdown", ".txt")


def is_procedure_file(path: Path) -> bool:
    """Whether its name says so."""
    return suffix_of(path) in _SUFFIXES


def suffix_of(path: Path) -> str:
    """The ending that tells a file's format, in lower case and without `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_records(path: Path) -> list[Procedure] | None:
    """The procedures of a JSON or YAML file, or None for a file of prose."""
    reader = _READERS.get(suffix_of(path))
    return list(reader(path)) if reader else None


def procedure_files(path: Path) -> list[Path]:
    """The file itself, or a folder's procedure files in name order. Anything else raises InputError."""
    if not path.exists():
        raise InputError(f"{path} does not exist")
    if not path.is_dir():
        if not is_procedure_file(path):
            raise InputError(f"{path} is not a procedure file: its name must end in {', '.join(_SUFFIXES)}")
        return [path]
    visible = (p for p in path.rglob("*") if not any(part[0] == "." for part in p.relative_to(path).parts))
    files = sorted(file for file in visible if file.is_file() and is_procedure_file(file))
    if files := [file for file in files if not _ABOUT_A_FOLDER.match(file.name)]:
        return files
    raise InputError(f"{path} holds no procedure files ({', '.join(_SUFFIXES)})")
