"""What may be played on the top, and when a player may draw or pass."""

from eights.kernel.compiling import compiled, inlined
from eights.kernel.layout import (
    CARD_BITS,
    CARDS_SHIFT,
    PLAYED_UNNAMED,
    SUIT_BITS,
    TURNED_UP,
    Position,
    RuleTables,
)


@inlined
def wild_cards(rules: RuleTables, position: Position) -> int:
    """The cards that go anywhere for the seat to move."""
    return int(rules.anywhere | position.level_cards[position.seat])


@inlined
def naming_cards(rules: RuleTables, position: Position) -> int:
    """The cards with which the seat to move names a suit."""
    return int(rules.names_suit | position.level_cards[position.seat])


@inlined
def top_after(rules: RuleTables, position: Position, play: int) -> tuple[int, int]:
    """The top that the mover's play would leave, and the way in which it got there."""
    top = play >> CARDS_SHIFT & CARD_BITS
    return top, play & SUIT_BITS if naming_cards(rules, position) >> top & 1 else PLAYED_UNNAMED


@inlined
def set_top(rules: RuleTables, position: Position, top: int, way: int) -> None:
    position.top = top
    position.suit = rules.suit_after[top, way]
    position.fits = rules.follows[top, way]


@compiled
def set_starter(rules: RuleTables, position: Position, starter: int, acts: int) -> None:
    set_top(rules, position, starter, PLAYED_UNNAMED if acts else TURNED_UP)


@inlined
def end_turn(rules: RuleTables, position: Position) -> None:
    """For a turn that ends without a play. If it was an extra one, anything no longer goes."""
    position.drawn = position.debt = position.halted = 0
    if rules.frees_extra_turn >> position.top & 1 and position.suit > SUIT_BITS:
        set_top(rules, position, position.top, TURNED_UP)


@inlined
def answering_cards(rules: RuleTables, top: int, fits: int) -> int:
    return int(rules.answers[top] | rules.answers_if_matching[top] & fits)


@inlined
def fitting_cards(rules: RuleTables, position: Position) -> int:
    """The cards that the seat to move could play, going by what everyone can see."""
    cards: int = position.fits
    if rules.countdown:
        cards |= position.level_cards[position.seat] & rules.may_cover[position.top]
    if position.debt | position.halted:
        cards = answering_cards(rules, position.top, cards)
    if position.size[position.seat] == 1:
        cards &= ~rules.blocked
    return cards


@inlined
def playable_cards(rules: RuleTables, position: Position) -> int:
    cards: int = position.hand[position.seat] & fitting_cards(rules, position)
    if rules.only_drawn and position.drawn:
        cards &= 1 << position.last_drawn
    return cards


@inlined
def can_draw(rules: RuleTables, position: Position, can_play: bool) -> bool:
    if position.debt | position.halted:
        return not position.halted
    if (can_play and not rules.draw_by_choice) or 0 < rules.draw_limit <= position.drawn:
        return False
    has_stock = position.stock_end > position.stock_start
    return bool(has_stock or (rules.reshuffle != 0 and position.pile != 0))


@compiled
def can_pass(rules: RuleTables, position: Position, can_play: bool) -> bool:
    if position.debt | position.halted:
        return bool(position.halted)
    if can_play and not (rules.draw_by_choice and position.drawn):
        return False
    return (can_play and rules.pass_early != 0) or not can_draw(rules, position, can_play)
