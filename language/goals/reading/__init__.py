"""A goal's words, read into conditions on the world. What is not understood is asked or refused."""

from stepgraph.language.goals.reading.dialogue import read_goal
from stepgraph.language.goals.reading.outcomes import Hint, Question, Refusal

__all__ = ["Hint", "Question", "Refusal", "read_goal"]
