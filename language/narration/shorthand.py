"""A step without what only dates it, and with its shorthand written out."""

import re

_STAMP = r"^[\[(]?(?:\d{4}-\d\d-\d\d[T ])?\d\d?:\d\d(?::[\d.]+)? ?(?:[ap]m\b)?[\])]?[ ,:–—-]*"
_TIME = (
    r"(?:noon|midday|midnight|morning|afternoon|evening|night|day|week|lunch(?:time)?|breakfast|dinner|break"
    r"|shift|work|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d\d?(?::\d\d)? ?(?:[ap]m|o'clock)|\d\d?:\d\d"
    r"|(?:a few|an?|\w+) (?:second|minute|hour|while|moment)s?|end(?! of)|meantime|fact)"
)
_WHEN = (
    rf"(?:(?:later|earlier|early) )?(?:at|by|in|on|after|before|around|during|that|next|last|the next)"
    rf" (?:the |that |this )?{_TIME}|yesterday"
)
# A sentence about what is to come, or about where a thing was before, says nothing of the present.
_NOT_NOW = (
    r"(?:tomorrow|tonight|next week)\b"
    r"|(?:before that|previously|earlier|originally|at first)\b[^.;!]* (?:was|were) (?:in|on|at|with|under) "
)
_REWRITES = {
    _STAMP: "",
    rf"(^|[.;!] )(?:{_NOT_NOW})[^.;!]*": r"\1",
    r"(^|[.;!] )(\w+) and (\w+) each ([^.;!]+)": r"\1\2 \4. \3 \4",
    rf"(^|[.;!] )(?:{_WHEN}),? (?!of\b)": r"\1",
    r"\bon the (?:front|back|far|near) (left|right) of\b": r"on the \1 side of",
    r"\bfrom (?:under|underneath|beneath|behind)\b": "from",
    r"\bthe (?:now|freshly|newly)[ -]": "the ",
    r"(?<!\bto)(?<!\bfor)(?<!\bon) (?:my|him|her|our)sel(?:f|ves)\b": "",
    r"\bhalf the\b": "half of the",
    r" *(?:-+>|=>|→) *": " to ",
    r"\bwhat(?:'s| is| was) left\b(?: over)?": "the rest",
    r"\b(?:back )?to (?:(?:its|their) owners?|where (?:it|they) (?:came from|was|were))\b": "back",
}


def written_out(step: str) -> str:
    """The step as the reader is to get it: "Ann took the pen" for "09:15 After lunch Ann took the pen"."""
    for pattern, words in _REWRITES.items():
        step = re.sub(pattern, words, step, flags=re.IGNORECASE)
    return step
