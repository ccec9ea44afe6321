"""ConceptNet: one hop from each entity, over a fixed set of relations."""

from __future__ import annotations

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from gzip import open as open_gzip
from pathlib import Path

from stepgraph.models.tracker.words import readable, stems
from stepgraph.task.errors import InputError

RELATIONS = ("AtLocation", "IsA", "PartOf", "HasA", "MadeOf", "UsedFor", "Synonym")
_NUMBERS = {relation.lower(): number for number, relation in enumerate(RELATIONS)}

Triple = tuple[int, str, str, float]  # the relation's number, head, tail, weight


class Knowledge:
    def __init__(self, triples: Iterable[Triple]) -> None:
        tails: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for relation, head, tail, _ in sorted(triples, key=lambda triple: -triple[3]):
            tails[head].append((relation, tail))
        self._tails = dict(tails)

    @classmethod
    def read(cls, path: str | Path) -> Knowledge:
        """From rows of relation, head, tail and weight, or from ConceptNet's dump; either may be gzipped."""
        path = Path(path).expanduser()
        opener = open_gzip if path.suffix.lower() == ".gz" else open
        try:
            # Line by line: the dump is 10 GB of text.
            with opener(path, "rt", encoding="utf-8-sig") as lines:
                knowledge = cls(_triples(lines, path))
        except UnicodeDecodeError as error:
            raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from error
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}") from error
        if not knowledge._tails:
            raise InputError(f"{path} holds no English triple with one of: {', '.join(RELATIONS)}")
        return knowledge

    def neighbours(self, name: str) -> list[tuple[int, str]]:
        """(relation, concept) for a name, or else for its last word; the strongest first."""
        name = readable(name.partition(";")[0])
        last = name.rpartition(" ")[2]
        for key in (name, name.removesuffix("s"), last, *stems(last)):
            if key in self._tails:
                return self._tails[key]
        return []


def _triples(lines: Iterable[str], path: Path) -> Iterator[Triple]:
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line.split("\t")]
        try:
            if line.startswith("/a/"):
                yield from _assertion(cells)
            elif cells[0].lower() in _NUMBERS:
                relation, head, tail, weight = [*cells, ""][:4]
                yield _NUMBERS[relation.lower()], readable(head), readable(tail), float(weight or 1)
        except (ValueError, AttributeError, TypeError) as error:
            raise InputError(
                f"{path}:{number}: expected a relation, a head, a tail and a weight, with tabs between them"
            ) from error


def _assertion(cells: list[str]) -> Iterator[Triple]:
    _, relation, head, tail, details = cells
    number = _NUMBERS.get(relation.removeprefix("/r/").lower())
    if number is not None and head.startswith("/c/en/") and tail.startswith("/c/en/"):
        weight = float(json.loads(details).get("weight", 1))
        yield number, readable(head.split("/")[3]), readable(tail.split("/")[3]), weight
