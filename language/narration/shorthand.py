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
_NUMBER = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty)"
_SOMEBODY = r"(?:the|his|her|my|our) (?:\w+ )?\w+|(?-i:(?:[A-Z]\w+\.? )?[A-Z]\w+)"
_SENT = r"moved|sent|delivered|brought|carried|put|shipped|transferred|installed|removed"
_REWRITES = {
    _STAMP: "",
    rf"(^|[.;!] )(?:{_NOT_NOW})[^.;!]*": r"\1",
    r"(^|[.;!] )(\w+) and (\w+) each ([^.;!]+)": r"\1\2 \4. \3 \4",
    rf"(^|[.;!] )(?:{_WHEN}),? (?!of\b)": r"\1",
    r"\bon the (?:front|back|far|near) (left|right) of\b": r"on the \1 side of",
    r"\bfrom (?:under|underneath|beneath|behind)\b": "from",
    r"\bthe (?:now|freshly|newly)[ -]": "the ",
    r"(?<!\bto)(?<!\bfor)(?<!\bon) (?:my|him|her|our)sel(?:f|ves)\b": "",
    r" (?:on|last) (?:mon|tues|wednes|thurs|fri|satur|sun)day(?: (?:morning|afternoon|evening|night))?\b": "",
    rf",? {_NUMBER} (?:at a time|by {_NUMBER})(?=[.,;!]|$| and\b)": "",
    rf"\ban? (?:stack|pile|row|set|batch|group|total|bunch) of (?={_NUMBER} \w+s\b)": "",
    rf"\b(to|with) ({_SOMEBODY}), who (?=[^,]*$)": r"\1 \2. \2 ",
    r"\b(the (?:\w+ )?\w+), which (?=(?:is|was) (?:open|closed|shut|locked|unlocked)\W*$)": r"\1. \1 ",
    r"^(the [\w -]+?) ((?:is|was) (?:in|on|at) [^.;,]+?) with ([^.;,]+?) (on|in) it\b": r"\3 is \4 \1. \1 \2",
    rf"\bhad (it|them|the (?:\w+ )?\w+) ({_SENT})\b": r"\2 \1",
    r"\b(took|takes|taken) over (?=the\b)": r"\1 ",
    r"\b(?:began|started) (?:to run|running)(?=[.,;!]|$)": "started",
    r"(?:,? and|,)(?: then)? back(?: again)?(?=[.;!]|$)": ", then put it back",
    r"\brehung (it|them|the \w+)": r"hung \1 back",
    r"\bone half\b": "half",
    r"\bhalf the\b": "half of the",
    r" *(?:-+>|=>|→) *": " to ",
    r"\bwhat(?:'s| is| was) left\b(?: over)?": "the rest",
    r"\b(?:back )?to (?:(?:its|their) owners?|where (?:it|they) (?:came from|was|were))\b": "back",
    rf"\bthe other (?={_NUMBER} (?:back|to)\b)": "the remaining ",
}


def written_out(step: str) -> str:
    """The step as the reader is to get it: "Ann took the pen" for "09:15 After lunch Ann took the pen"."""
    for pattern, words in _REWRITES.items():
        step = re.sub(pattern, words, step, flags=re.IGNORECASE)
    return step
