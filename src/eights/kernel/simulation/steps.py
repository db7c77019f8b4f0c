"""A game one deal or one move at a time, with the stock's whole order settled after each."""

from eights.kernel.compiling import entry_point
from eights.kernel.layout import Position, RuleTables
from eights.kernel.rules.game import deal, score_round, start_game
from eights.kernel.rules.stock import stock_card
from eights.kernel.simulation.loop import play_on


@entry_point
def next_deal(rules: RuleTables, position: Position, seed: int, index: int, rotate: bool) -> None:
    if not position.round:
        start_game(rules, position, seed, index, rotate)
    deal(rules, position)
    stock_card(position, 0)


@entry_point
def next_move(rules: RuleTables, position: Position, move: int) -> int:
    """Make this move, or the policy's if it is NOBODY. Returns the game's winners, if any."""
    play_on(rules, position, move, 1)
    stock_card(position, 0)
    return score_round(rules, position) if position.is_over else 0
