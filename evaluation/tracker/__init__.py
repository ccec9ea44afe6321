"""Scoring the tracker: ProPara's two metrics, Recipes, and labelled procedures."""
