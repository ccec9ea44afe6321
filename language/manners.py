"""Which words about how a thing is done change what is asked for, and which do not."""

from __future__ import annotations

from stepgraph.language.clauses import Clause, NounPhrase, Role
from stepgraph.language.grammar import listed
from stepgraph.language.lexicon import lexicon

_HARMLESS = listed(
    "back, again, together, too, as well, instead, first, last, one by one, one at a time, each, well, fast,"
    "all the way, wide, widely, tight, tightly, fully, completely, entirely, totally, properly, firmly, securely,"
    "carefully, gently, slowly, quickly, quietly, softly, safely, neatly, nicely, promptly, immediately, urgently,"
    "directly, cautiously, delicately, kindly, possibly, probably, definitely, absolutely, certainly, honestly,"
    "seriously, basically, exactly, eventually, subsequently, initially, correctly, swiftly, rapidly, smoothly,"
    "tidily, preferably, ideally, literally, obviously, straight, ahead, on top, from inside, from within, alone,"
    "in place, where it is, where they are, as it is, as is, as they are, where it belongs, where they belong,"
    "where it was, where they were, where it goes, where they go, where you found it, respectively, separately,"
    "by color, by colour, by size, by type, by kind, by shape, accordingly, overnight, somewhere, anywhere, home,"
    "upward, upwards, currently, specifically, especially, actually, briefly"
)
_SPOTS = listed(
    "left, right, middle, side, edge, corner, end, front, back, half, bottom, north, south, east, west, spot"
)
_WHOLES = listed("top, inside, interior, surface, tabletop, seat, base, tank, lid, basin, compartment, area")
_WORKINGS = listed(
    "door, lid, cap, hatch, handle, knob, switch, button, power, cover, top, flap, burner, plug"
)
_PAIRING = listed(
    "matching, matched, corresponding, respective, own, same, correct, right, proper, appropriate"
)
_CONTRAST = listed("different, differently, mismatched, mismatching, unmatched, separate, individual")
_RESPECTS = {"colour": "colour", "size": "size", "shape": "shape", "type": "type", "kind": "type", "number": "code", "label": "code", "letter": "code"}  # fmt: skip


def unmet_manner(clause: Clause) -> str:
    """The first word about how or when that no condition on the world can express, or ""."""
    return next((way for way in clause.manner if way not in _HARMLESS), "")


def is_spot(phrase: NounPhrase) -> bool:
    """Whether it names a part of a surface, such as "the left side", which takes geometry to find."""
    return lexicon().canonical(phrase.head) in _SPOTS


def whole_of(phrase: NounPhrase, *, worked: bool = False) -> NounPhrase | None:
    """The fridge of "the inside of the fridge"; and if it is to be `worked`, of "the fridge door"."""
    if not is_part(phrase, worked=worked):
        return None
    for link in phrase.links:
        if len(link.phrases) == 1 and (
            link.role == Role.WHOLE or (worked and link.preposition in ("on", "to", "for"))
        ):
            return link.phrases[0]
    if phrase.modifiers and not lexicon().quality(phrase.modifiers[-1]):
        *modifiers, head = phrase.modifiers
        return NounPhrase(
            phrase.text,
            phrase.start,
            phrase.end,
            head,
            tuple(modifiers),
            phrase.determiner,
            links=phrase.links,
        )
    return None


def is_part(phrase: NounPhrase, *, worked: bool = False) -> bool:
    """Whether it names a part that stands for its whole: as a place, or as what is `worked` to open or switch."""
    return phrase.head in (_WORKINGS if worked else _WHOLES)


def pairing(clause: Clause, place: NounPhrase) -> tuple[bool, str] | None:
    """Whether each thing goes to a place that is like it (true) or unlike, and in what respect if that is said.

    None if things and places are not paired.
    """
    inner = [phrase for link in place.links if link.role != Role.PLACE for phrase in link.phrases]
    sorted_by = [way.removeprefix("by ") for way in clause.manner if way.startswith("by ")]
    said = {*place.modifiers, *(word for phrase in inner for word in phrase.words), *sorted_by}
    respect = next(
        (_RESPECTS[word] for word in map(lexicon().canonical, sorted(said)) if word in _RESPECTS), ""
    )
    if said & _CONTRAST:
        return False, respect
    vague = {"right", "same"} if not respect else {"right"}
    matching = any(link.preposition == "matching" for link in place.links)
    owned = place.determiner == "its" and (
        bool(respect) or place.plural or any(p.determiner == "each" for p in clause.objects)
    )
    sorts = clause.verb in ("sort", "match", "separate") and place.plural
    return (True, respect) if said & _PAIRING - vague or sorted_by or matching or owned or sorts else None


def without_pairing(place: NounPhrase) -> NounPhrase:
    """ "Bowls", of "the bowls of a matching colour"."""
    loose = _PAIRING | _CONTRAST | {*_RESPECTS}
    modifiers = tuple(
        word for word in place.modifiers if word not in loose and lexicon().canonical(word) not in loose
    )
    links = tuple(link for link in place.links if link.role == Role.PLACE)
    return NounPhrase(place.text, place.start, place.end, place.head, modifiers, "all", True, links=links)
