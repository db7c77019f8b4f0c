"""Catching, calling late and cutting in: what a seat may do whether or not it is to move."""

from collections.abc import Sequence
from typing import NamedTuple

from eights.catalogue import Message
from eights.engine.cards import Card
from eights.engine.moves import CALL, CATCH, Move
from eights.engine.turn import Turn


class OutOfTurn(NamedTuple):
    """Like a `Turn`, it is made only of things that its seat can see."""

    seat: int
    turn: Turn  # As it would be if it were this seat's.
    is_to_move: bool
    exposed: int | None
    is_open: bool  # To cutting in.

    @property
    def can_catch(self) -> bool:
        return self.exposed not in (None, self.seat) and bool(self.turn.hand)

    @property
    def can_call(self) -> bool:
        return self.exposed == self.seat

    @property
    def cut_in_card(self) -> Card | None:
        """The card with which this seat could cut in."""
        top = self.turn.match.top
        return top if self.is_open and not self.is_to_move and top in self.turn.playable else None

    @property
    def has_move(self) -> bool:
        return self.can_catch or self.can_call or self.cut_in_card is not None

    def legal_moves(self) -> list[Move]:
        moves = [CATCH] * self.can_catch + [CALL] * self.can_call
        if first := self.cut_in_card:
            moves += self.turn.plays_from(first)
        return [move.by(self.seat) for move in moves]

    def refusal(self, move: Move, mover_name: str) -> Message | None:
        """Why the move is illegal out of turn, or None if it is legal."""
        if not self.turn.hand:
            return Message("refusal.not_in_round")
        if move.kind in ("catch", "call"):
            code = self._catch_refusal() if move.kind == "catch" else self._call_refusal()
            return Message(f"refusal.{code}") if code else None
        if move.kind != "play" or not self.turn.rules.cut_in:
            return Message("refusal.not_your_turn", name=mover_name)
        return self.cards_refusal(move.cards) or self.turn.refusal(move)

    def cards_refusal(self, cards: Sequence[Card]) -> Message | None:
        top = self.turn.match.top
        if not self.is_open:
            return Message("refusal.cut_in_closed")
        if cards and cards[0] != top:
            return self.turn.rules.message("refusal.cut_in_card", top=top)
        return self.turn.cards_refusal(cards)

    def _catch_refusal(self) -> str | None:
        if self.turn.rules.missed_call != "caught":
            return "no_catching"
        if self.can_call:
            return "catch_yourself"
        return None if self.can_catch else "nobody_to_catch"

    def _call_refusal(self) -> str | None:
        return None if self.can_call else "call_with_play"


def is_out_of_turn(move: Move, mover: int) -> bool:
    return move.kind in ("catch", "call") or move.seat not in (None, mover)
