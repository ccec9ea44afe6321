"""Steps whose outcome is known, each with the pictures before and after it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel, ValidationError

from stepgraph.runtime.checking.claims import claims_in
from stepgraph.runtime.checking.pairs import read_pairs
from stepgraph.task.checks import Claim
from stepgraph.task.errors import InputError
from stepgraph.task.files.text import read_text
from stepgraph.task.images import Pixels, read_image
from stepgraph.task.vocabulary import Term


class Outcome(Term):
    """A step is unfinished a quarter of the way through."""

    WORKED = "worked"
    FAILED = "failed"
    UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Sample:
    """Samples of one `source` are held out together. `attempt` is shared by those of one try at a step."""

    source: str
    attempt: str
    claims: tuple[Claim, ...]
    outcome: Outcome
    before: Pixels
    after: Pixels


class _Episode(BaseModel):
    instruction: str
    looks_done: bool


def pair_samples(path: Path) -> Iterator[Sample]:
    """From a file as `stepgraph check` reads it, whose lines also say whether the step `worked`."""
    for pair in read_pairs(path):
        if pair.worked is None:
            raise InputError(f'{path}: "{pair.step[:40]}" lacks `worked`, which is true or false')
        outcome = Outcome.WORKED if pair.worked else Outcome.FAILED
        pictures = read_image(pair.before), read_image(pair.after)
        yield Sample(str(path), pair.before, claims_in(pair.step), outcome, *pictures)


def episode_samples(path: Path) -> Iterator[Sample]:
    """From an `episode.json` beside five frames: the first with the second, and with the last."""
    try:
        episode = _Episode.model_validate_json(read_text(path))
    except ValidationError as error:
        raise InputError(f"{path} needs an `instruction`, and `looks_done` as true or false") from error
    folder, claims = path.resolve().parent, claims_in(episode.instruction)
    first, second, last = (read_image(folder / f"{number}.jpg") for number in (0, 1, 4))
    early = Sample(folder.parent.name, str(folder), claims, Outcome.UNFINISHED, first, second)
    yield early
    yield replace(early, after=last, outcome=Outcome.WORKED if episode.looks_done else Outcome.FAILED)
