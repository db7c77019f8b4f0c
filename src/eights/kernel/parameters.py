"""The layout of what the bots have learned, and of the network's inputs."""

from typing import Annotated, Final, TypeAlias

import numpy as np

from eights.kernel.records import Record

_Input: TypeAlias = Annotated[float, np.float32]


class Weights(Record):
    """What `hard` weighs. policies/hard.py says what each one measures."""

    card_shed: float
    points: float
    points_in_danger: float
    wild: float
    wild_in_danger: float
    wild_near_end: float
    last_wild: float
    attack: float
    attack_in_danger: float
    answer_risk: float
    answer_kept: float
    halt: float
    halt_in_danger: float
    extra_turn: float
    extra_turn_in_danger: float
    wasted_turn: float
    run_out: float
    anything_goes: float
    suit_length: float
    suit_share: float
    suit_kept: float
    suit_unseen: float
    rank_unseen: float
    rank_kept: float
    same_suit: float
    same_named_suit: float
    run: float
    stuck_wild: float
    stuck: float
    stuck_near_end: float
    void: float
    void_near_end: float
    next_is_close: float
    suits: float
    suits_near_end: float
    ranks: float
    longest: float
    cover: float
    cover_near_end: float
    links: float
    one_play_left: float
    wild_then_out: float
    stranded: float
    top_heavy: float
    finish_penalty: float
    draw: float
    draw_in_danger: float
    draw_again: float
    draw_near_end: float
    pass_: float
    pass_in_danger: float


class Odds(Record):
    """What a rival's free choice does to the odds that it holds a card. None rules a card out."""

    declined: float  # It drew or passed, and could have played this card,
    declined_special: float  # or this wild card or extra turn.
    passed_early: float  # It passed with draws to spare, and so has shown that it holds cards back.
    declined_by_habit: float  # It declined this card after that.
    unanswered: float  # It paid a debt or missed a turn that this card could have answered.
    spent_wild: float  # It played a wild card when this one would have done.
    named: float  # It named this card's suit,
    changed_to: float  # or changed to it with a card of the same rank.
    abandoned: float  # It changed away from this card's suit.
    stayed: float  # It followed suit, and could have changed with this card.
    not_stacked: float  # It could have added this card to its play.
    dearer: float  # It played a card of this suit, and this one has more points.
    effect_unused: float  # It played another card, and this one has an effect.
    wild_left_last: float  # It went down to one card, and this one is wild.


class Features(Record):
    """The network's inputs. policies/features.py says what each one measures."""

    # These are the same for every move of a turn.
    pass_early: _Input
    debt_keeps_turn: _Input
    two_decks: _Input
    by_colour: _Input
    collects: _Input
    lateness: _Input
    own_level: _Input
    rival_level: _Input
    fewest: _Input
    danger: _Input
    one_from_out: _Input
    previous_is_close: _Input
    players: _Input
    has_drawn: _Input
    draws_left: _Input
    debt: _Input
    halted: _Input
    stock: _Input
    stock_is_low: _Input
    supply: _Input
    idle: _Input
    dry_passes: _Input
    draw_fits: _Input
    one_unseen: _Input
    wilds_unseen: _Input
    attacks_unseen: _Input
    known: _Input
    known_wild: _Input
    points_held: _Input
    closest_points: _Input
    closest_share: _Input
    closest_wilds: _Input

    # These describe one move.
    is_draw: _Input
    is_pass: _Input
    cards_shed: _Input
    points_shed: _Input
    share_shed: _Input
    spends_wild: _Input
    attack: _Input
    debt_passed: _Input
    halts: _Input
    skips: _Input
    reverses: _Input
    moves_again: _Input
    same_suit: _Input
    bars_wilds: _Input
    anything_goes: _Input
    finish_penalty: _Input
    size: _Input
    near_end: _Input
    last_card: _Input
    wilds: _Input
    has_wild: _Input
    wild_finishes: _Input
    attacks: _Input
    attack_held: _Input
    defences: _Input
    extra_turns: _Input
    cannot_finish: _Input
    stranded: _Input
    doubles: _Input
    plays: _Input
    links: _Input
    lone_cards: _Input
    points_left: _Input
    points_share: _Input
    dearest: _Input
    no_play_left: _Input
    one_play_left: _Input
    two_plays_left: _Input
    suits: _Input
    longest: _Input
    cover: _Input
    mates: _Input
    extra_turns_lead_on: _Input
    suit_length: _Input
    suit_kept: _Input
    rank_kept: _Input
    stack_follows: _Input
    dearest_follows: _Input
    goes_on: _Input
    chain: _Input
    could_go_out: _Input
    answers: _Input
    suit_unseen: _Input
    rank_unseen: _Input
    stuck: _Input
    stuck_near_end: _Input
    stuck_draws: _Input
    answer_risk: _Input
    harm_risk: _Input
    out_risk: _Input
    replies: _Input
    reply_cover: _Input
    next_size: _Input
    next_is_close: _Input
    void: _Input
    next_chose_suit: _Input
    closest_void: _Input
    closest_chose_suit: _Input
    known_fits: _Input
    follows_previous: _Input
    voids: _Input
    held_in_voids: _Input


FEATURE_NAMES: Final = tuple(Features.__annotations__)
TURN_FEATURES: Final = FEATURE_NAMES.index("is_draw")
# The network has a row of weights for each feature, then its units' biases and their outputs.
NETWORK_ROWS: Final = len(FEATURE_NAMES) + 2
UNITS: Final = 96
