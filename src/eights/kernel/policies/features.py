"""The policy network's inputs. Each function fills in part of `position.features`.

Like `hard`, it reads the mover's own hand and what everyone has seen, and nothing else. Counts are
capped, so that no house rule gives the network a number far from those that it has learned on.
After a change to what a feature means, the network needs training again.
"""

import math

from eights.kernel.bits import count, lowest
from eights.kernel.cards import has, number_among, ranks_of
from eights.kernel.compiling import compiled
from eights.kernel.layout import (
    ANY_SUIT,
    CLUBS,
    DRAW,
    PASS,
    PLAYED_UNNAMED,
    RANK_ZERO,
    Position,
    RuleTables,
)
from eights.kernel.policies.hand_estimate import estimate_hand, likely_held
from eights.kernel.policies.hands import chance_of_none, leave_cards, match_after, suits_of
from eights.kernel.rules.effects import acting_sum, again_cards, level_of, next_turn
from eights.kernel.rules.matching import answering_cards
from eights.kernel.rules.scoring import points_held, points_of
from eights.kernel.rules.seats import seat_before


@compiled
def describe_turn(rules: RuleTables, position: Position) -> None:
    """The part that is the same for every move. `look_around` must come first."""
    inputs, seat = position.features, position.seat
    position.size_described = -1
    for_two = position.playing == 2
    position.extra_turn_cards = again_cards(rules, position) | rules.cards_with.skip * for_two
    costs_a_turn = rules.cards_with.next_draws * (for_two & (rules.settings.after_debt_turn == 0))
    position.chain_cards = position.extra_turn_cards | costs_a_turn

    inputs.pass_early, inputs.debt_keeps_turn = (
        rules.settings.pass_early,
        rules.settings.after_debt_turn,
    )
    inputs.two_decks, inputs.by_colour = rules.deck.twice != 0, rules.settings.match_by_colour
    inputs.collects, inputs.players = (
        rules.settings.scoring_winner_collects,
        min(position.playing, 6),
    )
    inputs.lateness = min(position.moves / rules.usual_moves, 1.5) * 2
    inputs.own_level = level_of(position, seat)
    inputs.previous_is_close = 1 / position.hands[seat_before(position, seat)].length
    inputs.has_drawn = position.drawn > 0
    limit = rules.settings.draw_limit
    inputs.draws_left = min(limit - position.drawn, 4) if limit else 4
    inputs.debt, inputs.halted = min(position.debt, 10), position.halted > 0
    position.points_held = points_held(rules, position, seat)
    inputs.points_held = min(position.points_held * rules.point_worth, 25)
    _describe_unseen(rules, position)
    _describe_closest(rules, position)


@compiled
def _describe_unseen(rules: RuleTables, position: Position) -> None:
    """What there is to draw, and how near the round is to being blocked."""
    inputs, unseen = position.features, position.unseen
    stock = position.stock_end - position.stock_start
    inputs.stock, inputs.stock_is_low = min(stock, 30), 1 / (stock + 1)
    inputs.supply = min(stock + count(position.pile.once) * rules.settings.reshuffle, 10)
    inputs.idle = position.idle_reshuffles / rules.max_idle_reshuffles
    inputs.dry_passes = position.dry_passes > 0
    inputs.one_unseen = 1 / (count(unseen) + 1)
    drawable = unseen & ~position.kept
    inputs.draw_fits = count(drawable & position.fits) / (count(drawable) + 1)
    inputs.wilds_unseen = min(count(unseen & rules.cards_with.anywhere), 8)
    inputs.attacks_unseen = min(count(unseen & rules.attacks), 8)


@compiled
def _describe_closest(rules: RuleTables, position: Position) -> None:
    """The rival with the fewest cards."""
    inputs, unseen, fewest = (
        position.features,
        position.unseen,
        position.hands[position.closest].length,
    )
    inputs.fewest, inputs.danger, inputs.one_from_out = min(fewest, 25), 1 / fewest, fewest == 1
    inputs.rival_level = level_of(position, position.closest)
    known = (
        position.kept & ~position.hands[position.seat].cards.once
    )  # Some rival holds each of these.
    inputs.known, inputs.known_wild = (
        min(count(known) / fewest, 2),
        known & rules.cards_with.anywhere != 0,
    )
    inputs.closest_share = min(fewest * inputs.one_unseen, 1)
    position.closest_points = points_of(rules, unseen) * fewest // (count(unseen) + 1)
    inputs.closest_points = math.sqrt(position.closest_points * rules.point_worth)
    estimate_hand(rules, position, position.closest)
    inputs.closest_wilds = 1 - chance_of_none(likely_held(position, rules.cards_with.anywhere))


