"""What the simulated robot was asked and what it did, on disk: it outlives a kill, and a soak audits it."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from stepgraph.task.messages import Entity
from stepgraph.task.vocabulary import Term


class Stage(Term):
    """A goal is `RECEIVED`, and then has one of the others, unless the simulator is killed first."""

    RECEIVED = "received"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Entry:
    """`id` is the goal's, `call` its skill and arguments, and `time` is on the machine's steady clock."""

    id: str
    call: tuple[str, str, str]
    stage: Stage
    time: float
    changed: tuple[Entity, ...] = ()


_ENTRY = TypeAdapter(Entry)


def append_entry(path: Path, entry: Entry) -> None:
    """Add one line to a record."""
    with path.open("ab") as file:
        file.write(_ENTRY.dump_json(entry, exclude_defaults=True) + b"\n")


def read_record(path: Path) -> list[Entry]:
    """The whole lines of a record; none if there is no such file."""
    lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
    return [_ENTRY.validate_json(line) for line in lines]
