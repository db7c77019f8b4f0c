"""Demands, swaps and challenges, which neither `hard` nor the network was trained on.

The worths are on the scale of their ratings, and are set by hand. Without the one for exchanged
cards, `hard` wins 68% against `greedy` in Four Colours with 7 and 0, and with it 91%. A run needs
none, since it is rated as a stack is.
"""

from typing import Final

from eights.kernel.cards import has, same_rank
from eights.kernel.compiling import compiled, inlined
from eights.kernel.layout import Position, RuleTables
from eights.kernel.policies.hands import chance_of_holding
from eights.kernel.rules.round import bluffing_cards
from eights.kernel.rules.seats import seat_before

_CARD_EXCHANGED: Final = 9.0
_DEMAND_HELD: Final = 4.0
_DEMAND_NOT_HELD: Final = -2.0
_CARD_RISKED_BY_BLUFF: Final = -0.25


@inlined
def has_tactics(rules: RuleTables) -> bool:
    return rules.shows_hands | rules.cards_with.demand != 0


@compiled
def tactical_merit(rules: RuleTables, position: Position, left: int) -> float:
    """What to add to the rating of a play that leaves `position.left`, which is `left` cards."""
    move, cards_with, kept = position.move, rules.cards_with, position.left.once
    merit = 0.0
    if move.demand:
        merit += _DEMAND_HELD if kept & same_rank(move.demand) else _DEMAND_NOT_HELD
    if not rules.shows_hands or not left:
        return merit
    if has(cards_with.challenge, move.last) and kept & bluffing_cards(rules, position.suit):
        merit += _CARD_RISKED_BY_BLUFF * rules.by_card.next_draws[move.last]
    if has(cards_with.hands_swap, move.last) and move.swap != rules.partner[position.seat]:
        merit += _CARD_EXCHANGED * (left - position.hands[move.swap].length)
    if has(cards_with.hands_move, move.last):
        merit += _CARD_EXCHANGED * _gain_as_hands_move(rules, position, left)
    return merit


@compiled
def _gain_as_hands_move(rules: RuleTables, position: Position, left: int) -> int:
    """How many cards fewer the mover would hold, and its partner too."""
    seat, hands = position.seat, position.hands
    gain, partner = left - hands[seat_before(position, seat)].length, rules.partner[seat]
    if partner != seat:
        gain += hands[partner].length - hands[seat_before(position, partner)].length
    return gain


@compiled
def gain_by_challenge(rules: RuleTables, position: Position) -> float:
    """The cards that the mover can expect to save. `look_around` must come first."""
    rival, suit = position.player, bluffing_cards(rules, position.suit_before)
    odds = 1.0 if has(position.bluffers, rival) else rules.odds.spent_wild
    is_bluff = chance_of_holding(position, rival, suit, odds)
    return is_bluff * position.debt - (1 - is_bluff) * rules.by_card.challenge[position.top]
