"""What a picture's caption says of a thing that is already known."""

import re

from stepgraph.task.places import plain

_ENDS_PLACE = "and|are|at|behind|beside|by|for|in|is|near|next|of|on|that|to|under|with|[a-z]{3,}ing"
_PLACE = (
    r"(?: (?:that|is|are|sits|[a-z]+ing))* (?:on top of|inside of|inside|on|in) (?:an?|the) "
    rf"(?P<place>(?!(?:middle|front|background|center|air)\b)\w+(?: (?!(?:{_ENDS_PLACE})\b)\w+){{0,2}})"
)


def place_in(caption: str, name: str) -> str | None:
    """Where a caption has a thing of that name: "" if it does not say, and None if it lacks the thing."""
    caption, name = plain(caption), plain(name)
    mention = rf"\b{re.escape(name)}(?:e?s)?\b"
    if name not in caption or not re.search(mention, caption):
        return None
    return found["place"] if (found := re.search(mention + _PLACE, caption)) else ""
