"""`expert`'s instinct: a small network, trained by self-play, that rates a move at a glance.

It plays `expert`'s part in rollouts, and its ratings are where the search starts from.
"""

from typing import Final

from eights.kernel.bits import lowest
from eights.kernel.compiling import compiled, entry_point
from eights.kernel.layout import DRAW, PASS, RANK_ZERO, Array, Position, Table
from eights.kernel.policies.features import describe_move, describe_turn
from eights.kernel.policies.hands import last_cards, list_plays, stackable_cards, thrifty
from eights.kernel.policies.vectors import respond
from eights.kernel.rules.round import can_draw, can_pass

GOING_OUT: Final = 1e9
_WORK: Final = 5  # Rating a move takes about as long as making this many.


@compiled
def instinct_move(table: Table, at: Position, options: int) -> int:
    """The move for a hand with playable cards."""
    moves = list_moves(table, at, thrifty(table, at, options))
    best, best_rating = at.plays[0], -GOING_OUT
    if moves > 1:
        describe_turn(table, at)
        for place in range(moves):
            rating = rate(table, at, at.plays[place])
            if rating > best_rating:
                best, best_rating = at.plays[place], rating
    return int(best)


@compiled
def list_moves(table: Table, at: Position, options: int) -> int:
    """Fill `at.plays` with the moves worth rating. Returns how many."""
    stackable = stackable_cards(table, at)
    lasts = last_cards(options, stackable)
    lone_wilds = lasts & table.wild & ~stackable
    if lone_wilds:
        # Wild cards of one rank are nearly always alike, so the first stands for them all.
        first = lowest(lone_wilds)
        lasts &= ~(lone_wilds & RANK_ZERO << (first & 15)) | 1 << first
    moves = list_plays(table, at, options, lasts)
    if can_draw(table, at, True):
        at.plays[moves] = DRAW
        moves += 1
    if can_pass(table, at, True):
        at.plays[moves] = PASS
        moves += 1
    return moves


@compiled
def rate(table: Table, at: Position, move: int) -> float:
    """Higher is better. `describe_turn` must come first."""
    at.work += _WORK
    goes_out = describe_move(table, at, move)
    return GOING_OUT if goes_out else float(respond(table.network, at.features))


@entry_point
def rate_moves(tables: Array, positions: Array, moves: Array, ratings: Array) -> None:
    describe_turn(tables[0], positions[0])
    for place in range(len(moves)):
        ratings[place] = rate(tables[0], positions[0], moves[place])
