"""The markup of Markdown, HTML and site generators, reduced to plain lines."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=[\w-]+:)(.*?)\n---[ \t]*$", re.DOTALL | re.MULTILINE)
_HIDDEN = re.compile(
    r"<!--.*?(?:-->|\Z)|^[ \t>]*(```|~~~).*?(?:^[ \t>]*\1|\Z)|<(style|script)\b.*?(?:</\2>|\Z)",
    re.DOTALL | re.MULTILINE,
)
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\u200b\ufeff]")  # pasted in from a terminal or a page
_INLINE_TAGS = "a b br code em font i img kbd mark picture small source span strong sub sup u video".split()
_TAG = re.compile(rf"</?(?:{'|'.join([*block_names, *_INLINE_TAGS])})(?:\s[^<>]*)?/?>", re.IGNORECASE)
_ADMONITION = re.compile(r'^(?:!!!|:::|\[!) ?(\w+)(?:\]| "[^"]*"$)? ?')
_BOLD_SIGNAL = re.compile(r"(?i)^\*\*(warning|caution|danger|important)\*\*(?: |&nbsp;)(?=\w)")
_STRUCK = re.compile(r"~~[^~]+~~ ?")
_WITHDRAWN = re.compile(rf"(?:\S+ )?{_STRUCK.pattern}(?:\W*\([^()]*\)\W*)?")  # perhaps with a reason
_MARKDOWN = MarkdownIt("commonmark", {"html": False})


def visible_lines(text: str) -> Iterator[tuple[int, int, str]]:
    """The number, indent and words of each line, without comments, code blocks and HTML.

    HTML's headings and list items become Markdown's, and front matter leaves its `id` and `title`.
    """
    text = _HIDDEN.sub(_line_ends, _FRONT_MATTER.sub(_title_and_id, text))
    text = re.sub(r"(?im)^ *<h([1-6])\b[^<>\n]*>", lambda tag: "#" * int(tag[1]) + " ", text)
    text = _TAG.sub(_line_ends, re.sub(r"(?i)<br ?/?>", " ", re.sub(r"(?i)<li>", "- ", text)))
    for number, line in enumerate(text.split("\n"), 1):
        line = re.sub(r"^( *\d+)\t", r"\1. ", _UNSEEN.sub("", line)).expandtabs(4)
        yield number, len(line) - len(line.lstrip()), " ".join(line.split())


def without_markup(text: str) -> str:
    """The words of one line of Markdown. An admonition such as `[!WARNING]` becomes `WARNING:`.

    What is struck out goes.
    """
    text = _ADMONITION.sub(r"\1: ", _BOLD_SIGNAL.sub(r"\1: ", text)).replace(":warning:", "⚠")
    text = _STRUCK.sub("", "" if _WITHDRAWN.fullmatch(text) else text).strip()
    if not re.search(r"[*_`\[\\&]", text):
        return text
    text = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", text)  # 2*3*4 is a size
    tokens = _MARKDOWN.parseInline(text)[0].children or ()
    return " ".join("".join(token.content for token in tokens if token.type != "image").split())


def _line_ends(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _title_and_id(matter: re.Match[str]) -> str:
    fields = re.findall(r"(?im)^(?:id|subgoal|category|goal):.*", matter[1])
    titles = re.findall(r"""(?im)^title: *["']?(.*?)["']? *$""", matter[1])
    kept = [*fields, *(f"# {title}" for title in titles)]
    return "\n".join(kept) + "\n" * (matter[0].count("\n") - len(kept[1:]))
