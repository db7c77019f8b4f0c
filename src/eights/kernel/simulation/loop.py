"""The loop in which the policies play."""

from eights.kernel.cards import begin_move
from eights.kernel.compiling import entry_point, inlined, shared
from eights.kernel.layout import HARD, PLAY, RANDOM, Position, RuleTables
from eights.kernel.policies.baselines import random_play
from eights.kernel.policies.choice import choose, choose_swap, draw_or_pass, has_offers
from eights.kernel.policies.voids import note_voids
from eights.kernel.records import Array, dtype_of
from eights.kernel.rules.deal import deal, start_game
from eights.kernel.rules.matching import playable_cards
from eights.kernel.rules.round import make_move
from eights.kernel.rules.scoring import first_out, is_blocked, score_round


@inlined
def _move_at_random(rules: RuleTables, position: Position) -> None:
    """`choose` and `make_move` in one. Each `make_move` here compiles to a move of one shape."""
    options = playable_cards(rules, position)
    begin_move(position.move, PLAY, position.seat)
    if options:
        random_play(position, options)
        choose_swap(rules, position)
        make_move(rules, position)
    else:
        draw_or_pass(rules, position)
        make_move(rules, position)


@shared(dtype_of(RuleTables), dtype_of(Position), bool, "int64")
def play_on(rules: RuleTables, position: Position, has_move: bool, moves: int) -> None:
    """Play until the round ends, for at most `moves`. With `has_move`, `position.move` is first."""
    needs_voids = False
    for seat in range(rules.players):
        needs_voids |= position.policy[seat] >= HARD
    for number in range(moves):
        if position.is_over:
            break
        if number or not has_move:
            is_random = position.policy[position.seat] == RANDOM
            if is_random and not (needs_voids or has_offers(rules, position)):
                _move_at_random(rules, position)
                continue
            choose(rules, position)
        if needs_voids:
            note_voids(rules, position)
        make_move(rules, position)


@entry_point
def play_games(
    rules: RuleTables,
    position: Position,
    facts: Array,
    seed: int,
    games: tuple[int, int],
    rotate_dealer: bool,
    move_budget: int,
) -> tuple[int, int]:
    """Fill `facts` with rounds. Returns how many, and the game to go on with.

    It stops when the games, the room or the budget run out. A position whose `round_number` is
    not 0 holds a game that an earlier call left unfinished.
    """
    game, rounds = games[0], 0
    while game < games[1] and rounds < len(facts) and move_budget > 0:
        if not position.round_number:
            start_game(rules, position, seed, game, rotate_dealer)
        deal(rules, position)
        play_on(rules, position, False, rules.settings.max_moves)
        fact = facts[rounds]
        fact.game, fact.moves, fact.dealer = game, position.moves, position.dealer
        fact.first_out, fact.blocked = first_out(position), is_blocked(rules, position)
        fact.largest_hand = position.largest_hand
        for seat in range(rules.players):
            fact.points[seat] = -position.totals[seat]
        fact.winners = score_round(rules, position)
        for seat in range(rules.players):
            fact.points[seat] += position.totals[seat]
        rounds += 1
        move_budget -= position.moves
        if fact.winners:
            game += 1
            position.round_number = 0
    return rounds, game
