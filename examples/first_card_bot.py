"""An outside bot that makes the first legal move, and reports each round's totals."""

import json
import sys

print("send round ends", flush=True)
for line in sys.stdin:
    view = json.loads(line)
    if view["round_over"]:
        print("Totals:", view["scores"], file=sys.stderr)
    else:
        print(view["legal_moves"][0], flush=True)
