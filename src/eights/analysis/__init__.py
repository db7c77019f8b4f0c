"""Questions answered by playing many games: simulation, hints, review and balance."""
