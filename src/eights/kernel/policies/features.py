"""The policy network's inputs. Each function fills in part of `position.features`.

Like `hard`, it reads the mover's own hand and what everyone has seen, and nothing else. Counts are
capped, so that no house rule gives the network a number far from those that it has learned on.
After a change to what a feature means, the networks need training again.
"""

from eights.kernel.bits import count
from eights.kernel.compiling import compiled
from eights.kernel.layout import (
    ANY_SUIT,
    BRISK,
    CARDS_SHIFT,
    CLUBS,
    DRAW,
    PASS,
    RANK_ZERO,
    Position,
    RuleTables,
)
from eights.kernel.policies.hands import (
    answer_risk,
    hand_after,
    number_held,
    plays_needed,
    ranks_of,
    rival_fit,
    suits_of,
)
from eights.kernel.rules.effects import again_cards, level_of, next_turn, sum_over
from eights.kernel.rules.game import points_held
from eights.kernel.rules.matching import answering_cards, top_after


@compiled
def describe_turn(rules: RuleTables, position: Position) -> None:
    """The part that is the same for every move. `look_around` must come first."""
    inputs, seat, unseen = position.features, position.seat, position.unseen
    position.size_described = -1
    skips_back = rules.skip * (position.playing == 2)
    position.extra_turn_cards = again_cards(rules, position) | skips_back
    _describe_rules(rules, position)

    fewest = position.size[position.closest]
    inputs.fewest, inputs.danger, inputs.one_from_out = min(fewest, 15), 1 / fewest, fewest == 1
    inputs.previous_is_close = 1 / position.size[position.neighbour[1 - position.backwards, seat]]
    inputs.players = min(position.playing, 6)
    inputs.own_level = level_of(position, seat)
    inputs.rival_level = level_of(position, position.closest)
    inputs.has_drawn = position.drawn > 0
    inputs.draws_left = min(rules.draw_limit - position.drawn, 4) if rules.draw_limit else 4
    inputs.debt, inputs.halted = min(position.debt, 6), position.halted
    inputs.stock = min(position.stock_end - position.stock_start, 30)
    inputs.one_unseen = 1 / (count(unseen) + 1)
    inputs.wilds_unseen = min(count(unseen & rules.anywhere), 6)
    inputs.attacks_unseen = min(count(unseen & rules.attacks), 6)
    known = position.kept & ~position.hand[seat]  # Some rival is sure to hold each of these.
    inputs.known, inputs.known_wild = min(count(known) / fewest, 2), known & rules.anywhere != 0
    inputs.points_held = min(points_held(rules, position, seat) * rules.point_worth, 25)


@compiled
def _describe_rules(rules: RuleTables, position: Position) -> None:
    inputs = position.features
    inputs.points_count, inputs.collects = rules.point_worth > 0, rules.winner_collects
    inputs.stacking, inputs.pass_early = rules.stacking, rules.pass_early
    inputs.only_drawn, inputs.draw_ends_turn = rules.only_drawn, rules.draw_ends_turn
    inputs.debt_keeps_turn, inputs.by_colour = rules.debt_keeps_turn, rules.by_colour
    inputs.small_deck, inputs.two_decks = max(52 - count(rules.deck), 0) / 20, rules.decks - 1
    inputs.reshuffles = rules.reshuffle
    is_brisk = (position.policy[position.seat] == BRISK) & rules.draw_by_choice
    lateness = min(position.moves / rules.usual_moves, 1.5) * 2
    inputs.brisk, inputs.lateness, inputs.brisk_lateness = is_brisk, lateness, is_brisk * lateness


@compiled
def describe_move(rules: RuleTables, position: Position, move: int) -> bool:
    """Returns whether the move empties the hand with no penalty."""
    inputs, seat, cards = position.features, position.seat, move >> CARDS_SHIFT
    hand, twice, left, played, points = hand_after(rules, position, cards)
    top, suit, fits = position.top, position.suit, position.fits
    if cards:
        top, way = top_after(rules, position, move)
        suit, fits = rules.suit_after[top, way], rules.follows[top, way]
    follower, backwards, debt, halted = next_turn(rules, position, cards, played, position.top)
    rival = position.closest if follower == seat else follower

    inputs.is_draw, inputs.is_pass = move == DRAW, move == PASS
    inputs.cards_shed = position.size[seat] - left
    inputs.points_shed = min(points * rules.point_worth, 10)
    inputs.spends_wild = played & position.wild != 0
    inputs.attack = min(sum_over(rules.others_draw, cards) + max(debt - position.debt, 0), 4)
    inputs.debt_passed, inputs.halts = min(debt, 10), halted
    inputs.skips, inputs.reverses = played & rules.skip != 0, backwards != position.backwards
    inputs.moves_again = follower == seat
    inputs.same_suit, inputs.anything_goes = suit == position.suit, suit == ANY_SUIT
    inputs.bars_wilds = rules.may_cover[top] & position.wild == 0
    inputs.finish_penalty = (left == 0) * (rules.draws >> top & 1) * min(rules.finish_penalty, 5)
    answers = answering_cards(rules, top, fits) if debt | halted else 0
    inputs.answers = min(count(hand & answers), 3)
    inputs.answer_risk = answer_risk(position, rival, answers) if answers else 0.0
    # Moves in a row often differ only in their suit or their order.
    if (hand != position.hand_described) | (left != position.size_described):
        position.hand_described, position.size_described = hand, left
        _describe_hand(rules, position, hand, left)
    _describe_follow_ups(rules, position, hand, twice, suit, fits)
    _describe_rivals(rules, position, hand, rival, suit, fits)
    return bool(not left and not rules.draws >> top & 1)


