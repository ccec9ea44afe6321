"""What people type at a robot that is neither a goal nor a step: stop words, bare commands, short replies."""

import re

from rapidfuzz.distance import OSA

from stepgraph.task.events import INSTRUCTION_KINDS
from stepgraph.task.vocabulary import Kind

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
    kind: re.compile(rf"(?:(?:{_PADDING}) )*(?:{words})(?: (?:{words}|{_PADDING}))*")
    for kind, words in _COMMANDS.items()
}
_OUTCRY = re.compile(rf"\W*(?:(?:{_PADDING})\W+)*(?:{_COMMANDS[Kind.PAUSE]})(?: it| now)?\s*[,!.;—-]+\s")
_LONGEST = 80
_YES = r"y|yes|yeah|yep|yup|sure|ok|okay|correct|right|confirm(?:ed)?|go ahead|do it|please do"
_NO = r"n|no|nope|nah|negative|do not|don ?t"
_RETRY = r"retry(?: it)?|try (?:it )?again|again"
_REPLY = re.compile(rf"(?:{_YES}|{_NO}|{_RETRY}|skip(?: it)?)(?: please| thanks| thank you)?")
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
    if _OUTCRY.match(start) or re.match(
        rf"\s*(?:{_COMMANDS[Kind.PAUSE]})\s*:\s*$|\s*(?:stop|halt|abort)\s*:", start
    ):
        return Kind.PAUSE
    words = _words(text)
    return next(
        (kind for kind, form in _BARE.items() if len(words) < _LONGEST and form.fullmatch(words)), None
    )


def is_short_reply(text: str) -> bool:
    """Whether a text can only be the reply to a question, as "yes" and "retry" are."""
    return bool(_REPLY.fullmatch(_words(text)))


def agrees(text: str) -> bool | None:
    """True for a yes, False for a no, and None for anything that says more or less."""
    words = re.sub(r" (?:please|thanks|thank you)$", "", _words(text))
    return (
        True
        if re.fullmatch(rf"(?:{_YES})(?: (?:{_YES}))?", words)
        else False
        if re.fullmatch(_NO, words)
        else None
    )


def wants_retry(text: str) -> bool:
    """Whether a reply asks for another try."""
    return bool(re.fullmatch(rf"(?:please )?(?:{_RETRY})(?: please)?", _words(text)))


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


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
