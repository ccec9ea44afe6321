"""A step without what only dates it, and with its shorthand and rarer turns of phrase written out plainly."""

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
_NAME = r"(?-i:[A-Z])\w+"
_THING = r"the (?:\w+ )?\w+"
_SOMEBODY = rf"(?:the|his|her|my|our) (?:\w+ )?\w+|(?:{_NAME}\.? )?{_NAME}"
_SENT = r"moved|sent|delivered|brought|carried|put|shipped|transferred|installed|removed"

_DATES = {
    _STAMP: "",
    rf"(^|[.;!] )(?:{_NOT_NOW})[^.;!]*": r"\1",
    rf"(^|[.;!] )(?:{_WHEN}),? (?!of\b)": r"\1",
    r" (?:on|last) (?:mon|tues|wednes|thurs|fri|satur|sun)day(?: (?:morning|afternoon|evening|night))?\b": "",
    r" the (?:next|following) (?:day|morning|week)\b": "",
    r" (?:a few|\w+) (?:second|minute|hour|day|moment)s? later\b": "",
}
# One sentence that tells two things is made to tell them one after the other.
_SENTENCES = {
    r"(^|[.;!] )(\w+) and (\w+) each ([^.;!]+)": r"\1\2 \4. \3 \4",
    rf"\b(to|with) ({_SOMEBODY}), who (?=[^,]*$)": r"\1 \2. \2 ",
    rf"\b({_THING}), which (?=(?:is|was) (?:open|closed|shut|locked|unlocked)\W*$)": r"\1. \1 ",
    rf"^({_THING}) ((?:is|was) (?:in|on|at) [^.;,]+?) with ([^.;,]+?) (on|in) it\b": r"\3 is \4 \1. \1 \2",
    rf", (?=(?:the )?\w+ \w+ (?:holds|has|contains) {_NUMBER}\b)": ". ",
    rf"\b(gave|handed|lent)( {_NAME} [^,.;]+ and)(?= {_NAME} (?:{_NUMBER}|the|an?)\b)": r"\1\2 \1",
    rf"^(?:the )?lights (?:are |were )?(on|off) in ({_THING}) and (?:in )?({_THING})\W*$": (
        r"\2 light is \1. \3 light is \1."
    ),
    r"(?:,? and|,)(?: then)? back(?: again)?(?=[.;!]|$)": ", then put it back",
}
_PLACES = {
    r"\bon the (?:front|back|far|near) (left|right) of\b": r"on the \1 side of",
    r"\bfrom (?:under|underneath|beneath|behind)\b": "from",
    r" *(?:-+>|=>|→) *": " to ",
    r"\b(at|on|in|into|to|from|by) the till\b": r"\1 the cash register",
    r"\b(?:back )?to (?:(?:its|their) owners?|where (?:it|they) (?:came from|was|were))\b": "back",
    r"\b(is|are) (?:now )?on (?:its|their) way to [^.;!,]+": r"\1 gone",
}
_VERBS = {
    rf"\bhad (it|them|{_THING}) ({_SENT})\b": r"\2 \1",
    r"\bmade sure (?:that )?": "",
    rf"\b(?:saw|watched) ({_NAME}) (?=(?:take|put|pick|grab|drop|carry|give|open|close|move)\b)": r"\1 did ",
    r"\b(took|takes|taken) over (?=the\b)": r"\1 ",
    rf"\b({_NAME}) ended up with\b": r"\1 has",
    r"\bturned in (?=(?:the|his|her|my|their) [\w ]+ to )": "gave ",
    r"\b(and|then) locked up(?: again)?(?=[.;!]|$)": r"\1 locked it again",
    r"\brehung (it|them|the \w+)": r"hung \1 back",
    r"\b(?:began|started) (?:to run|running)(?=[.,;!]|$)": "started",
    rf"\b(open(?:ed|s)? (?:it|{_THING})) a crack\b": r"\1",
    r"(?<!\bto)(?<!\bfor)(?<!\bon) (?:my|him|her|our)sel(?:f|ves)\b": "",
}
_NOUNS = {
    r"\bthe (?:now|freshly|newly)[ -]": "the ",
    r"\bone half\b": "half",
    r"\bhalf the\b": "half of the",
    r"\bmost of (?=it\b|them\b)": "some of ",
    r"\ba pair(?=[.,;]|$| and | from | out )": "two",
    r"\bwhat(?:'s| is| was) left\b(?: over)?": "the rest",
    r"\b(the \w+er) of the two(?=[.,;!]|$| to | in | on | from )": r"\1 one",
    rf"\b(there (?:are|were) {_NUMBER}) of them(?=[.;!]|$)": r"\1",
    rf",? {_NUMBER} (?:at a time|by {_NUMBER})(?=[.,;!]|$| and\b)": "",
    rf"\ban? (?:stack|pile|row|set|batch|group|total|bunch) of (?={_NUMBER} \w+s\b)": "",
    rf"\b(?:returned|gave|handed|brought|sent) (?=the other {_NUMBER} (?:back|to)\b)": "moved ",
    rf"\b(the other {_NUMBER}) back\b": r"back \1",
}
_REWRITES = _DATES | _SENTENCES | _PLACES | _VERBS | _NOUNS


def written_out(step: str) -> str:
    """The step as the reader is to get it: "Ann took the pen" for "09:15 After lunch Ann took the pen"."""
    for pattern, words in _REWRITES.items():
        step = re.sub(pattern, words, step, flags=re.IGNORECASE)
    return step
