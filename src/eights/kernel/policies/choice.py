"""The next move, by the policies of the seats. It is left in `position.move`."""

from typing import Final

from eights.kernel.bits import below
from eights.kernel.cards import begin_move, has
from eights.kernel.compiling import compiled, inlined
from eights.kernel.layout import (
    CALL,
    CASUAL,
    CATCH,
    CHALLENGE,
    DRAW,
    GREEDY,
    HARD,
    PASS,
    PLAY,
    RANDOM,
    WAIT,
    Position,
    RuleTables,
)
from eights.kernel.policies.baselines import greedy_play, next_with_fewest, random_play
from eights.kernel.policies.hands import look_around
from eights.kernel.policies.hard import hard_move
from eights.kernel.policies.policy_network import network_move
from eights.kernel.policies.tactics import gain_by_challenge
from eights.kernel.rules.matching import can_challenge, can_cut_in, can_draw, playable_cards
from eights.kernel.rules.seats import seat_after

_PLAYS_PER_SLIP: Final = 4


@inlined
def choose(rules: RuleTables, position: Position) -> None:
    """Moves out of turn are offered first: to the seat to move, then round the table."""
    turn, kind = position.seat, WAIT
    if has_offers(rules, position):
        kind = _make_offers(rules, position)
    if CATCH <= kind <= CALL:
        begin_move(position.move, kind, position.seat)
    else:
        choose_for_seat(rules, position, kind == WAIT)
    position.seat = turn


@inlined
def has_offers(rules: RuleTables, position: Position) -> int:
    """Whether some seat may have a move out of turn."""
    return position.exposed | position.just_played & rules.settings.cut_in


@compiled
def _make_offers(rules: RuleTables, position: Position) -> int:
    """The first kind of move that a seat accepts. That seat is left in `position.seat`."""
    turn = position.seat
    for _ in range(position.playing):
        seat = position.seat
        spares_partner = position.policy[seat] >= HARD and has(
            position.exposed, rules.partner[seat]
        )
        if has(position.exposed, seat):
            return CALL
        if position.exposed and not spares_partner:
            return CATCH
        if seat != turn and can_cut_in(rules, position):
            return PLAY
        position.seat = seat_after(position, seat)
    return WAIT


@inlined
def choose_for_seat(rules: RuleTables, position: Position, in_turn: bool) -> None:
    """The move of `position.seat` on its turn, or else the play with which it cuts in."""
    move, policy = position.move, position.policy[position.seat]
    options = playable_cards(rules, position) if in_turn else 1 << position.top
    begin_move(move, PLAY, position.seat)
    if position.debt and policy >= HARD and in_turn and _challenges(rules, position):
        move.kind = CHALLENGE
        return
    if not options:
        draw_or_pass(rules, position)
        return
    if policy == CASUAL:
        policy = HARD if below(position, _PLAYS_PER_SLIP) else RANDOM
    if policy == RANDOM:
        random_play(position, options)
    elif policy == GREEDY:
        greedy_play(rules, position, options, in_turn)
    elif policy == HARD:
        hard_move(rules, position, options, in_turn)
    else:
        network_move(rules, position, options, in_turn)
    if policy <= GREEDY:
        choose_swap(rules, position)


@inlined
def draw_or_pass(rules: RuleTables, position: Position) -> None:
    """For a seat with no card to play."""
    position.move.kind = DRAW if can_draw(rules, position, False) else PASS


@inlined
def choose_swap(rules: RuleTables, position: Position) -> None:
    if rules.cards_with.hands_swap:
        position.move.swap = next_with_fewest(position)


@compiled
def _challenges(rules: RuleTables, position: Position) -> bool:
    """An answer in hand is safer than any challenge."""
    if not can_challenge(rules, position) or playable_cards(rules, position):
        return False
    look_around(rules, position)
    return gain_by_challenge(rules, position) > 0
