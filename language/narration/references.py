"""How a noun phrase points at things: "two more", "the other one", "some of the milk"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from stepgraph.language.clauses import NounPhrase
from stepgraph.language.grammar import DETERMINERS, GENERAL_NOUNS, PRONOUNS, evened, listed
from stepgraph.language.inflection import name_words, singular
from stepgraph.language.lexicon import lexicon
from stepgraph.language.tokens import Token, tokenize


class Which(Enum):
    """Which of several things of one name a phrase means."""

    SAME = auto()  # the mug, it
    ANY = auto()  # a mug, two mugs
    OTHER = auto()  # the other mug
    FURTHER = auto()  # another mug, two more
    REST = auto()  # the rest, the remaining mugs
    ALL = auto()


_POINTERS = evened(
    other="other, others",
    further="another, more, further, additional, extra",
    rest="rest, remaining, remainder, leftover",
    all="all, both, every, each, everything, whole, entire",
)
_AMOUNTS = listed("some, half, bit, most, few, several, lot, lots, many, quarter, portion, amount, couple")
_MEASURES = listed(
    "part, splash, pinch, dash, drop, scoop, layer, dollop, squirt, drizzle, aliquot, third, dose"
)
_UNNAMING = {*DETERMINERS, *_POINTERS, *_AMOUNTS, "of", "same", "single", "dozen", "wrong", "incorrect"}
POSSESSIVES = listed("his, hers, theirs, mine")
_UNUSED = listed("new, fresh, spare, different, replacement")  # "a new bulb" is not the one spoken of
_LENGTHS = ("meter", "inch", "foot")


@dataclass(frozen=True)
class Reference:
    """A noun phrase as the world needs it. `amount` is how much of a stuff, as said: "some", "50 µl".

    If it `borrows`, its noun is that of something said before, and `name` is what describes it, if anything.
    `out_of` is the 10 of "3 of the 10 boxes". It is `partitive` if it is drawn from what is known already.
    """

    name: str
    which: Which = Which.SAME
    count: int | None = None
    amount: str = ""
    borrows: bool = False
    partitive: bool = False
    out_of: int | None = None

    @property
    def parts(self) -> int | None:
        """Of how many equal parts the amount is one: 2 for "half"."""
        return {"half": 2, "third": 3, "quarter": 4}.get(self.amount.removeprefix("a "))


def reference(phrase: NounPhrase, *, poured: bool = False) -> Reference:
    """What a phrase calls its thing, and which and how many it means. `poured` makes "a cup of" a measure."""
    tokens = tokenize(phrase.text)
    measure = _measure_length(phrase, tokens, poured)
    start = measure + _lead_length(phrase, tokens[measure:])
    lead, named = tokens[:start], tokens[start:]
    nameless = phrase.head in ("it", "them") or phrase.text.lower() in POSSESSIVES
    if nameless or (phrase.head == "other" and phrase.codes):  # "them all", "the other three"
        lead, named = tokens, ()
    name, borrows = _name(phrase, named)
    words = [token.word for token in lead]
    numbers = [int(token.number) for token in lead if token.number and token.number >= 1]
    amount = phrase.text[: tokens[measure - 1].end].lower() if measure else ""
    amount = amount.removesuffix(" of") or next((word for word in words if word in _AMOUNTS), "")
    count = None if measure else phrase.count or next(iter(numbers), None)
    which = _which(phrase, words)
    if which in (Which.REST, Which.ALL) or (measure and words[0] == "the") or count:
        amount = ""
    elif poured and not (amount or phrase.determiner or borrows or phrase.codes or phrase.plural):
        amount = "some"  # "pour milk into the jug"
    partitive = "of" in words and (borrows or "the" in words[words.index("of") :])
    out_of = numbers[-1] if count and partitive and numbers[1:] and numbers[-1] > count else None
    return Reference(name, which, count, amount, borrows, partitive, out_of)


def _name(phrase: NounPhrase, named: Sequence[Token]) -> tuple[str, bool]:
    """The name that those tokens spell, and whether it still lacks its noun."""
    if phrase.head == "one" and named and named[-1].ordinal:  # "the second"
        return named[-1].word, True
    borrows = not named or named[-1].word in PRONOUNS or singular(named[-1].word) in GENERAL_NOUNS
    named = named[:-1] if borrows else named
    name = " ".join(phrase.text[named[0].start : named[-1].end].lower().split()) if named else ""
    shares_noun = phrase.head and (phrase.plural or phrase.head not in name_words(name))
    if phrase.codes and shares_noun and not (borrows or named[0].is_code):
        return " ".join((*phrase.words, *phrase.codes)), False  # each of "tubes 1 and 2"
    return name, borrows


def _measure_length(phrase: NounPhrase, tokens: Sequence[Token], poured: bool) -> int:
    """How many tokens say how much there is. 5 mL of buffer is an amount, and the 10 mm wrench has a size."""
    words, quantity = [token.word for token in tokens], phrase.quantity
    counted = len(words) == 2 and (phrase.determiner == "a" or phrase.count)
    if counted and (words[1].endswith(("ful", "fuls")) or (poured and words[1] in _MEASURES)):
        return 2
    if "of" in words[1:]:
        last = singular(words[words.index("of", 1) - 1])
        unit = quantity and quantity.unit and phrase.text.lower().startswith(f"{quantity.text.lower()} of")
        vessel = poured and last not in (*_POINTERS, *_AMOUNTS) and lexicon().is_a(last, "container")
        if unit or vessel or last in _MEASURES or last.endswith("ful"):
            return words.index("of", 1) + 1
    opens = quantity and phrase.text.startswith(quantity.text) and not quantity.unit.endswith(_LENGTHS)
    if quantity and opens and not lexicon().is_a(phrase.head, "container", "labware", "tool"):
        return len(tokenize(quantity.text))
    return 2 * (words[:2] == ["a", "little"] and (poured or len(words) == 2))


def _lead_length(phrase: NounPhrase, tokens: Sequence[Token]) -> int:
    """How many tokens stand before the name."""
    counting = phrase.count is not None
    for at, token in enumerate(tokens):
        counts = counting and token.number is not None and not token.unit
        further = token.ordinal and phrase.determiner == "a"  # "a third box"
        if not (counts or further or token.word in _UNNAMING) or token.is_code:
            return at
    return len(tokens)


def _which(phrase: NounPhrase, lead: Sequence[str]) -> Which:
    if "other" in lead and "half" in lead:
        return Which.REST
    if pointers := [Which[_POINTERS[word].upper()] for word in lead if word in _POINTERS]:
        return Which.ANY if phrase.count and "of" in lead and pointers[0] != Which.FURTHER else pointers[0]
    if phrase.determiner == "a" and (phrase.ordinal or _UNUSED.intersection(phrase.modifiers)):
        return Which.FURTHER
    indefinite = phrase.determiner in ("a", "any", "some") or (phrase.count and phrase.determiner != "the")
    return Which.ANY if indefinite else Which.SAME
