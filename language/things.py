"""What the lexicon says of how a kind of thing is used."""

from functools import lru_cache

from stepgraph.language.lexicon import lexicon


@lru_cache(maxsize=4096)
def is_surface(name: str) -> bool:
    """Whether things rest on its top, so that one seen low down within its outline is not on it."""
    return lexicon().is_a(name, "table", "desk", "counter", "workbench", "bench", "seat", "bed", "floor")


@lru_cache(maxsize=4096)
def holds_things(name: str) -> bool | None:
    """Whether things are put on or in what has this name. None for a name that is not listed."""
    if lexicon().is_a(name, "person", "robot", "robot part", "wall", "bottle", "can"):
        return False
    if is_surface(name) or lexicon().is_a(name, "holder of things"):
        return True
    return False if any(map(lexicon().is_thing, lexicon().kinds(name))) else None


@lru_cache(maxsize=4096)
def stands_by_itself(name: str) -> bool:
    """Whether what has this name is not put on other things, however much it overlaps them in a picture."""
    return lexicon().is_a(name, "person", "robot", "fixture of a room")
