"""Stored puzzles, and their players' progress and submissions."""
