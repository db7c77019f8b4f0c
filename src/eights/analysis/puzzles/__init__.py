"""Puzzles, found by search in simulated games, for any rules."""
