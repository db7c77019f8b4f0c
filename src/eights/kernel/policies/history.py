"""Follow a round's events, to rebuild the public part of a position and the voids in it."""

from eights.kernel.cards import begin_move, extend_move
from eights.kernel.compiling import compiled
from eights.kernel.layout import (
    DRAW,
    NOBODY,
    PASS,
    PLAY,
    PLAYED_UNNAMED,
    TURNED_UP,
    Position,
    RuleTables,
)
from eights.kernel.policies.voids import note_voids
from eights.kernel.rules.effects import note_play
from eights.kernel.rules.matching import end_turn, set_top
from eights.kernel.rules.round import note_refusal
from eights.kernel.rules.seats import exchange_hands, holder_of

# An event is its kind, a seat and a number. These three come before the event that they are part
# of, and gather in `position.move`. Their numbers are a card, a suit and a rank.
WITH_CARD, WITH_SUIT, WITH_DEMAND = range(3)
# From PASSED to OWES the number counts cards. EXCHANGED has the other seat, HALTED the halts, and
# CHALLENGED whether it was a bluff.
STARTER, ACTING_STARTER, PLAYED, CUT_IN, PASSED, DREW, PAID, WAS_GIVEN, OWES = range(3, 12)
HALTED, WAITED, LEVEL_FELL, RESHUFFLED, CHALLENGED = range(12, 17)
# A seat's own hand leaves it, hands are exchanged, and it takes up another.
GAVE_HAND, EXCHANGED, GOT_HAND = range(17, 20)


@compiled
def follow_event(rules: RuleTables, position: Position, kind: int, number: int) -> None:
    """`position.seat` must be the event's."""
    move = position.move
    if kind == WITH_CARD:
        extend_move(move, number)
    elif kind == WITH_SUIT:
        move.suit = number
    elif kind == WITH_DEMAND:
        move.demand = number
    else:
        move.seat = position.seat
        if kind <= OWES:
            _follow_cards(rules, position, kind, number)
        else:
            _follow_effect(rules, position, kind, number)
        begin_move(move, PLAY, NOBODY)


@compiled
def is_refusal(position: Position, kind: int) -> bool:
    """Whether an event is a player's own draw or pass."""
    # A reshuffle splits a debt into two events, and only the first was a choice.
    return PASSED <= kind <= DREW or (kind == PAID and position.debt > 0)


@compiled
def _follow_cards(rules: RuleTables, position: Position, kind: int, number: int) -> None:
    move = position.move
    if kind <= ACTING_STARTER:
        position.player = move.seat
        set_top(rules, position, move.last, TURNED_UP if kind == STARTER else PLAYED_UNNAMED)
    elif kind <= CUT_IN:
        position.seat = NOBODY if kind == CUT_IN else move.seat
        note_voids(rules, position)
        note_play(rules, position)
        position.debt = position.halted = 0
    elif kind == OWES:
        position.debt = number
    else:
        if is_refusal(position, kind):
            move.kind = PASS if kind == PASSED else DRAW
            note_voids(rules, position)
            note_refusal(position, move.kind)
            position.drawn += 1
            if kind != DREW or rules.settings.after_draw_none:
                end_turn(rules, position)
        position.hands[move.seat].length += number


@compiled
def _follow_effect(rules: RuleTables, position: Position, kind: int, number: int) -> None:
    seat, cards = position.seat, position.move.played
    if kind == HALTED:
        position.halted = number
    elif kind == WAITED:
        position.dry_passes = 0
    elif kind == LEVEL_FELL:
        position.level_cards[seat] >>= 1
    elif kind == RESHUFFLED:
        position.idle_reshuffles += 1
        position.kept = rules.deck.once & ~(cards | 1 << position.top)
    elif kind == CHALLENGED:
        position.hands[holder_of(position, position.left_in)].known_to[seat] |= cards
        position.just_played = 0
        position.bluffers |= number << position.player
        position.debt *= 1 - number
    elif kind == GAVE_HAND:
        position.hands[seat].known_to[seat] = cards
    elif kind == EXCHANGED:
        exchange_hands(position, seat, number)
