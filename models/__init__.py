"""The captioner, the planner, the tracker and what loads them."""
