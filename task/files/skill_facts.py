"""The few sentences in which a skill file states preconditions and effects."""

import re
from collections.abc import Collection

from stepgraph.task.errors import InputError
from stepgraph.task.messages import ROBOT
from stepgraph.task.skills import SLOT, Fact

FORMS = "hand empty, holding X, X at Y, X exists, X is gone, X is WORD, X has KEY VALUE"


def read_fact(text: str, arguments: Collection[str]) -> Fact:
    """An argument is named bare or in braces. Any other words name a thing or a place outright."""
    for name in SLOT.findall(text):
        if name not in arguments:
            raise InputError(f"{{{name}}} is not an argument; there are: {', '.join(arguments) or 'none'}")
    words = [word for word in text.strip(" .").split() if word.lower() != "the"]
    negated = "not" in map(str.lower, words)
    plain = " ".join(word for word in words if word.lower() != "not")

    def term(written: str) -> str:
        bare = written.strip("{}").casefold()
        return next((f"{{{name}}}" for name in arguments if name.casefold() == bare), written)

    def match(form: str) -> re.Match[str] | None:
        return re.fullmatch(form, plain, re.IGNORECASE)

    if match(r"(hand|gripper)[ _-](is )?empty") and not negated:
        return Fact("hand_empty")
    if found := match(r"holding (.+)"):
        return Fact("at", term(found[1]), ROBOT, negated=negated)
    if found := match(r"(.+?) (?:does )?(exists?|(?:is )?(?:gone|destroyed))"):
        return Fact("exists", term(found[1]), negated=negated == found[2].lower().startswith("exist"))
    if found := match(r"(.+?) (?:is )?(?:at|in|on) (.+)"):
        return Fact("at", term(found[1]), term(found[2]), negated=negated)
    if found := match(r"(.+?) has (\S+) (.+)"):
        return Fact("has", term(found[1]), term(found[3]), found[2], negated)
    if found := match(r"(.+?) is (\w+)"):
        return Fact("has", term(found[1]), "false" if negated else "true", found[2].lower())
    raise InputError(f"{text!r} is not one of the forms: {FORMS}")
