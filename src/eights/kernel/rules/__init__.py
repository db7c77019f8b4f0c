"""The rules of play on bit sets. A differential test holds them to the engine."""
