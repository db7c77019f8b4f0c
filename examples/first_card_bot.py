"""An outside bot that plays the first card that fits."""

import json
import sys

for line in sys.stdin:
    view = json.loads(line)
    if view["playable"]:
        card = view["playable"][0]
        cards = view["rules"]["cards"]
        rule = cards[card[:-1]] | cards.get(card, {})
        suit = view["hand"][-1][-1] if rule["wild"] else ""
        print("play", card, suit, "call", flush=True)
    else:
        print("draw" if view["can_draw"] else "pass", flush=True)
