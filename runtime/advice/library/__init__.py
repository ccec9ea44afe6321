"""A site's own procedures, and where in one of them the robot is."""

from stepgraph.runtime.advice.library.library import Library
from stepgraph.runtime.advice.library.place import Deviation, Place

__all__ = ["Deviation", "Library", "Place"]
