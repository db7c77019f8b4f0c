"""A game: rounds played one after another until someone has won."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random, SystemRandom
from typing import Any, Final

from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine import scoring
from eights.engine.cards import Card, in_order
from eights.engine.deal import Deal, clockwise_from, cut_for_dealer, deal_round
from eights.engine.errors import EightsError, IllegalMoveError, RecordError, RulesError
from eights.engine.events import Event
from eights.engine.moves import Move
from eights.engine.round import Round, Shuffle
from eights.engine.rules import Rules
from eights.engine.turn import NOTHING_OWED
from eights.engine.view import OwnView, View, wild_in

MAX_NAME_LENGTH: Final = 60
GAME_OVER: Final = Message("refusal.game_over")


def player_name(text: str) -> str:
    """A name as the table shows it."""
    name = printable(text.strip())
    if not name:
        raise RulesError(Message("error.no_name"))
    if len(name) > MAX_NAME_LENGTH:
        raise RulesError(Message("error.long_name", name=name, limit=MAX_NAME_LENGTH))
    return name


class Game:
    """The full state of one game. Show players its `view`, never the game."""

    def __init__(
        self,
        rules: Rules | str,
        players: Sequence[str],
        *,
        bots: Sequence[str | None] | None = None,
        seed: int | None = None,
        _rng: Random | None = None,
        _first_deal: Deal | None = None,
    ) -> None:
        """Cut for dealer and deal. Without a seed, shuffles come from the operating system."""
        self.rules = Rules.preset(rules) if isinstance(rules, str) else rules
        self.rules.check_seats(len(players))
        self.players = tuple(map(player_name, players))
        self.bots = (None,) * len(players) if bots is None else tuple(bots)
        if len(self.bots) != len(players):
            raise RulesError(Message("error.bots_for_each"), "bots")
        self.scores = (0,) * len(players)
        self.winners: tuple[int, ...] = ()
        self._rounds: list[Round] = []
        self._results: tuple[scoring.Result, ...] = ()
        self._remaining = tuple(range(len(players)))
        self._rng = _rng or (SystemRandom() if seed is None else Random(seed))
        if _first_deal:
            self._start_round(_first_deal)
        else:
            self.next_round()

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the round is over."""
        current = self._rounds[-1]
        return current.seat if current.turn else None

    @property
    def round_over(self) -> bool:
        return self.turn is None

    @property
    def game_over(self) -> bool:
        return bool(self.winners)

    def legal_moves(self) -> list[Move]:
        """The moves of the player to move. A play has the call wherever that would stand."""
        turn = self._rounds[-1].turn
        return turn.legal_moves() if turn else []

    def move(self, move: Move | str) -> None:
        """Make a move for the player whose turn it is. A refused move changes nothing."""
        self._move(move, lambda cards: self._rng.sample(cards, len(cards)))

    def next_round(self) -> None:
        """Deal the next round, once the last is over."""
        self._rounds.append(Round(self.rules, self._next_deal(self._rng)))

    def view(self, seat: int | None) -> View:
        """What this seat can see. None is a spectator."""
        if seat is not None and not 0 <= seat < len(self.players):
            raise EightsError(Message("error.no_seat", seat=seat))
        current = self._rounds[-1]
        return self._view(seat, tuple(current.history), current.events_seen_by(seat))

    def _view(
        self, seat: int | None, history: tuple[tuple[int, Move], ...], events: tuple[Event, ...]
    ) -> View:
        current = self._rounds[-1]
        return View(
            rules=self.rules,
            players=self.players,
            seat=seat,
            hand=() if seat is None else current.hands[seat],
            counts=tuple(map(len, current.hands)),
            pile=tuple(current.pile),
            named=current.match.named,
            anything=current.match.anything,
            stock=len(current.stock),
            turn=self.turn,
            direction=current.direction,
            debt=current.owed.cards,
            halted=current.owed.halted,
            levels=tuple(current.levels),
            drawn=len(current.drawn),
            called=tuple(current.called),
            round=len(self._rounds),
            dealer=current.deal.dealer,
            active=current.active,
            scores=self.scores,
            winners=self.winners,
            results=self._results,
            history=history,
            events=events,
            options=current.turn if seat == current.seat else None,
        )

    def _next_deal(self, rng: Random) -> Deal:
        self._check_between_rounds()
        rules, players = self.rules, len(self.players)
        rules.check_table(players)
        if self._rounds:
            dealer = clockwise_from(self._rounds[-1].deal.dealer, self._remaining)[0]
            return deal_round(rules, players, self._remaining, dealer, rng)
        dealer, cuts = cut_for_dealer(rules, players, rng)
        return deal_round(rules, players, self._remaining, dealer, rng, cuts)

    def _start_round(self, deal: Deal) -> None:
        self._check_between_rounds()
        deal.check(self.rules, self.players, self._remaining)
        self._rounds.append(Round(self.rules, deal))

    def _check_between_rounds(self) -> None:
        if self.winners:
            raise IllegalMoveError(GAME_OVER)
        if self._rounds and not self.round_over:
            raise IllegalMoveError(Message("refusal.round_not_over", round=len(self._rounds)))

    def _move(self, move: Move | str, shuffle: Shuffle) -> None:
        if self.winners:
            raise IllegalMoveError(GAME_OVER)
        current = self._rounds[-1]
        current.move(Move.parse(move) if isinstance(move, str) else move, shuffle)
        if current.turn is None:
            result = scoring.score_round(current, self.scores)
            self._results += (result,)
            self.scores = result.totals
            self._remaining = tuple(s for s in current.active if s not in result.eliminated)
            self.winners = scoring.winners(self.rules, len(self._rounds), current.active, result)


