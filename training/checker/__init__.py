"""Fitting the checker to a robot and its camera."""
