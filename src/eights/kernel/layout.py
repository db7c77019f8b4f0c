"""How cards, moves, rules and positions lie in memory.

A card is a number from 1 to 61: sixteen times its suit, plus its rank from 1. The jokers have rank
14, beside the first two suits. A set of cards, or of seats, has their bits set.
"""

from typing import Annotated, Final, TypeAlias

import numpy as np

from eights.kernel import keys
from eights.kernel.keys import BY_CARD, CARDS_WITH, SETTINGS, Numbers, NumbersByCard
from eights.kernel.parameters import NETWORK_ROWS, UNITS, Features, Odds, Weights
from eights.kernel.records import Array, Grid, Record

SEATS: Final = 10
CODES: Final = keys.CODES
MOST_COPIES: Final = 4
MOST_CARDS: Final = 54 * MOST_COPIES
MOST_PLAYS: Final = 46  # That a policy weighs in one turn,
LISTED_CARDS: Final = 2 * MOST_CARDS  # and the cards in them all.
NOBODY: Final = -1

CLUBS: Final = 0x3FFE  # Shift by 16 for each further suit.
RANK_ZERO: Final = 0x0001_0001_0001_0001  # Shift by a rank for its cards.
ACE, KING, JOKER_RANK = 1, 13, 14
ANY_SUIT: Final = 4  # The suit to follow when anything goes.
# The ways for a card to become the top. A play that names a suit has that suit's number, plus
# OR_RANK if the top's rank matches too.
PLAYED_UNNAMED, TURNED_UP, OR_RANK = 4, 5, 6
WAYS: Final = OR_RANK + 4

# The kinds of move. WAIT declines a move out of turn, and is never made.
DRAW, PASS, PLAY, CHALLENGE, CATCH, CALL, WAIT = range(7)

# The policies. CASUAL is HARD with some random plays. BRISK and PATIENT are the policy network.
RANDOM, GREEDY, HARD, CASUAL, BRISK, PATIENT = range(6)

_BySeat: TypeAlias = Annotated[list[int], SEATS]
_ByCard: TypeAlias = Annotated[list[int], CODES]
_CardList: TypeAlias = Annotated[list[int], np.uint8, MOST_CARDS]
_Short: TypeAlias = Annotated[int, np.int16]


class Cards(Record):
    """A count of each card, as the sets of those that are there at least so often."""

    once: int
    twice: int
    three_times: int
    four_times: int


class Hand(Record):
    """A seat's cards and what is known of them. It all goes along when hands change places."""

    cards: Cards  # Hidden: a policy may read only its own.
    length: int
    dealt_to: int
    known_to: _BySeat  # The cards that each seat has seen in it. A policy may read its own entry.
    ruled_out: Annotated[list[int], np.int16, ANY_SUIT + 1]  # How many seem not to be of a suit,
    not_wild: _Short  # and how many seem not to be wild.
    chosen_suits: _Short  # A bit for the suit that it last changed to.


class Move(Record):
    kind: int
    seat: int
    suit: int  # It counts only if the last card names one.
    demand: int  # A rank, or 0.
    swap: int  # A seat. It counts only if the last card swaps hands.
    calls: int
    length: int
    last: int
    played: int  # The set of its cards.
    acting: int  # The set of those at its end that have the last card's rank,
    first_acting: int  # and where they start.
    cards: _CardList


class Candidate(Record):
    """A move that a policy weighs. Its cards lie in `Position.listed_cards`."""

    kind: _Short
    start: _Short
    length: _Short
    suit: _Short
    demand: _Short


