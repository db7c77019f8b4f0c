"""What a play does, as the numbered steps of the manual's exact rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, Final, Literal

from eights.engine.cards import JOKER, Card
from eights.engine.events import Event
from eights.engine.matching import NOTHING_OWED, Match, Owed
from eights.engine.moves import Move
from eights.engine.rules.settings import CardRule

if TYPE_CHECKING:
    from eights.engine.round import Round


@dataclass(slots=True)
class Play:
    move: Move
    seat: int
    cards: Sequence[CardRule]  # Those that act, as they are at the level that the player held.
    answered: Owed = NOTHING_OWED
    answers_listed: bool = False  # It answers a debt through `answered_by`.
    left: tuple[Card, ...] = ()  # The hand that it leaves.
    suit_before: str | None = None
    is_cut_in: bool = False

    @property
    def changes_hands(self) -> bool:
        return bool(self.left) and self.cards[-1].hands != "stay"


def make_play(round: Round, move: Move, *, is_cut_in: bool = False) -> None:
    seat, rules = round.seat, round.rules
    acting = [rules.card(card, round.level_of(seat)) for card in _acting(move.cards)]
    answers_listed = round.owed.cards > 0 and bool(rules.answers(round.match.top))
    left = list(round.hands[seat])
    for card in move.cards:
        left.remove(card)
    play = Play(
        move, seat, acting, round.owed, answers_listed, tuple(left), round.match.suit, is_cut_in
    )
    for step in STEPS:
        step(round, play)
        if round.is_decided:
            return


def act_as_starter(round: Round, starter: Card) -> None:
    """A starter that `acts` counts as the dealer's play, for the steps that move the turn."""
    play = Play(Move("play", (starter,)), round.deal.dealer, [round.rules.card(starter)])
    round.seat = play.seat
    round.match = Match(starter, None, starter.rank == JOKER or play.cards[0].follow == "anything")
    _reverse(round, play)
    _move_the_turn(round, play)


