"""Answering questions from the world and the log. No model is needed."""

from stepgraph.runtime.world.questions.answers import Reply, answer_question

__all__ = ["Reply", "answer_question"]
