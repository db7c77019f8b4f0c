"""A table's state, the commands that change it, and its clock. Nothing here does I/O."""
