"""What may be played on the top, and when a player may draw, pass, challenge or cut in."""

from eights.kernel.cards import has, same_rank
from eights.kernel.compiling import compiled, inlined
from eights.kernel.keys import plays
from eights.kernel.layout import (
    ACE,
    ANY_SUIT,
    CLUBS,
    KING,
    OR_RANK,
    PLAYED_UNNAMED,
    RANK_ZERO,
    TURNED_UP,
    Position,
    RuleTables,
)


@inlined
def wild_cards(rules: RuleTables, position: Position) -> int:
    """The cards that go anywhere for the seat to move."""
    return rules.cards_with.anywhere | position.level_cards[position.seat]


@inlined
def naming_cards(rules: RuleTables, position: Position) -> int:
    """The cards with which the seat to move names a suit."""
    return rules.names_suit | position.level_cards[position.seat]


@plays("follow_suit", "follow_suit_or_rank")
@inlined
def way_after(rules: RuleTables, position: Position) -> int:
    """The way in which the play's last card would become the top."""
    move = position.move
    keeps_rank = rules.cards_with.follow_suit_or_rank & ~position.level_cards[position.seat]
    named = move.suit + OR_RANK * has(keeps_rank, move.last)
    return named if has(naming_cards(rules, position), move.last) else PLAYED_UNNAMED


@plays("demand")
@inlined
def demand_after(rules: RuleTables, position: Position) -> int:
    """The rank that would be demanded after the play, or 0."""
    if has(rules.cards_with.demand, position.move.last):
        return position.move.demand
    return 0 if position.seat == position.demander else position.demand


@inlined
def matching_cards(rules: RuleTables, top: int, way: int, demand: int) -> int:
    if demand:
        return (RANK_ZERO << demand | rules.cards_with.demand) & rules.may_cover[top]
    return rules.follows[top, way]


@inlined
def set_top(rules: RuleTables, position: Position, top: int, way: int) -> None:
    position.top, position.way = top, way
    position.suit = rules.suit_after[top, way]
    position.fits = matching_cards(rules, top, way, position.demand)


@inlined
def end_turn(rules: RuleTables, position: Position) -> None:
    """For a turn that ends without a play."""
    position.drawn = position.debt = position.halted = 0
    if position.demand and position.seat == position.demander:
        position.demand = 0
        position.fits = rules.follows[position.top, position.way]
    if has(rules.frees_extra_turn, position.top) and position.suit == ANY_SUIT:
        set_top(rules, position, position.top, TURNED_UP)


@inlined
def answering_cards(rules: RuleTables, top: int, fits: int) -> int:
    return rules.answers[top] | rules.answers_if_matching[top] & fits


@plays("finish_blocked")
@inlined
def fitting_cards(rules: RuleTables, position: Position) -> int:
    """The cards that the seat to move could play, going by what everyone can see."""
    cards = position.fits
    if rules.settings.countdown and not position.demand:
        cards |= position.level_cards[position.seat] & rules.may_cover[position.top]
    if position.debt | position.halted:
        cards = answering_cards(rules, position.top, cards)
    if position.hands[position.seat].length == 1:
        cards &= ~rules.cards_with.finish_blocked
    return cards


@plays("after_draw_drawn")
@inlined
def playable_cards(rules: RuleTables, position: Position) -> int:
    cards = position.hands[position.seat].cards.once & fitting_cards(rules, position)
    if rules.settings.after_draw_drawn and position.drawn:
        cards &= 1 << position.last_drawn
    return cards


@inlined
def can_run(rules: RuleTables, position: Position) -> bool:
    return rules.settings.runs != 0 and not position.debt | position.halted | position.demand


@plays("stacking", "stack", "runs")
@compiled
def further_cards(rules: RuleTables, position: Position, card: int) -> int:
    """The cards that may follow this one within a play."""
    further = same_rank(card) * rules.settings.stacking
    rank, suit_start = card & 15, card & ~15
    if can_run(rules, position) and rank <= KING:
        ranks = 1 << rank + 1 | 1 << rank - 1 | (rank == ACE) << KING | (rank == KING) << ACE
        further |= (ranks & CLUBS) << suit_start
    return further & rules.cards_with.stack * has(rules.cards_with.stack, card)


@plays("draw_by_choice", "draw_limit")
@inlined
def can_draw(rules: RuleTables, position: Position, can_play: bool) -> bool:
    settings = rules.settings
    if position.debt | position.halted:
        return not position.halted
    if (can_play and not settings.draw_by_choice) or 0 < settings.draw_limit <= position.drawn:
        return False
    has_stock = position.stock_end > position.stock_start
    return has_stock or (settings.reshuffle != 0 and position.pile.once != 0)


@plays("pass_early")
@compiled
def can_pass(rules: RuleTables, position: Position, can_play: bool) -> bool:
    if position.debt | position.halted:
        return position.halted > 0
    if can_play and not (rules.settings.draw_by_choice and position.drawn):
        return False
    return (can_play and rules.settings.pass_early != 0) or not can_draw(rules, position, can_play)


@inlined
def can_challenge(rules: RuleTables, position: Position) -> bool:
    return (
        position.debt > 0
        and has(rules.cards_with.challenge, position.top) & position.just_played > 0
    )


@plays("cut_in")
@compiled
def can_cut_in(rules: RuleTables, position: Position) -> bool:
    """Whether `position.seat` could, if another were to move."""
    is_open = rules.settings.cut_in & position.just_played
    return is_open & has(playable_cards(rules, position), position.top) > 0
