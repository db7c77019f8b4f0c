"""`hard`: each move gets a weighted sum of rules of thumb, and the highest is made.

It reads its own hand, the pile, the size of each hand and `ruled_out`, and nothing else.
"""

from typing import Any, Final

from eights.kernel.bits import count, lowest
from eights.kernel.compiling import compiled
from eights.kernel.layout import (
    CARD_BITS,
    CARD_WIDTH,
    CARDS_SHIFT,
    CLUBS,
    DRAW,
    PASS,
    RANK_ZERO,
    SUIT_BITS,
    Position,
    Table,
)
from eights.kernel.policies.hands import (
    closest_rival,
    last_cards,
    list_plays,
    plays_needed,
    ranks_of,
    stackable_cards,
    suit_length,
    thrifty,
    unseen_cards,
    without,
)
from eights.kernel.rules.round import can_draw, can_pass

_GOING_OUT: Final = 1e9
_WORK: Final = 3  # Weighing a play takes about as long as making this many moves.


@compiled
def hard_move(table: Table, at: Position, options: int) -> int:
    """The move for a hand with playable cards."""
    stackable = stackable_cards(table, at)
    lasts = last_cards(thrifty(table, at, options), stackable)
    danger = 1 / at.size[closest_rival(at)]
    if not (table.draw_by_choice or lasts & lasts - 1 or lasts & (table.wild | stackable)):
        return lowest(lasts) << CARDS_SHIFT

    best, best_merit = _best_refusal(table, at, danger)
    for place in range(list_plays(table, at, options, lasts)):
        at.work += _WORK
        merit = play_merit(table, at, at.plays[place], danger)
        if merit > best_merit:
            best, best_merit = at.plays[place], merit
    return best


@compiled
def _best_refusal(table: Table, at: Position, danger: float) -> tuple[int, float]:
    """The better of drawing and passing by choice, with its merit."""
    weigh = table.weights[at.seat]
    move, merit = DRAW, -_GOING_OUT
    if not table.draw_by_choice or at.debt:
        return move, merit
    size = at.size[at.seat]
    kept = _hand_merit(table, at, weigh, at.hand[at.seat], at.twice[at.seat], size)
    if can_draw(table, at, True):
        merit = kept + weigh.draw + weigh.draw_in_danger * danger
        merit += weigh.draw_again * at.drawn + weigh.draw_near_end / size
    passing = kept + weigh.pass_ + weigh.pass_in_danger * danger
    if can_pass(table, at, True) and passing > merit:
        move, merit = PASS, passing
    return move, merit


