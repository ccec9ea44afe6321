"""Recorded pick-and-place episodes as two-step procedures, with BLIP's captions of their real frames."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from stepgraph.evaluation.planner.photos import PhotoCaptions
from stepgraph.task.errors import InputError
from stepgraph.task.files.yaml_documents import describe
from stepgraph.task.procedures import Procedure


class _Labels(BaseModel):
    instruction: str
    object: str | None = None
    target: str | None = None
    relation: str | None = None


@dataclass(frozen=True)
class Episode:
    """`captions` are of the first frame and the middle one. Only a putting in or on has steps."""

    procedure: Procedure
    captions: tuple[str, str]


def read_episodes(folders: Sequence[Path], photos: PhotoCaptions) -> list[Episode]:
    """Those under the folders: each is an `episode.json` beside its numbered frames."""
    episodes = []
    for folder in folders:
        if not (files := sorted(folder.rglob("episode.json"))):
            raise InputError(f"there is no episode.json under {folder}")
        episodes += [_episode(file, photos) for file in files]
    return episodes


def _episode(file: Path, photos: PhotoCaptions) -> Episode:
    try:
        labels = _Labels.model_validate_json(file.read_text("utf-8-sig"))
    except ValidationError as error:
        raise InputError(f"{file}: {describe(error)}") from error
    if not (frames := sorted(file.parent.glob("*.jpg"), key=lambda frame: frame.stem.zfill(9))):
        raise InputError(f"there is no .jpg frame beside {file}")
    steps = (f"pick up the {labels.object}", f"put the {labels.object} {labels.relation} the {labels.target}")
    puts = labels.object and labels.target and labels.relation in ("in", "on")
    procedure = Procedure(labels.instruction, steps if puts else (), origin=str(file))
    return Episode(procedure, (photos.caption(frames[0]), photos.caption(frames[len(frames) // 2])))
