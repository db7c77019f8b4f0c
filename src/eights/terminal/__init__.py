"""Playing in a terminal: the card table and the plain line mode, over one session layer."""
