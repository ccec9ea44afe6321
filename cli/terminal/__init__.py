"""The screen of `stepgraph console`."""
