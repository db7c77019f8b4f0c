"""A small network, trained by self-play, that rates a move without search.

It plays the searching bot's part in rollouts, and its ratings are the search's prior.
"""

from typing import Final

from eights.kernel.bits import lowest
from eights.kernel.cards import same_rank
from eights.kernel.compiling import compiled, entry_point, inlined
from eights.kernel.layout import (
    CHALLENGE,
    DRAW,
    JOKER_RANK,
    PASS,
    PATIENT,
    Position,
    RuleTables,
)
from eights.kernel.policies.candidates import (
    last_cards,
    list_move,
    list_plays,
    stackable_cards,
    start_list,
    take_candidate,
)
from eights.kernel.policies.features import describe_move, describe_turn
from eights.kernel.policies.hands import look_around, sparing_wilds
from eights.kernel.policies.hard import GOING_OUT
from eights.kernel.policies.tactics import gain_by_challenge, has_tactics, tactical_merit
from eights.kernel.policies.vectors import weigh_move, weigh_turn
from eights.kernel.records import Array
from eights.kernel.rules.matching import can_draw, can_pass, naming_cards

_WORK: Final = 10  # Rating a move takes about as long as making this many.


@compiled
def network_move(rules: RuleTables, position: Position, options: int, in_turn: bool) -> None:
    """The move for a hand with playable cards."""
    look_around(rules, position)
    list_moves(rules, position, sparing_wilds(position, options), in_turn)
    best, best_rating = 0, -GOING_OUT
    if position.listed > 1:
        prepare_rating(rules, position)
        for number in range(position.listed):
            take_candidate(position, number)
            rating = rate(rules, position)
            if rating > best_rating:
                best, best_rating = number, rating
    take_candidate(position, best)


@compiled
def list_moves(rules: RuleTables, position: Position, options: int, in_turn: bool) -> None:
    """Fill `position.candidates` with the moves worth rating."""
    stackable = stackable_cards(rules, position)
    lasts = last_cards(options, stackable)
    suitless = naming_cards(rules, position) | same_rank(JOKER_RANK)
    lone_wilds = lasts & position.wild & suitless & ~stackable & ~rules.cards_with.challenge
    if lone_wilds:
        # Wild cards of one rank are nearly always alike, so the first stands for them all.
        first = lowest(lone_wilds)
        lasts &= ~(lone_wilds & same_rank(first)) | 1 << first
    start_list(rules, position, options)
    list_plays(rules, position, options, lasts)
    if in_turn and can_draw(rules, position, True):
        list_move(position, DRAW, 0, 0, 0)
    if in_turn and can_pass(rules, position, True):
        list_move(position, PASS, 0, 0, 0)


@compiled
def prepare_rating(rules: RuleTables, position: Position) -> None:
    position.work += _WORK
    describe_turn(rules, position)
    weigh_turn(rules.networks[_style(position)], position.features, position.turn_sums)


@compiled
def rate(rules: RuleTables, position: Position) -> float:
    """Higher is better. `look_around` and `prepare_rating` must come first."""
    position.work += _WORK
    move = position.move
    goes_out = describe_move(rules, position)
    rating = weigh_move(rules.networks[_style(position)], position.features, position.turn_sums)
    left = position.hands[position.seat].length - move.length
    merit = tactical_merit(rules, position, left) if has_tactics(rules) and move.length else 0.0
    return GOING_OUT * goes_out + rating + merit


@inlined
def _style(position: Position) -> int:
    return int(position.policy[position.seat] == PATIENT)


@entry_point
def rate_moves(rules: RuleTables, position: Position, moves: Array, ratings: Array) -> None:
    """A challenge is rated as paying the debt, plus the cards that it should save."""
    look_around(rules, position)
    prepare_rating(rules, position)
    for number in range(len(moves)):
        position.move = moves[number]
        is_challenge = position.move.kind == CHALLENGE
        if is_challenge:
            position.move.kind = DRAW
        ratings[number] = rate(rules, position)
        if is_challenge:
            ratings[number] += gain_by_challenge(rules, position)
