"""A kernel game, one move at a time, with the engine following on the same cards."""

from collections.abc import Sequence

from eights.engine.cards import Card
from eights.engine.deal import Deal
from eights.engine.game import Game, game_from_deal, replay_deal, replay_move
from eights.engine.moves import Move
from eights.engine.rules import Rules
from eights.kernel.compiling import entry_point
from eights.kernel.layout import NOBODY, Array
from eights.kernel.rules.game import deal, score_round, start_game
from eights.kernel.rules.round import stock_card
from eights.kernel.rules.tables import CARD, cards_in, decode, encode, table_for
from eights.kernel.simulation.bulk import seated, short_seed
from eights.kernel.simulation.loop import play_on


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
        self.tables, self.positions = table_for(rules, len(levels)), seated(levels)
        self.at = self.positions[0]
        self._start = (short_seed(seed), index, rotate_dealer)
        self.game = game_from_deal(rules, players, self._deal(), bots=levels)

    def next_round(self) -> None:
        replay_deal(self.game, self._deal())

    def move(self, move: Move | None = None) -> int:
        """Make this legal move, or the bot's. Returns the set of seats that it made winners."""
        held = int(self.at["size"][self.at["seat"]])
        self.at["reshuffled"] = 0
        winners = _step(self.tables, self.positions, NOBODY if move is None else encode(move))
        made = move or decode(int(self.at["last_move"]), self.game.rules, held)
        replay_move(self.game, made, iter([self._stock(self.at["reshuffled"])]))
        return winners

    def finish(self) -> Game:
        while not self.game.game_over:
            if self.game.round_over:
                self.next_round()
            self.move()
        return self.game

    def hands(self) -> tuple[tuple[Card, ...], ...]:
        seats = range(self.tables["players"][0])
        hand, twice = self.at["hand"].tolist(), self.at["twice"].tolist()
        return tuple(tuple(cards_in(hand[seat], twice[seat])) for seat in seats)

    def _deal(self) -> Deal:
        _next_deal(self.tables, self.positions, *self._start)
        pile = (CARD[self.at["top"]],)
        return Deal(int(self.at["dealer"]), self.hands(), pile, self._stock(self.at["stock_end"]))

    def _stock(self, size: int) -> tuple[Card, ...]:
        return tuple(CARD[code] for code in reversed(self.at["stock"][:size].tolist()))


@entry_point
def _next_deal(tables: Array, positions: Array, seed: int, index: int, rotate: bool) -> None:
    if not positions[0].round:
        start_game(tables[0], positions[0], seed, index, rotate)
    deal(tables[0], positions[0])
    stock_card(positions[0], 0)  # The engine needs the whole order at once.


@entry_point
def _step(tables: Array, positions: Array, move: int) -> int:
    play_on(tables[0], positions[0], move, 1)
    stock_card(positions[0], 0)
    return score_round(tables[0], positions[0]) if positions[0].is_over else 0
