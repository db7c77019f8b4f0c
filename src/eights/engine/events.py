"""What happens at the table. Logs, animation, speech and the bots' memory all read these."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final, Literal

from eights.engine.cards import Card

Kind = Literal[
    "cut",  # seat, cards
    "redealt",  # count: deals thrown in because only returned cards were left to turn up
    "dealt",  # seat: the dealer
    "returned",  # cards: a starter that went back into the stock
    "starter",  # cards
    "cut_in",  # seat: its play follows
    "played",  # seat, cards, suit
    "demanded",  # seat, rank
    "called",  # seat, and the reason "out" for the call on going out
    "missed_call",  # the same
    "caught",  # seat, other: the player who missed the call
    "challenged",  # seat, other, reason, and the count and cards that the other's play left
    "gave_hand",  # seat, other, count, cards, reason
    "drew",  # seat, count, reason, cards
    "passed",  # seat, and the reason "halted" for a turn that is missed
    "waited",  # seat, count: the waits that are left
    "reshuffled",  # count, cards: the new stock, sorted so that its order stays secret
    "reversed",
    "owes",  # seat, count: the whole debt
    "cancelled",  # seat, count: the debt that this seat's play did away with
    "halted",  # seat: misses this turn, unless it answers. count: turns, if halts add up to several
    "level",  # seat, count: the new level
    "again",  # seat
    "skipped",  # seat
    "went_out",  # seat, and count: the place, where the round is played for places
    "blocked",  # reason
]
DrawReason = Literal["turn", "debt", "penalty", "finish", "effect", "starter", "level", "bluff"]
BlockReason = Literal["passes", "reshuffles", "moves", "forfeit"]
Reason = DrawReason | BlockReason | Literal["halted", "out", "honest", "swap", "move"]
Audience = Literal["everyone", "its seat", "both seats"]

# Who sees each kind whole. There is no default: a kind that is missing here cannot be shown at all.
_AUDIENCES: Final[dict[Kind, Audience]] = {
    "cut": "everyone",
    "redealt": "everyone",
    "dealt": "everyone",
    "returned": "everyone",
    "starter": "everyone",
    "cut_in": "everyone",
    "played": "everyone",
    "demanded": "everyone",
    "called": "everyone",
    "missed_call": "everyone",
    "caught": "everyone",
    "challenged": "its seat",
    "gave_hand": "both seats",
    "drew": "its seat",
    "passed": "everyone",
    "waited": "everyone",
    "reshuffled": "everyone",
    "reversed": "everyone",
    "owes": "everyone",
    "cancelled": "everyone",
    "halted": "everyone",
    "level": "everyone",
    "again": "everyone",
    "skipped": "everyone",
    "went_out": "everyone",
    "blocked": "everyone",
}


@dataclass(frozen=True, slots=True)
class Event:
    kind: Kind
    seat: int | None = None
    cards: tuple[Card, ...] = ()
    suit: str | None = None
    count: int | None = None
    reason: Reason | None = None
    other: int | None = None  # A second seat.
    rank: str | None = None

    @property
    def audience(self) -> tuple[int | None, ...] | None:
        """The seats that see the whole event, or None if everyone does."""
        audience = _AUDIENCES[self.kind]
        if audience == "everyone":
            return None
        return (self.seat,) if audience == "its seat" else (self.seat, self.other)

    def seen_by(self, seat: int | None) -> Event:
        """The event as this seat sees it. None is a spectator."""
        audience = self.audience
        if audience is None or (seat is not None and seat in audience):
            return self
        return Event(self.kind, self.seat, count=self.count, reason=self.reason, other=self.other)

    @classmethod
    def from_dict(cls, written: Mapping[str, Any]) -> Event:
        cards = tuple(map(Card, written.get("cards", ())))
        details = {
            key: written.get(key) for key in ("seat", "suit", "count", "reason", "other", "rank")
        }
        return cls(written["kind"], cards=cards, **details)

    def to_dict(self) -> dict[str, Any]:
        # A whole view has every event of the round, so this is written for speed.
        written: dict[str, Any] = {"kind": self.kind}
        if self.seat is not None:
            written["seat"] = self.seat
        if self.cards:
            written["cards"] = list(self.cards)
        if self.suit is not None:
            written["suit"] = self.suit
        if self.count is not None:
            written["count"] = self.count
        if self.reason is not None:
            written["reason"] = self.reason
        if self.other is not None:
            written["other"] = self.other
        if self.rank is not None:
            written["rank"] = self.rank
        return written
