"""What people type at a robot that is neither a goal nor a step: stop words, bare commands, short replies."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import TypeVar

from rapidfuzz.distance import OSA

from stepgraph.task.events import INSTRUCTION_KINDS
from stepgraph.task.vocabulary import Kind

Meaning = TypeVar("Meaning")


class Reply(Enum):
    YES = auto()
    NO = auto()
    DONE = auto()
    UNDONE = auto()
    RETRY = auto()
    SKIP = auto()


_COMMANDS = {
    Kind.PAUSE: r"s+t+o+p+|stpo|sotp|e ?stop|halt|wait|pause|abort|freeze|whoa+|woah|enough|standby"
    r"|h[ao]ng on|hold(?: on| it| up| still)?|stand (?:still|by)|stay(?: still| put)?|(?:do not|don ?t) move"
    r"|(?:one|just a) (?:moment|minute|sec(?:ond)?)|no no(?: no)*|watch out|look out|careful",
    Kind.CANCEL: r"cancel|never ?mind|forget (?:it|that)|quit|give up",
    Kind.UNDO: r"undo",
    Kind.DONE: r"done|finished",
    Kind.RESUME: r"resume|continue|go on|carry on|keep going|proceed|unpause",
}
_PADDING = (
    r"please|now|right|robot|hey|oh|no|ok|okay|just|it|that|this|there|here|everything|all|the|task|goal|job"
    r"|moving|immediately|emergency|a (?:moment|minute|sec(?:ond)?|bit)|for|at once|i said|thanks?|you|can"
    r"|could|will|would|what you(?: are| re|re) doing|i m|i am|we re|we are|last|step"
)
_BARE = {
    kind: rf"(?:(?:{_PADDING}) )*(?:{words})(?: (?:{words}|{_PADDING}))*" for kind, words in _COMMANDS.items()
}
_OUTCRY = re.compile(rf"\W*(?:(?:{_PADDING})\W+)*(?:{_COMMANDS[Kind.PAUSE]})(?: it| now)?\s*[,!.;—-]+\s")
_STOP_LABEL = re.compile(rf"\s*(?:{_COMMANDS[Kind.PAUSE]})\s*:\s*$|\s*(?:stop|halt|abort)\s*:")
_LONGEST = 80
_YES = r"y|yes|yeah|yep|yup|sure|ok|okay|correct|right|confirm(?:ed)?|go ahead|do it|please do"
_SHORT_REPLIES = {
    Reply.YES: rf"(?:{_YES})(?: (?:{_YES}))?",
    Reply.NO: r"n|no|nope|nah|negative|do not|don ?t",
    Reply.RETRY: r"(?:please )?(?:retry(?: it)?|try (?:it )?again|again)",
    Reply.SKIP: r"skip(?: it)?",
}
_STEP_REPLIES = {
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
_MEANT = {
    Kind.FAILED: "fail failure failing error err fault problem",
    Kind.GOAL: "task objective mission aim",
    Kind.ANSWER: "reply response ans",
    Kind.DONE: "finish finished complete completed",
    Kind.RESUME: "continue",
}
_LABEL = re.compile(r"[^\w\s]?\s*([^\W\d_]+(?:[ _-][^\W\d_]+)?)\s*([:：;=]|\s-\s)")


def bare_command(text: str) -> Kind | None:
    """The kind that a text with no prefix stands for: `pause` for "STOP!", None for "Stop the spindle"."""
    start = text[:_LONGEST].casefold()
    if _OUTCRY.match(start) or _STOP_LABEL.match(start):
        return Kind.PAUSE
    words = _words(text)
    return _form_of(words, _BARE) if len(words) < _LONGEST else None


def short_reply(text: str) -> Reply | None:
    """What a text says if it can only be the reply to a question, as "yes" and "retry" can."""
    return _form_of(re.sub(r" (?:please|thanks|thank you)$", "", _words(text)), _SHORT_REPLIES)


def agrees(text: str) -> bool | None:
    """True for a yes, False for a no, and None for anything that says more or less."""
    reply = short_reply(text)
    return reply == Reply.YES if reply in (Reply.YES, Reply.NO) else None


def read_reply(text: str) -> Reply | None:
    """The reply that a text is, or opens with, once it is known to answer a question about a step.

    In "no, skip it", the later part says more.
    """
    opening, *rest = re.split(r"[,;.!] | [-–—] ", text.strip(".! ").casefold(), maxsplit=1)
    parts = (re.sub(r"^please |,? (?:please|thanks)$", "", part) for part in (*rest, opening))
    return next(filter(None, (_form_of(part, _STEP_REPLIES) for part in parts)), short_reply(opening))


def intended_prefix(text: str) -> Kind | None:
    """The prefix that a text seems to attempt and miss, as `gaol:`, `fail:` and "goal put it away" do."""
    words = _words(text).split()
    if words[:1] in ([Kind.GOAL], [Kind.SUBGOAL]) or (len(words) == 1 and words[0] in INSTRUCTION_KINDS):
        return Kind(words[0])
    label = _LABEL.match(text.casefold())
    if label is None:
        return next((kind for kind, others in _MEANT.items() if " ".join(words) in others.split()), None)
    word = re.sub("[ _-]", "", label[1]).removeprefix("new")
    if label[2] != ":":
        return Kind(word) if word in INSTRUCTION_KINDS else None
    near = (kind for kind in INSTRUCTION_KINDS if OSA.distance(word, kind) <= 1 + (len(word) > 6))
    return next((kind for kind, others in _MEANT.items() if word in others.split()), next(near, None))


def _form_of(words: str, forms: Mapping[Meaning, str]) -> Meaning | None:
    return next((meaning for meaning, form in forms.items() if re.fullmatch(form, words)), None)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
