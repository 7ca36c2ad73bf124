"""Checks and reveals for crosswords and crossnumbers."""
