"""What a person replies while a procedure is being followed."""

import re
from enum import Enum, auto

from stepgraph.language.commands import agrees


class Reply(Enum):
    YES = auto()
    NO = auto()
    DONE = auto()
    UNDONE = auto()
    RETRY = auto()
    SKIP = auto()


_FORMS = {
    Reply.SKIP: r"skip(?: (?:it|this|that|them|the)(?: step| one)?)?|leave it(?: out)?|move on|ignore it"
    r"|none|0",
    Reply.RETRY: r"(?:retry|try|redo|do it|repeat)(?: it| that| the step)?(?: again| now)?|again|continue"
    r"|go on",
    Reply.DONE: r"(?:(?:it|that) ?(?:is|was|['’]s) |already |all )*done(?: already)?|(?:i|we) did"
    r"(?: it| that)?",
    Reply.UNDONE: r"not (?:yet|done)(?: yet)?|(?:i|we) (?:forgot|did ?n[o'’]t)(?: it| that)?",
    Reply.YES: r"true|(?:it|there) (?:is|was|does)|(?:they|there) (?:are|do)",
    Reply.NO: r"false|(?:it|there|they) (?:is|was|does|are|do) ?n[o'’]t",
}


def read_reply(text: str) -> Reply | None:
    """The reply that a text is, or opens with. In "no, skip it", the later part says more."""
    opening, *rest = re.split(r"[,;.!] | [-–—] ", text.strip(".! "), maxsplit=1)
    for part in (*rest, opening):
        said = re.sub(r"(?i)^please |,? (?:please|thanks)$", "", part)
        if reply := next((r for r, form in _FORMS.items() if re.fullmatch(form, said, re.IGNORECASE)), None):
            return reply
    agreement = agrees(opening)
    return None if agreement is None else Reply.YES if agreement else Reply.NO
