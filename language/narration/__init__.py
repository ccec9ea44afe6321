"""Steps read as a story: what happens to which thing, by whose hand, with each pronoun given its noun."""

from stepgraph.language.narration.happenings import LETTING_GO, PLACES, Effect, Happening, Mention, Unstated
from stepgraph.language.narration.references import Which
from stepgraph.language.narration.story import last_moves, narrate

__all__ = [
    "LETTING_GO",
    "PLACES",
    "Effect",
    "Happening",
    "Mention",
    "Unstated",
    "Which",
    "last_moves",
    "narrate",
]
