"""What to do next: from a procedure, from a search, or from the planner."""
