"""Idioms of gripping, switching, filling, replacing and using up."""

from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.grammar import listed
from stepgraph.language.lexicon import Motion
from stepgraph.language.narration.happenings import LOSE
from stepgraph.language.narration.idioms.rewriting import (
    is_intransitive,
    lifted,
    other_links,
    put_at,
    told_as,
)
from stepgraph.language.narration.nouns import is_a, is_robot
from stepgraph.language.narration.references import reference

_FILLING = listed("load, fill, pack, stock, restock, refill, top, stuff")
_RESTORING = listed("reinsert, reinstall, refit, reattach, remount, reseat, reshelve")
_FASTENING = {"zip": "close", "unzip": "open", "latch": "close", "cork": "close", "uncork": "open"}
_TAPS = ("tap", "faucet")
_PICTURES = listed("photo, photograph, picture")
_SWITCHED_BY = {"cut": ("engine", "motor", "power", "light"), "shut": _TAPS, "close": _TAPS, "open": _TAPS}
_SOME = NounPhrase("some", head="one", determiner="some")


def gripping(clause: Clause) -> list[Clause] | None:
    """Closing the gripper on a thing takes it, and opening it lets go."""
    if not clause.objects or not is_a(clause.objects[0].head, "gripper", "hand", "finger", "claw"):
        return None
    _, link = lifted(clause, Role.PLACE, Role.LANDMARK)
    if clause.action == "close" and link:
        return [told_as(clause, "take", link.phrases)]
    if clause.action in ("open", "release") and is_robot(clause.objects[0]):
        return [replace(told_as(clause, "release", (), *filter(None, [link])), verb="release")]
    return None


def switching(clause: Clause) -> list[Clause] | None:
    """ "The light went off", "the lamp came on". Dough that is "turned out onto the board" is not off."""
    if clause.verb in _FASTENING and clause.objects and not other_links(clause):
        return [replace(clause, action=_FASTENING[clause.verb])]
    if clause.verb == "finish" and is_intransitive(clause) and is_a(clause.objects[0].head, "device"):
        return [replace(clause, action="turn off")]
    if clause.verb == "preheat":
        return [replace(clause, states=(*clause.states, "on"))]
    flows = _SWITCHED_BY.get(clause.verb, ())
    if clause.objects and all(p.head in flows for p in clause.objects) and not other_links(clause):
        switched = replace(clause, action="turn on" if clause.verb == "open" else "turn off")
        return [switched] if clause.verb == "cut" else [switched, clause]
    if (clause.verb, clause.particle) == ("turn", "out") and clause.phrases(Role.DESTINATION):
        return [replace(clause, action="put")]
    if (
        clause.verb not in ("go", "come")
        or clause.particle not in ("on", "off", "out")
        or other_links(clause)
    ):
        return None
    devices = any(is_a(phrase.text, "device", "candle") for phrase in clause.objects)
    return [replace(clause, action="turn on" if clause.particle == "on" else "turn off")] if devices else None


def measuring(clause: Clause) -> list[Clause] | None:
    """ "Poured 20 ml in" and "left the 10 mm on the bench" leave out a noun that was said before."""
    amount = next((q for q in clause.quantities if not q.preposition), None)
    if clause.objects or not clause.phrases(Role.DESTINATION, Role.SOURCE, Role.RECIPIENT):
        return None
    action, motion = clause.action, clause.motion
    if amount and f"the {amount.text}" in clause.text:
        phrase = NounPhrase(f"the {amount.text} one", head="one", determiner="the")
    elif amount and _is_volume_or_mass(amount.unit):
        phrase = NounPhrase(amount.text, head="one", quantity=amount)
        action = "pour" if motion == Motion.NONE else action
    elif motion in (Motion.POUR, Motion.PUT, Motion.FALL) and {"a little", "a bit"} & {*clause.manner}:
        phrase = _SOME
    else:
        return None
    return [replace(told_as(clause, action, [phrase], *clause.links), quantities=())]


def _is_volume_or_mass(unit: str) -> bool:
    return unit.endswith(("liter", "gram", "ounce", "pound", "spoon", "cup", "gallon", "pint"))


def loading(clause: Clause) -> list[Clause] | None:
    """ "Load the van with crates", "fill the glass from the jug"."""
    if clause.verb not in _FILLING or not clause.objects or clause.phrases(Role.DESTINATION):
        return None
    holders, inner = lifted(clause, Role.CONTENT)
    link = inner or clause.link(Role.INSTRUMENT)
    fills = clause.action == "fill"
    if link is None and not (fills and clause.phrases(Role.SOURCE)):
        return None
    contents = link.phrases if link else (_SOME,)
    into = Link(Role.DESTINATION, "into", tuple(holders))
    moved = told_as(clause, "pour" if fills else "put", contents, into, *other_links(clause, Role.INSTRUMENT))
    return [moved, told_as(clause, "fill", holders)] if fills else [moved]


