"""How a story points at things and people: "two more", "the other one", "some of the milk", "she"."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Clause, NounPhrase, Role
from stepgraph.language.grammar import DETERMINERS, GENERAL_NOUNS, PRONOUNS, listed
from stepgraph.language.inflection import in_dictionary, name_words, singular
from stepgraph.language.lexicon import lexicon
from stepgraph.language.tokens import Token, tokenize

ARTICLES = listed("a, an, the")
CLAUSE_ENDS = listed("., ;, and, then, but") | {","}
LINKING_WORDS = ARTICLES | listed("in, on, into, at, of, to, and, or, from, through, by, with")

_AMOUNTS = listed(
    "some, half, bit, little, part, most, splash, pinch, dash, drop, scoop, layer, dollop, squirt, drizzle, few,"
    "several, lot, quarter, third, portion, amount, aliquot, couple"
)
_LENGTHS = ("meter", "inch", "foot")
ABSTRACT_NOUNS = listed(
    "left, right, side, top, bottom, front, back, middle, center, centre, edge, end, corner, way, step, turn, time,"
    "moment, direction, place, position, surface, length, heat, temperature, speed, home, inside, look, break"
)
_TITLES = listed("mr, mrs, ms, miss, dr, doctor, nurse, prof, professor")


class Which(Enum):
    """Which of several things of one name a phrase means."""

    SAME = auto()  # the mug, it
    ANY = auto()  # a mug, two mugs
    OTHER = auto()  # the other mug
    FURTHER = auto()  # another mug, two more
    REST = auto()  # the rest, the remaining mugs
    ALL = auto()


_POINTERS = {
    word: which
    for which, words in {
        Which.OTHER: "other, others",
        Which.FURTHER: "another, more, further, additional, extra",
        Which.REST: "rest, remaining, remainder",
        Which.ALL: "all, both, every, each, everything, whole, entire",
    }.items()
    for word in listed(words)
}
_UNNAMING = {*DETERMINERS, *_POINTERS, *_AMOUNTS, "of", "same", "single"} - {
    "little",
    "drop",
    "scoop",
    "part",
}


@dataclass(frozen=True)
class Reference:
    """A noun phrase as the world needs it. `amount` is how much of a stuff, as said: "some", "50 µl".

    If it `borrows`, its noun is that of something said before, and `name` is what describes it, if anything.
    """

    name: str
    which: Which = Which.SAME
    count: int | None = None
    amount: str = ""
    borrows: bool = False


def reference(phrase: NounPhrase) -> Reference:
    """What a phrase calls its thing, and which and how many of them it means."""
    if phrase.head == "everything":
        return Reference("", Which.ALL, borrows=True)
    tokens = tokenize(phrase.text)
    start = _name_start(phrase, tokens)
    lead, named = [token.word for token in tokens[:start]], tokens[start:]
    borrows = not named or named[-1].word in PRONOUNS or singular(named[-1].word) in GENERAL_NOUNS
    named = named[:-1] if borrows else named
    name = " ".join(phrase.text[named[0].start : named[-1].end].lower().split()) if named else ""
    indefinite = phrase.determiner in ("a", "any", "some") or (phrase.count and phrase.determiner != "the")
    pointers = [_POINTERS[word] for word in lead if word in _POINTERS]
    which = pointers[0] if pointers else Which.ANY if indefinite else Which.SAME
    amount = next((word for word in lead if word in _AMOUNTS or word.endswith("ful")), "")
    if phrase.quantity and phrase.quantity.text.lower() not in name:
        amount = phrase.quantity.text.lower()
    return Reference(name, which, phrase.count, "" if phrase.count else amount, borrows)


def _name_start(phrase: NounPhrase, tokens: tuple[Token, ...]) -> int:
    words, start = [token.word for token in tokens], 0
    if "of" in words:
        last = words[words.index("of") - 1]
        if singular(last) in _AMOUNTS or last.endswith(("ful", "fuls")) or _is_amount(phrase):
            start = words.index("of")
    elif phrase.quantity and _is_amount(phrase) and phrase.text.startswith(phrase.quantity.text):
        start = len(tokenize(phrase.quantity.text))
    counted = phrase.count is None
    while start < len(tokens):
        if not counted and tokens[start].number is not None:
            counted = True
        elif words[start] not in _UNNAMING and words[start - 1 : start + 1] != ["a", "little"]:
            break
        start += 1
    return start


def _is_amount(phrase: NounPhrase) -> bool:
    """5 mL of buffer is an amount, and the 10 mm wrench has a size."""
    return bool(phrase.quantity and not phrase.quantity.unit.endswith(_LENGTHS))


def is_a(name: str, *kinds: str) -> bool:
    """Whether a name is of any of those kinds, whatever its codes: "drawer 2" is a container."""
    words = [word for word in name_words(name) if len(word) > 1 and word.isalpha()]
    return lexicon().is_a(" ".join(words), *kinds)


def is_robot(phrase: NounPhrase) -> bool:
    """Whether a phrase, as the subject of a step, is the robot or a part of it."""
    return phrase.head in ("me", "you", "it") or is_robot_part(phrase)


def is_robot_part(phrase: NounPhrase) -> bool:
    """ "The gripper" and "your head" are the robot's. "The base of the lamp" and "the print head" are not."""
    owned = any(link.role == Role.WHOLE for link in phrase.links)
    plain = all(
        lexicon().quality(word) == "position" or is_a(word, "robot part") for word in phrase.modifiers
    )
    named = " ".join(phrase.words)
    listed_whole = phrase.modifiers and named in lexicon().kinds(named) and lexicon().is_thing(named)
    return (
        is_a(named, "robot", "robot part")
        and not owned
        and bool(plain or listed_whole or phrase.determiner in ("my", "your"))
    )


