"""What one seat may know. Bots, browsers and logs get this and never the game itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, Self

from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine.cards import ALL_CARDS, Card
from eights.engine.events import Event
from eights.engine.moves import Move
from eights.engine.rules import Rules
from eights.engine.scoring import Result
from eights.engine.turn import Match, Owed, Turn, can_take

_SINGLE = (
    "seat",
    "named",
    "stock",
    "turn",
    "direction",
    "debt",
    "halted",
    "drawn",
    "round",
    "dealer",
)
_LISTED = ("counts", "levels", "called", "active", "scores", "winners")


@lru_cache(maxsize=1024)
def _wild_cards(rules: Rules, level: int) -> frozenset[Card]:
    return frozenset(card for card in ALL_CARDS if rules.card(card, level).anywhere)


class OwnView(NamedTuple):
    """All that a seat's view adds to a spectator's, but for the cards in its own draws."""

    seat: int | None
    hand: tuple[Card, ...]
    wild: tuple[Card, ...]
    options: Turn | None


def wild_in(hand: tuple[Card, ...], rules: Rules, level: int) -> tuple[Card, ...]:
    return tuple(dict.fromkeys(filter(_wild_cards(rules, level).__contains__, hand)))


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
    stock: int
    turn: int | None  # None once the round is over.
    direction: int
    debt: int
    halted: bool = False  # The player to move misses this turn, unless they answer.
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
        return Match(self.top, self.named, self.anything)

    @property
    def owed(self) -> Owed:
        return Owed(self.debt, self.halted)

    @property
    def suit(self) -> str | None:
        """The named suit, or else the top's. None when anything goes."""
        return self.match.suit

    @property
    def matches(self) -> tuple[str, ...]:
        """The suits that match now. Empty when anything goes."""
        return self.match.suits(self.rules.match_by)

    @property
    def level(self) -> int:
        """This seat's level, or 0 if it has none."""
        return self.levels[self.seat] if self.levels and self.seat is not None else 0

    @property
    def wild(self) -> tuple[Card, ...]:
        """The cards of this hand that go on any card, each once."""
        return wild_in(self.hand, self.rules, self.level)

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

    def legal_moves(self) -> list[Move]:
        """This seat's moves, if it is to move. A play has the call wherever that would stand."""
        return self.options.legal_moves() if self.options else []

    def refusal(self, move: Move) -> str | None:
        """Why this seat may not make the move, or None if it may."""
        if self.options:
            reason = self.options.refusal(move)
        elif self.turn is None:
            reason = Message("refusal.round_over")
        else:
            reason = Message("refusal.not_your_turn", name=self.players[self.turn])
        return str(reason) if reason else None

    @classmethod
    def from_dict(cls, written: Mapping[str, Any]) -> Self:
        """A view from its JSON form. It knows the legal moves, as the original did."""
        plain: dict[str, Any] = {key: written[key] for key in _SINGLE}
        plain |= {key: tuple(written[key]) for key in _LISTED}
        view = cls(
            rules=Rules.from_dict(written["rules"]),
            players=tuple(map(printable, written["players"])),
            hand=tuple(map(Card, written["hand"])),
            pile=tuple(map(Card, written["pile"])),
            anything=written["suit"] is None,
            results=tuple(map(Result.from_dict, written["results"])),
            history=tuple((seat, Move.parse(move)) for seat, move in written["history"]),
            events=tuple(map(Event.from_dict, written["events"])),
            options=None,
            **plain,
        )
        if view.turn is not None and view.turn == view.seat:
            draws = [
                event.cards[0] for event in view.events if event.reason == "turn" and event.cards
            ]
            drawn = tuple(draws[len(draws) - view.drawn :])
            has_card = can_take(view.rules, view.stock, len(view.pile))
            view.options = Turn(
                view.rules, view.hand, view.match, view.owed, view.level, drawn, has_card
            )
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

    def position(self) -> dict[str, Any]:
        """The part of `to_dict` that a move can change and that does not grow with the game."""
        return {
            "seat": self.seat,
            "hand": list(self.hand),
            "counts": list(self.counts),
            "top": self.top,
            "suit": self.suit,
            "named": self.named,
            "stock": self.stock,
            "turn": self.turn,
            "direction": self.direction,
            "debt": self.debt,
            "halted": self.halted,
            "levels": list(self.levels),
            "wild": list(self.wild),
            "drawn": self.drawn,
            "called": list(self.called),
            "playable": list(self.playable),
            "can_draw": self.can_draw,
            "can_pass": self.can_pass,
            "round": self.round,
            "dealer": self.dealer,
            "active": list(self.active),
            "scores": list(self.scores),
            "round_over": self.round_over,
            "game_over": self.game_over,
            "winners": list(self.winners),
        }