# The project's own way into a game's hidden state, for records, storage and open-handed replays.
# These are functions so that they stay out of Game's public surface.


def rounds_of(game: Game) -> Sequence[Round]:
    return game._rounds


def recent_view(game: Game, seat: int | None, since: int | None = None) -> View:
    """A view whose cost does not grow with the round: no history, and any events from `since`."""
    events = () if since is None else events_since(game, since)
    return game._view(seat, (), tuple([event.seen_by(seat) for event in events]))


def events_since(game: Game, since: int) -> list[Event]:
    """The round's newest events. Show a seat only what their `seen_by` gives."""
    return game._rounds[-1].events[since:]


def public_position(game: Game) -> dict[str, Any]:
    """What a move in mid-round can change in a spectator's view, at a fraction of a view's cost."""
    current = game._rounds[-1]
    match = current.match
    return {
        "counts": tuple(map(len, current.hands)),
        "top": match.top,
        "under": tuple(current.pile[-5:-1]),
        "suit": match.suit,
        "named": match.named,
        "matches": match.suits(game.rules.match_by),
        "anything": match.anything,
        "stock": len(current.stock),
        "turn": current.seat,
        "direction": current.direction,
        "debt": current.owed.cards,
        "halted": current.owed.halted,
        "levels": tuple(current.levels),
        "drawn": len(current.drawn),
        "called": tuple(current.called),
    }


def own_view(game: Game, seat: int | None) -> OwnView:
    if seat is None:
        return OwnView(None, (), (), None)
    current = game._rounds[-1]
    hand, options = current.hands[seat], current.turn if seat == current.seat else None
    return OwnView(seat, hand, wild_in(hand, game.rules, current.level_of(seat)), options)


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


def forfeit_to(game: Game, winners: Sequence[int]) -> None:
    """End the game as it stands, since the others have left it. An open round scores nothing."""
    current = game._rounds[-1]
    current.events.append(Event("blocked", reason="forfeit"))
    if current.turn:
        current.turn, current.owed, current.blocked = None, NOTHING_OWED, "forfeit"
        hands, no_points = tuple(current.hands), (0,) * len(game.players)
        held = tuple(map(game.rules.points, hands))
        game._results += (scoring.Result(None, "forfeit", hands, held, no_points, game.scores, ()),)
    game.winners = tuple(winners)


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
