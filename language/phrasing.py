"""Entities, places and states in words, for replies."""

from stepgraph.language.inflection import singular
from stepgraph.language.narration.nouns import is_a
from stepgraph.language.reader import read_phrase
from stepgraph.language.things import is_surface

_OPPOSITES = {"open": "closed", "on": "off", "locked": "unlocked", "full": "empty", "hot": "cold"}


def definite(name: str, *, person: bool = False) -> str:
    """A name as a sentence has it: "the mug", "shelf 3", "Alice", "the driver"."""
    name = name.replace("_", " ")
    if person and not is_a(name, "person"):
        return name.title()
    labelled = name.split()[-1:] and name.split()[-1].lower() in read_phrase(name).codes
    return name if labelled or "'s " in name else f"the {name}"


def counted(name: str, count: int) -> str:
    """ "5 boxes", "1 box"."""
    *rest, last = name.split() or [""]
    return " ".join((str(count), *rest, singular(last) if count == 1 else last))


def preposition_for(place: str) -> str:
    """How a thing stands to a place of that name: in, on, or else at."""
    if is_surface(place) or is_a(place, "shelf", "rack", "cart", "pallet", "tray", "plate", "stove", "board"):
        return "on"
    return "in" if is_a(place, "container", "openable", "room", "sink", "vehicle") else "at"


def state_in_words(attribute: str, value: str) -> str:
    """ "Closed" for `open` and `false`; "red" for `colour` and `red`."""
    return {"true": attribute, "false": _OPPOSITES.get(attribute, f"not {attribute}")}.get(value, value)
