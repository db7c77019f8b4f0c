"""`hard`: each move gets a weighted sum of rules of thumb, and the highest is made.

It reads its own hand, the pile, the size of each hand, its voids and what it has seen of it.
"""

from typing import Final

from eights.kernel.bits import count, lowest
from eights.kernel.cards import copy_cards, extend_move, has, number_among, ranks_of, same_rank
from eights.kernel.compiling import compiled
from eights.kernel.layout import ANY_SUIT, DRAW, PASS, RANK_ZERO, Position, RuleTables
from eights.kernel.policies.candidates import (
    last_cards,
    list_move,
    list_plays,
    stackable_cards,
    start_list,
    take_candidate,
)
from eights.kernel.policies.hands import (
    chance_of_holding,
    leave_cards,
    look_around,
    match_after,
    plays_needed,
    rival_fit,
    sparing_wilds,
    suits_of,
)
from eights.kernel.policies.tactics import has_tactics, tactical_merit
from eights.kernel.rules.effects import acting_sum, next_turn
from eights.kernel.rules.matching import answering_cards, can_draw, can_pass, naming_cards

GOING_OUT: Final = 1e6
_WORK: Final = 3  # Weighing a play takes about as long as making this many moves.


@compiled
def hard_move(rules: RuleTables, position: Position, options: int, in_turn: bool) -> None:
    """The move for a hand with playable cards."""
    cards_with, stackable = rules.cards_with, stackable_cards(rules, position)
    may_refuse = in_turn and rules.settings.draw_by_choice != 0
    with_forms = (
        naming_cards(rules, position) | stackable | cards_with.demand | cards_with.hands_swap
    )
    if not (may_refuse or rules.settings.runs or options & (options - 1 | with_forms)):
        extend_move(position.move, lowest(options))
        return
    look_around(rules, position)
    start_list(rules, position, options)
    list_plays(rules, position, options, last_cards(sparing_wilds(position, options), stackable))

    plays, best, best_merit = position.listed, 0, -GOING_OUT
    if may_refuse and not position.debt | position.halted:
        kind, best_merit = _best_refusal(rules, position)
        best = plays
        list_move(position, kind, 0, 0, 0)
    for number in range(plays if plays > 1 or may_refuse else 0):
        position.work += _WORK
        take_candidate(position, number)
        merit = _play_merit(rules, position)
        if merit > best_merit:
            best, best_merit = number, merit
    take_candidate(position, best)


@compiled
def _best_refusal(rules: RuleTables, position: Position) -> tuple[int, float]:
    """The better of drawing and passing by choice, with its merit."""
    weigh, hand = rules.weights[position.seat], position.hands[position.seat]
    kind, merit, danger = DRAW, -GOING_OUT, 1 / position.hands[position.closest].length
    copy_cards(hand.cards, position.left)
    kept = _hand_merit(rules, position, hand.length)
    if can_draw(rules, position, True):
        merit = kept + weigh.draw + weigh.draw_in_danger * danger
        merit += weigh.draw_again * position.drawn + weigh.draw_near_end / hand.length
    passing = kept + weigh.pass_ + weigh.pass_in_danger * danger
    if can_pass(rules, position, True) and passing > merit:
        kind, merit = PASS, passing
    return kind, merit


