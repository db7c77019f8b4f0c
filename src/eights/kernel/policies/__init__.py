"""Ways to choose a move without search, from the mover's own cards and public facts."""
