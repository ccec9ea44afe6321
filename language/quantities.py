"""The numbers, ranks and codes of a text, with their units: what matches exactly or not at all."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from text_to_num import alpha2digit

from stepgraph.task.vocabulary import Term

if TYPE_CHECKING:
    from pint import UnitRegistry

FRACTIONS = "¼-¾⅐-⅞"  # for a character class
# Pint's name first; ~ is a space.
# Pint is not asked what is a unit, since it takes "pin", "at" and "hand" for ones.
_SPELLINGS = (
    "nanoliter nl nanolitre, microliter μl µl ul microlitre, milliliter ml millilitre cc, liter l litre, "
    "teaspoon tsp, tablespoon tbsp, gallon, nanogram ng, microgram μg µg ug mcg, milligram mg, gram g, "
    "kilogram kg kilo, pound lb, ounce oz, nanometer nm nanometre, micrometer μm µm um micron, "
    "millimeter mm millimetre, centimeter cm centimetre, meter m metre, inch inches, foot feet ft, "
    "millisecond ms, second s sec, minute min, hour h hr, day, rpm, standard_gravity xg ×g x~g ×~g rcf, "
    "percent %, volt v, millivolt mv, milliampere ma, ampere amp, watt, hertz hz, kilohertz khz, psi, "
    "kilopascal kpa, newton, radian rad, degree deg ° º, degC c celsius ℃, degF f fahrenheit ℉"
)
_UNITS = {
    name.lower().replace("~", " "): names.split()[0]
    for names in _SPELLINGS.split(", ")
    for name in names.split()
}
TIME_UNITS = ("millisecond", "second", "minute", "hour", "day")
_CASED_UNITS = {"M": "molar", "mM": "millimolar", "nM": "nanomolar", "Nm": "newton*meter"}
_CASED_UNITS |= {f"{micro}M": "micromolar" for micro in "uµμ"}
_UNIT = "|".join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))
_SPELLED = "\0"  # stands for each letter of a number in words
_FIGURE = rf"(?:(?:\d+|\.\d+)(?:[-–.,/⁄:]\d+)*(?:e[-+]?\d+)?(?:\ ?[{FRACTIONS}])?|[{FRACTIONS}]|{_SPELLED}+)"
_QUANTITY = re.compile(
    rf"""
      (?<!\w)(?P<code>[^\W\d_{FRACTIONS}]+[-_]?\d\w*(?:[-.]\w*\d\w*)*)                  # A1, K-204, M4x20
    | (?<!\w)(?P<rank>\d{{1,9}})(?:st|nd|rd|th)\b
    | (?<!\w)(?P<figure>
          (?:[<>≤≥~±]\ ?)? (?:[-+−–]|minus\ )?
          (?: \d+\ \d+[/⁄]\d+ | \d{{1,3}}(?:\ \d{{3}})+(?![\d.,]\d|\d) | {_FIGURE}
            | half(?:\ an?)?(?=\ (?:{_UNIT})s?\b) | an?(?=\ (?:minute|hour)\b) )
          (?: \ and\ a\ half | (?:\ ?[±^*×]\ ?|\ (?:to|or|x)\ (?={_FIGURE}\ ?(?:{_UNIT})s?(?!\w))){_FIGURE}
            | [²³⁰-⁹⁻]+ )?
      )
      (?: (?:\ ?(?:[°º]|deg(?:rees?)?\b))? [ -]? (?P<unit>(?:{_UNIT})s?(?:/[^\W\d]+)?)(?![\w'’])
        | (?P<suffix>(?:-(?=(?-i:[A-Z])))?[^\W\d_]\w*) )?                                # 3B, 10x
    | (?<=\w\ )(?P<letter>(?-i:[A-HJ-Z])|[b-hj-z]|a(?=\ (?:to|into|in|on|from|and)\b|[.,]|$))(?![\w'’-])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LETTERS = re.compile(r"\b[a-z]+\b", re.IGNORECASE)
_JOINT = re.compile(r"[ -]| and | point ", re.IGNORECASE)
_THE_ONE = re.compile(  # "the red one" counts nothing
    r"\b(?:the|this|that|which|another|each|every|any|an?|my|your|no) (?:(?!(?:in|on|to|at) )\w+ ){0,2}one"
    r"(?=$|[^\w ]| (?:in|on|to|at|into|onto|from|with|by|near|next|that|which|and|is|up|down|instead)\b)",
    re.IGNORECASE,
)


class Figure(Term):
    """The kind of a quantity."""

    NUMBER = "number"
    RANGE = "range"  # any figure that is not one number: "5-10", "<5", "10:30"
    RANK = "rank"
    CODE = "code"


@dataclass(frozen=True)
class Quantity:
    """Characters `start` to `end` of a text, unit included.

    `value` is spelled one way: "2.5" for "2½", "2" for "the second", "a1" for "A-01". `unit` is Pint's name,
    or "".
    """

    kind: Figure
    value: str
    unit: str
    text: str
    start: int
    end: int

    def amount(self, unit: str = "") -> float | None:
        """The number, converted to `unit` if both have one. None if it is no number, or no such amount."""
        if self.kind != Figure.NUMBER:
            return None
        if _same_unit(self.unit, unit):
            return float(self.value)
        if {self.unit, unit} & {"percent", "rpm"}:  # to Pint, these are angles and their rates
            return None
        try:
            return float(f"{_registry().Quantity(float(self.value), self.unit).m_as(unit):.12g}")
        except (TypeError, AttributeError, ValueError):  # the bases of Pint's errors
            return None

    def agrees(self, other: Quantity) -> bool:
        """Whether both give the same value: "0.5 mL" and "500 µL" do, and so do "10" and "10 µL"."""
        if self.kind != other.kind or _same_unit(self.unit, other.unit):
            return (self.kind, self.value) == (other.kind, other.value)
        first, second = sorted((self, other), key=lambda quantity: quantity.unit)
        amount = first.amount(second.unit)
        return amount is not None and math.isclose(amount, float(second.value))


def unit_named(word: str) -> str:
    """Pint's name for a unit as people write it ("uL", "secs", "mg/mL"), or "" for any other word."""
    top, _, per = word.partition("/")
    lower = top.lower()
    unit = _CASED_UNITS.get(top) or _UNITS.get(lower) or _UNITS.get(lower.removesuffix("s"), "")
    if lower in ("us", "vs", "cs", "fs"):
        return ""
    return f"{unit}/{unit_named(per) or per.lower()}" if unit and per else unit


@lru_cache(maxsize=8192)
def find_quantities(text: str) -> tuple[Quantity, ...]:
    """Every number, rank and code in `text`, in order, whether in digits or in words."""
    masked = re.sub(rf"[\s{_SPELLED}]", " ", text).replace("‑", "-")
    spelled, found = {}, []
    for start, end, digits in _spelled_numbers(masked):
        if digits[-1].isdigit():
            spelled[start] = digits
            masked = masked[:start] + _SPELLED * (end - start) + masked[end:]
        else:
            found.append(Quantity(Figure.RANK, digits[:-2], "", text[start:end], start, end))
    found += [_quantity(match, spelled, text) for match in _QUANTITY.finditer(masked)]
    return tuple(sorted(found, key=lambda quantity: quantity.start))


def _quantity(match: re.Match[str], spelled: dict[int, str], text: str) -> Quantity:
    place = text[match.start() : match.end()], match.start(), match.end()
    if code := match["code"] or match["letter"]:
        return Quantity(Figure.CODE, re.sub(r"(?<=[^\W\d_])[-_]?0*(?=\d)", "", code.casefold()), "", *place)
    if match["rank"]:
        return Quantity(Figure.RANK, str(int(match["rank"])), "", *place)
    figure = re.sub(
        f"{_SPELLED}+", lambda run: spelled.get(match.start() + run.start(), ""), match["figure"].lower()
    )
    figure = re.sub("minus |[−–]", "-", figure).replace("⁄", "/")
    number = _number(figure)
    value = re.sub(" to ", "-", figure) if number is None else f"{number:.15g}"
    if match["suffix"]:
        return Quantity(Figure.CODE, value + match["suffix"].casefold(), "", *place)
    kind = Figure.RANGE if number is None else Figure.NUMBER
    return Quantity(kind, value, unit_named(match["unit"] or ""), *place)


def _number(figure: str) -> float | None:
    sign, figure = -1 if figure.startswith("-") else 1, figure.lstrip("+-")
    figure = re.sub("^half.*| and a half$", "½", re.sub("^an?", "1", figure))
    if re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3}){1,4}(\.\d{1,9})?", figure):
        figure = re.sub("[, ]", "", figure)
    if re.fullmatch(r"(\d{1,15}|\d{0,15}[.,]\d{1,15})(e[-+]?\d\d?)?", figure):
        return sign * float(figure.replace(",", ".")) + 0.0
    if parts := re.fullmatch(rf"(\d{{0,9}}) ?([{FRACTIONS}])", figure):
        return sign * (int(parts[1] or 0) + unicodedata.numeric(parts[2]))
    if parts := re.fullmatch(r"(?:(\d{1,9})[ -])?(\d{1,4})/([1-9]\d{0,3})", figure):
        return sign * (int(parts[1] or 0) + int(parts[2]) / int(parts[3]))
    return None


def _spelled_numbers(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each number in words starts and ends, and its digits: "25", "2.5" or "2nd"."""
    pronouns = {match.end() for match in _THE_ONE.finditer(text)}
    start, end, digits = 0, 0, ""
    for word in _LETTERS.finditer(text):
        own = _digits(word[0])
        # "Second" is mostly the unit, and "first" mostly says when.
        is_rank = own[-1:].isalpha() and text[max(0, word.start() - 4) : word.start()].lower() == "the "
        if not (own.isdigit() or is_rank) or word.end() in pronouns:
            continue
        joined = digits and _JOINT.fullmatch(text, end, word.start()) and _digits(text[start : word.end()])
        if digits and not joined:
            yield start, end, digits
        start, end, digits = start if joined else word.start(), word.end(), joined or own
    if digits:
        yield start, end, digits


@lru_cache(maxsize=65536)
def _digits(words: str) -> str:
    """The one number that all the words spell, or ""."""
    count, dozen, rest = words.lower().partition("dozen")
    digits = alpha2digit(count.strip() or "one", "en", threshold=0)
    if dozen:
        return str(12 * int(digits)) if digits.isdigit() and not rest else ""
    return digits if re.fullmatch(r"[0-9]+(\.\d+|st|nd|rd|th)?", digits) else ""


def _same_unit(one: str, other: str) -> bool:
    """A missing unit may be any, and "37 degrees" may be of either scale."""
    return one == other or not (one and other) or {one, other} in ({"degree", "degC"}, {"degree", "degF"})


@cache
def _registry() -> UnitRegistry[float]:
    from pint import UnitRegistry  # most of a second, and only two different units need it

    return UnitRegistry()
