"""The two fixed bots that every other is measured against. Their play must never change."""

from collections import Counter
from random import Random

from eights.engine.cards import SUITS
from eights.engine.moves import DRAW, PASS, Move
from eights.engine.view import View


def random_move(view: View, rng: Random) -> Move:
    turn = view.options
    if turn is None or not turn.playable:
        return _draw_or_pass(view)
    cards = (rng.choice(turn.playable),)
    return turn.play(cards, rng.choice(SUITS) if turn.names_suit(cards) else None)


def greedy_move(view: View, rng: Random) -> Move:
    turn, rule, wild = view.options, view.rules.card, view.wild
    if turn is None or not turn.playable:
        return _draw_or_pass(view)
    held = Counter(card.suit for card in view.hand)
    del held[None]  # A joker counts for no suit.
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
    held.subtract(card.suit for card in cards)
    return turn.play(cards, max(SUITS, key=held.__getitem__) if turn.names_suit(cards) else None)


def _draw_or_pass(view: View) -> Move:
    return DRAW if view.can_draw else PASS
