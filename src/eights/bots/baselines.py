"""The two fixed bots that every other is measured against. Their play must never change."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from eights.engine.cards import SUITS, Card
from eights.engine.moves import DRAW, PASS, Move
from eights.engine.turn import Turn
from eights.engine.view import View


def random_move(view: View, rng: Random) -> Move:
    turn = view.options
    if turn is None or not turn.playable:
        return _draw_or_pass(view)
    return random_play(view, turn, [rng.choice(turn.playable)], rng)


def random_play(view: View, turn: Turn, cards: Sequence[Card], rng: Random) -> Move:
    suit = rng.choice(SUITS) if turn.names_suit(cards) else None
    return turn.play(cards, suit, swap=_next_with_fewest(view, turn.swaps(cards)))


def greedy_move(view: View, rng: Random) -> Move:
    turn, rule, wild = view.options, view.rules.card, view.wild
    if turn is None or not turn.playable:
        return _draw_or_pass(view)
    held = _suit_lengths(view.hand)
    first = min(
        turn.playable,
        key=lambda card: (card in wild, -held[card.suit], -rule(card).points, card.ordinal),
    )
    cards = [first]
    if view.rules.stacking and rule(first).stack:
        others = [card for card in view.hand if card.rank == first.rank and rule(card).stack]
        others.remove(first)
        cards += others
        if turn.cards_refusal(cards):
            cards.pop()
    return greedy_play(view, turn, cards, rng)


def greedy_play(view: View, turn: Turn, cards: Sequence[Card], rng: Random) -> Move:
    suit = None
    if turn.names_suit(cards):
        suit = max(SUITS, key=(_suit_lengths(view.hand) - _suit_lengths(cards)).__getitem__)
    return turn.play(cards, suit, swap=_next_with_fewest(view, turn.swaps(cards)))


def _suit_lengths(cards: Sequence[Card]) -> Counter[str | None]:
    return Counter(card.suit for card in cards if card.suit)  # A joker counts for no suit.


def _next_with_fewest(view: View, seats: Sequence[int]) -> int | None:
    def steps_to(seat: int) -> int:
        return (seat - (view.seat or 0)) * view.direction % len(view.players)

    return min(seats, key=lambda seat: (view.counts[seat], steps_to(seat)), default=None)


def _draw_or_pass(view: View) -> Move:
    return DRAW if view.can_draw else PASS
