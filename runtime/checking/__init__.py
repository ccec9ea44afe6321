"""Checking steps with the camera. The live node, replay and `stepgraph check` share these rules."""
