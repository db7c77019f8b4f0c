"""One interface to a table, for the terminal and for programs."""
