"""Drawing with characters: a canvas, the colours and the cards."""
