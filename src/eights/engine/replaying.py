"""Games whose deals and reshuffles are given: by a record, by stored rows or by a proof.

These are functions so that they stay out of Game's public surface.
"""

from collections.abc import Iterator, Sequence
from random import Random

from eights.catalogue import Message
from eights.engine.cards import Card, in_order
from eights.engine.deal import Deal
from eights.engine.errors import RecordError
from eights.engine.game import Game
from eights.engine.moves import Move
from eights.engine.rules import Rules


def game_shuffled_by(
    rng: Random, rules: Rules, players: Sequence[str], *, bots: Sequence[str | None] | None = None
) -> Game:
    """A new game whose cut, deals and reshuffles all come from `rng`."""
    return Game(rules, players, bots=bots, _rng=rng)


def game_from_deal(
    rules: Rules,
    players: Sequence[str],
    deal: Deal,
    *,
    bots: Sequence[str | None] | None = None,
    seed: int | None = None,
) -> Game:
    """A game whose first deal is given. The seed serves the shuffles still to come."""
    return Game(rules, players, bots=bots, seed=seed, _first_deal=deal)


def next_deal(game: Game, rng: Random | None = None) -> Deal:
    """A deal for the next round, to be stored before `replay_deal` starts it."""
    return game._next_deal(rng or game._rng)


def replay_deal(game: Game, deal: Deal) -> None:
    """Start the next round from a given deal."""
    game._start_round(deal)


def replay_move(game: Game, move: Move | str, reshuffles: Iterator[Sequence[Card]]) -> None:
    """Make a move with given reshuffles. After a RecordError the game must be thrown away."""

    def recorded(cards: Sequence[Card]) -> Sequence[Card]:
        stock = next(reshuffles, None)
        if stock is None:
            raise RecordError(Message("record.no_reshuffle"))
        if in_order(stock) != in_order(cards):
            raise RecordError(Message("record.wrong_reshuffle"))
        return stock

    game._move(move, recorded)
