"""Tournaments and seasons. Their games are ordinary tables, and standings follow from results."""
