"""How cards, moves, rules and positions lie in memory.

A card is a number from 1 to 61: sixteen times its suit, plus its rank from 1. A set of cards has
that bit set. With two decks, a second set holds the cards of which there are two.

A play is its cards, six bits each with the last card lowest, then one bit for a forgotten call
and two for the named suit. The two moves without cards are DRAW and PASS.
"""

from typing import Any, Final, TypeAlias

import numpy as np

Table: TypeAlias = Any  # A record of dtype TABLE.
Position: TypeAlias = Any  # A record of dtype POSITION.
Array: TypeAlias = np.ndarray[Any, Any]

SEATS: Final = 10
CODES: Final = 64
MOST_CARDS: Final = 104
NOBODY: Final = -1

CLUBS: Final = 0xFFFF  # Shift by 16 for each further suit.
RANK_ZERO: Final = 0x0001_0001_0001_0001  # Shift by a rank for its four cards.

DRAW: Final = 0
PASS: Final = 1
SUIT_BITS: Final = 3
NO_CALL: Final = 4
CARDS_SHIFT: Final = 3
CARD_WIDTH: Final = 6
CARD_BITS: Final = 63

RANDOM, GREEDY, HARD = range(3)

# What `hard` weighs. `hard.py` says what each one measures.
_WEIGHT_NAMES: Final = """
    card_shed points points_in_danger
    wild wild_in_danger wild_near_end last_wild
    attack attack_in_danger extra_turn extra_turn_in_danger wasted_turn run_out
    suit_length suit_share suit_kept suit_unseen rank_unseen rank_kept
    same_suit same_named_suit run stuck_wild stuck stuck_near_end void void_near_end next_is_close
    suits suits_near_end ranks longest cover cover_near_end links
    one_play_left wild_then_out stranded top_heavy
    draw draw_in_danger draw_again draw_near_end pass_ pass_in_danger
"""
WEIGHTS: Final = np.dtype([(name, np.float64) for name in _WEIGHT_NAMES.split()])


def _numbers(names: str, *shape: int) -> list[tuple[str, type, tuple[int, ...]]]:
    return [(name, np.int64, shape) for name in names.split()]


SETTINGS: Final = (
    "draw_limit draw_by_choice pass_early reshuffle stacking call_at call_penalty "
    "target rounds eliminate max_moves hand hand_for_two"
)

TABLE: Final = np.dtype(
    [
        *_numbers(SETTINGS),
        *_numbers("players decks winner_collects"),
        # Sets of cards. A `plain` card does nothing but hand the turn on.
        *_numbers("deck plain wild stack blocked draws returned all_draw skip reverse again"),
        *_numbers("points others_draw next_draws", CODES),
        *_numbers("follows", CODES),  # What may go on each card as a starter,
        *_numbers("follows_play", CODES, 4),  # as a play with each suit, named if it is wild,
        *_numbers("answers", CODES),  # and, of those, while there is a debt.
        ("point_worth", np.float64),  # One point, as a share of the average card's.
        ("weights", WEIGHTS, (SEATS,)),
        ("cards", np.uint8, (MOST_CARDS,)),
    ],
    align=True,
)

POSITION: Final = np.dtype(
    [
        # Hidden: a policy may read only its own seat's hand.
        *_numbers("hand twice", SEATS),
        ("stock", np.uint8, (MOST_CARDS,)),
        ("rng", np.uint64),
        ("shuffle", np.uint64),  # The seed of the stock's order,
        *_numbers("unsettled"),  # and how many of its first places are not yet in that order.
        # The stock lies from `stock_start` up to `stock_end`, with the next card last.
        *_numbers("stock_start stock_end"),
        *_numbers("reshuffled"),  # The size of the latest new stock.
        # In a search this seat draws from the other end, so that the moves being compared
        # give everyone the same cards for as long as possible.
        *_numbers("searcher"),
        *_numbers("pile pile_twice"),  # Without the top.
        *_numbers("top suit fits"),  # `fits` is the set of cards that match.
        *_numbers("seat backwards debt drawn called dry_passes idle_reshuffles"),
        *_numbers("moves last_move largest_hand is_over went_out"),
        *_numbers("round dealer active playing"),  # `active` is a set of `playing` seats.
        *_numbers("size level held totals", SEATS),
        ("neighbour", np.int8, (2, SEATS)),  # The next active seat, clockwise and backwards.
        ("ruled_out", np.int8, (SEATS, 4)),  # How many of a hand's cards seem not to be of a suit.
    ],
    align=True,
)

# What a bulk run reports of each round. `winners` is a set of seats, empty until the game ends.
ROUND_FACTS: Final = np.dtype(
    [
        ("game", np.int64),
        *((name, np.int16) for name in ("moves", "dealer", "went_out", "largest_hand", "winners")),
        ("blocked", np.bool_),
        ("points", np.int32, (SEATS,)),
    ],
    align=True,
)
