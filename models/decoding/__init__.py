"""One decoding engine for BART and BLIP."""

from stepgraph.models.decoding.beams import Hypothesis, Search
from stepgraph.models.decoding.decoder import Memory
from stepgraph.models.decoding.engine import Engine
from stepgraph.models.decoding.stack import Stack

__all__ = ["Engine", "Hypothesis", "Memory", "Search", "Stack"]