@compiled
def describe_move(rules: RuleTables, position: Position) -> bool:
    """Returns whether the move empties the hand with no penalty."""
    inputs, seat, move = position.features, position.seat, position.move
    left, points = leave_cards(rules, position)
    hand, top, suit, fits = position.left.once, position.top, position.suit, position.fits
    if move.length:
        top = move.last
        suit, fits = match_after(rules, position)
    follower, backwards, debt, halted = next_turn(rules, position, position.top)
    is_own_side = (follower == seat) | (follower == rules.partner[seat])
    rival = position.closest if is_own_side else follower
    if rival != position.estimated:
        estimate_hand(rules, position, rival)

    inputs.is_draw, inputs.is_pass = move.kind == DRAW, move.kind == PASS
    inputs.cards_shed = min(move.length, 8)
    inputs.points_shed = min(points * rules.point_worth, 10)
    inputs.share_shed = points / (position.points_held + 1)
    points_left = position.points_held - points
    inputs.points_left = math.sqrt(points_left * rules.point_worth)
    inputs.points_share = points_left / (points_left + position.closest_points + 1)
    inputs.spends_wild = move.played & position.wild != 0
    attack = acting_sum(move, rules.by_card.others_draw) + max(debt - position.debt, 0)
    inputs.attack, inputs.debt_passed = min(attack, inputs.supply), min(debt, 10)
    inputs.halts, inputs.skips = halted > 0, move.acting & rules.cards_with.skip != 0
    inputs.reverses, inputs.moves_again = backwards != position.backwards, follower == seat
    inputs.same_suit, inputs.anything_goes = suit == position.suit, suit == ANY_SUIT
    inputs.bars_wilds = rules.may_cover[top] & position.wild == 0
    draws_to_finish = (left == 0) * has(rules.cards_with.finish_draws, top)
    inputs.finish_penalty = draws_to_finish * min(rules.settings.finish_penalty, 5)
    answers = answering_cards(rules, top, fits) if debt | halted else 0
    inputs.answers = min(count(hand & answers), 3)
    inputs.answer_risk = 1 - chance_of_none(likely_held(position, answers)) if answers else 0.0
    # Moves in a row often differ only in their suit or their order.
    if (hand != position.hand_described) | (left != position.size_described):
        position.hand_described, position.size_described = hand, left
        _describe_hand(rules, position, hand, left)
        _describe_shape(rules, position, hand)
    _describe_follow_ups(rules, position, hand, suit, fits)
    _describe_replies(rules, position, suit, fits | position.level_cards[rival])
    _describe_rivals(position, hand, suit, fits & ~rules.cards_with.anywhere)
    return not left and not draws_to_finish


@compiled
def _describe_hand(rules: RuleTables, position: Position, hand: int, size: int) -> None:
    """The cards that the move leaves."""
    inputs, wilds = position.features, hand & position.wild
    inputs.size, inputs.near_end, inputs.last_card = min(size, 25), 1 / max(size, 1), size == 1
    finishers = hand & rules.finishers
    inputs.wilds, inputs.has_wild = min(count(wilds), 4), wilds != 0
    inputs.wild_finishes, inputs.stranded = wilds & finishers != 0, finishers == 0
    inputs.cannot_finish = min(count(hand & ~finishers), 6)
    inputs.attacks = min(count(hand & rules.attacks), 4)
    inputs.defences = min(count(hand & rules.defences), 3)
    inputs.extra_turns = min(count(hand & (position.extra_turn_cards | rules.cards_with.skip)), 4)
    inputs.doubles = hand & rules.cards_with.finish_times != 0
    attack = most = dearest = 0
    while hand:
        card = lowest(hand)
        attack += rules.by_card.others_draw[card] + rules.by_card.next_draws[card]
        points = rules.by_card.points[card]
        dearest *= points <= most
        dearest |= (points >= most) << card
        most = max(most, points)
        hand &= hand - 1
    inputs.attack_held, inputs.dearest = min(attack, 15), math.sqrt(most * rules.point_worth)
    position.dearest_cards = dearest


@compiled
def _describe_shape(rules: RuleTables, position: Position, hand: int) -> None:
    """How those cards go together."""
    inputs, extra_turns = position.features, position.extra_turn_cards
    ordinary = hand & ~(position.wild | extra_turns)
    ranks, plays = ranks_of(ordinary), _plays(rules, ordinary)
    inputs.plays, inputs.links = min(plays, 20), min(count(ordinary) - count(ranks), 12)
    inputs.no_play_left, inputs.one_play_left = plays == 0, plays == 1
    inputs.two_plays_left = plays == 2
    suits, longest, covered = suits_of(ordinary)
    inputs.suits, inputs.longest = suits, min(longest, 8)
    lone_cards = 0
    for suit in range(4):
        own = ordinary >> 16 * suit & CLUBS
        lone_cards += (count(own) == 1) & (own & ranks_of(ordinary ^ own << 16 * suit) == 0)
    inputs.lone_cards = lone_cards
    # The shares of the unseen cards that the hand could follow, and of those that it could pair.
    inputs.cover = count(position.unseen & (covered | ranks * RANK_ZERO)) * inputs.one_unseen
    inputs.mates = count(position.unseen & ranks * RANK_ZERO) * inputs.one_unseen
    inputs.extra_turns_lead_on = min(count(hand & extra_turns & covered), 3)
    tame = hand & ~position.wild
    position.followable = suits_of(tame)[2] | ranks_of(tame) * RANK_ZERO


