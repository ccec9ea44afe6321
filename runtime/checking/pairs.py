"""The file that `stepgraph check` reads: a JSON object a line, each with a step and two pictures."""

from __future__ import annotations

from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from stepgraph.task.errors import InputError
from stepgraph.task.events import MAX_TEXT
from stepgraph.task.files.text import read_text


class Pair(BaseModel, str_strip_whitespace=True):
    """`before` and `after` are paths of images. `worked` is the truth, for scoring and training."""

    step: str = Field(min_length=1, max_length=MAX_TEXT)
    before: str = Field(min_length=1)
    after: str = Field(min_length=1)
    worked: bool | None = None


def read_pairs(path: Path) -> list[Pair]:
    """The file's pairs, with paths that can be opened from here. A bad line raises InputError, naming it."""
    pairs = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            pair = Pair.model_validate_json(line)
            pair.before, pair.after = (_found(name, path.parent) for name in (pair.before, pair.after))
        except ValidationError as error:
            first = error.errors()[0]
            cause = ": ".join([*map(str, first["loc"]), first["msg"]])
            raise InputError(
                f'{path}, line {number}: {cause}; a line is {{"step": ..., "before": IMAGE, "after": IMAGE}}'
            ) from error
        except (InputError, OSError) as error:
            raise InputError(f"{path}, line {number}: {error}") from error
        pairs.append(pair)
    if not pairs:
        raise InputError(f"{path} holds no step to check")
    return pairs


def _found(name: str, folder: Path) -> str:
    """A relative path starts at the file's own folder, or else at the working directory."""
    given = Path(name).expanduser()
    for path in (folder / given, given):
        if path.is_file():
            return str(path)
    raise InputError(f"there is no image {folder / given}")
