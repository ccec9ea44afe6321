"""The lines of a Markdown or text file, each as what it is: a heading, a list item, a field or prose.

People's lists ("Step 1:", "•", "a)") are not CommonMark, so only the markup within a line goes to its parser.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)", re.DOTALL | re.MULTILINE)
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\u200b\ufeff]")  # pasted in from a terminal or a page
_HEADING = re.compile(r"(#{1,6})(?![#\d]) ?(.*?)(?: #+)?")
_RULE = re.compile(r"([-=*_])(?: ?\1){2,}")
_FIELD = re.compile(r"(goal|subgoal|id|category) ?: ?(.+)", re.IGNORECASE)
_ITEM = re.compile(
    r"""
    (?: (?i:step\ ?)(?P<step>\d{1,6})\b\ ?[.):\-–—]?
      | \d+(?:\.\d+)+\.?(?=\ [A-Z][a-z])
      | \(?(?P<number>\d{1,6})(?:\ ?(?:\.\)|[.):])(?!\d)|\ [-–—](?=\ ))
      | \(?(?P<letter>[a-z][.)]|[A-Z]\))(?=\ )
      | [-*+](?=\ |$) | -(?=[^\W\d]) | [•●○◦▪■‣·–—☐☑✓\uf0b7] | (?=\[[ xX]?\])
    )\ ?(?:\[[ xX]?\]\ )?(?P<text>.*)
    """,
    re.VERBOSE,
)
_MARKDOWN = MarkdownIt("commonmark", {"html": False})


class Line(NamedTuple):
    """`depth` is a heading's level, or else the indent. `ordinal` is an item's own number, 0 for a bullet."""

    kind: Literal["heading", "item", "field", "prose"]
    text: str
    number: int
    depth: int = 0
    ordinal: int = 0
    name: str = ""
    after_gap: bool = True


def read_lines(text: str, markdown: bool) -> list[Line]:
    lines: list[Line] = []
    gap = True
    for number, indent, said in _visible(text):
        if not said or said[0] in ">|":  # quotes and tables are notes
            gap = True
        elif _RULE.fullmatch(said):
            # An underlined line stands alone; a rule straight after a paragraph or a list is only a rule.
            if not gap and said[0] in "=-" and lines[-1].kind == "prose" and lines[-1].after_gap:
                lines[-1] = lines[-1]._replace(kind="heading", depth=1 if said[0] == "=" else 2)
            gap = True
        else:
            line = _classify(said, number, indent, markdown)
            if line.text:
                lines.append(line._replace(after_gap=gap))
            gap = line.kind == "heading" or not line.text
    return lines


def _visible(text: str) -> Iterator[tuple[int, int, str]]:
    for number, line in enumerate(_HIDDEN.sub(lambda m: "\n" * m[0].count("\n"), text).split("\n"), 1):
        line = re.sub(r"^( *\d+)\t", r"\1. ", _UNSEEN.sub("", line)).expandtabs(4)
        yield number, len(line) - len(line.lstrip()), " ".join(line.split())


def _classify(said: str, number: int, indent: int, markdown: bool) -> Line:
    heading = _HEADING.fullmatch(said)
    said = heading[2] if heading else said
    said = _without_markup(said) if markdown else said
    item = _ITEM.fullmatch(said)
    if item and (not heading or item["step"]):
        ordinal = int(item["step"] or item["number"] or 0)
        ordinal = ord(item["letter"][0].lower()) - ord("a") + 1 if item["letter"] else ordinal
        # Whatever is listed under a step's heading belongs to that step.
        return Line("item", item["text"], number, -2 if heading else indent, ordinal)
    field = _FIELD.fullmatch(said)
    if field and not (heading and field[1].lower() == "goal"):
        return Line("field", field[2].strip('"'), number, name=field[1].lower())
    if heading:
        return Line("heading", item["text"] if item else field[2] if field else said, number, len(heading[1]))
    return Line("prose", said, number, indent)


def _without_markup(text: str) -> str:
    if not re.search(r"[*_`\[\\&]", text):
        return text
    text = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", text)  # 2*3*4 is a size
    tokens = _MARKDOWN.parseInline(text)[0].children or ()
    return " ".join("".join(token.content for token in tokens if token.type != "image").split())
