"""The lines of a Markdown or text file, each as what it is: a heading, a list item, a field or prose.

People's lists ("Step 1:", "•", "a)") are not CommonMark, so only the markup within a line goes to its parser.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from stepgraph.task.files.procedure_markup import visible_lines, without_markup


class LineKind(Enum):
    HEADING = auto()
    ITEM = auto()
    FIELD = auto()
    WARNING = auto()
    QUOTE = auto()
    PROSE = auto()


SIGNAL_WORDS = ("warning", "caution", "danger", "important", "attention", "critical")
_SIGNAL = "|".join(SIGNAL_WORDS)
_WARNING = re.compile(
    rf"\W{{0,4}}(?:(?i:(?:safety )?(?:{_SIGNAL})s?|safety|heads.up)(?: ?[:!]| [-–—] |$)|"
    rf"(?:{_SIGNAL.upper()}) )|⚠"
)
_HEADING = re.compile(r"(#{1,6})(?![#\d]) ?(.*?)(?: #+)?")
_RULE = re.compile(r"([-=*_])(?: ?\1){2,}|:::")
_FIELD = re.compile(r"(goal|subgoal|id|category) ?: ?(.+)", re.IGNORECASE)
_OTHER_ID = re.compile(
    r"(?i)^(?:protocol|procedure|sop) (?:ref(?:erence)?|no|number|id|code)\.? ?:(?= ?\S+$)"
)
_ITEM = re.compile(
    r"""
    (?: (?i:step\ ?)(?P<step>\d{1,6})\b\ ?[.):\-–—]?
      | (?P<dotted>\d+(?:\.\d+)+)\.?(?=\ [A-Z][a-z])
      | \(?(?P<number>\d{1,6})(?:\ ?(?:\.\)|[.):])(?!\d)|\ [-–—](?=\ ))
      | \(?(?P<letter>[a-z](?=[.)])|[A-Z](?=\)))[.)](?=\ )
      | [-*+](?=\ |$) | -(?=[^\W\d]) | [•●○◦▪■‣·–—☐☑✓\uf0b7] | (?=\[[ xX]?\])
    )\ ?(?:\[[ xX]?\]\ )?(?P<text>.*)
    """,
    re.VERBOSE,
)
_ONLY_A_LINK = re.compile(r"\S+ (?:\[[^\]]*\]\([^)]*\)|<?https?://\S+)|[-*+] \[\S+\]\(\S+\): .*")
_STEP_TABLE = re.compile(r"\|\W*step\b", re.IGNORECASE)
_STEP_ROW = re.compile(r"\| ?(\d+)\.? ?\|([^|]+)")


class Line(NamedTuple):
    """`depth` is a heading's level, or else the indent. `mark` is its own number or letter, as written.

    `name` is a field's name, or the style of the mark: `step`, `dotted`, `number`, `letter` or none.
    """

    kind: LineKind
    text: str
    number: int
    depth: int = 0
    mark: str = ""
    name: str = ""
    after_gap: bool = True
    is_link: bool = False
    above_table: bool = False

    @property
    def ordinal(self) -> int:
        """Its place in its list, by its mark. A bullet's is 0."""
        last = self.mark.rpartition(".")[2].lower()
        return int(last) if last.isdigit() else ord(last) - ord("a") + 1 if last else 0


def is_warning(text: str) -> bool:
    """Whether a text opens with a signal word, as "CAUTION: hot" does."""
    return bool(_WARNING.match(text))


def read_lines(text: str, markdown: bool) -> list[Line]:
    """The lines that say something. With `markdown`, they lose their inline markup."""
    lines: list[Line] = []
    gap, in_steps = True, False
    for number, indent, said in visible_lines(text):
        in_steps = said.startswith("|") and (in_steps or bool(_STEP_TABLE.match(said)))
        if in_steps and (row := _STEP_ROW.match(said)):
            said = f"{row[1]}. {row[2].strip()}"
        if not said or said[0] == "|":
            gap = True
            lines[-1:] = [line._replace(above_table=line.above_table or bool(said)) for line in lines[-1:]]
        elif _RULE.fullmatch(said):
            # An underlined line stands alone; a rule straight after a paragraph or a list is only a rule.
            if not gap and said[0] in "=-" and lines[-1].kind == LineKind.PROSE and lines[-1].after_gap:
                lines[-1] = lines[-1]._replace(kind=LineKind.HEADING, depth=1 if said[0] == "=" else 2)
            gap = True
        else:
            line = _classify(said, number, indent, markdown)._replace(after_gap=gap)
            if lines and _goes_on_warning(lines[-1], line):
                lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} {line.text}".strip())
            elif line.text:
                lines.append(line)
            gap = line.kind == LineKind.HEADING or not line.text
    return lines


def _goes_on_warning(last: Line, line: Line) -> bool:
    unfinished = last.text.endswith(":") or " " not in last.text
    return (
        last.kind == LineKind.WARNING
        and line.kind in (LineKind.PROSE, LineKind.QUOTE)
        and (unfinished or not line.after_gap)
    )


def _classify(written: str, number: int, indent: int, markdown: bool) -> Line:
    heading = _HEADING.fullmatch(written)
    said = heading[2] if heading else written.lstrip("> ")
    said = without_markup(said) if markdown else said
    if not heading and is_warning(said):
        return Line(LineKind.WARNING, said, number, indent)
    if written[0] == ">":
        return Line(LineKind.QUOTE, said, number, indent)
    item, field = _ITEM.fullmatch(said), _FIELD.fullmatch(_OTHER_ID.sub("id:", said))
    if field and not (heading and field[1].lower() == "goal"):
        return Line(LineKind.FIELD, field[2].strip('"'), number, name=field[1].lower())
    kind = LineKind.HEADING if heading else LineKind.ITEM if item else LineKind.PROSE
    depth = len(heading[1]) if heading else indent
    if not item:
        return Line(kind, field[2] if field else said, number, depth)
    style = next((name for name in ("step", "dotted", "number", "letter") if item[name]), "")
    text = item["text"] or (said if heading else "")
    if not heading and not style and is_warning(text):
        return Line(LineKind.WARNING, text, number, indent)
    is_link = bool(_ONLY_A_LINK.fullmatch(written))
    return Line(kind, text, number, depth, style and item[style], style, is_link=is_link)
