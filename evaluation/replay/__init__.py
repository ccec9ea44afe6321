"""Scores a recording: what would the planner have proposed, and what really came next?"""
