"""The loop in which the policies play."""

from eights.kernel.compiling import compiled, entry_point
from eights.kernel.layout import HARD, NOBODY, Array, Position, RuleTables
from eights.kernel.policies.choice import choose
from eights.kernel.policies.clues import remember
from eights.kernel.rules.game import deal, score_round, start_game
from eights.kernel.rules.round import make_move


@compiled
def play_on(rules: RuleTables, position: Position, first: int, moves: int) -> None:
    """Play until the round ends, for at most `moves`. `first` is the first move, or NOBODY."""
    needs_clues = False
    for seat in range(rules.players):
        needs_clues |= position.policy[seat] >= HARD
    move = first
    for number in range(moves):
        if position.is_over:
            break
        if number or first == NOBODY:
            move = choose(rules, position)
        if needs_clues:
            remember(rules, position, move)
        make_move(rules, position, move)
    position.last_move = move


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

    It stops when the games, the room or the budget run out. A position whose `round` is not 0
    holds a game that an earlier call left unfinished.
    """
    game, rounds = games[0], 0
    while game < games[1] and rounds < len(facts) and move_budget > 0:
        if not position.round:
            start_game(rules, position, seed, game, rotate_dealer)
        deal(rules, position)
        play_on(rules, position, NOBODY, rules.max_moves)
        fact = facts[rounds]
        for seat in range(rules.players):
            fact.points[seat] = -position.totals[seat]
        fact.winners = score_round(rules, position)
        for seat in range(rules.players):
            fact.points[seat] += position.totals[seat]
        fact.game, fact.moves, fact.dealer = game, position.moves, position.dealer
        fact.went_out, fact.blocked = position.went_out, position.went_out == NOBODY
        fact.largest_hand = position.largest_hand
        rounds += 1
        move_budget -= position.moves
        if fact.winners:
            game += 1
            position.round = 0
    return rounds, game