@compiled
def _plays(rules: RuleTables, cards: int) -> int:
    stackable = cards & rules.cards_with.stack * rules.settings.stacking
    return count(ranks_of(stackable)) + count(cards ^ stackable)


@compiled
def _describe_follow_ups(
    rules: RuleTables, position: Position, hand: int, suit: int, fits: int
) -> None:
    """What the mover could play next, if the top were to stay."""
    inputs, ordinary = position.features, ~(position.wild | position.extra_turn_cards)
    length = number_among(position.left, ordinary & rules.suit_cards[suit])
    inputs.suit_length, inputs.suit_kept = min(length, 8), length > 0
    follow_ups = hand & fits & ordinary
    inputs.rank_kept = follow_ups & ~rules.suit_cards[suit] != 0
    inputs.stack_follows = min(count(hand & ranks_of(follow_ups) * RANK_ZERO & ~follow_ups), 6)
    inputs.dearest_follows = position.dearest_cards & fits != 0
    inputs.goes_on = (inputs.moves_again > 0) & (hand & fits & ~position.wild != 0)
    # The cards that keep the turn and lead to one another, and all that could follow them.
    chain, links = 0, hand & position.chain_cards
    while links & fits & ~chain:
        card = lowest(links & fits & ~chain)
        chain |= 1 << card
        names_suit = has(rules.names_suit, card)
        fits |= rules.deck.once if names_suit else rules.follows[card, PLAYED_UNNAMED]
    rest = hand ^ chain
    inputs.chain = min(count(chain), 5)
    inputs.could_go_out = (
        (_plays(rules, rest) <= 1)
        & ((rest == 0) | (rest & (fits | position.wild) != 0))
        & ((rest if rest else chain) & rules.finishers != 0)
    )


@compiled
def _describe_replies(rules: RuleTables, position: Position, suit: int, fits: int) -> None:
    """What the rival who plays next could do on the new top."""
    inputs, size = position.features, position.hands[position.estimated].length
    tame = fits & ~(rules.cards_with.anywhere | position.level_cards[position.estimated])
    in_suit = count(position.unseen & tame & rules.suit_cards[suit]) * inputs.one_unseen
    share = count(position.unseen & fits) * inputs.one_unseen
    inputs.suit_unseen, inputs.rank_unseen = in_suit, max(share - in_suit, 0)
    stuck, replies = chance_of_none(likely_held(position, fits)), likely_held(position, tame)
    inputs.stuck, inputs.stuck_near_end = stuck, stuck / size
    limit = rules.settings.draw_limit
    most = 1 if rules.settings.after_draw_none else limit if limit else 10
    inputs.stuck_draws = stuck * min(1 / (share + 0.02), most, inputs.supply)
    inputs.replies = 1 - chance_of_none(replies)
    inputs.reply_cover = likely_held(position, tame & position.followable) / (replies + 0.01)
    harmful = fits & (rules.attacks | position.extra_turn_cards)
    inputs.harm_risk = 1 - chance_of_none(likely_held(position, harmful)) if harmful else 0.0
    inputs.out_risk = min(likely_held(position, fits & rules.finishers), 1) if size == 1 else 0.0


@compiled
def _describe_rivals(position: Position, hand: int, suit: int, tame_fits: int) -> None:
    """What the voids say of the rival who plays next, and of the one closest to going out."""
    inputs = position.features
    rival, closest = position.hands[position.estimated], position.hands[position.closest]
    size, ruled_out = rival.length, rival.ruled_out
    closeness = 1 / size
    inputs.next_size, inputs.next_is_close = min(size, 15), closeness
    inputs.void = min(ruled_out[suit], size) * closeness
    inputs.next_chose_suit = has(rival.chosen_suits, suit)
    inputs.closest_void = min(closest.ruled_out[suit] * inputs.danger, 1)
    inputs.closest_chose_suit = has(closest.chosen_suits, suit)
    known = position.kept & ~position.hands[position.seat].cards.once
    inputs.known_fits = min(count(known & tame_fits), 2)
    # The suits that the rival seems to lack, and the one that the seat before may leave on top.
    previous = position.hands[seat_before(position, position.seat)]
    voids = held_in_voids = follows_previous = 0
    for other in range(4):
        lacking = min(ruled_out[other], size)
        voids += lacking
        held = min(count((hand & ~position.wild) >> 16 * other & CLUBS), 3)
        held_in_voids += lacking * held
        follows_previous |= (held > 0) & previous.chosen_suits >> other
    inputs.follows_previous = follows_previous
    inputs.voids, inputs.held_in_voids = voids * closeness, held_in_voids * closeness
