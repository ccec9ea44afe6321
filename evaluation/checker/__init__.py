"""Scoring the checker on episodes, pairs of pictures and bags."""
