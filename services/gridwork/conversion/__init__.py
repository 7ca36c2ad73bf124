"""Converting puzzles, and the authoring tools."""
