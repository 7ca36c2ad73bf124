"""The crossnumber and keyword solvers."""
