"""A game one deal or one move at a time, with the stock's whole order settled after each."""

from eights.kernel.compiling import entry_point
from eights.kernel.layout import Position, RuleTables
from eights.kernel.rules.deal import deal, start_game
from eights.kernel.rules.scoring import score_round
from eights.kernel.rules.stock import stock_card
from eights.kernel.simulation.loop import play_on


@entry_point
def next_deal(rules: RuleTables, position: Position, seed: int, index: int, rotate: bool) -> None:
    if not position.round_number:
        start_game(rules, position, seed, index, rotate)
    deal(rules, position)
    stock_card(position, 0)


@entry_point
def next_move(rules: RuleTables, position: Position, has_move: bool) -> int:
    """Make `position.move`, or else the policies'. Returns the game's winners, if any."""
    play_on(rules, position, has_move, 1)
    stock_card(position, 0)
    return score_round(rules, position) if position.is_over else 0
