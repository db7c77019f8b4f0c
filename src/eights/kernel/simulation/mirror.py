"""A kernel game, one move at a time, with the engine following on the same cards."""

from collections.abc import Sequence

from eights.engine.cards import Card
from eights.engine.deal import Deal
from eights.engine.game import Game, rounds_of
from eights.engine.moves import Move
from eights.engine.replaying import game_from_deal, replay_deal, replay_move
from eights.engine.rules import Rules
from eights.kernel.cards import copies_of
from eights.kernel.rules.codes import CARD, cards_in, decode, encode
from eights.kernel.rules.tables import tables_for
from eights.kernel.simulation.bulk import seated, short_seed
from eights.kernel.simulation.steps import next_deal, next_move


class Mirror:
    """The game that a bulk run plays as number `index`. `game` is the engine's copy of it."""

    def __init__(
        self,
        rules: Rules,
        players: Sequence[str],
        levels: Sequence[str],
        seed: int,
        index: int = 0,
        rotate_dealer: bool = False,
    ) -> None:
        self.tables, self.position = tables_for(rules, len(levels)), seated(levels)
        self._start = (short_seed(seed), index, rotate_dealer)
        self.game = game_from_deal(rules, players, self._deal(), bots=levels)

    def next_round(self) -> None:
        replay_deal(self.game, self._deal())

    def move(self, move: Move | None = None) -> int:
        """Make this legal move, or the policy's. Returns the set of seats that it made winners."""
        position, before = self.position, rounds_of(self.game)[-1]
        turn, position.reshuffled = int(position.seat), 0
        if move:
            position.move = encode([move], turn)[0]
        winners = next_move(self.tables, position, move is not None)
        move = move or decode(position.move, before.turn_of(int(position.move.seat)), turn)
        replay_move(self.game, move, iter([self._stock(position.reshuffled)]))
        return winners

    def finish(self) -> Game:
        while not self.game.game_over:
            if self.game.round_over:
                self.next_round()
            self.move()
        return self.game

    def hands(self) -> tuple[tuple[Card, ...], ...]:
        hands = self.position.hands[: self.tables.players]
        return tuple(tuple(cards_in(*map(int, copies_of(hand.cards)))) for hand in hands)

    def _deal(self) -> Deal:
        position = self.position
        next_deal(self.tables, position, *self._start)
        pile, stock = (CARD[position.top],), self._stock(position.stock_end)
        return Deal(int(position.dealer), self.hands(), pile, stock)

    def _stock(self, size: int) -> tuple[Card, ...]:
        return tuple(CARD[code] for code in reversed(self.position.stock[:size]))