def replacing(clause: Clause) -> list[Clause] | None:
    """ "Replace the bulb in the lamp with a new one", "swap the mug with the cup"."""
    new = [p for link in clause.links if link.preposition in ("with", "for") for p in link.phrases]
    old, by = lifted(clause, Role.LANDMARK)
    if clause.action == "replace" and by and by.preposition == "by" and not clause.agent:
        clause, new = told_as(clause, "replace", old, *other_links(clause)), list(by.phrases)
    if clause.action not in ("replace", "swap") or not new or not clause.objects:
        return None
    if clause.action == "swap" and new[0].determiner != "a":
        return [told_as(clause, "swap", (*clause.objects, *new))]
    return [told_as(clause, "swap", (*new, *clause.objects)), told_as(clause, LOSE, clause.objects)]


def unloading(clause: Clause) -> list[Clause] | None:
    """ "Unloaded four at the depot" leaves them there, and "cleared the table" takes all off it."""
    objects, place = lifted(clause, Role.PLACE)
    if clause.action == "unload" and place and place.preposition == "at":
        return [put_at(clause, objects, place, *other_links(clause))]
    holds = clause.objects and is_a(clause.objects[0].name, "holder of things", "vehicle")
    whole = holds and not clause.objects[0].plural and not clause.phrases(Role.SOURCE)
    empties = clause.action in ("unpack", "clear") or (clause.action == "unload" and not other_links(clause))
    return [replace(clause, action="empty")] if whole and empties else None


def photographing(clause: Clause) -> list[Clause] | None:
    """To take a photo of a thing is to take nothing."""
    shots = [p for p in clause.objects if p.head in _PICTURES and p.determiner != "the"]
    if clause.verb != "take" or not shots or clause.phrases(Role.SOURCE, Role.DESTINATION):
        return None
    return [told_as(clause, "photograph", (whole for link in shots[0].links for whole in link.phrases))]


def trading(clause: Clause) -> list[Clause] | None:
    """What is bought is taken, and what is sold to someone is given."""
    if clause.action == "sell" and clause.phrases(Role.RECIPIENT):
        return [replace(clause, action="give")]
    return [replace(clause, action="take")] if clause.verb in ("buy", "purchase") else None


def using_up(clause: Clause) -> list[Clause] | None:
    """ "Used four screws" leaves fewer, though "used the drill" changes nothing."""
    measured = any(said.count or said.amount for said in map(reference, clause.objects))
    if clause.action != "use" or not measured:
        return None
    objects, place = lifted(clause, Role.PLACE)
    if place:
        return [put_at(clause, objects, place)]
    return None if any(is_a(p.head, "tool") for p in objects) else [replace(clause, action="destroy")]


def serving(clause: Clause) -> list[Clause] | None:
    """ "Poured a glass" fills one, and "scooped two cups into the bowl" moves no cups."""
    if len(clause.objects) != 1 or clause.action not in ("pour", "scoop", "measure"):
        return None
    vessel, goals = clause.objects[0], clause.phrases(Role.DESTINATION)
    if vessel.determiner != "a" and not (vessel.count and not vessel.determiner):
        return None
    if goals and clause.action == "measure" and reference(vessel, poured=True).amount:
        return [replace(clause, action="pour")]
    if vessel.modifiers or not is_a(vessel.head, "cup", "glass", "mug", "bowl"):
        return None
    if goals:
        return None if clause.action == "pour" else [told_as(clause, "pour", [_SOME], *other_links(clause))]
    into = Link(Role.DESTINATION, "into", (vessel,))
    return [told_as(clause, "pour", [_SOME], into, *other_links(clause, Role.RECIPIENT))]


def locking_in(clause: Clause) -> list[Clause] | None:
    """ "Locked the pills in the cabinet" puts them there, and locks the cabinet."""
    objects, inner = lifted(clause, Role.PLACE)
    place = inner or clause.link(Role.DESTINATION)
    if clause.verb not in ("lock", "shut") or not objects or not place:
        return None
    lockable = any(is_a(p.head, "openable", "closure", "vehicle", "room") for p in objects)
    encloses = is_a(place.phrases[0].head, "openable", "container") and place.preposition in ("in", "into")
    if lockable or not encloses or is_a(place.phrases[0].head, "room", "area"):
        return None
    put = put_at(clause, objects, place)
    return [put, told_as(clause, "lock" if clause.verb == "lock" else "close", place.phrases)]


def restoring(clause: Clause) -> list[Clause] | None:
    """ "Reinserted the card" and "replaced the lid" put it back. "Cleared it away" does not say where."""
    if (clause.verb, clause.particle) == ("clear", "away"):
        return [replace(clause, action="store")]
    same = all(p.head == "it" or is_a(p.head, "lid", "cap") for p in clause.objects)
    by_another = any(phrase.links for phrase in clause.objects) or other_links(clause, Role.DESTINATION)
    restores = clause.verb in _RESTORING or (clause.verb == "replace" and same and not by_another)
    return [replace(clause, action="return")] if clause.objects and restores else None
