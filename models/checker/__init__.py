"""Whether a step worked, from the pictures before and after it."""
