"""From a step in words to a call of one of the robot's skills."""

from stepgraph.runtime.advice.proposals.grounder import Grounder

__all__ = ["Grounder"]
