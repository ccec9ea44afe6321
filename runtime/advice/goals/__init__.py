"""A goal as conditions on the world, and the search for calls that meet them."""
