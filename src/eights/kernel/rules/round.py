"""Making a move, and the ways in which a round is blocked."""

from eights.kernel.compiling import inlined
from eights.kernel.layout import DRAW, PASS, Position, RuleTables
from eights.kernel.rules.effects import play
from eights.kernel.rules.matching import end_turn
from eights.kernel.rules.stock import take, take_one


@inlined
def make_move(rules: RuleTables, position: Position, move: int) -> None:
    """Make a move, which must be legal."""
    position.moves += 1
    count_dry_pass(position, move)
    if move > PASS:
        play(rules, position, move)
    else:
        _draw_or_pass(rules, position, move)
    position.is_over |= (
        (position.dry_passes >= position.playing)
        | (position.idle_reshuffles >= rules.max_idle_reshuffles)
        | (position.moves >= rules.max_moves)
    )


@inlined
def count_dry_pass(position: Position, move: int) -> None:
    is_dry = move == PASS and not position.drawn | position.halted
    position.dry_passes = position.dry_passes + 1 if is_dry else 0


@inlined
def _draw_or_pass(rules: RuleTables, position: Position, move: int) -> None:
    keeps_turn = 0
    if position.debt:
        take(rules, position, position.seat, position.debt)
        keeps_turn = rules.debt_keeps_turn
    elif move == DRAW:
        take_one(rules, position, position.seat)
        position.drawn += 1
        if not rules.draw_ends_turn:
            return
    end_turn(rules, position)
    if not keeps_turn:
        position.seat = position.neighbour[position.backwards, position.seat]