@compiled
def play_merit(table: Table, at: Position, move: int, danger: float) -> float:
    weigh = table.weights[at.seat]
    hand, twice, left = at.hand[at.seat], at.twice[at.seat], at.size[at.seat]
    cards, backwards = move >> CARDS_SHIFT, at.backwards
    last = cards & CARD_BITS
    points = wilds = attack = again = skips = 0
    while cards:
        card = cards & CARD_BITS
        hand, twice = without(hand, twice, card)
        left -= 1
        points += table.points[card]
        wilds += table.wild >> card & 1
        attack += table.others_draw[card] + table.next_draws[card]
        again |= table.again >> card & 1
        skips += table.skip >> card & 1
        backwards ^= table.reverse >> card & 1
        cards >>= CARD_WIDTH
    if not left and not table.draws >> last & 1:
        return _GOING_OUT

    near_end = 1 / max(left, 1)
    merit: float = weigh.card_shed * (at.size[at.seat] - left)
    merit += points * table.point_worth * (weigh.points + weigh.points_in_danger * danger)
    merit += wilds * (weigh.wild + weigh.wild_in_danger * danger + weigh.wild_near_end * near_end)
    merit += weigh.last_wild * ((wilds > 0) & (hand & table.wild == 0))
    merit += attack * (weigh.attack + weigh.attack_in_danger * danger)
    merit += _hand_merit(table, at, weigh, hand, twice, left)

    suit = move & SUIT_BITS if table.wild >> last & 1 else last >> 4
    fits = table.follows_play[last, suit]
    length = suit_length(hand & ~table.wild, twice & ~table.wild, suit)
    merit += length * (weigh.suit_length + weigh.suit_share * near_end)
    merit += weigh.suit_kept * (length > 0)
    merit += (suit == at.suit) * (
        weigh.same_suit + weigh.same_named_suit * (table.wild >> at.top & 1)
    )
    merit += weigh.rank_kept * (hand & RANK_ZERO << (last & 15) & ~table.wild != 0)

    follower = at.seat
    for _ in range(0 if again else 1 + skips):
        follower = at.neighbour[backwards, follower]
    if follower != at.seat:
        stuck, blocking = _blocking_merit(table, at, weigh, follower, suit, fits)
        return float(
            merit + blocking + stuck * (weigh.run * min(length, 3) + weigh.stuck_wild * wilds)
        )
    follow_ups = hand & fits & ~(table.blocked if left == 1 else 0)
    if not follow_ups:
        return float(merit + weigh.wasted_turn)
    merit += weigh.extra_turn + weigh.extra_turn_in_danger * danger
    return float(merit + weigh.run_out * (plays_needed(table, hand & ~table.again) <= 1))


@compiled
def _blocking_merit(
    table: Table, at: Position, weigh: Any, rival: int, suit: int, fits: int
) -> tuple[float, float]:
    """The chance that the next player cannot follow, and what that is worth."""
    unseen = unseen_cards(table, at)
    size = at.size[rival]
    ruled_out = min(at.ruled_out[rival, suit], size)
    in_suit = count(unseen & fits & ~table.wild & CLUBS << 16 * suit)
    others = count(unseen & fits) - in_suit
    share = 1 / (count(unseen) + 1)
    expected = (in_suit * (size - ruled_out) + others * (size - ruled_out * 0.5)) * share
    stuck = 1 / (1 + expected * (1 + expected))  # Close to the chance that no card fits.
    closeness = 1 / size
    merit: float = stuck * (weigh.stuck + weigh.stuck_near_end * closeness)
    merit += ruled_out * closeness * (weigh.void + weigh.void_near_end * closeness)
    merit += 4 * share * (weigh.suit_unseen * in_suit + weigh.rank_unseen * others)
    return stuck, float(merit + weigh.next_is_close * closeness)


@compiled
def _hand_merit(table: Table, at: Position, weigh: Any, hand: int, twice: int, size: int) -> float:
    """How easy these cards will be to get rid of."""
    tame = hand & ~table.wild
    ranks = ranks_of(tame)
    covered = ranks * RANK_ZERO
    suits = longest = 0
    for suit in range(4):
        length = count(tame >> 16 * suit & CLUBS)
        suits += length > 0
        longest = max(longest, length)
        covered |= (CLUBS if length else 0) << 16 * suit
    unseen = unseen_cards(table, at)
    cover = count(unseen & covered) / (count(unseen) + 1)  # Tops that the hand could follow.
    near_end = 1 / max(size, 1)
    merit: float = suits * (weigh.suits + weigh.suits_near_end * near_end)
    merit += cover * (weigh.cover + weigh.cover_near_end * near_end)
    merit += weigh.ranks * count(ranks) + weigh.longest * longest * near_end
    merit += weigh.links * min(count(tame) - count(ranks), 1)

    finishers = hand & ~(table.blocked | table.draws)
    plays = plays_needed(table, finishers & tame)
    merit += weigh.stranded * (finishers == 0)
    merit += weigh.top_heavy * (count(hand ^ finishers) + count(twice & ~finishers) > plays)
    return float(
        merit + (plays == 1) * (weigh.wild_then_out if hand & table.wild else weigh.one_play_left)
    )
