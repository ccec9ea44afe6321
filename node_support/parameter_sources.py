"""Parameters that were given but would have no effect. ROS passes over them in silence."""

import re
from collections import ChainMap, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError
from rapidfuzz.distance import OSA

from stepgraph.task.errors import InputError
from stepgraph.task.files.text import read_text
from stepgraph.task.resources import share_folder

_OF_ROS = ("use_sim_time", "start_type_description_service", "qos_overrides")
_TRUTHS = {"true": True, "false": False}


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
    """A node as it starts. `kind` is its name before any remapping."""

    namespace: str
    name: str
    kind: str
    parameters: type[BaseModel]

    def full_name(self, name: str = "") -> str:
        return f"{self.namespace.rstrip('/')}/{name or self.name}"

    def accepts(self, key: str, value: Any) -> bool:
        """Whether the node has that parameter, and it may have that value."""
        try:
            self.parameters(**{key: value})
        except ValidationError:
            return False
        return key in self.parameters.model_fields


def check_sources(arguments: Sequence[str], node: Recipient) -> None:
    """Raise InputError for a key that no node knows, or a file or section that was meant for it and misses.

    All nodes get the same `arguments`, so the keys of each count as known.
    """
    known = {s.node: list(s.values) for s in _read(share_folder() / "config/stepgraph.yaml")}
    known[node.kind] = list(node.parameters.model_fields)
    for flag, value in pairwise(arguments):
        if flag in ("-p", "--param"):
            _check_rule(value, node, known)
        elif flag == "--params-file":
            sections = _read(path := Path(value))
            _check_keys(path, sections, node, known)
            _check_aim(path, sections, node, known)


def contested(arguments: Sequence[str], node: Recipient) -> dict[str, Any]:
    """For each parameter that several sources give, or that `-p NODE:` does, the value that is meant.

    That is the last `-p`, or else the last file's. rclpy goes by which node name came up first, so a file's
    `mode: auto` can beat a later `-p`; and it passes over `-p NODE:` in a namespace.
    """
    given: dict[str, list[Any]] = defaultdict(list)
    for path in (value for flag, value in pairwise(arguments) if flag == "--params-file"):
        sections = [section for section in _read(Path(path)) if section.matches(node.full_name())]
        for key, value in ChainMap(*(dict(section.values) for section in reversed(sections))).items():
            given[key].append(value)
    for rule in (value for flag, value in pairwise(arguments) if flag in ("-p", "--param")):
        name, _, text = rule.partition(":=")
        target, _, key = name.rpartition(":")
        if target in ("", node.name):
            given[key] += [yaml.load(text, yaml.BaseLoader)] * (2 if target else 1)
    known = node.parameters.model_fields
    last = {key: values[-1] for key, values in given.items() if key in known and len(values) > 1}
    return {key: _TRUTHS.get(str(value).lower(), value) for key, value in last.items()}


def _check_rule(rule: str, node: Recipient, known: Mapping[str, list[str]]) -> None:
    target, _, key = rule.partition(":=")[0].rpartition(":")
    if target not in ("", node.name, *known) and (meant := _nearest(target, [node.name])):
        raise InputError(f"-p {rule} is for no node; did you mean {meant}?")
    if target in ("", node.name):
        _check_key(key, known, "")
    if target and (owner := _other_owner(key, target, known)):
        raise InputError(f"-p {rule} would have no effect: {key} is a parameter of {owner}")


def _check_keys(
    path: Path, sections: Sequence[_Section], node: Recipient, known: Mapping[str, list[str]]
) -> None:
    own = [section for section in sections if section.matches(node.full_name())]
    for section in own:
        for key, value in section.values.items():
            # Other packages' nodes share a wildcard, and `model: yolo.pt` is no slip for `mode`.
            if section.node == node.name or (
                (meant := _nearest(key, known[node.kind]))
                and (node.accepts(meant, value) or sorted(key.casefold()) == sorted(meant))
            ):
                _check_key(key, known, f"{path}: ")
    for other, key in ((section.node, key) for section in sections for key in section.values):
        if _other_owner(key, other, known) == node.kind and not any(key in s.values for s in own):
            raise InputError(f"{path}: {key} is a parameter of {node.kind}, and has no effect under {other}")


def _check_aim(
    path: Path, sections: Sequence[_Section], node: Recipient, known: Mapping[str, list[str]]
) -> None:
    applied = [section for section in sections if section.matches(node.full_name())]
    if any(section.node == node.name for section in applied):
        return
    served = any(key in known[node.kind] for section in applied for key in section.values)

    def misses(section: _Section) -> bool:
        if (
            section.node == node.name
        ):  # a fleet's file may set one robot apart, and serve the rest by a wildcard
            return not (served and "/" in section.pattern.strip("/"))
        ours = section.values and all(node.accepts(*pair) for pair in section.values.items())
        stray = ours and section.node not in known and "*" not in section.node
        return bool(stray or _nearest(section.node, [node.name, node.kind]))

    missed = list(filter(misses, sections))
    if missed or not any(s.matches(node.full_name(name)) for s in sections for name in (node.name, *known)):
        found = ", ".join(section.pattern for section in (missed or sections)[:3])
        meant = next((section.node for section in missed or sections if section.node in known), node.name)
        raise InputError(
            f"{path} has nothing for {node.full_name()}: it names {found or 'no node'}; "
            f"write /**/{meant}, which holds in any namespace"
        )


def _other_owner(key: str, name: str, known: Mapping[str, list[str]]) -> str:
    """The node that has the parameter, if the one of that name is ours and lacks it."""
    lacks = name in known and key not in known[name]
    return next((owner for owner, keys in known.items() if lacks and key in keys), "")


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
        return list(_sections(yaml.compose(read_text(path), yaml.BaseLoader), ()))
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from error


def _sections(tree: yaml.Node | None, names: tuple[str, ...]) -> Iterator[_Section]:
    """ROS reads both of two sections of one name, where `yaml.load` would keep the last."""
    for key, inner in tree.value if isinstance(tree, yaml.MappingNode) else ():
        if key.value == "ros__parameters":
            values = yaml.BaseLoader("").construct_document(inner)  # every value stays text
            yield _Section("/".join(names), values if isinstance(values, dict) else {})
        else:
            yield from _sections(inner, (*names, str(key.value)))