class RuleTables(Record):
    networks: Annotated[Array, np.float32, 2, NETWORK_ROWS, UNITS]  # BRISK's and PATIENT's.
    weights: Annotated[list[Weights], SEATS]
    odds: Odds

    # The keys of the rules, as keys.py names them.
    settings: Annotated[Numbers, SETTINGS]
    cards_with: Annotated[
        Numbers, CARDS_WITH
    ]  # A set. For a number or a list, any but the default.
    by_card: Annotated[NumbersByCard, BY_CARD]  # A list of ranks or cards is a set of cards.

    players: int
    partner: _BySeat  # Without partners, the seat itself.
    last_round: int
    highest_wins: int
    max_idle_reshuffles: int
    shows_hands: int  # Whether a player can come to know another's cards.
    usual_moves: int  # Most rounds take fewer, going by the size of the deal.
    point_worth: float  # One point, as a share of the average card's.

    deck: Cards
    deck_size: int
    fresh_deck: _CardList
    suit_cards: Annotated[list[int], ANY_SUIT + 1]

    # Sets of cards.
    plain: int  # They do nothing but hand the turn on.
    names_suit: int
    frees_extra_turn: int
    finishers: int  # A hand can go out on them.
    attacks: int
    defences: int

    # For each top.
    may_cover: _ByCard  # The cards that `not_on` lets cover it.
    answers: _ByCard  # Those that answer it whether they match or not,
    answers_if_matching: _ByCard  # and those that answer it if they match.
    follows: Annotated[Grid, CODES, WAYS]  # For each way to get there, the cards that match,
    suit_after: Annotated[Grid, CODES, WAYS]  # and the suit to follow.


class Position(Record):
    hands: Annotated[list[Hand], SEATS + 1]  # The last is room for an exchange.

    # Hidden: a policy may read only `last_drawn`, and on its own turn.
    last_drawn: int
    left_by_play: int  # The set of cards that the latest play left.
    stock: _CardList
    rng: np.uint64
    shuffle: np.uint64  # The seed of the stock's order,
    unsettled: int  # and how many of its first places are not yet in that order.

    # The stock lies from `stock_start` up to `stock_end`, with the next card last.
    stock_start: int
    stock_end: int
    reshuffled: int  # The size of the latest new stock.
    # In a search this seat draws from the other end, so that the moves being compared
    # give everyone the same cards for as long as possible.
    searcher: int

    pile: Cards  # Without the top.
    top: int
    way: int
    suit: int
    fits: int  # The set of cards that match, levels aside.
    demand: int  # A rank, or 0.
    demander: int

    # The latest play. The dealer counts as the starter's player.
    player: int
    just_played: int  # Nobody has drawn, passed or challenged since.
    suit_before: int  # The suit that was in force.
    left_in: int  # The hand that made it, by `dealt_to`.

    seat: int
    backwards: int
    debt: int
    halted: int  # How many halts.
    drawn: int
    called: int  # A set of seats.
    exposed: int  # A set of at most one.
    waits: _BySeat
    level_cards: _BySeat  # The cards of the rank that is a seat's level.

    dry_passes: int
    idle_reshuffles: int
    moves: int
    largest_hand: int
    is_over: int
    out: _BySeat  # The finishing order,
    number_out: int  # and its length.

    round_number: int
    dealer: int
    active: int  # The set of seats dealt into the round,
    in_round: int  # those of them that have not gone out,
    playing: int  # and how many they are.
    neighbour: Annotated[Grid, 2, SEATS]  # The next seat in the round, clockwise and backwards.
    held: _BySeat  # The points in each hand, once the round is scored.
    totals: _BySeat

    policy: _BySeat
    kept: int  # Cards that were in hands at the latest reshuffle, and still are.
    holds_back: int  # The seats that inference has seen keep a playable card back.
    bluffers: int  # The seats that a challenge has found out in this round.
    work: int  # A count that grows about as the time spent does.

    move: Move  # The one that is being weighed or made.

    # Room for the mover's policy to work in.
    candidates: Annotated[list[Candidate], MOST_PLAYS + 2]  # With a draw and a pass.
    listed: int
    listed_cards: Annotated[list[int], np.uint8, LISTED_CARDS]
    listed_length: int
    left: Cards  # What the move would leave.
    unseen: int
    closest: int
    wild: int
    extra_turn_cards: int
    chain_cards: int
    dearest_cards: int
    followable: int
    points_held: int
    closest_points: int
    hand_described: int
    size_described: int
    features: Features
    turn_sums: Annotated[Array, np.float32, UNITS]

    # What `estimate_hand` last made of a rival's cards.
    estimated: int
    sure_cards: int
    estimated_cards: Annotated[list[int], ANY_SUIT + 1]
    estimated_rates: Annotated[list[float], ANY_SUIT + 1]


class RoundFacts(Record):
    """What a bulk run reports of each round."""

    game: int
    moves: _Short
    dealer: _Short
    first_out: _Short  # Or NOBODY.
    largest_hand: _Short
    winners: _Short  # A set of seats, empty until the game ends.
    blocked: Annotated[bool, np.bool_]
    points: Annotated[list[int], np.int32, SEATS]
