"""People beyond one table: their profiles, finished games, ratings and pairing."""
