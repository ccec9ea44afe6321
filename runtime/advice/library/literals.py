"""Numbers and codes, which match literally or not at all."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from stepgraph.language.words import stems
from stepgraph.runtime.advice.library.vocabulary import FILLERS
from stepgraph.runtime.advice.proposals.english import DESTINATIONS, SOURCES

_SPELLINGS = (
    "μl ul microliter microlitre, ml milliliter millilitre, l liter litre, nl, ng, μg ug mcg microgram, "
    "mg milligram, g gram, kg kilogram, lb pound, oz ounce, tsp teaspoon, tbsp tablespoon, nm nanometer, "
    "μm um micron, mm millimeter millimetre, cm centimeter centimetre, m meter metre, inch inches, "
    "ft foot feet, ms, s sec second, min minute, h hr hour, day, rpm, rcf xg, % percent, v volt, mv, ma, "
    "hz, khz, psi, kpa, °c c celsius, °f f fahrenheit"
)
_UNITS = {name: names.split()[0] for names in _SPELLINGS.split(", ") for name in names.split()}
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 20 + 10 * value for value, word in enumerate(_TENS.split())}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_SPELLED = "|".join([*_VALUES, "hundred", "thousand"])
_LITERAL = re.compile(
    rf"""
      (?<!\w)(?P<code>[^\W\d_]+[-_]?\d\w*(?:[-.]\w*\d\w*)*)                     # A1, K-204, M4x20
    | (?<!\w)(?P<ordinal>\d+(?:st|nd|rd|th)|(?<=the\ )(?:{"|".join(_ORDINALS)}))\b
    | (?<!\w)(?P<sign>-|minus\ )?
      (?: (?P<digits>(?:\d+|\.\d+)(?:[-.,/:]\d+)*(?:e[-+]?\d+)?)
        | (?P<spelled>(?:{_SPELLED})(?:(?:[ -]|(?<=hundred)\ and\ )(?:{_SPELLED})){{0,5}})\b )
      (?:\ ?(?:°|degrees?\b))?
      (?: [ -]?(?P<unit>(?:{"|".join(sorted(_UNITS, key=len, reverse=True))})(?:/[^\W\d]+)?)s?(?!\w)
        | (?P<suffix>(?:-(?=(?-i:[A-Z])))?[^\W\d_]\w*) )?                                    # 3B, 10x
    | (?<=\w\ )(?P<letter>(?-i:[A-HJ-Z])|[b-hj-z]|a(?=\ (?:to|into|in|on|from|and)\b|[.,]|$))(?![\w'’-])
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Literal(NamedTuple):
    """`slot` is what the value is said of: a word beside it, or else its `role`: `from`, `to` or nothing."""

    text: str
    value: str
    unit: str
    slot: str
    role: str

    def agrees(self, other: Literal) -> bool:
        if self.value == other.value:
            return self.unit == other.unit or not (self.unit and other.unit)
        return self.slot + self.value == other.value or other.slot + other.value == self.value  # kit 7, KIT-7


def split_literals(text: str) -> tuple[tuple[Literal, ...], str]:
    """The literals of a text, and the text without them."""
    text = unicodedata.normalize("NFKC", " ".join(text.split())).translate(str.maketrans("−–‑⁄×", "---/x"))
    return tuple(_literals(text)), _LITERAL.sub(" ", text)


def _literals(text: str) -> Iterator[Literal]:
    for match in _LITERAL.finditer(text):
        before = stems(" ".join(text[max(0, match.start() - 40) : match.start()].split()[-3:]))
        after = [*(stem for stem in stems(text[match.end() : match.end() + 30]) if stem != "of"), "."][0]
        unit, _, per = (match["unit"] or "").casefold().partition("/")
        if match[0].lower() == "one" and after in FILLERS and ("the" in before[-2:] or _no_name(before)):
            continue  # "the other one"
        if unit or match["ordinal"]:
            slot = "" if after in FILLERS else after
        else:
            slot = _role(before) if match["code"] or _no_name(before) else before[-1]
        yield Literal(
            match[0].replace("\N{GREEK SMALL LETTER MU}", "\N{MICRO SIGN}"),
            _value(match),
            _UNITS.get(unit, unit) + (per and f"/{per}"),
            slot,
            _role(before),
        )


def _no_name(before: Sequence[str]) -> bool:
    return not before or before[-1] in FILLERS


def _role(before: Sequence[str]) -> str:
    roles = ["from" if stem in SOURCES else "to" for stem in before if stem in SOURCES | DESTINATIONS]
    return roles[-1] if roles else ""


def _value(match: re.Match[str]) -> str:
    if code := match["code"] or match["letter"]:
        return re.sub(r"(?<=[^\W\d_])[-_]?0*(?=\d)", "", code.casefold())
    if ordinal := (match["ordinal"] or "").lower():
        return f"#{_ORDINALS.index(ordinal) + 1 if ordinal in _ORDINALS else ordinal[:-2]}"
    number = _from_digits(match["digits"]) if match["digits"] else _from_words(match["spelled"].lower())
    return ("-" if match["sign"] else "") + number + (match["suffix"] or "").casefold()


def _from_digits(digits: str) -> str:
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        digits = digits.replace(",", "")
    if re.fullmatch(r"\d{0,12}[.,]?\d{1,12}", digits):
        return f"{Decimal(digits.replace(',', '.')).normalize():f}"
    return digits.lower()


def _from_words(words: str) -> str:
    thousands = rest = 0
    for word in re.split("[ -]", words):
        if word == "thousand":
            thousands, rest = 1000 * (rest or 1), 0
        else:
            rest = 100 * (rest or 1) if word == "hundred" else rest + _VALUES.get(word, 0)
    return str(thousands + rest)


def missing(literals: Sequence[Literal], others: Sequence[Literal]) -> list[Literal]:
    """Those that `others` does not give."""
    return [literal for literal in literals if not any(map(literal.agrees, others))]


def clash(literals: Sequence[Literal], others: Sequence[Literal]) -> bool:
    """Whether two texts give different values, or swap them. Leaving a value out is no clash."""
    if not literals or not others:
        return False
    ranks = [
        {one.value[0] == "#" for one in missing(*sides)} for sides in ((literals, others), (others, literals))
    ]
    if ranks[0] & ranks[1]:  # "the second tube" does not contradict "two tubes"
        return True
    for slot in {literal.slot for literal in literals} & {other.slot for other in others} - {""}:
        ours, theirs = ([one for one in side if one.slot == slot] for side in (literals, others))
        if (missing(ours, theirs) and missing(theirs, ours)) or _trade_roles(ours, theirs):
            return True
    return False


def _trade_roles(ours: Sequence[Literal], theirs: Sequence[Literal]) -> bool:
    """From tube A to tube B, and from tube B to tube A."""
    first, second = ({(one.value, one.role) for one in side} for side in (ours, theirs))
    changes = {(old, new) for value, old in first - second for same, new in second - first if value == same}
    return any((new, old) in changes for old, new in changes)
