"""The English of procedures: loops, branches, jumps, calls, counts and parameters."""
