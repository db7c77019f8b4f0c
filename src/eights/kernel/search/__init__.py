"""Where the hidden cards may be, and how a move turns out over many such deals."""
