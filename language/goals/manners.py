"""Which words about how a thing is done change what is asked for, and which do not."""

from __future__ import annotations

from stepgraph.language.clauses import Clause, NounPhrase, Role
from stepgraph.language.grammar import listed
from stepgraph.language.lexicon import lexicon

_HARMLESS = listed(
    "back, again, together, too, as well, instead, first, last, one by one, one at a time, each, well, fast,"
    "all the way, wide, widely, tight, tightly, fully, completely, entirely, totally, properly, firmly,"
    "securely, carefully, gently, slowly, quickly, quietly, softly, safely, neatly, nicely, promptly,"
    "immediately, urgently, directly, cautiously, delicately, possibly, probably, definitely, absolutely,"
    "certainly, honestly, seriously, basically, exactly, eventually, subsequently, initially, correctly,"
    "swiftly, rapidly, smoothly, tidily, preferably, ideally, literally, obviously, straight, ahead, on top,"
    "from inside, from within, alone, in place, where it is, where they are, as it is, as is, as they are,"
    "where it belongs, where they belong, where it was, where they were, where it goes, where they go,"
    "where you found it, respectively, separately, by color, by colour, by size, by type, by kind, by shape,"
    "accordingly, overnight, somewhere, anywhere, upward, upwards, currently, specifically, especially,"
    "desperately, badly, lightly, steadily, individually, similarly, likewise, politely, downstairs, upstairs"
)
_PAIRING = listed("matching, matched, corresponding, respective, own, same, correct, proper, appropriate")
_CONTRAST = listed("different, differently, mismatched, mismatching, unmatched, separate, individual")
_RESPECTS = {"colour": "colour", "size": "size", "shape": "shape", "type": "type", "kind": "type"}
_RESPECTS |= dict.fromkeys(("number", "label", "letter"), "code")


def unmet_manner(clause: Clause) -> str:
    """The first word about how or when that no condition on the world can express, or ""."""
    return next((way for way in clause.manner if way not in _HARMLESS), "")


def unused(clause: Clause, *roles: Role) -> str:
    """The first words of a clause that are in none of those roles and would change its meaning, or ""."""
    for link in clause.links:
        own = all(lexicon().is_a(p.head, "robot part") or p.head == "care" for p in link.phrases)
        purpose = link.preposition == "for" and link.phrases[0].determiner != "each"
        if link.role not in roles and not (purpose or own or (link.negated and link.preposition != "with")):
            return f"{link.preposition} {link.phrases[0].text}".strip()
    return next((f"{amount.preposition} {amount.text}".strip() for amount in clause.quantities), "")


def pairing(clause: Clause, place: NounPhrase) -> tuple[bool, str] | None:
    """Whether each thing goes to a place like it (true) or unlike it, and in what respect if that is said.

    None if things and places are not paired.
    """
    links = [link for link in place.links if link.role != Role.PLACE]
    inner = [phrase for link in links for phrase in link.phrases]
    sorted_by = [way.removeprefix("by ") for way in clause.manner if way.startswith("by ")]
    said = {*place.modifiers, *(word for phrase in inner for word in phrase.words), *sorted_by}
    respect = next((_RESPECTS[w] for w in map(lexicon().canonical, sorted(said)) if w in _RESPECTS), "")
    if said & _CONTRAST:
        return False, respect
    owned = any(phrase.determiner == "its" for phrase in (place, *inner))
    each = place.plural or any(phrase.determiner == "each" for phrase in clause.objects)
    mirrored = any(k.preposition == "matching" and (respect or k.phrases[0].is_pronoun) for k in links)
    sorts = clause.verb in ("sort", "match", "separate") and place.plural
    pairs = said & _PAIRING - ({"same"} if not respect else set())
    return (
        (True, respect) if pairs or sorted_by or mirrored or sorts or (owned and (respect or each)) else None
    )


def without_pairing(place: NounPhrase) -> NounPhrase:
    """ "All bowls", of "the bowl of a matching colour"."""
    loose = _PAIRING | _CONTRAST | {*_RESPECTS}
    modifiers = tuple(word for word in place.modifiers if not {word, lexicon().canonical(word)} & loose)
    links = tuple(link for link in place.links if link.role == Role.PLACE)
    return NounPhrase(place.text, place.start, place.end, place.head, modifiers, "all", True, links=links)
