"""One spelling for the ways in which people write the same thing, so that style cannot change advice."""

import re
import unicodedata
from functools import lru_cache

from stepgraph.models.planner.query import Query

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
# These are verbs of their own too, but seldom as commands.
_MOSTLY_PAST = {"found": "find", "ground": "grind", "wound": "wind", "fell": "fall", "felt": "feel"}


def plain(text: str) -> str:
    """Lower case, single spaces, and no final punctuation."""
    text = unicodedata.normalize("NFC", text).lower().replace("\u2019", "'")
    return " ".join(text.split()).rstrip(" .!?,;:\u2026\u3002")


def plain_goal(text: str) -> str:
    return _HOW_TO.sub("", plain(text))


def sentence(text: str) -> str:
    """A step as the planner writes it."""
    return plain(text) + "."


@lru_cache(maxsize=4096)
def plain_step(text: str) -> str:
    """A report as the command that it carried out: "I picked up the mug" is "pick up the mug."."""
    text = _DOER.sub("", _BULLET.sub("", plain(text)))
    text = _FIRST_VERB.sub(_as_command, text)
    return _LATER_VERB.sub(_as_command, text) + "."


def plain_query(query: Query) -> Query:
    return Query(
        goal=plain_goal(query.goal) or query.goal,
        subgoal=plain_goal(query.subgoal),
        steps=tuple(map(plain_step, query.steps)),
        captions=tuple(map(plain, query.captions)),
        goal_caption=plain(query.goal_caption),
    )


def _as_command(match: re.Match[str]) -> str:
    return match[1] + _present(match[2])


@lru_cache(maxsize=4096)
def _present(word: str) -> str:
    from lemminflect import getAllLemmas

    if word in _MOSTLY_PAST:
        return _MOSTLY_PAST[word]
    lemmas: tuple[str, ...] = getAllLemmas(word, upos="VERB").get("VERB", ())
    if not lemmas or word in lemmas or word.endswith(("ing", "s")):
        return word
    return lemmas[0]
