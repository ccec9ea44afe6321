"""Training the planner: its examples, its losses and its recipes."""
