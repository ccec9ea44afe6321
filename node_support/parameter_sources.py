"""Parameters that were given but would have no effect. ROS passes over them in silence."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml
from rapidfuzz.distance import OSA

from stepgraph.task.errors import InputError
from stepgraph.task.files.text import read_text
from stepgraph.task.resources import share_folder

_OF_ROS = ("use_sim_time", "start_type_description_service", "qos_overrides")
_LAUNCH_FILE = "launch_params_"  # how `launch_ros` names the file that it writes for a dict
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Section:
    """The parameters under one node name of a file, which may have wildcards."""

    pattern: str
    values: Mapping[str, Any]

    @property
    def node(self) -> str:
        return self.pattern.rpartition("/")[2]

    def matches(self, full_name: str) -> bool:
        parts = (
            {"**": r"(/\w+)*", "*": r"/\w+"}.get(p, f"/{re.escape(p)}") for p in self.pattern.split("/") if p
        )
        return bool(re.fullmatch("".join(parts), full_name))


@dataclass(frozen=True)
class Recipient:
    """A node as it starts. `kind` is its name before remapping; `accepts` tries a value on a parameter."""

    namespace: str
    name: str
    kind: str
    parameters: Sequence[str]
    accepts: Callable[[str, Any], bool]

    def full_name(self, name: str = "") -> str:
        return f"{self.namespace.rstrip('/')}/{name or self.name}"


def check_sources(arguments: Sequence[str], node: Recipient) -> None:
    """Raise InputError for a key that no node knows, or a file or section that was meant for it and misses.

    All nodes get the same `arguments`, so the keys of each count as known.
    """
    known = {s.node: list(s.values) for s in _read(share_folder() / "config/stepgraph.yaml")}
    known[node.kind] = list(node.parameters)
    for flag, value in pairwise(arguments):
        if flag in ("-p", "--param"):
            target, _, key = value.partition(":=")[0].rpartition(":")
            if target not in ("", node.name, *known) and (meant := _nearest(target, [node.name])):
                raise InputError(f"-p {value} is for no node; did you mean {meant}?")
            if target in ("", node.name):
                _check_key(key, known, "")
        elif flag == "--params-file":
            _check_file(Path(value), node, known)


def _check_file(path: Path, node: Recipient, known: Mapping[str, list[str]]) -> None:
    sections, own = _read(path), known[node.kind]
    applied = [section for section in sections if section.matches(node.full_name())]
    for section in applied:
        for key, value in section.values.items():
            if section.node == node.name:
                _check_key(key, known, f"{path}: ")
                if not (key in own or _is_of_ros(key) or path.name.startswith(_LAUNCH_FILE)):
                    log.warning(
                        "%s: %s has no effect under %s, as it is another node's", path, key, node.name
                    )
            # Other packages' nodes share a wildcard, and `model: yolo.pt` is no slip for `mode`.
            elif (meant := _nearest(key, own)) and node.accepts(meant, value):
                _check_key(key, known, f"{path}: ")
    if any(section.node == node.name for section in applied):
        return
    served = any(key in own for section in applied for key in section.values)
    # A fleet's file may set one robot apart, and serve the others through a wildcard.
    missed = [
        section
        for section in sections
        if _nearest(section.node, [node.name, node.kind])
        and not (served and section.node == node.name and "/" in section.pattern.strip("/"))
    ]
    if missed or not any(s.matches(node.full_name(name)) for s in sections for name in (node.name, *known)):
        found = ", ".join(section.pattern for section in (missed or sections)[:3])
        raise InputError(
            f"{path} has nothing for {node.full_name()}: it names {found or 'no node'}; "
            f"write /**/{node.name}, which holds in any namespace"
        )


def _check_key(key: str, known: Mapping[str, list[str]], where: str) -> None:
    names = [name for names in known.values() for name in names]
    if key not in names and not _is_of_ros(key):
        meant = _nearest(key, [*names, *_OF_ROS])
        hint = f"did you mean {meant}?" if meant else "config/stepgraph.yaml lists them"
        raise InputError(f"{where}no node has the parameter {key}; {hint}")


def _is_of_ros(key: str) -> bool:
    return key.partition(".")[0] in _OF_ROS


def _nearest(word: str, names: Sequence[str]) -> str:
    """The name that the word is, or is a slip of the finger for."""
    word = word.casefold().replace("-", "_")
    distance, name = min((OSA.distance(word, name), name) for name in names)
    return name if distance <= 1 + (len(name) > 7) else ""


def _read(path: Path) -> list[_Section]:
    try:
        return list(_sections(yaml.load(read_text(path), yaml.BaseLoader), ()))  # every value stays text
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from error


def _sections(tree: Any, names: tuple[str, ...]) -> Iterator[_Section]:
    for key, inner in tree.items() if isinstance(tree, dict) else ():
        if key == "ros__parameters":
            yield _Section("/".join(names), inner if isinstance(inner, dict) else {})
        else:
            yield from _sections(inner, (*names, key))
