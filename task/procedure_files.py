"""Reading procedures from JSON Lines, JSON, YAML, Markdown and text."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError, model_validator

from stepgraph.task.errors import InputError
from stepgraph.task.events import MAX_TEXT
from stepgraph.task.procedure_lists import parse_lists
from stepgraph.task.procedures import Procedure
from stepgraph.task.text_files import read_text
from stepgraph.task.yaml_files import describe, read_documents

_Text = Annotated[str, StringConstraints(min_length=1, max_length=MAX_TEXT)]


class _Record(BaseModel):
    """A procedure as a file holds it. Other keys are the user's own notes."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    goal: _Text
    steps: list[_Text]
    subgoal: str = ""
    id: str = ""
    category: str = ""
    entities: list[_Text] = []
    captions: list[str | None] = []
    images: list[str | None] = []
    skills: list[str | None] = []
    locations: list[dict[str, str] | None] = []

    @model_validator(mode="before")
    @classmethod
    def _even_out(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError("a procedure is a mapping with a goal and steps")
        data = {key.strip().lower(): value for key, value in data.items() if value is not None}
        if "target" in data and "title" in data and isinstance(data.get("steps"), list):
            return _from_authors_sample(data)
        if "goal" not in data and "title" in data:
            data["goal"] = data["title"]
        return data if "steps" in data or set(data) - {"goal", "subgoal", "id"} else {**data, "steps": []}

    def procedure(self, folder: Path, origin: str) -> Procedure:
        return Procedure(
            goal=self.goal,
            steps=tuple(self.steps),
            subgoal=self.subgoal,
            id=self.id,
            category=self.category,
            entities=tuple(self.entities),
            captions=tuple(caption or "" for caption in self.captions),
            images=tuple(folder / image if image else None for image in self.images),
            skills=tuple(skill or "" for skill in self.skills),
            locations=tuple(places or {} for places in self.locations),
            origin=origin,
        )


def _from_authors_sample(sample: dict[str, Any]) -> dict[str, Any]:
    """A line of the planner paper's data is a history and its next step."""
    captions = sample.get("captions")
    return {
        "goal": sample["title"],
        "subgoal": sample.get("method", ""),
        "steps": [*sample["steps"], sample["target"]],
        "captions": [*captions, ""] if captions and isinstance(captions, list) else [],
    }


def _from_json(data: Any, path: Path, origin: str) -> Procedure:
    try:
        return _Record.model_validate(data).procedure(path.parent, origin)
    except ValidationError as error:
        raise InputError(f"{origin}: {describe(error)}") from error


def _parse_json(text: str, path: Path, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{first_line + error.lineno - 1}: not valid JSON: {error.msg}") from error


def _read_json_lines(path: Path) -> Iterator[Procedure]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            yield _from_json(_parse_json(line, path, number), path, f"{path}:{number}")


def _read_json(path: Path) -> Iterator[Procedure]:
    data = _parse_json(read_text(path), path, 1)
    if isinstance(data, list):
        for number, item in enumerate(data, 1):
            yield _from_json(item, path, f"{path}, procedure {number}")
    else:
        yield _from_json(data, path, str(path))


def _read_yaml(path: Path) -> Iterator[Procedure]:
    for document in read_documents(path):
        places = [(n,) for n in range(len(document.data))] if isinstance(document.data, list) else [()]
        for keys in places:
            yield document.validate(_Record, *keys).procedure(path.parent, document.where(*keys))


def _read_lists(path: Path) -> Iterator[Procedure]:
    return parse_lists(read_text(path), str(path))


_READERS = {
    ".jsonl": _read_json_lines,
    ".json": _read_json,
    ".yaml": _read_yaml,
    ".yml": _read_yaml,
    ".md": _read_lists,
    ".markdown": _read_lists,
    ".txt": _read_lists,
}


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"{path} does not exist")
    if not path.is_dir():
        return [path]
    visible = (p for p in path.rglob("*") if not any(part[0] == "." for part in p.relative_to(path).parts))
    if files := sorted(file for file in visible if file.is_file() and _suffix(file) in _READERS):
        return files
    raise InputError(f"{path} holds no procedure files ({', '.join(_READERS)})")


def read_procedures(*paths: str | Path) -> list[Procedure]:
    """Every procedure in the files and folders, in order."""
    procedures = []
    for file in (file for path in paths for file in _files(Path(path).expanduser())):
        if _suffix(file) not in _READERS:
            raise InputError(f"{file} is not a procedure file: its name must end in {', '.join(_READERS)}")
        found = list(_READERS[_suffix(file)](file))
        if not found:
            raise InputError(f"{file} holds no procedure")
        procedures += found
    return procedures
