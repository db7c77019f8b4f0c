"""`eights` with arranged deals: `python -m tests.server.rigged DEALS.json serve ...`.

The file lists rounds as a record has them. The first one with a hand for each seat is the first
deal of every game, and the next such ones follow as its later rounds. Other deals are shuffled.
"""

import json
import sys
from pathlib import Path

from eights.cli import main
from eights.engine.game import rounds_of
from eights.engine.record import deal_from_dict
from eights.server.tables import commands


def _arranged(file, seats, round_index):
    deals = [deal for deal in json.loads(file.read_text()) if len(deal["hands"]) == seats]
    return deal_from_dict(deals[round_index]) if round_index < len(deals) else None


def _rig(file):
    first_deal, next_deal = commands.first_deal, commands.next_deal
    commands.first_deal = lambda rules, room: (
        _arranged(file, len(room.seats), 0) or first_deal(rules, room)
    )
    commands.next_deal = lambda game: (
        _arranged(file, len(game.players), len(rounds_of(game))) or next_deal(game)
    )


if __name__ == "__main__":
    _rig(Path(sys.argv.pop(1)))
    main()
