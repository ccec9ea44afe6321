"""The format of a lexicon file, which docs/goals.md explains."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StringConstraints

from stepgraph.task.files.yaml_documents import Keyed, read_document
from stepgraph.task.vocabulary import Term


class Motion(Term):
    """What an action does to its object's place or existence."""

    TAKE = "take"
    PUT = "put"
    MOVE = "move"
    GIVE = "give"
    GO = "go"
    POUR = "pour"
    FALL = "fall"
    DISCARD = "discard"
    MAKE = "make"
    DESTROY = "destroy"
    NONE = "none"


def _split(value: Any) -> Any:
    """A list may be written as one text with commas."""
    return [name for name in value.split(",") if name.strip()] if isinstance(value, str) else value or []


Name = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"[\p{L}\p{N}]")]
Names = Annotated[tuple[Name, ...], BeforeValidator(_split)]
Group = Annotated[Names, Field(min_length=2)]


class ActionEntry(Keyed):
    say: Names = ()
    motion: Motion | None = None
    leaves: str = ""
    broader: str = ""
    opposite: str = ""


def _as_action(value: Any) -> Any:
    return value if isinstance(value, dict) else {"say": value}


class Entries(Keyed):
    actions: dict[Name, Annotated[ActionEntry, BeforeValidator(_as_action)]] = {}
    synonyms: tuple[Group, ...] = ()
    alike: tuple[Group, ...] = ()
    misnomers: Names = ()
    kinds: dict[Name, Names] = {}
    features: dict[Name, Names] = {}
    uses: dict[Name, Names] = {}
    needs: dict[Name, Names] = {}
    homes: dict[Name, Names] = {}
    qualities: dict[Name, Names] = {}
    states: dict[Name, tuple[Names, Names]] = {}
    opposites: tuple[Group, ...] = ()


def read_entries(path: Path) -> Entries:
    """The entries of one file. Raises InputError, naming the line, for a mistake in it."""
    return read_document(path).validate(Entries)
