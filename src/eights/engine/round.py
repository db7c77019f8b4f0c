"""One round: the full position, and the moves that change it."""

from collections.abc import Callable, Sequence
from typing import Final

from eights.catalogue import Message
from eights.engine.cards import JOKER, Card, in_order
from eights.engine.deal import Deal, clockwise_from
from eights.engine.effects import act_as_starter, make_play
from eights.engine.errors import IllegalMoveError
from eights.engine.events import BlockReason, DrawReason, Event
from eights.engine.moves import Move
from eights.engine.rules import Rules
from eights.engine.turn import NOTHING_OWED, Match, Owed, Turn, can_take

MAX_IDLE_RESHUFFLES: Final = 10

# Gives the new stock, next card first, from the pile without its top.
Shuffle = Callable[[Sequence[Card]], Sequence[Card]]


class Round:
    _shuffle: Shuffle  # Only while a move is being made.

    def __init__(self, rules: Rules, deal: Deal) -> None:
        self.rules = rules
        self.deal = deal
        self.active = tuple(seat for seat, hand in enumerate(deal.hands) if hand)
        self.hands = [in_order(hand) for hand in deal.hands]
        self.pile = list(deal.pile)
        self.stock = list(deal.stock)
        self.seat = clockwise_from(deal.dealer, self.active)[0]
        self.direction = 1
        self.match = Match(self.pile[-1], anything=self.pile[-1].rank == JOKER)
        self.owed = NOTHING_OWED
        self.drawn: tuple[Card, ...] = ()  # In this turn.
        self.called = [False] * len(deal.hands)
        self.levels = [rules.countdown] * len(deal.hands) if rules.countdown else []
        self.dry_passes = 0  # Passes in a row by players who did not draw.
        self.idle_reshuffles = 0  # Reshuffles since a card that does not go anywhere was played.
        self.went_out: int | None = None
        self.blocked: BlockReason | None = None
        self.history: list[tuple[int, Move]] = []
        self.reshuffles: list[tuple[Card, ...]] = []
        self.events = list(deal.events())
        if deal.starter_acts(rules):
            act_as_starter(self, self.pile[-1])
        self.turn: Turn | None = self._new_turn()  # None once the round is over.
        self._seen: dict[int | None, list[Event]] = {}

    def events_seen_by(self, seat: int | None) -> tuple[Event, ...]:
        seen = self._seen.setdefault(seat, [])
        seen += [event.seen_by(seat) for event in self.events[len(seen) :]]
        return tuple(seen)

    def move(self, move: Move, shuffle: Shuffle) -> None:
        """Make the move, or refuse it and change nothing."""
        if self.turn is None:
            raise IllegalMoveError(Message("refusal.round_over"))
        if refusal := self.turn.refusal(move):
            raise IllegalMoveError(refusal)
        self.history.append((self.seat, move))
        is_dry_pass = move.kind == "pass" and not self.drawn and not self.owed.halted
        self.dry_passes = self.dry_passes + 1 if is_dry_pass else 0
        self._shuffle = shuffle
        if move.kind == "play":
            make_play(self, move)
        elif move.kind == "draw":
            self._draw()
        else:
            reason: Final = "halted" if self.owed.halted else None
            self.events.append(Event("passed", self.seat, reason=reason))
            self._end_turn_without_a_play(self.seat_after(1))
        del self._shuffle
        if self.went_out is None and (blocked := self._block_reason()):
            self.blocked = blocked
            self.events.append(Event("blocked", reason=blocked))
        if self.went_out is None and self.blocked is None:
            self.turn = self._new_turn()
        else:
            self.turn, self.owed = None, NOTHING_OWED

    def level_of(self, seat: int) -> int:
        return self.levels[seat] if self.levels else 0

    def seat_after(self, steps: int) -> int:
        place = self.active.index(self.seat) + steps * self.direction
        return self.active[place % len(self.active)]

    def start_turn(self, seat: int, owed: Owed = NOTHING_OWED) -> None:
        self.seat, self.owed, self.drawn = seat, owed, ()

    def take(self, seat: int, count: int, reason: DrawReason) -> None:
        """Take `count` cards, or as many as there are. A reshuffle splits the draw in two."""
        if not self._can_take():
            self.events.append(Event("drew", seat, count=0, reason=reason))
        while count and self._can_take():
            if not self.stock:
                self._reshuffle()
            cards = tuple(self.stock[:count])
            del self.stock[:count]
            count -= len(cards)
            self.hands[seat] = in_order(self.hands[seat] + cards)
            self.called[seat] = False
            self.events.append(Event("drew", seat, cards, count=len(cards), reason=reason))

    def _draw(self) -> None:
        if self.owed.cards:
            self.take(self.seat, self.owed.cards, "debt")
            stays = self.rules.after_debt == "turn"
            self._end_turn_without_a_play(self.seat if stays else self.seat_after(1))
            return
        self.take(self.seat, 1, "turn")
        self.drawn += self.events[-1].cards
        if self.rules.after_draw == "none":
            self._end_turn_without_a_play(self.seat_after(1))

    def _end_turn_without_a_play(self, next_seat: int) -> None:
        top = self.match.top
        # On an `again` card, anything goes only for the extra turn.
        if self.match.anything and top.rank != JOKER and self.rules.card(top).again:
            self.match = Match(top)
        self.start_turn(next_seat)

    def _can_take(self) -> bool:
        return can_take(self.rules, len(self.stock), len(self.pile))

    def _reshuffle(self) -> None:
        self.stock = list(self._shuffle(self.pile[:-1]))
        del self.pile[:-1]
        self.reshuffles.append(tuple(self.stock))
        self.idle_reshuffles += 1
        self.events.append(Event("reshuffled", cards=in_order(self.stock), count=len(self.stock)))

    def _block_reason(self) -> BlockReason | None:
        if self.dry_passes >= len(self.active):
            return "passes"
        if self.idle_reshuffles >= MAX_IDLE_RESHUFFLES:
            return "reshuffles"
        return "moves" if len(self.history) >= self.rules.max_moves else None

    def _new_turn(self) -> Turn:
        hand, level = self.hands[self.seat], self.level_of(self.seat)
        return Turn(self.rules, hand, self.match, self.owed, level, self.drawn, self._can_take())
