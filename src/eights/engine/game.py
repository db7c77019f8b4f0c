"""A game: rounds played one after another until someone has won."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random, SystemRandom
from typing import Final

from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine import scoring
from eights.engine.deal import Deal, clockwise_from, cut_for_dealer, deal_round
from eights.engine.errors import EightsError, IllegalMoveError, RulesError
from eights.engine.events import Event
from eights.engine.moves import Move
from eights.engine.out_of_turn import is_out_of_turn
from eights.engine.round import Movers, Round, Shuffle
from eights.engine.rules import Rules
from eights.engine.view import View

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
    def movers(self) -> Movers:
        """The seat that must move, and those that may out of turn. It tells of hidden cards."""
        return self._rounds[-1].movers

    @property
    def round_over(self) -> bool:
        return self.turn is None

    @property
    def game_over(self) -> bool:
        return bool(self.winners)

    def legal_moves(self, seat: int | None = None) -> list[Move]:
        """The moves of the player to move, or of `seat`. A play has any call that counts."""
        return self._view(self.turn if seat is None else self._checked(seat), (), ()).legal_moves()

    def move(self, move: Move | str) -> None:
        """Make a move, for the player to move unless it names a seat. A refusal changes nothing."""
        self._move(move, lambda cards: self._rng.sample(cards, len(cards)))

    def next_round(self) -> None:
        """Deal the next round, once the last is over."""
        self._rounds.append(Round(self.rules, self._next_deal(self._rng)))

    def view(self, seat: int | None) -> View:
        """What this seat can see. None is a spectator."""
        if seat is not None:
            self._checked(seat)
        current = self._rounds[-1]
        return self._view(seat, tuple(current.history), current.events_seen_by(seat))

    def _checked(self, seat: int) -> int:
        if not 0 <= seat < len(self.players):
            raise EightsError(Message("error.no_seat", seat=seat))
        return seat

    def _view(
        self, seat: int | None, history: tuple[tuple[int, Move], ...], events: tuple[Event, ...]
    ) -> View:
        current = self._rounds[-1]
        match, owed = current.match, current.owed
        view = View.__new__(View)  # Matching so many keywords would double the cost.
        view.rules = self.rules
        view.players = self.players
        view.seat = seat
        view.hand = () if seat is None else current.hands[seat]
        view.counts = tuple(map(len, current.hands))
        view.pile = tuple(current.pile)
        view.named = match.named
        view.anything = match.anything
        view.or_rank = match.or_rank
        view.demand = match.demand
        view.demander = current.demander
        view.stock = len(current.stock)
        view.turn = self.turn
        view.direction = current.direction
        view.debt = owed.cards
        view.halts = owed.halts
        view.can_challenge = owed.can_challenge
        view.sent_back_by = owed.sent_back_by
        view.exposed = current.exposed
        view.open_to_cut_ins = current.is_open_to_cut_ins
        view.waits = tuple(current.waits)
        view.out = current.out
        view.levels = tuple(current.levels)
        view.drawn = len(current.drawn)
        view.called = tuple(current.called)
        view.round = len(self._rounds)
        view.dealer = current.deal.dealer
        view.active = current.active
        view.scores = self.scores
        view.winners = self.winners
        view.results = self._results
        view.history = history
        view.events = events
        view.options = current.turn if seat == current.seat else None
        return view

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
        current, move = self._rounds[-1], Move.parse(move) if isinstance(move, str) else move
        if reason := refusal_of(self, move):
            raise IllegalMoveError(reason)
        current.move(move, shuffle)
        if current.turn is None:
            result = scoring.score_round(current, self.scores)
            self._results += (result,)
            self.scores = result.totals
            self._remaining = tuple(s for s in current.active if s not in result.eliminated)
            self.winners = scoring.winners(self.rules, len(self._rounds), current.active, result)


def refusal_of(game: Game, move: Move) -> Message | None:
    """Why the game would refuse a move, or None if it would not."""
    current = game._rounds[-1]
    if current.turn is None:
        return GAME_OVER if game.winners else Message("refusal.round_over")
    if not is_out_of_turn(move, current.seat):
        return current.turn.refusal(move)
    seat = current.seat if move.seat is None else move.seat
    if not 0 <= seat < len(game.players):
        return Message("error.no_seat", seat=seat)
    return current.out_of_turn(seat).refusal(move, game.players[current.seat])


def forfeit_to(game: Game, winners: Sequence[int]) -> None:
    """End the game as it stands, since the others have left it. An open round scores nothing."""
    current = game._rounds[-1]
    current.events.append(Event("blocked", reason="forfeit"))
    if current.turn:
        current.blocked = "forfeit"
        current.end()
        hands, no_points = tuple(current.hands), (0,) * len(game.players)
        held = tuple(map(game.rules.points, hands))
        result = scoring.Result(current.out, "forfeit", hands, held, no_points, game.scores, ())
        game._results += (result,)
    game.winners = tuple(winners)


def rounds_of(game: Game) -> Sequence[Round]:
    """The project's own way into a game's hidden state, for records, storage and replays."""
    return game._rounds


def recent_view(game: Game, seat: int | None, since: int | None = None) -> View:
    """A view whose cost does not grow with the round: no history, and any events from `since`."""
    events = () if since is None else game._rounds[-1].events[since:]
    return game._view(seat, (), tuple([event.seen_by(seat) for event in events]))