def _acting(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Of a run, only the row at the end that has the last card's rank."""
    if len(cards) == 1:
        return cards
    row = list(takewhile(lambda card: card.rank == cards[-1].rank, reversed(cards)))
    return cards[-len(row) :]


def _lay_the_cards(round: Round, play: Play) -> None:
    move, follow = play.move, play.cards[-1].follow
    round.hands[play.seat] = play.left
    round.pile += move.cards
    round.match = Match(
        move.cards[-1],
        move.suit,
        follow == "anything",
        follow == "suit-or-rank",
        round.match.demand,
    )
    round.events.append(Event("played", play.seat, move.cards, move.suit))
    if round.idle_reshuffles and not play.is_cut_in:
        laid = (round.rules.card(card, round.level_of(play.seat)) for card in move.cards)
        if not all(card.anywhere or card.demand for card in laid):
            round.idle_reshuffles = 0


def _demand(round: Round, play: Play) -> None:
    if play.cards[-1].demand or round.demander == play.seat:
        round.end_demand()
    if rank := play.move.demand:
        round.match, round.demander = round.match._replace(demand=rank), play.seat
        round.events.append(Event("demanded", play.seat, rank=rank))


def _check_the_call(round: Round, play: Play) -> None:
    rules, seat, left = round.rules, play.seat, len(play.left)
    if rules.out_word and not left:
        reason: Literal["out"] | None = "out"
        is_due = True
    elif not rules.call_at or left > rules.call_at or round.called[seat] or play.changes_hands:
        return
    else:
        # The call is missed by the play that takes the hand below this size.
        size = rules.call_at + (rules.call_when == "reaching")
        reason, is_due = None, left + len(play.move.cards) >= size > left
    if play.move.call:
        round.called[seat] = rules.call_at > 0
        round.events.append(Event("called", seat, reason=reason))
    elif is_due:
        round.events.append(Event("missed_call", seat, reason=reason))
        if rules.missed_call == "caught" and left:
            round.exposed = seat
        else:
            round.take(seat, rules.call_penalty, "penalty")


def _draw_for_the_last_card(round: Round, play: Play) -> None:
    if not round.hands[play.seat] and play.cards[-1].finish == "draws":
        round.take(play.seat, round.rules.finish_penalty, "finish")


def _drop_a_level(round: Round, play: Play) -> None:
    seat = play.seat
    if not round.hands[seat] and round.level_of(seat) > 1:
        round.levels[seat] -= 1
        round.events.append(Event("level", seat, count=round.levels[seat]))
        round.take(seat, round.levels[seat], "level")


def _go_out(round: Round, play: Play) -> None:
    if round.hands[play.seat]:
        return
    round.out += (play.seat,)
    round.in_round = tuple(seat for seat in round.in_round if seat != play.seat)
    is_for_places = round.rules.scoring == "places"
    round.events.append(
        Event("went_out", play.seat, count=len(round.out) if is_for_places else None)
    )
    round.is_decided = not is_for_places or len(round.in_round) == 1
    if round.is_decided and round.rules.last_debt == "drawn" and play.cards[-1].next_draws:
        debt = play.answered.cards + sum(card.next_draws for card in play.cards)
        round.take(round.seat_after(1), debt, "debt")


def _make_others_draw(round: Round, play: Play) -> None:
    if count := sum([card.others_draw for card in play.cards]):
        for seat in round.others_in_order():
            round.take(seat, count, "effect")


def _change_hands(round: Round, play: Play) -> None:
    if not play.changes_hands:
        return
    is_swap = play.move.swap is not None
    givers = [play.seat, *(round.others_in_order() if play.move.swap is None else [play.move.swap])]
    hands = [round.hands[giver] for giver in givers]
    reason: Final = "swap" if is_swap else "move"
    for giver, taker, hand in zip(givers, [*givers[1:], play.seat], hands, strict=True):
        round.hands[taker] = hand
        given = Event("gave_hand", giver, hand, count=len(hand), reason=reason, other=taker)
        round.events.append(given)
    round.called = [False] * len(round.called)


def _reverse(round: Round, play: Play) -> None:
    for card in play.cards:
        if card.reverse:
            round.direction = -round.direction
            round.events.append(Event("reversed"))


def _move_the_turn(round: Round, play: Play) -> None:
    rules, last = round.rules, play.cards[-1]
    reverse_repeats = rules.reverse_for_two and len(round.in_round) == 2
    debt = again = skips = 0
    for card in play.cards:
        debt += card.next_draws
        again += card.again or (card.reverse and reverse_repeats)
        skips += card.skip
    if play.answers_listed and not last.next_draws:
        round.events.append(Event("cancelled", play.seat, count=play.answered.cards))
        debt = 0
    if rules.runs and not play.answered.cards and not last.next_draws:
        debt = 0

    if debt:
        sent_back_by = play.seat if last.backwards else None
        owed = Owed(play.answered.cards + debt, sent_back_by=sent_back_by)
        round.start_turn(round.seat_after(-1 if last.backwards else 1), owed)
        round.events.append(Event("owes", round.seat, count=owed.cards))
    elif again and play.seat in round.in_round:
        round.start_turn(play.seat)
        round.events.append(Event("again", play.seat))
    elif last.skip and last.answered_by:
        halts = play.answered.halts + skips if rules.halts_add_up else 1
        round.start_turn(round.seat_after(1), Owed(halts=halts))
        round.events.append(Event("halted", round.seat, count=halts if halts > 1 else None))
    else:
        for steps in range(1, skips + 1):
            round.events.append(Event("skipped", round.seat_after(steps)))
        round.start_turn(round.seat_after(1 + skips))


def _allow_a_challenge(round: Round, play: Play) -> None:
    if round.owed.cards and play.cards[-1].challenge:
        round.owed = round.owed._replace(can_challenge=True)
        round.challengeable = play


STEPS: Final[tuple[Callable[[Round, Play], None], ...]] = (
    _lay_the_cards,
    _demand,
    _check_the_call,
    _draw_for_the_last_card,
    _drop_a_level,
    _go_out,  # Nothing below happens to a round that is over.
    _make_others_draw,
    _change_hands,
    _reverse,
    _move_the_turn,
    _allow_a_challenge,
)
