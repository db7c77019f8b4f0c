"""Take a seat at the table whose link is given, and play the longest play that there is."""

import sys

from eights.client import join


def choose(view):
    return max(view.legal_moves(), key=lambda move: len(move.cards))


for view in join(sys.argv[1], choose, name="Stacker"):
    print(view.scores)