def is_somebody(phrase: NounPhrase, role: Role | None) -> bool:
    """Whether a phrase is a person other than the speaker. `role` is None for the one who acts."""
    if phrase.head in ("me", "you") or not phrase.words:
        return False
    bare = not (phrase.determiner or phrase.codes or phrase.count or lexicon().is_thing(phrase.head))
    if (
        role in (None, Role.RECIPIENT)
        and bare
        and not in_dictionary(phrase.head)
        and phrase.head not in PRONOUNS
    ):
        return True  # a name in lower case
    opens_sentence = bare and phrase.start == 0 and role is not None and in_dictionary(phrase.head)
    return (phrase.words[0] in _TITLES and bare) or (is_person(phrase) and not opens_sentence)


def says_back(clause: Clause) -> bool:
    """Whether a clause returns a thing to where it came from."""
    return clause.action in ("return", "replace") or any(
        m == "back" or m.startswith("where") for m in clause.manner
    )


def says_inside(clause: Clause) -> bool:
    """Whether a clause puts a thing in, or takes it out, without saying of what."""
    return clause.particle in ("in", "inside", "out")


def is_abstract(phrase: NounPhrase) -> bool:
    """A side, a moment or a direction is no thing. "Counter top" is one."""
    describing = all(not lexicon().is_thing(word) or is_a(word, "abstraction") for word in phrase.modifiers)
    return not phrase.head or (phrase.head in ABSTRACT_NOUNS and describing)


def is_carrying(clause: Clause) -> bool:
    """Whether a clause only takes a thing along: what is carried to the sink is still in the hand."""
    along = clause.verb in ("carry", "bring", "take", "walk", "hold")
    return along and all(
        link.preposition not in ("into", "onto", "in", "on")
        for link in clause.links
        if link.role == Role.DESTINATION
    )


def is_piece(name: str) -> bool:
    """Whether a name is that of a piece of something: "slice of bread", "bread slice"."""
    return any(word in ("slice", "piece", "chunk", "wedge") for word in name_words(name))
