"""Checks and reveals answers to crosswords, crossnumbers and logic puzzles."""
