"""The crossnumber clue language."""
