"""How cards, moves, rules and positions lie in memory.

A card is a number from 1 to 61: sixteen times its suit, plus its rank from 1. The jokers have rank
14, beside the first two suits. A set of cards has those bits set. With two decks, a second set
holds the cards of which there are two.

A play is its cards, six bits each with the last card lowest, then one bit for a forgotten call
and two for the named suit. The two moves without cards are DRAW and PASS.
"""

from types import SimpleNamespace
from typing import Any, Final, TypeAlias

import numpy as np

RuleTables: TypeAlias = Any  # A record of dtype RULE_TABLES.
Position: TypeAlias = Any  # A record of dtype POSITION.
Array: TypeAlias = np.ndarray[Any, Any]

SEATS: Final = 10
CODES: Final = 64
MOST_CARDS: Final = 108
MOST_PLAYS: Final = 46  # That a policy weighs in one turn.
NOBODY: Final = -1

CLUBS: Final = 0x3FFE  # Shift by 16 for each further suit.
RANK_ZERO: Final = 0x0001_0001_0001_0001  # Shift by a rank for its cards.
JOKER_RANK: Final = 14
ANY_SUIT: Final = 4  # The suit to follow when anything goes.
# How a card came to be the top. A play that names a suit has that suit's number.
PLAYED_UNNAMED, TURNED_UP = 4, 5

DRAW: Final = 0
PASS: Final = 1
SUIT_BITS: Final = 3
NO_CALL: Final = 4
CARDS_SHIFT: Final = 3
CARD_WIDTH: Final = 6
CARD_BITS: Final = 63

# The policies. CASUAL is HARD with some random plays. BRISK and PATIENT are the policy network.
RANDOM, GREEDY, HARD, CASUAL, BRISK, PATIENT = range(6)

# What `hard` weighs. policies/hard.py says what each one measures.
_WEIGHT_NAMES: Final = """
    card_shed points points_in_danger
    wild wild_in_danger wild_near_end last_wild
    attack attack_in_danger answer_risk answer_kept halt halt_in_danger
    extra_turn extra_turn_in_danger wasted_turn run_out anything_goes
    suit_length suit_share suit_kept suit_unseen rank_unseen rank_kept
    same_suit same_named_suit run stuck_wild stuck stuck_near_end void void_near_end next_is_close
    suits suits_near_end ranks longest cover cover_near_end links
    one_play_left wild_then_out stranded top_heavy finish_penalty
    draw draw_in_danger draw_again draw_near_end pass_ pass_in_danger
"""
WEIGHTS: Final = np.dtype([(name, np.float64) for name in _WEIGHT_NAMES.split()])

# What a rival's free choice does to the odds that it holds a card. None rules a card out.
_ODDS_NAMES: Final = (
    "declined",  # It drew or passed, and could have played this card,
    "declined_special",  # or this wild card or extra turn.
    "passed_early",  # It passed with draws to spare, and so has shown that it holds cards back.
    "declined_by_habit",  # It declined this card after that.
    "unanswered",  # It paid a debt or missed a turn that this card could have answered.
    "spent_wild",  # It played a wild card when this one would have done.
    "named",  # It named this card's suit,
    "changed_to",  # or changed to it with a card of the same rank.
    "abandoned",  # It changed away from this card's suit.
    "stayed",  # It followed suit, and could have changed with this card.
    "not_stacked",  # It could have added this card to its play.
    "dearer",  # It played a card of this suit, and this one has more points.
    "effect_unused",  # It played another card, and this one has an effect.
    "wild_left_last",  # It went down to one card, and this one is wild.
)
ODDS: Final = np.dtype([(name, np.float64) for name in _ODDS_NAMES])

# The policy network's inputs. policies/features.py says what each one measures.
_TURN_FEATURES: Final = """
    pass_early debt_keeps_turn two_decks by_colour collects lateness own_level rival_level
    fewest danger one_from_out previous_is_close players has_drawn draws_left debt halted
    stock stock_is_low supply idle dry_passes draw_fits one_unseen wilds_unseen attacks_unseen
    known known_wild points_held closest_points closest_share closest_wilds
"""
_MOVE_FEATURES: Final = """
    is_draw is_pass cards_shed points_shed share_shed spends_wild attack debt_passed halts skips
    reverses moves_again same_suit bars_wilds anything_goes finish_penalty
    size near_end last_card wilds has_wild wild_finishes attacks attack_held defences extra_turns
    cannot_finish stranded doubles plays links lone_cards points_left points_share dearest
    no_play_left one_play_left two_plays_left suits longest cover mates extra_turns_lead_on
    suit_length suit_kept rank_kept stack_follows dearest_follows goes_on chain could_go_out answers
    suit_unseen rank_unseen stuck stuck_near_end stuck_draws answer_risk harm_risk out_risk
    replies reply_cover next_size next_is_close void
    next_chose_suit closest_void closest_chose_suit known_fits follows_previous voids held_in_voids
"""
TURN_FEATURES: Final = len(_TURN_FEATURES.split())
FEATURE_NAMES: Final = (*_TURN_FEATURES.split(), *_MOVE_FEATURES.split())
FEATURES: Final = np.dtype([(name, np.float32) for name in FEATURE_NAMES])
# The network has a row of weights for each feature, then its units' biases and their outputs.
UNITS: Final = 96
NETWORK_ROWS: Final = (*FEATURE_NAMES, "bias", "output")
# The value network's rows are alike, with the features of two seats.
VALUE_UNITS: Final = 48


