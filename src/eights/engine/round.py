"""One round: the full position, and the moves that change it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from eights.engine.cards import JOKER, Card, in_order
from eights.engine.deal import Deal, clockwise_from
from eights.engine.effects import Play, act_as_starter, make_play
from eights.engine.events import BlockReason, DrawReason, Event
from eights.engine.matching import NOTHING_OWED, Match, Owed
from eights.engine.moves import Move
from eights.engine.out_of_turn import OutOfTurn, is_out_of_turn
from eights.engine.rules import Rules
from eights.engine.turn import Turn, can_take

MAX_IDLE_RESHUFFLES: Final = 10

# Gives the new stock, next card first, from the pile without its top.
Shuffle = Callable[[Sequence[Card]], Sequence[Card]]


class Movers(NamedTuple):
    """Who may do something now."""

    must: int | None  # The player to move. None once the round is over.
    may: tuple[int, ...]  # The seats with a move out of turn, from that player onwards.


class Round:
    _shuffle: Shuffle  # Only while a move is being made.

    def __init__(self, rules: Rules, deal: Deal) -> None:
        self.rules = rules
        self.deal = deal
        self.active = tuple(seat for seat, hand in enumerate(deal.hands) if hand)
        self.in_round = self.active  # Less those who have gone out.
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
        self.waits = [0] * len(deal.hands) if rules.halts_add_up else []
        self.demander: int | None = None
        self.exposed: int | None = None  # Missed the call, and may be caught.
        self.is_open_to_cut_ins = False
        self.challengeable: Play | None = None  # The last play that could be challenged.
        self.out: tuple[int, ...] = ()  # The finishing order.
        self.is_decided = False  # By going out.
        self.blocked: BlockReason | None = None
        self.history: list[tuple[int, Move]] = []
        self.moves: list[Move] = []  # As a record has them: with a seat only out of turn.
        self.reshuffles: list[tuple[Card, ...]] = []
        self.events = list(deal.events())
        if deal.starter_acts(rules):
            act_as_starter(self, self.pile[-1])
        self.turn: Turn | None = self.turn_of(self.seat)  # None once the round is over.
        self._seen: dict[int | None, list[Event]] = {}

    def events_seen_by(self, seat: int | None) -> tuple[Event, ...]:
        seen = self._seen.setdefault(seat, [])
        seen += [event.seen_by(seat) for event in self.events[len(seen) :]]
        return tuple(seen)

    @property
    def movers(self) -> Movers:
        if self.turn is None:
            return Movers(None, ())
        if self.exposed is None and not self.is_open_to_cut_ins:
            return Movers(self.seat, ())
        seats = (self.seat, *self.others_in_order())
        return Movers(self.seat, tuple(seat for seat in seats if self.out_of_turn(seat).has_move))

    def turn_of(self, seat: int) -> Turn:
        """What this seat may do if it is to move."""
        drawn = self.drawn if seat == self.seat else ()
        rivals = [other for other in self.in_round if other != seat]
        hand, level = self.hands[seat], self.level_of(seat)
        return Turn(self.rules, hand, self.match, self.owed, level, drawn, self._can_take(), rivals)

    def out_of_turn(self, seat: int) -> OutOfTurn:
        turn = self.turn_of(seat)
        return OutOfTurn(seat, turn, seat == self.seat, self.exposed, self.is_open_to_cut_ins)

    def move(self, move: Move, shuffle: Shuffle) -> None:
        """Make a move that has been found legal."""
        seat = self.seat if move.seat is None else move.seat
        action = move.by(None)
        self.history.append((seat, action))
        self.moves.append(move.by(seat) if is_out_of_turn(move, self.seat) else action)
        self._shuffle = shuffle
        exposed, self.exposed = self.exposed, None
        if exposed is not None and move.kind in ("catch", "call"):
            self._settle_call(exposed, seat)
        else:
            self._take_turn(seat, action)
        del self._shuffle
        if not self.is_decided and (blocked := self._block_reason()):
            self.blocked = blocked
            self.events.append(Event("blocked", reason=blocked))
        if self.is_decided or self.blocked:
            self.end()
        else:
            self._pass_over_waits()
            self.turn = self.turn_of(self.seat)

    def level_of(self, seat: int) -> int:
        return self.levels[seat] if self.levels else 0

    def seat_after(self, steps: int, start: int | None = None) -> int:
        """Counted from the player to move, or from `start`. Either may have left the round."""
        start = self.seat if start is None else start
        steps *= self.direction
        place = bisect_left(self.in_round, start) + steps
        if steps > 0 and start not in self.in_round:
            place -= 1
        return self.in_round[place % len(self.in_round)]

    def others_in_order(self) -> list[int]:
        """The rest of the round after the player to move, in the direction of play."""
        count = len(self.in_round) - (self.seat in self.in_round)
        return [self.seat_after(steps) for steps in range(1, count + 1)]

    def end_demand(self) -> None:
        self.match, self.demander = self.match._replace(demand=None), None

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

    def _settle_call(self, exposed: int, first_to_speak: int) -> None:
        if first_to_speak == exposed:
            self.called[exposed] = True
            self.events.append(Event("called", exposed))
        else:
            self.events.append(Event("caught", first_to_speak, other=exposed))
            self.take(exposed, self.rules.call_penalty, "penalty")

    def _take_turn(self, seat: int, move: Move) -> None:
        is_free = not (self.drawn or self.owed.halted or self.match.demand)
        self.dry_passes = self.dry_passes + 1 if move.kind == "pass" and is_free else 0
        self.is_open_to_cut_ins = move.kind == "play" and self.rules.cut_in
        if seat != self.seat:
            self.events.append(Event("cut_in", seat))
            self.seat = seat
            make_play(self, move, is_cut_in=True)
        elif move.kind == "play":
            make_play(self, move)
        elif move.kind == "draw":
            self._draw()
        elif move.kind == "challenge":
            self._challenge()
        else:
            self._pass()

    def _pass(self) -> None:
        reason: Final = "halted" if self.owed.halted else None
        self.events.append(Event("passed", self.seat, reason=reason))
        if self.owed.halts > 1:
            self.waits[self.seat] += self.owed.halts - 1
        self._end_turn_without_a_play(self.seat_after(1))

    def _challenge(self) -> None:
        play = self.challengeable
        assert play
        suits_left = {card.suit for card in play.left} - {None}
        is_bluff = play.suit_before in suits_left
        reason: Final = "bluff" if is_bluff else "honest"
        self.events.append(
            Event("challenged", self.seat, play.left, None, len(play.left), reason, play.seat)
        )
        if is_bluff:
            self.take(play.seat, self.owed.cards, "bluff")
            self.start_turn(self.seat)
        else:
            self._pay(self.owed.cards + play.cards[-1].challenge)

    def _pay(self, debt: int) -> None:
        self.take(self.seat, debt, "debt")
        if (sender := self.owed.sent_back_by) is not None:
            next_seat = self.seat_after(1, sender)
        else:
            next_seat = self.seat if self.rules.after_debt == "turn" else self.seat_after(1)
        self._end_turn_without_a_play(next_seat)

    def _draw(self) -> None:
        if self.owed.cards:
            self._pay(self.owed.cards)
            return
        self.take(self.seat, 1, "turn")
        self.drawn += self.events[-1].cards
        if self.rules.after_draw == "none":
            self._end_turn_without_a_play(self.seat_after(1))

    def _end_turn_without_a_play(self, next_seat: int) -> None:
        top = self.match.top
        # On an `again` card, anything goes only for the extra turn.
        if self.match.anything and top.rank != JOKER and self.rules.card(top).again:
            self.match = self.match._replace(anything=False)
        if self.demander == self.seat:
            self.end_demand()
        self.start_turn(next_seat)

    def _pass_over_waits(self) -> None:
        while self.waits and self.waits[self.seat] and self.owed == NOTHING_OWED:
            self.waits[self.seat] -= 1
            self.dry_passes = 0
            self.events.append(Event("waited", self.seat, count=self.waits[self.seat]))
            self.start_turn(self.seat_after(1))

    def end(self) -> None:
        self.turn, self.owed = None, NOTHING_OWED
        self.exposed, self.is_open_to_cut_ins = None, False
        self.waits = [0] * len(self.waits)
        self.end_demand()

    def _can_take(self) -> bool:
        return can_take(self.rules, len(self.stock), len(self.pile))

    def _reshuffle(self) -> None:
        self.stock = list(self._shuffle(self.pile[:-1]))
        del self.pile[:-1]
        self.reshuffles.append(tuple(self.stock))
        self.idle_reshuffles += 1
        self.events.append(Event("reshuffled", cards=in_order(self.stock), count=len(self.stock)))

    def _block_reason(self) -> BlockReason | None:
        if self.dry_passes >= len(self.in_round):
            return "passes"
        if self.idle_reshuffles >= MAX_IDLE_RESHUFFLES:
            return "reshuffles"
        return "moves" if len(self.history) >= self.rules.max_moves else None
