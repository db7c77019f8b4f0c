"""`hard`: each move gets a weighted sum of rules of thumb, and the highest is made.

It reads its own hand, the pile, the size of each hand and `ruled_out`, and nothing else.
"""

from typing import Any, Final

from eights.kernel.bits import count, lowest
from eights.kernel.compiling import compiled, inlined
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
from eights.kernel.round import can_draw, can_pass
from eights.kernel.yardsticks import suit_length, without

_GOING_OUT: Final = 1e9
# While another card will do, a wild one is not even weighed until some hand is this small.
_NEAR_END: Final = 3
_DANGER: Final = 1 / 2


@inlined
def remember(table: Table, at: Position, move: int) -> None:
    """Note what the move about to be made suggests of the hand that makes it."""
    seat = at.seat
    if at.debt or (move > PASS and at.drawn):  # Most likely the new card, which shows nothing.
        return
    cards = move >> CARDS_SHIFT
    if move <= PASS or table.wild >> (cards & CARD_BITS) & 1:
        at.ruled_out[seat, at.suit] = at.size[seat]
    while cards:
        suit = -1 if table.wild >> (cards & CARD_BITS) & 1 else cards >> 4 & 3
        for other in range(4):
            at.ruled_out[seat, other] -= (at.ruled_out[seat, other] > 0) & (other != suit)
        cards >>= CARD_WIDTH


@compiled
def hard_move(table: Table, at: Position, options: int) -> int:
    """The move for a hand with playable cards."""
    hand = at.hand[at.seat]
    stackable = hand & table.stack if table.stacking else 0
    lasts = options | stackable & _ranks(options & stackable) * RANK_ZERO
    danger = _danger(at)
    if options & ~table.wild and danger < _DANGER and at.size[at.seat] > _NEAR_END:
        lasts &= ~table.wild
    if not (table.draw_by_choice or lasts & lasts - 1 or lasts & (table.wild | stackable)):
        return lowest(lasts) << CARDS_SHIFT

    best, best_merit = _best_refusal(table, at, danger)
    while lasts:
        last = lowest(lasts)
        lasts &= lasts - 1
        alone = last if options >> last & 1 else 0
        for cards in (alone, _stack(table, at, options, stackable, last)):
            for suit in range(0 if not cards else 4 if table.wild >> last & 1 else 1):
                move = cards << CARDS_SHIFT | suit
                merit = play_merit(table, at, move, danger)
                if merit > best_merit:
                    best, best_merit = move, merit
    return best


@compiled
def _stack(table: Table, at: Position, options: int, stackable: int, last: int) -> int:
    """Every card that can go under `last`, and then `last`; or no cards if none can."""
    hand, twice = without(at.hand[at.seat], at.twice[at.seat], last)
    mates = stackable & RANK_ZERO << (last & 15)
    if not (stackable >> last & 1 and hand & mates & options):
        return 0
    cards = 0
    while hand & mates:
        card = lowest(hand & mates if cards else hand & mates & options)
        cards = cards << CARD_WIDTH | card
        hand, twice = without(hand, twice, card)
    return 0 if not hand and table.blocked >> last & 1 else cards << CARD_WIDTH | last


@compiled
def _danger(at: Position) -> float:
    """How close a rival is to going out: 1 with one card left, a half with two, and so on."""
    fewest = 1 << 62
    rival = at.neighbour[0, at.seat]
    while rival != at.seat:
        fewest = min(fewest, at.size[rival])
        rival = at.neighbour[0, rival]
    return 1 / fewest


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
    return float(merit + weigh.run_out * (_plays(table, hand & ~table.again) <= 1))


@compiled
def _blocking_merit(
    table: Table, at: Position, weigh: Any, rival: int, suit: int, fits: int
) -> tuple[float, float]:
    """The chance that the next player cannot follow, and what that is worth."""
    unseen = _unseen(table, at)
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
    ranks = _ranks(tame)
    covered = ranks * RANK_ZERO
    suits = longest = 0
    for suit in range(4):
        length = count(tame >> 16 * suit & CLUBS)
        suits += length > 0
        longest = max(longest, length)
        covered |= (CLUBS if length else 0) << 16 * suit
    unseen = _unseen(table, at)
    cover = count(unseen & covered) / (count(unseen) + 1)  # Tops that the hand could follow.
    near_end = 1 / max(size, 1)
    merit: float = suits * (weigh.suits + weigh.suits_near_end * near_end)
    merit += cover * (weigh.cover + weigh.cover_near_end * near_end)
    merit += weigh.ranks * count(ranks) + weigh.longest * longest * near_end
    merit += weigh.links * min(count(tame) - count(ranks), 1)

    finishers = hand & ~(table.blocked | table.draws)
    plays = _plays(table, finishers & tame)
    merit += weigh.stranded * (finishers == 0)
    merit += weigh.top_heavy * (count(hand ^ finishers) + count(twice & ~finishers) > plays)
    return float(
        merit + (plays == 1) * (weigh.wild_then_out if hand & table.wild else weigh.one_play_left)
    )


@compiled
def _unseen(table: Table, at: Position) -> int:
    """The cards of which a copy may be in a rival's hand."""
    hand, top = at.hand[at.seat], 1 << at.top
    if table.decks == 1:
        return int(table.deck & ~(hand | at.pile | top))
    both = at.twice[at.seat] | at.pile_twice | hand & at.pile | top & (hand | at.pile)
    return int(table.deck & ~both)


@compiled
def _ranks(cards: int) -> int:
    cards |= cards >> 32
    return (cards | cards >> 16) & CLUBS


@compiled
def _plays(table: Table, cards: int) -> int:
    """About how many plays these cards need."""
    return count(_ranks(cards) if table.stacking else cards)
