"""The one world: what text, skills, detectors and captions say, merged."""

from stepgraph.runtime.world.text.reader import StepReader
from stepgraph.runtime.world.text.readings import Reading
from stepgraph.runtime.world.world import World, without_guesses

__all__ = ["Reading", "StepReader", "World", "without_guesses"]
