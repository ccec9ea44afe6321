"""One spelling for the ways in which people write the same thing, so that style cannot change advice."""

import re
from functools import lru_cache

from stepgraph.language.inflection import in_dictionary, verb_lemma
from stepgraph.language.words import plain

_HOW_TO = re.compile(r"^how (?:to|do (?:i|you|we))[ :]+")
_BULLET = re.compile(r"^(?:[#*\u2022]+ ?(?=[a-z])|- |\d+[.)] )")
_DOER = re.compile(r"^(?:i|we|(?:the )?robot)(?:'ve| have| has)?(?: just)? (?=[a-z])")
_FIRST_VERB = re.compile(r"^((?:(?:then|just|[a-z]+ly),? )?)([a-z]+)\b(?![-'])")
# Further on, only what follows tells "and chopped the onion" from "and chopped onions".
_LATER_VERB = re.compile(
    r"((?:,|\band|\bthen)(?: [a-z]+ly)? )([a-z]+)"
    r"(?= (?:the|an?|it|them|some|your|my|up|down|out|off|on|to|towards?|over|back|around|left|right"
    r"|forward|straight)\b)"
)


def unpunctuated(text: str) -> str:
    """Lower case, single spaces, and no final punctuation."""
    return plain(text).rstrip(" .!?,;:\u2026\u3002")


def plain_goal(text: str) -> str:
    """A goal as `unpunctuated` spells it, without a leading "how to"."""
    return _HOW_TO.sub("", unpunctuated(text))


def sentence(text: str) -> str:
    """A step as the planner writes it."""
    return unpunctuated(text) + "."


@lru_cache(maxsize=4096)
def plain_step(text: str) -> str:
    """A report as the command that it carried out: "I picked up the mug" is "pick up the mug."."""
    text = _DOER.sub("", _BULLET.sub("", unpunctuated(text)))
    text = _FIRST_VERB.sub(_as_command, text)
    return _LATER_VERB.sub(_as_command, text) + "."


def _as_command(match: re.Match[str]) -> str:
    is_past = in_dictionary(match[2]) and not match[2].endswith(("ing", "s"))
    return match[1] + (verb_lemma(match[2]) if is_past else match[2])