@compiled
def _play_merit(rules: RuleTables, position: Position) -> float:
    weigh, move, wild = rules.weights[position.seat], position.move, position.wild
    left, points = leave_cards(rules, position)
    hand, played, top = position.left.once, move.played, move.last
    if not left and not has(rules.cards_with.finish_draws, top):
        return GOING_OUT * rules.by_card.finish_times[top]
    follower, _, debt, halts = next_turn(rules, position, position.top)
    suit, fits = match_after(rules, position)
    danger, halted = 1 / position.hands[position.closest].length, min(halts, 1)

    near_end, wilds = 1 / max(left, 1), count(played & wild)
    merit = weigh.card_shed * move.length
    if has_tactics(rules):
        merit += tactical_merit(rules, position, left)
    merit += points * rules.point_worth * (weigh.points + weigh.points_in_danger * danger)
    merit += wilds * (weigh.wild + weigh.wild_in_danger * danger + weigh.wild_near_end * near_end)
    merit += weigh.last_wild * ((wilds > 0) & (hand & wild == 0))
    merit += weigh.finish_penalty * (left == 0) * rules.settings.finish_penalty
    merit += _hand_merit(rules, position, left)
    if move.acting & ~rules.plain:
        attack = debt + acting_sum(move, rules.by_card.others_draw)
        merit += attack * (weigh.attack + weigh.attack_in_danger * danger)
        merit += halted * (weigh.halt + weigh.halt_in_danger * danger)
        answers = answering_cards(rules, top, fits) if debt | halted else 0
        if hand & answers:
            merit += weigh.answer_kept
        else:
            merit += weigh.answer_risk * chance_of_holding(position, follower, answers, 1.0)

    length = number_among(position.left, rules.suit_cards[suit] & ~wild) * (suit != ANY_SUIT)
    merit += length * (weigh.suit_length + weigh.suit_share * near_end)
    merit += weigh.suit_kept * (length > 0) + weigh.anything_goes * (suit == ANY_SUIT)
    is_named = has(rules.names_suit, position.top)
    merit += (suit == position.suit) * (weigh.same_suit + weigh.same_named_suit * is_named)
    merit += weigh.rank_kept * (hand & same_rank(top) & ~wild != 0)

    if follower != position.seat:
        stuck, blocking = _blocking_merit(rules, position, follower, suit, fits)
        merit += stuck * (weigh.run * min(length, 3) + weigh.stuck_wild * wilds)
        # A partner who cannot follow is as bad as a rival who can.
        return merit - blocking if follower == rules.partner[position.seat] else merit + blocking
    follow_ups = hand & (fits | wild & rules.may_cover[top])
    if left == 1:
        follow_ups &= ~rules.cards_with.finish_blocked
    if not follow_ups:
        return merit + weigh.wasted_turn
    merit += weigh.extra_turn + weigh.extra_turn_in_danger * danger
    return merit + weigh.run_out * (plays_needed(rules, hand & ~rules.cards_with.again) <= 1)


@compiled
def _blocking_merit(
    rules: RuleTables, position: Position, rival: int, suit: int, fits: int
) -> tuple[float, float]:
    """The chance that the next player cannot follow, and what that is worth."""
    weigh = rules.weights[position.seat]
    in_suit, others, stuck = rival_fit(rules, position, rival, suit, fits)
    closeness = 1 / position.hands[rival].length
    void = min(position.hands[rival].ruled_out[suit], position.hands[rival].length) * closeness
    merit = stuck * (weigh.stuck + weigh.stuck_near_end * closeness)
    merit += void * (weigh.void + weigh.void_near_end * closeness)
    merit += 4 * (weigh.suit_unseen * in_suit + weigh.rank_unseen * others)
    return stuck, merit + weigh.next_is_close * closeness


@compiled
def _hand_merit(rules: RuleTables, position: Position, size: int) -> float:
    """How easy the cards in `position.left` will be to get rid of."""
    weigh, hand = rules.weights[position.seat], position.left.once
    tame, unseen = hand & ~position.wild, position.unseen
    ranks = ranks_of(tame)
    suits, longest, covered = suits_of(tame)
    # The share of the tops to come that the hand could follow.
    cover = count(unseen & (covered | ranks * RANK_ZERO)) / (count(unseen) + 1)
    near_end = 1 / max(size, 1)
    merit = suits * (weigh.suits + weigh.suits_near_end * near_end)
    merit += cover * (weigh.cover + weigh.cover_near_end * near_end)
    merit += weigh.ranks * count(ranks) + weigh.longest * longest * near_end
    merit += weigh.links * min(count(tame) - count(ranks), 1)

    finishers = hand & rules.finishers
    plays = plays_needed(rules, finishers & tame)
    merit += weigh.stranded * (finishers == 0)
    merit += weigh.top_heavy * (number_among(position.left, ~finishers) > plays)
    last_play = weigh.wild_then_out if hand & position.wild else weigh.one_play_left
    return merit + (plays == 1) * last_play
