"""Positions, random house rules and random play, for any test that needs them."""

import copy
import subprocess
import sys
from dataclasses import replace
from random import Random

from eights import Game
from eights.bots import make_bot
from eights.engine.cards import in_order
from eights.engine.game import rounds_of
from eights.engine.record import from_record
from eights.engine.rules.samples import random_table

NAMES = ("North", "East", "South", "West", *(f"Seat {number}" for number in range(5, 11)))


def record(*hands, pile="6H", stock="3D 4D 5D 7D 9D 10D", moves=(), reshuffles=(), **rules):
    """A one-round record in which seat 0 moves first. Cards are written as "2H KD"."""
    return {
        "format": 1,
        "rules": rules,
        "players": list(NAMES[: len(hands)]),
        "rounds": [
            {
                "dealer": len(hands) - 1,
                "hands": [hand.split() for hand in hands],
                "pile": pile.split(),
                "stock": stock.split(),
                "reshuffles": [cards.split() for cards in reshuffles],
                "moves": list(moves),
            }
        ],
    }


def position(*hands, **details):
    """The game that `record` describes."""
    return from_record(record(*hands, **details), seed=0)


def random_game(seed):
    rules, players = random_table(Random(seed))
    return Game(rules, NAMES[:players], seed=seed)


def any_move(game, rng):
    """Any legal move by any seat, with the call now and then forgotten or made too early."""
    must, may = game.movers
    move = rng.choice(game.legal_moves(rng.choice(may) if may and rng.random() < 0.5 else must))
    if move.kind == "play" and rng.random() < 0.25:
        return replace(move, call=not move.call)
    return move


def random_play(game, rng):
    """Play to the end with `any_move`, yielding at every position."""
    yield game
    while not game.game_over:
        if game.round_over:
            game.next_round()
        else:
            game.move(any_move(game, rng))
        yield game


def with_hidden_cards_exchanged(game, seat, rng):
    """A copy of the game in which the cards that `seat` cannot see have changed places."""
    twin = copy.deepcopy(game)
    current = rounds_of(twin)[-1]
    others = [other for other in current.in_round if other != seat]
    hidden = current.stock + [card for other in others for card in current.hands[other]]
    rng.shuffle(hidden)
    for other in others:
        current.hands[other] = in_order(hidden.pop() for _ in current.hands[other])
    current.stock = hidden
    current.events = [
        replace(event, cards=tuple(rng.choices(game.rules.deck, k=event.count)))
        if event.audience is not None and seat not in event.audience
        else event
        for event in current.events
    ]
    if current.seat != seat:
        current.drawn = current.hands[current.seat][: len(current.drawn)]
    current._seen.clear()
    current.turn = current.turn and current.turn_of(current.seat)
    return twin


def run_eights(*arguments, **options):
    """The command as a user runs it, in a process of its own."""
    command = [sys.executable, "-m", "eights", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def played_by(levels, rules, seed, effort=1.0):
    """A whole game between built-in bots."""
    game, rng = Game(rules, NAMES[: len(levels)], bots=levels, seed=seed), Random(seed)
    bots = [make_bot(level, effort) for level in levels]
    while not game.game_over:
        if game.round_over:
            game.next_round()
        game.move(bots[game.turn](game.view(game.turn), rng))
    return game
