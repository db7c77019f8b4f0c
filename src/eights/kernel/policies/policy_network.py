"""A small network, trained by self-play, that rates a move without search.

It plays the searching bot's part in rollouts, and its ratings are the search's prior.
"""

from typing import Final

from eights.kernel.bits import lowest
from eights.kernel.compiling import compiled, entry_point, inlined
from eights.kernel.layout import (
    DRAW,
    JOKER_RANK,
    PASS,
    PATIENT,
    RANK_ZERO,
    Array,
    Position,
    RuleTables,
)
from eights.kernel.policies.features import describe_move, describe_turn
from eights.kernel.policies.hands import (
    last_cards,
    list_plays,
    look_around,
    sparing_wilds,
    stackable_cards,
)
from eights.kernel.policies.hard import GOING_OUT
from eights.kernel.policies.vectors import weigh_move, weigh_turn
from eights.kernel.rules.matching import can_draw, can_pass, naming_cards

_WORK: Final = 10  # Rating a move takes about as long as making this many.


@compiled
def network_move(rules: RuleTables, position: Position, options: int) -> int:
    """The move for a hand with playable cards."""
    look_around(rules, position)
    moves = list_moves(rules, position, sparing_wilds(position, options))
    best, best_rating = position.plays[0], -GOING_OUT
    if moves > 1:
        prepare_rating(rules, position)
        for place in range(moves):
            rating = rate(rules, position, position.plays[place])
            if rating > best_rating:
                best, best_rating = position.plays[place], rating
    return int(best)


@compiled
def list_moves(rules: RuleTables, position: Position, options: int) -> int:
    """Fill `position.plays` with the moves worth rating. Returns how many."""
    stackable = stackable_cards(rules, position)
    lasts = last_cards(options, stackable)
    suitless = naming_cards(rules, position) | RANK_ZERO << JOKER_RANK
    lone_wilds = lasts & position.wild & suitless & ~stackable
    if lone_wilds:
        # Wild cards of one rank are nearly always alike, so the first stands for them all.
        first = lowest(lone_wilds)
        lasts &= ~(lone_wilds & RANK_ZERO << (first & 15)) | 1 << first
    moves = list_plays(rules, position, options, lasts)
    if can_draw(rules, position, True):
        position.plays[moves] = DRAW
        moves += 1
    if can_pass(rules, position, True):
        position.plays[moves] = PASS
        moves += 1
    return moves


@compiled
def prepare_rating(rules: RuleTables, position: Position) -> None:
    position.work += _WORK
    describe_turn(rules, position)
    weigh_turn(rules.networks[_style(position)], position.features, position.turn_sums)


@compiled
def rate(rules: RuleTables, position: Position, move: int) -> float:
    """Higher is better. `look_around` and `prepare_rating` must come first."""
    position.work += _WORK
    goes_out = describe_move(rules, position, move)
    rating = weigh_move(rules.networks[_style(position)], position.features, position.turn_sums)
    return GOING_OUT * goes_out + rating


@inlined
def _style(position: Position) -> int:
    return int(position.policy[position.seat] == PATIENT)


@entry_point
def rate_moves(rules: RuleTables, position: Position, moves: Array, ratings: Array) -> None:
    look_around(rules, position)
    prepare_rating(rules, position)
    for place in range(len(moves)):
        ratings[place] = rate(rules, position, moves[place])