@compiled
def _describe_hand(rules: RuleTables, position: Position, hand: int, size: int) -> None:
    """The cards that the move leaves."""
    inputs, wild, extra_turns = position.features, position.wild, position.extra_turn_cards
    inputs.size, inputs.near_end, inputs.last_card = min(size, 25), 1 / max(size, 1), size == 1
    inputs.wilds, inputs.has_wild = min(count(hand & wild), 4), hand & wild != 0
    inputs.attacks = min(count(hand & rules.attacks), 4)
    inputs.extra_turns = min(count(hand & (extra_turns | rules.skip)), 4)
    inputs.cannot_finish = min(count(hand & (rules.blocked | rules.draws)), 6)
    inputs.doubles = hand & rules.multiplies != 0

    ordinary = hand & ~(wild | extra_turns)
    ranks, plays = ranks_of(ordinary), plays_needed(rules, ordinary)
    inputs.plays, inputs.links = min(plays, 20), min(count(ordinary) - count(ranks), 12)
    inputs.no_play_left, inputs.one_play_left = plays == 0, plays == 1
    inputs.two_plays_left = plays == 2
    suits, longest, covered = suits_of(ordinary)
    inputs.suits, inputs.longest = suits, min(longest, 8)
    # The shares of the unseen cards that the hand could follow, and of those that it could pair.
    inputs.cover = count(position.unseen & (covered | ranks * RANK_ZERO)) * inputs.one_unseen
    inputs.mates = count(position.unseen & ranks * RANK_ZERO) * inputs.one_unseen
    inputs.extra_turns_lead_on = min(count(hand & extra_turns & covered), 3)


@compiled
def _describe_follow_ups(
    rules: RuleTables, position: Position, hand: int, twice: int, suit: int, fits: int
) -> None:
    """What the mover could play next, if the top were to stay."""
    inputs, ordinary = position.features, ~(position.wild | position.extra_turn_cards)
    length = number_held(hand, twice, ordinary & rules.suit_cards[suit])
    inputs.suit_length, inputs.suit_kept = min(length, 8), length > 0
    follow_ups = hand & fits & ordinary
    inputs.rank_kept = follow_ups & ~rules.suit_cards[suit] != 0
    inputs.stack_follows = min(count(hand & ranks_of(follow_ups) * RANK_ZERO & ~follow_ups), 6)
    inputs.extra_turn_follows = hand & fits & position.extra_turn_cards != 0
    inputs.could_go_out = (inputs.one_play_left > 0) & (follow_ups != 0) & (inputs.has_wild == 0)
    inputs.goes_on = (inputs.moves_again > 0) & (hand & fits & ~position.wild != 0)


@compiled
def _describe_rivals(
    rules: RuleTables, position: Position, hand: int, rival: int, suit: int, fits: int
) -> None:
    """How the move suits the rival who plays next, and the one closest to going out."""
    inputs, size, closest = position.features, position.size[rival], position.closest
    ruled_out, chosen_suits, closeness = position.ruled_out, position.chosen_suits, 1 / size
    inputs.suit_unseen, inputs.rank_unseen, stuck = rival_fit(rules, position, rival, suit, fits)
    inputs.stuck, inputs.stuck_near_end = stuck, stuck * closeness
    inputs.next_size, inputs.next_is_close = min(size, 15), closeness
    inputs.void = min(ruled_out[rival, suit], size) * closeness
    inputs.next_chose_suit = chosen_suits[rival] >> suit & 1
    inputs.closest_void = min(ruled_out[closest, suit] * inputs.danger, 1)
    inputs.closest_chose_suit = chosen_suits[closest] >> suit & 1
    known = position.kept & ~position.hand[position.seat]
    inputs.known_fits = min(count(known & fits & ~rules.anywhere), 2)
    # The suits that the rival seems to lack, and the one that the seat before may leave on top.
    previous = position.neighbour[1 - position.backwards, position.seat]
    voids = held_in_voids = follows_previous = 0
    for other in range(4):
        lacking = min(ruled_out[rival, other], size)
        voids += lacking
        held = min(count((hand & ~position.wild) >> 16 * other & CLUBS), 3)
        held_in_voids += lacking * held
        follows_previous |= (held > 0) & chosen_suits[previous] >> other
    inputs.follows_previous = follows_previous
    inputs.voids, inputs.held_in_voids = voids * closeness, held_in_voids * closeness
