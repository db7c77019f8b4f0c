"""One round: the full position, and what each move does to it."""

from collections.abc import Callable, Sequence
from typing import Final

from eights.engine.cards import Card, in_order
from eights.engine.deal import Deal, clockwise_from
from eights.engine.errors import IllegalMoveError
from eights.engine.events import BlockReason, DrawReason, Event
from eights.engine.moves import Move
from eights.engine.rules import Rules
from eights.engine.settings import CardRule
from eights.engine.turn import ROUND_OVER, Turn

MAX_IDLE_RESHUFFLES: Final = 10

# Gives the new stock, next card first, from the pile without its top.
Shuffle = Callable[[Sequence[Card]], Sequence[Card]]


class Round:
    def __init__(self, rules: Rules, deal: Deal) -> None:
        self.rules = rules
        self.deal = deal
        self.active = tuple(seat for seat, hand in enumerate(deal.hands) if hand)
        self.hands = [in_order(hand) for hand in deal.hands]
        self.pile = list(deal.pile)
        self.stock = list(deal.stock)
        self.seat = clockwise_from(deal.dealer, self.active)[0]
        self.direction = 1
        self.named: str | None = None
        self.debt = 0
        self.drawn = 0
        self.called = [False] * len(deal.hands)
        self.dry_passes = 0  # Passes in a row by players who did not draw.
        self.idle_reshuffles = 0  # Reshuffles since a card that is not wild was played.
        self.went_out: int | None = None
        self.blocked: BlockReason | None = None
        self.history: list[tuple[int, Move]] = []
        self.reshuffles: list[tuple[Card, ...]] = []
        self.events = list(deal.events())
        self.turn: Turn | None = self._new_turn()  # None once the round is over.
        self._seen: dict[int | None, list[Event]] = {}

    def events_seen_by(self, seat: int | None) -> tuple[Event, ...]:
        seen = self._seen.setdefault(seat, [])
        seen += [event.seen_by(seat) for event in self.events[len(seen) :]]
        return tuple(seen)

    def move(self, move: Move, shuffle: Shuffle) -> None:
        """Make the move, or refuse it and change nothing."""
        if self.turn is None:
            raise IllegalMoveError(ROUND_OVER)
        if refusal := self.turn.refusal(move):
            raise IllegalMoveError(refusal)
        self.history.append((self.seat, move))
        self.dry_passes = self.dry_passes + 1 if move.kind == "pass" and not self.drawn else 0
        if move.kind == "play":
            self._play(move, move.call and self.turn.call_would_stand(move.cards), shuffle)
        elif move.kind == "draw":
            self._draw(shuffle)
        else:
            self.events.append(Event("passed", self.seat))
            self._start_turn(self._seat_after(1))
        if self.went_out is None and (blocked := self._block_reason()):
            self.blocked = blocked
            self.events.append(Event("blocked", reason=blocked))
        if self.went_out is None and self.blocked is None:
            self.turn = self._new_turn()
        else:
            self.turn, self.debt = None, 0

    def _play(self, move: Move, calls: bool, shuffle: Shuffle) -> None:
        seat, effects = self.seat, [self.rules.card(card) for card in move.cards]
        hand = list(self.hands[seat])
        held = len(hand)
        for card in move.cards:
            hand.remove(card)
        self.hands[seat] = tuple(hand)
        self.pile += move.cards
        self.named = move.suit
        self.events.append(Event("played", seat, move.cards, move.suit))
        if self.idle_reshuffles and not all(effect.wild for effect in effects):
            self.idle_reshuffles = 0

        if calls and not self.called[seat]:
            self.called[seat] = True
            self.events.append(Event("called", seat))
        if held >= self.rules.call_at > len(hand) and not self.called[seat]:
            self.events.append(Event("missed_call", seat))
            self._take(seat, self.rules.call_penalty, "penalty", shuffle)
        if not self.hands[seat] and effects[-1].finish == "draws":
            self._take(seat, 1, "finish", shuffle)

        if self.hands[seat]:
            self._apply_effects(effects, shuffle)
        else:
            self.went_out = seat
            self.events.append(Event("went_out", seat))

    def _apply_effects(self, effects: list[CardRule], shuffle: Shuffle) -> None:
        others_draw = reversals = next_draws = again = skips = 0
        for effect in effects:
            others_draw += effect.others_draw
            reversals += effect.reverse
            next_draws += effect.next_draws
            again += effect.again
            skips += effect.skip
        if others_draw:
            for steps in range(1, len(self.active)):
                self._take(self._seat_after(steps), others_draw, "effect", shuffle)
        for _ in range(reversals):
            self.direction = -self.direction
            self.events.append(Event("reversed"))
        if next_draws:
            self.debt += next_draws
            self._start_turn(self._seat_after(1))
            self.events.append(Event("owes", self.seat, count=self.debt))
        elif again:
            self._start_turn(self.seat)
            self.events.append(Event("again", self.seat))
        else:
            for steps in range(1, skips + 1):
                self.events.append(Event("skipped", self._seat_after(steps)))
            self._start_turn(self._seat_after(1 + skips))

    def _draw(self, shuffle: Shuffle) -> None:
        if self.debt:
            self._take(self.seat, self.debt, "debt", shuffle)
            self.debt = 0
            self._start_turn(self._seat_after(1))
        else:
            self._take(self.seat, 1, "turn", shuffle)
            self.drawn += 1

    def _take(self, seat: int, count: int, reason: DrawReason, shuffle: Shuffle) -> None:
        """Take `count` cards, or as many as there are. A reshuffle splits the draw in two."""
        if not self._can_take():
            self.events.append(Event("drew", seat, count=0, reason=reason))
        while count and self._can_take():
            if not self.stock:
                self._reshuffle(shuffle)
            cards = tuple(self.stock[:count])
            del self.stock[:count]
            count -= len(cards)
            self.hands[seat] = in_order(self.hands[seat] + cards)
            self.called[seat] = False
            self.events.append(Event("drew", seat, cards, count=len(cards), reason=reason))

    def _can_take(self) -> bool:
        return bool(self.stock) or (self.rules.reshuffle and len(self.pile) > 1)

    def _reshuffle(self, shuffle: Shuffle) -> None:
        self.stock = list(shuffle(self.pile[:-1]))
        del self.pile[:-1]
        self.reshuffles.append(tuple(self.stock))
        self.idle_reshuffles += 1
        self.events.append(Event("reshuffled", cards=in_order(self.stock), count=len(self.stock)))

    def _seat_after(self, steps: int) -> int:
        place = self.active.index(self.seat) + steps * self.direction
        return self.active[place % len(self.active)]

    def _start_turn(self, seat: int) -> None:
        self.seat, self.drawn = seat, 0

    def _block_reason(self) -> BlockReason | None:
        if self.dry_passes >= len(self.active):
            return "passes"
        if self.idle_reshuffles >= MAX_IDLE_RESHUFFLES:
            return "reshuffles"
        return "moves" if len(self.history) >= self.rules.max_moves else None

    def _new_turn(self) -> Turn:
        hand, top = self.hands[self.seat], self.pile[-1]
        return Turn(self.rules, hand, top, self.named, self.debt, self.drawn, self._can_take())