def _numbers(names: str, *shape: int) -> list[tuple[str, type, tuple[int, ...]]]:
    return [(name, np.int64, shape) for name in names.split()]


# rules/tables.py says which key of the rules each of these comes from.
RULE_TABLES: Final = np.dtype(
    [
        ("networks", np.float32, (2, len(NETWORK_ROWS), UNITS)),  # BRISK's and PATIENT's.
        *_numbers("draw_limit draw_by_choice pass_early reshuffle stacking reverse_for_two"),
        *_numbers("only_drawn draw_ends_turn debt_keeps_turn by_colour"),
        *_numbers("call_at call_on_reaching call_penalty finish_penalty countdown"),
        *_numbers("winner_collects counts_wins highest_wins target rounds eliminate"),
        *_numbers("max_moves max_idle_reshuffles hand hand_for_two players decks"),
        *_numbers("usual_moves"),  # Most rounds take fewer, going by the size of the deal.
        # Sets of cards. A `plain` card does nothing but hand the turn on.
        *_numbers("deck anywhere names_suit frees_next frees_extra_turn stack"),
        *_numbers("blocked draws multiplies returned all_draw acts"),
        *_numbers("plain skip halts reverse again attacks debts defences"),
        *_numbers("suit_cards", ANY_SUIT + 1),
        # A number for each card.
        *_numbers("points finish_times others_draw next_draws", CODES),
        # For each top: the cards that `not_on` lets cover it, those that answer it whether they
        # match or not, and those that answer it if they match.
        *_numbers("may_cover answers answers_if_matching", CODES),
        # For each top and each way to get there: the cards that match, and the suit to follow.
        *_numbers("follows suit_after", CODES, TURNED_UP + 1),
        ("point_worth", np.float64),  # One point, as a share of the average card's.
        ("weights", WEIGHTS, (SEATS,)),
        ("odds", ODDS),
        ("cards", np.uint8, (MOST_CARDS,)),
    ],
    align=True,
)

POSITION: Final = np.dtype(
    [
        # Hidden: a policy may read only its own seat's hand, and `last_drawn` on its own turn.
        *_numbers("hand twice", SEATS),
        *_numbers("last_drawn"),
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
        *_numbers("top suit fits"),  # `fits` is the set of cards that match, levels aside.
        *_numbers("seat backwards debt halted drawn called dry_passes idle_reshuffles"),
        *_numbers("moves last_move largest_hand is_over went_out"),
        *_numbers("round dealer active playing"),  # `active` is a set of `playing` seats.
        *_numbers("size policy held totals", SEATS),
        *_numbers("level_cards", SEATS),  # The cards of the rank that is a seat's level.
        *_numbers("neighbour", 2, SEATS),  # The next active seat, clockwise and backwards.
        # How many of a hand's cards seem not to be of a suit.
        ("ruled_out", np.int8, (SEATS, ANY_SUIT + 1)),
        *_numbers("not_wild", SEATS),  # And how many seem not to be wild.
        ("chosen_suits", np.int8, (SEATS,)),  # A bit for the suit that a hand last changed to.
        *_numbers("kept"),  # Cards that were in hands at the latest reshuffle, and still are.
        *_numbers("holds_back"),  # The seats that inference has seen keep a playable card back.
        *_numbers("work"),  # A count that grows about as the time spent does.
        # Room for the mover's policy to work in. The two places beyond are for DRAW and PASS.
        *_numbers("plays", MOST_PLAYS + 2),
        *_numbers("unseen closest wild extra_turn_cards chain_cards dearest_cards followable"),
        *_numbers("points_held closest_points hand_described size_described"),
        # What `guess_hand` last made of a rival's cards.
        *_numbers("guessed sure_cards"),
        *_numbers("guessed_cards", ANY_SUIT + 1),
        ("guessed_rates", np.float64, (ANY_SUIT + 1,)),
        ("features", FEATURES),
        ("turn_sums", np.float32, (UNITS,)),
        ("value_sums", np.float32, (VALUE_UNITS,)),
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


def blank(dtype: np.dtype[Any]) -> Any:
    """A record of zeros."""
    return np.zeros(1, dtype)[0]


def uncompiled(value: Any) -> Any:
    """A copy of a record on which kernel functions run as ordinary Python.

    Its whole numbers are Python's, because NumPy's narrow ones would overflow in a shift.
    """
    if value.dtype.names and value.ndim:
        return [uncompiled(record) for record in value]
    if value.dtype.names:
        return SimpleNamespace(**{name: uncompiled(value[name]) for name in value.dtype.names})
    if value.ndim and value.dtype == np.float32:
        return value.copy()
    return value.astype(object) if value.ndim > 1 else value.tolist()
