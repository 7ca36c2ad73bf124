"""Gridwork: convert, check, look up and solve puzzles."""
