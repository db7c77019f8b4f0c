"""What one seat may know. Bots, browsers and logs get this and never the game itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Final, Self

from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine.cards import Card, in_order
from eights.engine.events import Event
from eights.engine.matching import Match, Owed
from eights.engine.moves import Move
from eights.engine.out_of_turn import OutOfTurn, is_out_of_turn
from eights.engine.rules import Rules
from eights.engine.scoring import Result
from eights.engine.turn import Turn, can_take

# A view is the one spelling of a position. Every other form picks its attributes by these names.
PUBLIC_KEYS: Final = (
    *("counts", "top", "suit", "named", "or_rank", "demand", "demander", "stock"),
    *("turn", "direction", "debt", "halted", "halts", "can_challenge", "sent_back_by", "drawn"),
    *("exposed", "open_to_cut_ins", "levels", "called", "waits", "out"),
    *("round", "dealer", "active", "scores", "round_over", "game_over", "winners"),
)
OWN_KEYS: Final = ("seat", "hand", "wild", "playable", "can_draw", "can_pass", "can_cut_in")


# Not frozen, which would double the cost of a view. Its fields are copies or immutable values, so
# assigning to one cannot reach the game.
@dataclass(slots=True, kw_only=True)
class View:
    """A snapshot from one seat, or a spectator's if `seat` is None."""

    rules: Rules
    players: tuple[str, ...]
    seat: int | None
    hand: tuple[Card, ...]  # By suit, then rank.
    counts: tuple[int, ...]
    pile: tuple[Card, ...]  # The bottom card first.
    named: str | None
    anything: bool = False  # Any card may follow the top.
    or_rank: bool = False  # The top's rank matches besides the named suit.
    demand: str | None = None
    demander: int | None = None
    stock: int
    turn: int | None  # None once the round is over.
    direction: int
    debt: int
    halts: int = 0  # Turns that the player to move misses, unless they answer.
    can_challenge: bool = False  # About the player to move.
    sent_back_by: int | None = None  # The player of a card whose debt goes backwards.
    exposed: int | None = None  # Missed the call, and may be caught.
    open_to_cut_ins: bool = False  # For whoever holds the same card as the top.
    waits: tuple[int, ...] = ()  # Empty unless halts add up.
    out: tuple[int, ...] = ()  # The seats that have gone out in this round, in order.
    levels: tuple[int, ...] = ()  # Empty without a countdown.
    drawn: int  # Draws so far in this turn.
    called: tuple[bool, ...]
    round: int
    dealer: int
    active: tuple[int, ...]  # The seats dealt into this round.
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    results: tuple[Result, ...]
    history: tuple[tuple[int, Move], ...]
    events: tuple[Event, ...]
    # Internal: the legality check, present only on this seat's turn.
    options: Turn | None = field(compare=False, repr=False)

    @property
    def top(self) -> Card:
        return self.pile[-1]

    @property
    def match(self) -> Match:
        return Match(self.top, self.named, self.anything, self.or_rank, self.demand)

    @property
    def owed(self) -> Owed:
        return Owed(self.debt, self.halts, self.can_challenge, self.sent_back_by)

    @property
    def halted(self) -> bool:
        return self.halts > 0

    @property
    def in_round(self) -> tuple[int, ...]:
        """The active seats that have not gone out."""
        return tuple(seat for seat in self.active if seat not in self.out)

    @property
    def partner(self) -> int | None:
        return None if self.seat is None else self.rules.partner(self.seat, len(self.players))

    @property
    def suit(self) -> str | None:
        """The named suit, or else the top's. None when anything goes."""
        return self.match.suit

    @property
    def matches(self) -> tuple[str, ...]:
        """The suits that match now. Empty when anything goes, and under a demand."""
        return self.match.suits(self.rules.match_by)

    @property
    def level(self) -> int:
        """This seat's level, or 0 if it has none."""
        return self.levels[self.seat] if self.levels and self.seat is not None else 0

    @property
    def wild(self) -> tuple[Card, ...]:
        """The cards of this hand that go on any card, each once."""
        return in_order(self.rules.cards_with("anywhere", self.level).intersection(self.hand))

    @property
    def round_over(self) -> bool:
        return self.turn is None

    @property
    def game_over(self) -> bool:
        return bool(self.winners)

    @property
    def playable(self) -> tuple[Card, ...]:
        return self.options.playable if self.options else ()

    @property
    def can_draw(self) -> bool:
        return self.options is not None and self.options.can_draw

    @property
    def can_pass(self) -> bool:
        return self.options is not None and self.options.can_pass

    @property
    def offer(self) -> OutOfTurn | None:
        """Internal: the legality check for moves out of turn, present when this seat has one."""
        if self.seat is None or (self.exposed is None and not self.open_to_cut_ins):
            return None
        offer = self._out_of_turn(self.seat)
        return offer if offer.has_move else None

    @property
    def can_cut_in(self) -> bool:
        offer = self.offer
        return offer is not None and offer.cut_in_card is not None

    def legal_moves(self) -> list[Move]:
        """This seat's moves: those of its turn, and then those out of turn, which name the seat.

        A play has the call wherever that counts.
        """
        moves = self.options.legal_moves() if self.options else []
        return moves + offer.legal_moves() if (offer := self.offer) else moves

    def refusal(self, move: Move) -> str | None:
        """Why this seat may not make the move, or None if it may."""
        reason = self.refusal_message(move)
        return str(reason) if reason else None

    def refusal_message(self, move: Move) -> Message | None:
        if self.turn is None:
            return Message("refusal.round_over")
        if self.seat is None:
            return Message("refusal.not_your_turn", name=self.players[self.turn])
        if move.seat not in (None, self.seat):
            return Message("refusal.not_your_seat")
        if self.options and not is_out_of_turn(move, self.turn):
            return self.options.refusal(move)
        return self._out_of_turn(self.seat).refusal(move, self.players[self.turn])

    def _out_of_turn(self, seat: int) -> OutOfTurn:
        turn = self.options or self._turn(drawn=())
        return OutOfTurn(seat, turn, seat == self.turn, self.exposed, self.open_to_cut_ins)

    def _turn(self, drawn: tuple[Card, ...]) -> Turn:
        has_card = can_take(self.rules, self.stock, len(self.pile))
        rivals = [seat for seat in self.in_round if seat != self.seat]
        return Turn(
            self.rules, self.hand, self.match, self.owed, self.level, drawn, has_card, rivals
        )

    @classmethod
    def from_dict(cls, written: Mapping[str, Any]) -> Self:
        """A view from its JSON form. It knows the legal moves, as the original did."""
        values: dict[str, Any] = {"halts": int(written["halted"])}  # Older servers send no count.
        for name in written.keys() & {each.name for each in fields(cls)}:
            value = written[name]
            values[name] = tuple(value) if isinstance(value, list) else value
        values |= {
            "rules": Rules.from_dict(written["rules"]),
            "players": tuple(map(printable, written["players"])),
            "hand": tuple(map(Card, written["hand"])),
            "pile": tuple(map(Card, written["pile"])),
            "anything": written["suit"] is None,
            "results": tuple(map(Result.from_dict, written["results"])),
            "history": tuple((seat, Move.parse(move)) for seat, move in written["history"]),
            "events": tuple(map(Event.from_dict, written["events"])),
            "options": None,
        }
        view = cls(**values)
        if view.turn is not None and view.turn == view.seat:
            draws = [
                event.cards[0] for event in view.events if event.reason == "turn" and event.cards
            ]
            view.options = view._turn(drawn=tuple(draws[len(draws) - view.drawn :]))
        return view

    def to_dict(self) -> dict[str, Any]:
        """The JSON form that outside bots and the table API receive."""
        return {
            "rules": self.rules.to_dict(),
            "players": list(self.players),
            **self.position(),
            "legal_moves": [str(move) for move in self.legal_moves()],
            "pile": list(self.pile),
            "history": [[seat, str(move)] for seat, move in self.history],
            "events": [event.to_dict() for event in self.events],
            "results": [result.to_dict() for result in self.results],
        }

    def offer_to_dict(self) -> dict[str, Any]:
        """The same for a program that is offered its moves out of turn."""
        moves = self.offer.legal_moves() if self.offer else []
        return self.to_dict() | {"offer": True, "legal_moves": [*map(str, moves), "wait"]}

    def position(self) -> dict[str, Any]:
        """The part of `to_dict` that a move can change and that does not grow with the game."""
        values = ((key, getattr(self, key)) for key in (*OWN_KEYS, *PUBLIC_KEYS))
        return {key: list(value) if isinstance(value, tuple) else value for key, value in values}
