"""Procedures as people type them: a heading or first line, then a list."""

import re
from collections.abc import Iterator

from stepgraph.task.procedures import Procedure

_ITEM = re.compile(r"(?:[-*+•]|(?:step\s*)?\d+[.):])\s+(.*)", re.IGNORECASE)


def parse_lists(text: str, source: str) -> Iterator[Procedure]:
    goal, origin, steps = "", source, list[str]()
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if item := _ITEM.fullmatch(line):
            steps.append(item[1])
        elif line:
            if steps:
                yield Procedure(goal, tuple(steps), origin=origin)
            goal, origin, steps = line.lstrip("# "), f"{source}:{number}", []
    if goal:
        yield Procedure(goal, tuple(steps), origin=origin)
