"""The one world: what text, skills, detectors and captions say, merged."""

from stepgraph.runtime.world.world import World, without_guesses

__all__ = ["World", "without_guesses"]
