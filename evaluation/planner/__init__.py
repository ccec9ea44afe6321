"""Scoring the planner as its paper does."""
