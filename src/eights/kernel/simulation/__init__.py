"""Whole games between the policies."""
