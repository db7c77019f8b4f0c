"""Events, results and rules in words: which of the catalogue's messages say them."""
