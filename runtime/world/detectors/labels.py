"""The file that names a detector's classes. One line too many in it would give every class another's name."""

import re
from pathlib import Path

from stepgraph.task.errors import InputError
from stepgraph.task.files.text import read_text

_NUMBERED = re.compile(r"(\d{1,9})[\s:,;.=]+(\S.*)")
_NO_NAME = re.compile(r"^$|^-|[:\[{]")


def read_labels(path: str | Path) -> dict[str, str]:
    """Each class's name by its number, from lines such as `0: cup`, or from bare names with class 0 first.

    No path gives none. Raises InputError for a file in which a line's class is in doubt.
    """
    if not path:
        return {}
    text = read_text(Path(path).expanduser())
    lines = [line for line in map(str.strip, text.splitlines()) if not line.startswith("#")]
    numbered = [found for line in lines if (found := _NUMBERED.fullmatch(line.replace('"', "")))]
    if (
        len(numbered) > 1 and int(numbered[0][1]) < 2
    ):  # the rest is a heading, or the other keys of a YAML file
        labels = {str(int(found[1])): found[2].partition(" #")[0].strip(" ',;") for found in numbered}
        if len(labels) < len(numbered):
            raise InputError(f"{path} gives one class two names")
        return labels
    names = "\n".join(lines).strip().split("\n")
    if doubtful := [name for name in names if _NO_NAME.search(name)]:
        shown = f'"{doubtful[0][:40]}"' if doubtful[0] else "an empty line"
        raise InputError(f"{path} has {shown} for a name; write one name a line, or lines such as `0: cup`")
    return {str(number): name for number, name in enumerate(names)}
