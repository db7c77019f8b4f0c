"""What happens at the table. Logs, animation, speech and the bots' memory all read these."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from eights.engine.cards import Card

Kind = Literal[
    "cut",  # seat, cards
    "redealt",  # count: deals thrown in because only returned cards were left to turn up
    "dealt",  # seat: the dealer
    "returned",  # cards: a starter that went back into the stock
    "starter",  # cards
    "played",  # seat, cards, suit
    "called",  # seat
    "missed_call",  # seat
    "drew",  # seat, count, reason, and the cards for that seat alone
    "passed",  # seat, and the reason "halted" for a turn that is missed
    "reshuffled",  # count, cards: the new stock, sorted so that its order stays secret
    "reversed",
    "owes",  # seat, count: the whole debt
    "cancelled",  # seat, count: the debt that this seat's play did away with
    "halted",  # seat: misses this turn, unless it answers
    "level",  # seat, count: the new level
    "again",  # seat
    "skipped",  # seat
    "went_out",  # seat
    "blocked",  # reason
]
DrawReason = Literal["turn", "debt", "penalty", "finish", "effect", "starter", "level"]
BlockReason = Literal["passes", "reshuffles", "moves", "forfeit"]


@dataclass(frozen=True, slots=True)
class Event:
    kind: Kind
    seat: int | None = None
    cards: tuple[Card, ...] = ()
    suit: str | None = None
    count: int | None = None
    reason: DrawReason | BlockReason | Literal["halted"] | None = None

    def seen_by(self, seat: int | None) -> Event:
        """The event as this seat sees it. None is a spectator."""
        if self.kind == "drew" and seat != self.seat:
            return Event("drew", self.seat, count=self.count, reason=self.reason)
        return self

    @classmethod
    def from_dict(cls, written: Mapping[str, Any]) -> Event:
        cards = tuple(map(Card, written.get("cards", ())))
        details = {key: written.get(key) for key in ("seat", "suit", "count", "reason")}
        return cls(written["kind"], cards=cards, **details)

    def to_dict(self) -> dict[str, Any]:
        fields = {
            "kind": self.kind,
            "seat": self.seat,
            "cards": list(self.cards) or None,
            "suit": self.suit,
            "count": self.count,
            "reason": self.reason,
        }
        return {key: value for key, value in fields.items() if value is not None}
