"""What a play does, as the numbered steps of the manual's exact rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from eights.engine.cards import JOKER, Card
from eights.engine.events import Event
from eights.engine.moves import Move
from eights.engine.rules.settings import CardRule
from eights.engine.turn import NOTHING_OWED, Match, Owed

if TYPE_CHECKING:
    from eights.engine.round import Round


@dataclass(slots=True)
class Play:
    move: Move
    seat: int
    cards: Sequence[CardRule]  # As they are at the level that the player held.
    held: int  # The size of the hand before the play.
    answers_listed: bool  # It answers a debt through `answered_by`.


def make_play(round: Round, move: Move) -> None:
    seat, rules = round.seat, round.rules
    cards = [rules.card(card, round.level_of(seat)) for card in move.cards]
    answers_listed = round.owed.cards > 0 and bool(rules.answers(round.match.top))
    play = Play(move, seat, cards, len(round.hands[seat]), answers_listed)
    for step in STEPS:
        step(round, play)
        if round.went_out is not None:
            return


def act_as_starter(round: Round, starter: Card) -> None:
    """A starter that `acts` counts as the dealer's play, for the steps that move the turn."""
    play = Play(Move("play", (starter,)), round.deal.dealer, [round.rules.card(starter)], 0, False)
    round.seat = play.seat
    round.match = Match(starter, None, starter.rank == JOKER or play.cards[0].follow == "anything")
    _reverse(round, play)
    _move_the_turn(round, play)


def _lay_the_cards(round: Round, play: Play) -> None:
    move, hand = play.move, list(round.hands[play.seat])
    for card in move.cards:
        hand.remove(card)
    round.hands[play.seat] = tuple(hand)
    round.pile += move.cards
    round.match = Match(move.cards[-1], move.suit, play.cards[-1].follow == "anything")
    if round.owed.halted:
        round.owed = NOTHING_OWED
    round.events.append(Event("played", play.seat, move.cards, move.suit))
    if round.idle_reshuffles and not all(card.anywhere for card in play.cards):
        round.idle_reshuffles = 0


def _check_the_call(round: Round, play: Play) -> None:
    rules, seat = round.rules, play.seat
    left = len(round.hands[seat])
    if not rules.call_at or left > rules.call_at or round.called[seat]:
        return
    # The call is missed by the play that takes the hand below this size.
    size = rules.call_at + (rules.call_when == "reaching")
    if play.move.call:
        round.called[seat] = True
        round.events.append(Event("called", seat))
    elif play.held >= size > left:
        round.events.append(Event("missed_call", seat))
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
    if not round.hands[play.seat]:
        round.went_out = play.seat
        round.events.append(Event("went_out", play.seat))


def _make_others_draw(round: Round, play: Play) -> None:
    if count := sum([card.others_draw for card in play.cards]):
        for steps in range(1, len(round.active)):
            round.take(round.seat_after(steps), count, "effect")


def _reverse(round: Round, play: Play) -> None:
    for card in play.cards:
        if card.reverse:
            round.direction = -round.direction
            round.events.append(Event("reversed"))


def _move_the_turn(round: Round, play: Play) -> None:
    last = play.cards[-1]
    reverse_repeats = round.rules.reverse_for_two and len(round.active) == 2
    debt = again = skips = 0
    for card in play.cards:
        debt += card.next_draws
        again += card.again or (card.reverse and reverse_repeats)
        skips += card.skip
    if play.answers_listed and not last.next_draws:
        round.events.append(Event("cancelled", play.seat, count=round.owed.cards))
        round.owed, debt = NOTHING_OWED, 0

    if debt:
        round.start_turn(round.seat_after(1), Owed(round.owed.cards + debt))
        round.events.append(Event("owes", round.seat, count=round.owed.cards))
    elif again:
        round.start_turn(play.seat)
        round.events.append(Event("again", play.seat))
    elif last.skip and last.answered_by:
        round.start_turn(round.seat_after(1), Owed(halted=True))
        round.events.append(Event("halted", round.seat))
    else:
        for steps in range(1, skips + 1):
            round.events.append(Event("skipped", round.seat_after(steps)))
        round.start_turn(round.seat_after(1 + skips))


STEPS: Final[tuple[Callable[[Round, Play], None], ...]] = (
    _lay_the_cards,
    _check_the_call,
    _draw_for_the_last_card,
    _drop_a_level,
    _go_out,  # Nothing below happens to a round that is over.
    _make_others_draw,
    _reverse,
    _move_the_turn,
)
