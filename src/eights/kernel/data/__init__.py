"""The numbers that the bots have learned. The scripts in training/ write them."""
