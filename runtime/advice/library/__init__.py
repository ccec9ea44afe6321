"""A site's own procedures, and where in one of them the robot is."""

from stepgraph.runtime.advice.library.library import Library

__all__ = ["Library"]
