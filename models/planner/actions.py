"""Whether two steps are one action in other words."""

import re
from dataclasses import dataclass
from functools import lru_cache

_WORD = re.compile(r"\d+(?:[.,/]\d+)+|\w+(?:'\w+)?")
_KINDS = {
    "go": "go walk turn head move proceed return face veer look continue step hang cross make carry bring",
    "take": "take pick grab get grasp lift remove retrieve",
    "put": "put place set drop leave lay",
    "heat": "heat cook microwave warm",
    "cool": "cool chill",
    "wash": "wash rinse clean",
    "cut": "cut slice chop",
    "open": "open",
    "close": "close shut",
}
_KIND_OF = {verb: kind for kind, verbs in _KINDS.items() for verb in verbs.split()}
_HEADINGS = "left right around forward ahead straight toward towards across back over front way room"
_WALK = re.compile(
    rf"(?:go|walk|head|proceed|veer|face)\b"
    rf"|(?:turn|move|look|step|continue|return|hang|cross|make|take|carry|bring)"
    rf"(?: to)?(?: an?| the| your| \w+ steps?)? (?:{_HEADINGS.replace(' ', '|')}|to|steps?)\b(?! on| off)"
    rf"|(?:carry|bring|take)\b(?!.* from ).* to the "
)
_FILLER = frozenset(
    "a an the your you it its them this that that's is are be of to in into inside on onto top at from with "
    "and then up down out for by so some any all again there".split()
)
_NOT_A_PLACE = frozenset(_HEADINGS.split()) | frozenset(_KINDS["go"].split())
_OPPOSITES = [{"on", "off"}, {"left", "right"}, {"up", "down"}]
_ALIKE = 0.7


@dataclass(frozen=True)
class Action:
    words: tuple[str, ...]
    verb: str  # its kind, where it has a known one
    things: frozenset[str]


@lru_cache(maxsize=4096)
def read_action(text: str) -> Action:
    words = tuple(_WORD.findall(text.lower()))
    first = words[0] if words else ""
    things = {word for word in words[1:] if word not in _FILLER}
    if _WALK.match(" ".join(words)):
        return Action(words, "go", frozenset(things - _NOT_A_PLACE))
    kind = _KIND_OF.get(first, first)
    return Action(words, first if kind == "go" else kind, frozenset(thing.rstrip("s") for thing in things))


@lru_cache(maxsize=4096)
def overlap(one: str, other: str) -> float:
    """The F1 of the longest common run of words in order, punctuation aside."""
    first, second = read_action(one).words, read_action(other).words
    return 2 * common_subsequence(first, second) / max(1, len(first) + len(second))


def common_subsequence(first: tuple[str, ...], second: tuple[str, ...]) -> int:
    """The length of the longest one, a row of the usual table being the bits of one number."""
    places: dict[str, int] = {}
    for position, word in enumerate(first):
        places[word] = places.get(word, 0) | 1 << position
    row = full = (1 << len(first)) - 1
    for word in second:
        matches = row & places.get(word, 0)
        row = ((row + matches) | (row - matches)) & full
    return len(first) - row.bit_count()


def contrary(one: str, other: str) -> bool:
    """Whether steps are different actions however many words they share."""
    first, second = read_action(one), read_action(other)
    if first.verb != second.verb and {first.verb, second.verb} <= _KINDS.keys():
        return True
    if first.verb == second.verb == "go":
        return False
    only_first, only_second = set(first.words) - set(second.words), set(second.words) - set(first.words)
    if _has_number(only_first) and _has_number(only_second):
        return True
    return any(pair & only_first and pair & only_second for pair in _OPPOSITES)


def same_action(one: str, other: str) -> bool:
    if contrary(one, other):
        return False
    first, second = read_action(one), read_action(other)
    smaller = min(len(first.things), len(second.things))
    shared = len(first.things & second.things) / smaller if smaller else 1.0
    if first.verb == second.verb:
        return shared >= (0.5 if first.verb == "go" else 1.0) or (
            shared > _ALIKE and _same_object(one, other)
        )
    return shared > _ALIKE and overlap(one, other) > _ALIKE


def _same_object(one: str, other: str) -> bool:
    """A step's object comes early: steps that differ there are about different things."""
    first, second = (
        [word for word in read_action(text).words[1:] if word not in _FILLER] for text in (one, other)
    )
    return set(first[:2]) <= set(second) or set(second[:2]) <= set(first)


def _has_number(words: set[str]) -> bool:
    return any(character.isdigit() for word in words for character in word)
