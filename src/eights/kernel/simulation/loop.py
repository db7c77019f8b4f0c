"""The loop in which the compiled bots play."""

from eights.kernel.compiling import compiled, entry_point, inlined
from eights.kernel.layout import (
    DRAW,
    GREEDY,
    HARD,
    NOBODY,
    PASS,
    RANDOM,
    Array,
    Position,
    Table,
)
from eights.kernel.policies.baselines import greedy_play, random_play
from eights.kernel.policies.clues import remember
from eights.kernel.policies.hard import hard_move
from eights.kernel.policies.policy_network import instinct_move
from eights.kernel.rules.game import deal, score_round, start_game
from eights.kernel.rules.round import allowed, can_draw, make_move


@inlined
def choose(table: Table, at: Position) -> int:
    """The move of the seat whose turn it is, at that seat's level."""
    options = at.hand[at.seat] & allowed(table, at)
    if not options:
        return DRAW if can_draw(table, at, False) else PASS
    if at.level[at.seat] == RANDOM:
        return random_play(at, options)
    if at.level[at.seat] == GREEDY:
        return greedy_play(table, at, options)
    if at.level[at.seat] == HARD:
        return hard_move(table, at, options)
    return instinct_move(table, at, options)


@compiled
def play_on(table: Table, at: Position, first: int, moves: int) -> None:
    """Play until the round ends, for at most `moves`. `first` is the first move, or NOBODY."""
    is_watched = False
    for seat in range(table.players):
        is_watched |= at.level[seat] >= HARD
    move = first
    for number in range(moves):
        if at.is_over:
            break
        if number or first == NOBODY:
            move = choose(table, at)
        if is_watched:
            remember(table, at, move)
        make_move(table, at, move)
    at.last_move = move


@entry_point
def play_games(
    tables: Array,
    positions: Array,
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
    table, at = tables[0], positions[0]
    game, rounds = games[0], 0
    while game < games[1] and rounds < len(facts) and move_budget > 0:
        if not at.round:
            start_game(table, at, seed, game, rotate_dealer)
        deal(table, at)
        play_on(table, at, NOBODY, table.max_moves)
        fact = facts[rounds]
        for seat in range(table.players):
            fact.points[seat] = -at.totals[seat]
        fact.winners = score_round(table, at)
        for seat in range(table.players):
            fact.points[seat] += at.totals[seat]
        fact.game, fact.moves, fact.dealer = game, at.moves, at.dealer
        fact.went_out, fact.blocked = at.went_out, at.went_out == NOBODY
        fact.largest_hand = at.largest_hand
        rounds += 1
        move_budget -= at.moves
        if fact.winners:
            game += 1
            at.round = 0
    return rounds, game


@entry_point
def chosen_move(tables: Array, positions: Array) -> int:
    return choose(tables[0], positions[0])
