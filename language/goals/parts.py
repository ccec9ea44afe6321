"""Parts of things: those that stand for the whole, and those that take geometry to find."""

from __future__ import annotations

from dataclasses import replace

from stepgraph.language.clauses import NounPhrase, Role
from stepgraph.language.grammar import listed
from stepgraph.language.lexicon import lexicon
from stepgraph.language.tokens import tokenize

_SPOTS = listed(
    "left, right, middle, side, edge, corner, end, front, back, half, bottom, north, south, east, west, spot"
)
_HOLDING = listed(
    "top, inside, interior, surface, tabletop, seat, base, tank, lid, basin, compartment, area, shelf, rack,"
    "turntable"
)
_WORKINGS = listed("door, lid, cap, hatch, handle, knob, switch, button, power, cover, top, flap, burner")


def is_spot(phrase: NounPhrase) -> bool:
    """Whether it names a part of a surface, such as "the left side"."""
    named = len(phrase.words) > 1 and lexicon().is_thing(" ".join(phrase.words[-2:]))  # entertainment center
    divided = phrase.head in ("compartment", "area") and not _SPOTS.isdisjoint(phrase.modifiers)
    return divided or (lexicon().canonical(phrase.head) in _SPOTS and not named)


def is_side(word: str) -> bool:
    """Whether it tells things apart by where they stand: "left", "top", "second"."""
    return (
        lexicon().quality(word) == "position" or word == "last" or any(t.ordinal for t in tokenize(word)[:1])
    )


def is_part(phrase: NounPhrase, *, worked: bool) -> bool:
    """Whether it can stand for its whole: as a place, or as what is `worked` to open or switch that."""
    return phrase.head in (_WORKINGS if worked else _HOLDING)


def is_inner_part(phrase: NounPhrase) -> bool:
    """Whether it is a shelf or the like within something that it names."""
    return phrase.head in ("shelf", "rack") and whole_of(phrase) is not None


def whole_of(part: NounPhrase) -> NounPhrase | None:
    """The fridge of "the inside of the fridge" and of "the fridge door". None if no whole is named."""
    for link in part.links:
        if len(link.phrases) == 1 and (link.role == Role.WHOLE or link.preposition in ("on", "to", "in")):
            return link.phrases[0]
    if part.modifiers and not lexicon().quality(part.modifiers[-1]):
        return replace(part, head=part.modifiers[-1], modifiers=part.modifiers[:-1], plural=False)
    return None
