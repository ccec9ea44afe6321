"""The words and sentence patterns of `stories.yaml`."""

from functools import cache, lru_cache
from pathlib import Path

from lemminflect import getInflection
from pydantic import BaseModel

from stepgraph.task.files.yaml_documents import read_document


class Pattern(BaseModel):
    say: list[str]
    weight: float = 1.0
    was: dict[str, str] = {}
    does: dict[str, str] = {}
    leaves: dict[str, str] = {}


class Voice(BaseModel):
    say: str
    tense: str = "VB"
    weight: float = 1.0
    happens: bool = True


class Book(BaseModel):
    words: dict[str, str]
    voices: list[Voice]
    patterns: list[Pattern]


@cache
def read_book() -> Book:
    """All of `stories.yaml`."""
    return read_document(Path(__file__).with_name("stories.yaml")).validate(Book)


@cache
def vocabulary(kind: str) -> list[str]:
    """The words of one kind, such as `tool`."""
    return [word.strip() for word in read_book().words[kind].split(",")]


@lru_cache(maxsize=4096)
def inflect(word: str, tag: str) -> str:
    """A word in the form that a Penn Treebank tag names."""
    return word if tag == "VB" else str(getInflection(word, tag)[0])
