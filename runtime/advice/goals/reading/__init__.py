"""A goal's words, read into conditions on the world. What is not understood is asked or refused."""

from stepgraph.runtime.advice.goals.reading.dialogue import read_goal
from stepgraph.runtime.advice.goals.reading.outcomes import Hint, Question, Refusal

__all__ = ["Hint", "Question", "Refusal", "read_goal"]
