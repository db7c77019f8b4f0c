"""`hard`: each move gets a weighted sum of rules of thumb, and the highest is made.

It reads its own hand, the pile, the size of each hand and `ruled_out`, and nothing else.
"""

from typing import Any, Final

from eights.kernel.bits import count, lowest
from eights.kernel.compiling import compiled
from eights.kernel.layout import (
    ANY_SUIT,
    CARDS_SHIFT,
    DRAW,
    PASS,
    RANK_ZERO,
    Position,
    RuleTables,
)
from eights.kernel.policies.hands import (
    answer_risk,
    hand_after,
    last_cards,
    list_plays,
    look_around,
    number_held,
    plays_needed,
    ranks_of,
    rival_fit,
    sparing_wilds,
    stackable_cards,
    suits_of,
)
from eights.kernel.rules.effects import next_turn, sum_over
from eights.kernel.rules.matching import (
    answering_cards,
    can_draw,
    can_pass,
    naming_cards,
    top_after,
)

GOING_OUT: Final = 1e6
_WORK: Final = 3  # Weighing a play takes about as long as making this many moves.


@compiled
def hard_move(rules: RuleTables, position: Position, options: int) -> int:
    """The move for a hand with playable cards."""
    stackable = stackable_cards(rules, position)
    has_forms = options & (naming_cards(rules, position) | stackable)
    if not (rules.draw_by_choice or options & options - 1 or has_forms):
        return lowest(options) << CARDS_SHIFT
    look_around(rules, position)
    lasts = last_cards(sparing_wilds(position, options), stackable)
    plays = list_plays(rules, position, options, lasts)
    if plays == 1 and not rules.draw_by_choice:
        return int(position.plays[0])

    weigh, danger = rules.weights[position.seat], 1 / position.size[position.closest]
    best, best_merit = _best_refusal(rules, position, weigh, danger)
    for place in range(plays):
        position.work += _WORK
        merit = _play_merit(rules, position, weigh, position.plays[place], danger)
        if merit > best_merit:
            best, best_merit = position.plays[place], merit
    return best


@compiled
def _best_refusal(
    rules: RuleTables, position: Position, weigh: Any, danger: float
) -> tuple[int, float]:
    """The better of drawing and passing by choice, with its merit."""
    move, merit, seat = DRAW, -GOING_OUT, position.seat
    if not rules.draw_by_choice or position.debt | position.halted:
        return move, merit
    size = position.size[seat]
    kept = _hand_merit(rules, position, weigh, position.hand[seat], position.twice[seat], size)
    if can_draw(rules, position, True):
        merit = kept + weigh.draw + weigh.draw_in_danger * danger
        merit += weigh.draw_again * position.drawn + weigh.draw_near_end / size
    passing = kept + weigh.pass_ + weigh.pass_in_danger * danger
    if can_pass(rules, position, True) and passing > merit:
        move, merit = PASS, passing
    return move, merit


@compiled
def _play_merit(
    rules: RuleTables, position: Position, weigh: Any, move: int, danger: float
) -> float:
    cards, wild = move >> CARDS_SHIFT, position.wild
    hand, twice, left, played, points = hand_after(rules, position, cards)
    top, way = top_after(rules, position, move)
    if not left and not rules.draws >> top & 1:
        return float(GOING_OUT * rules.finish_times[top])
    follower, _, debt, halted = next_turn(rules, position, cards, played, position.top)
    suit, fits = rules.suit_after[top, way], rules.follows[top, way]

    near_end, wilds = 1 / max(left, 1), count(played & wild)
    merit: float = weigh.card_shed * (position.size[position.seat] - left)
    merit += points * rules.point_worth * (weigh.points + weigh.points_in_danger * danger)
    merit += wilds * (weigh.wild + weigh.wild_in_danger * danger + weigh.wild_near_end * near_end)
    merit += weigh.last_wild * ((wilds > 0) & (hand & wild == 0))
    merit += weigh.finish_penalty * (left == 0) * rules.finish_penalty
    merit += _hand_merit(rules, position, weigh, hand, twice, left)
    if played & ~rules.plain:
        attack = debt + sum_over(rules.others_draw, cards)
        merit += attack * (weigh.attack + weigh.attack_in_danger * danger)
        merit += halted * (weigh.halt + weigh.halt_in_danger * danger)
        answers = answering_cards(rules, top, fits) if debt | halted else 0
        if hand & answers:
            merit += weigh.answer_kept
        else:
            merit += weigh.answer_risk * answer_risk(position, follower, answers)

    length = number_held(hand, twice, rules.suit_cards[suit] & ~wild) * (suit != ANY_SUIT)
    merit += length * (weigh.suit_length + weigh.suit_share * near_end)
    merit += weigh.suit_kept * (length > 0) + weigh.anything_goes * (suit == ANY_SUIT)
    is_named = rules.names_suit >> position.top & 1
    merit += (suit == position.suit) * (weigh.same_suit + weigh.same_named_suit * is_named)
    merit += weigh.rank_kept * (hand & RANK_ZERO << (top & 15) & ~wild != 0)

    if follower != position.seat:
        stuck, blocking = _blocking_merit(rules, position, weigh, follower, suit, fits)
        merit += stuck * (weigh.run * min(length, 3) + weigh.stuck_wild * wilds)
        return float(merit + blocking)
    follow_ups = hand & (fits | wild & rules.may_cover[top]) & ~(rules.blocked if left == 1 else 0)
    if not follow_ups:
        return float(merit + weigh.wasted_turn)
    merit += weigh.extra_turn + weigh.extra_turn_in_danger * danger
    return float(merit + weigh.run_out * (plays_needed(rules, hand & ~rules.again) <= 1))


@compiled
def _blocking_merit(
    rules: RuleTables, position: Position, weigh: Any, rival: int, suit: int, fits: int
) -> tuple[float, float]:
    """The chance that the next player cannot follow, and what that is worth."""
    in_suit, others, stuck = rival_fit(rules, position, rival, suit, fits)
    closeness = 1 / position.size[rival]
    void = min(position.ruled_out[rival, suit], position.size[rival]) * closeness
    merit: float = stuck * (weigh.stuck + weigh.stuck_near_end * closeness)
    merit += void * (weigh.void + weigh.void_near_end * closeness)
    merit += 4 * (weigh.suit_unseen * in_suit + weigh.rank_unseen * others)
    return stuck, float(merit + weigh.next_is_close * closeness)


@compiled
def _hand_merit(
    rules: RuleTables, position: Position, weigh: Any, hand: int, twice: int, size: int
) -> float:
    """How easy these cards will be to get rid of."""
    tame, unseen = hand & ~position.wild, position.unseen
    ranks = ranks_of(tame)
    suits, longest, covered = suits_of(tame)
    # The share of the tops to come that the hand could follow.
    cover = count(unseen & (covered | ranks * RANK_ZERO)) / (count(unseen) + 1)
    near_end = 1 / max(size, 1)
    merit: float = suits * (weigh.suits + weigh.suits_near_end * near_end)
    merit += cover * (weigh.cover + weigh.cover_near_end * near_end)
    merit += weigh.ranks * count(ranks) + weigh.longest * longest * near_end
    merit += weigh.links * min(count(tame) - count(ranks), 1)

    finishers = hand & ~(rules.blocked | rules.draws)
    plays = plays_needed(rules, finishers & tame)
    merit += weigh.stranded * (finishers == 0)
    merit += weigh.top_heavy * (number_held(hand, twice, ~finishers) > plays)
    last_play = weigh.wild_then_out if hand & position.wild else weigh.one_play_left
    return float(merit + (plays == 1) * last_play)
