"""The start of a game, and the deal."""

from eights.kernel.bits import below, seed_stream
from eights.kernel.cards import add_card, begin_move, clear_cards, extend_move, has
from eights.kernel.compiling import compiled
from eights.kernel.keys import plays
from eights.kernel.layout import (
    ANY_SUIT,
    MOST_CARDS,
    NOBODY,
    PLAY,
    PLAYED_UNNAMED,
    RANK_ZERO,
    TURNED_UP,
    Position,
    RuleTables,
)
from eights.kernel.rules.effects import hand_on
from eights.kernel.rules.matching import set_top
from eights.kernel.rules.seats import seat_after, seat_players
from eights.kernel.rules.stock import shuffle_stock, stock_card, take


@compiled
def start_game(
    rules: RuleTables, position: Position, seed: int, index: int, rotate_dealer: bool
) -> None:
    """Prepare for the first `deal` of a run's game number `index`."""
    seed_stream(position, seed, index)
    position.round_number = 0
    position.active = (1 << rules.players) - 1
    position.searcher = NOBODY
    # A cut favours no seat, so one random number stands for it.
    position.dealer = index % rules.players if rotate_dealer else below(position, rules.players)
    for seat in range(rules.players):
        position.totals[seat] = 0


@plays("starter_returned", "starter_all_draw", "starter_acts")
@compiled
def deal(rules: RuleTables, position: Position) -> None:
    _start_round(rules, position)
    cards_with, has_starter = rules.cards_with, False
    while not has_starter:
        _deal_hands(rules, position)
        has_starter = _has_starter(rules, position)
    while has(cards_with.starter_returned, stock_card(position, position.stock_end - 1)):
        shuffle_stock(position)
    position.stock_end -= 1
    starter = stock_card(position, position.stock_end)
    acts = has(cards_with.starter_acts, starter)
    set_top(rules, position, starter, PLAYED_UNNAMED if acts else TURNED_UP)

    for _ in range(position.playing * has(cards_with.starter_all_draw, starter)):
        position.seat = seat_after(position, position.seat)
        take(rules, position, position.seat, 1)
    begin_move(position.move, PLAY, position.dealer)
    if acts:
        extend_move(position.move, starter)
    hand_on(rules, position, starter)


@compiled
def _start_round(rules: RuleTables, position: Position) -> None:
    if position.in_round != position.active:
        seat_players(rules, position, position.active)
    if position.round_number:
        position.dealer = position.neighbour[0, position.dealer]
    position.round_number += 1
    position.seat = position.player = position.dealer
    clear_cards(position.pile)
    position.kept = position.bluffers = position.stock_start = position.just_played = 0
    position.backwards = position.debt = position.halted = position.drawn = position.demand = 0
    position.called = position.exposed = position.dry_passes = position.idle_reshuffles = 0
    position.moves = position.is_over = position.number_out = 0
    level = rules.settings.countdown
    for seat in range(rules.players):
        position.level_cards[seat] = RANK_ZERO << level if level else 0
        position.waits[seat] = 0
        hand = position.hands[seat]
        hand.dealt_to, hand.chosen_suits, hand.not_wild = seat, 0, 0
        for suit in range(ANY_SUIT):
            hand.ruled_out[suit] = 0
        for other in range(rules.players * rules.shows_hands):
            hand.known_to[other] = 0


@plays("hand", "hand_for_two")
@compiled
def _deal_hands(rules: RuleTables, position: Position) -> None:
    each = rules.settings.hand_for_two if position.playing == 2 else rules.settings.hand
    position.largest_hand = each
    for place in range(MOST_CARDS):
        position.stock[place] = rules.fresh_deck[place]
    position.stock_end = rules.deck_size
    shuffle_stock(position)
    for seat in range(rules.players):
        hand = position.hands[seat]
        clear_cards(hand.cards)
        hand.length = each * has(position.active, seat)
        for _ in range(hand.length):
            position.stock_end -= 1
            add_card(hand.cards, stock_card(position, position.stock_end))


@compiled
def _has_starter(rules: RuleTables, position: Position) -> bool:
    place, returned = 0, rules.cards_with.starter_returned
    while place < position.stock_end and returned >> position.stock[place] & 1:
        place += 1
    return place < position.stock_end
