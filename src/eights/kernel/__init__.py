"""The rules again, on bit sets and compiled by Numba, for bots and simulation only.

Kernel functions take `rules`, a read-only record of tables, and a `position`, a record that they
change. The same source also runs uncompiled, on `records.uncompiled` copies of those records.
"""
