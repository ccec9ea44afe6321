"""Steps that ask for nothing but time to pass."""

import re

from stepgraph.language.quantities import find_quantities
from stepgraph.language.words import plain

_WAIT = re.compile(
    r"(?:(?:please|then|now),? )*"
    r"(?:wait|pause|(?:let|leave|allow) (?:it|them|the(?: \w+){1,2})(?: to)? (?:rest|stand|sit))"
    r"(?: for)?(?: about| another| at least)?(?:(?:,| and)? #)+[.!]?"
)


def waiting_time(text: str) -> float | None:
    """The seconds of "Wait for 1 h 30 min". None unless `text` is only a wait, of one definite length."""
    quantities = find_quantities(text)
    for quantity in reversed(quantities):
        text = f"{text[: quantity.start]}#{text[quantity.end :]}"
    if not _WAIT.fullmatch(plain(text)):
        return None
    parts = [quantity.amount("second") if quantity.unit else None for quantity in quantities]
    seconds = [part for part in parts if part is not None and part >= 0]
    return sum(seconds) if parts and len(seconds) == len(parts) else None
