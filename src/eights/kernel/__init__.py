"""The rules again, on bit sets and compiled by Numba, for search and simulation only.

Compiled functions take a `table` (the rules, read-only) and a position `at`, both plain records.
"""
