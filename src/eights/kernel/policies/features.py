"""What `expert`'s instinct is told of a move. Each function fills in part of `at.features`.

Like `hard`, it reads the mover's own hand and what everyone has seen, and nothing else. Counts are
capped, so that no house rule gives the network a number far from those that it has learned on.
After a change to what a feature means, the networks need training again.
"""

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
    plays_needed,
    ranks_of,
    suit_length,
    unseen_cards,
    without,
)


@compiled
def describe_turn(table: Table, at: Position) -> None:
    """The part that is the same for every move, and that `describe_move` builds on."""
    told, unseen = at.features, unseen_cards(table, at)
    at.unseen, at.closest, at.size_described = unseen, closest_rival(at), -1
    fewest = at.size[at.closest]
    told.fewest, told.danger, told.one_from_out = min(fewest, 15), 1 / fewest, fewest == 1
    told.previous_is_close = 1 / at.size[at.neighbour[1 - at.backwards, at.seat]]
    told.players = min(at.playing, 6)
    told.has_drawn = at.drawn > 0
    told.draws_left = min(table.draw_limit - at.drawn, 4) if table.draw_limit else 4
    told.debt = min(at.debt, 6)
    told.stock = min(at.stock_end - at.stock_start, 30)
    told.one_unseen = 1 / (count(unseen) + 1)
    told.wilds_unseen = min(count(unseen & table.wild), 6)
    told.attacks_unseen = min(count(unseen & table.attacks), 6)
    known = at.kept & ~at.hand[at.seat]  # Some rival is sure to hold each of these.
    told.known, told.known_wild = min(count(known) * told.danger, 2), known & table.wild != 0
    told.points_count = table.point_worth > 0
    told.stacking, told.pass_early = table.stacking, table.pass_early
    points = 0
    for cards in (at.hand[at.seat], at.twice[at.seat]):
        while cards:
            points += table.points[lowest(cards)]
            cards &= cards - 1
    told.points_held = min(points * table.point_worth, 25)


@compiled
def describe_move(table: Table, at: Position, move: int) -> bool:
    """Returns whether the move goes out."""
    told = at.features
    hand, twice, left = at.hand[at.seat], at.twice[at.seat], at.size[at.seat]
    cards, backwards = move >> CARDS_SHIFT, at.backwards
    top, suit, fits = at.top, at.suit, at.fits
    if cards:
        top = cards & CARD_BITS
        suit = move & SUIT_BITS if table.wild >> top & 1 else top >> 4
        fits = table.follows_play[top, suit]
    points = played = attack = skips = 0
    while cards:
        card = cards & CARD_BITS
        hand, twice = without(hand, twice, card)
        left -= 1
        played |= 1 << card
        points += table.points[card]
        attack += table.others_draw[card] + table.next_draws[card]
        skips += table.skip >> card & 1
        backwards ^= table.reverse >> card & 1
        cards >>= CARD_WIDTH
    follower = at.seat
    for _ in range(0 if played & table.again else 1 + skips):
        follower = at.neighbour[backwards, follower]

    told.is_draw, told.is_pass = move == DRAW, move == PASS
    told.cards_shed = at.size[at.seat] - left
    told.points_shed = min(points * table.point_worth, 10)
    told.spends_wild, told.attack = played & table.wild != 0, min(attack, 4)
    told.moves_again = follower == at.seat
    told.same_suit = suit == at.suit
    told.bars_wilds = fits & table.wild == 0
    # Moves in a row often differ only in their suit or their order.
    if (hand != at.hand_described) | (left != at.size_described):
        at.hand_described, at.size_described = hand, left
        _describe_hand(table, at, hand, left)
    _describe_follow_ups(table, at, hand, twice, suit, fits)
    _describe_rivals(table, at, hand, at.closest if follower == at.seat else follower, suit, fits)
    return bool(not left and not table.draws >> top & 1)


@compiled
def _describe_hand(table: Table, at: Position, hand: int, size: int) -> None:
    """The cards that the move leaves."""
    told = at.features
    told.size, told.near_end, told.last_card = min(size, 25), 1 / max(size, 1), size == 1
    told.wilds, told.has_wild = min(count(hand & table.wild), 4), hand & table.wild != 0
    told.attacks = min(count(hand & table.attacks), 4)
    told.extra_turns = min(count(hand & (table.again | table.skip)), 4)
    told.cannot_finish = min(count(hand & (table.blocked | table.draws)), 6)

    ordinary = hand & ~(table.wild | table.again)
    ranks, plays = ranks_of(ordinary), plays_needed(table, ordinary)
    told.plays, told.links = min(plays, 20), min(count(ordinary) - count(ranks), 12)
    told.no_play_left, told.one_play_left, told.two_plays_left = plays == 0, plays == 1, plays == 2
    suits = longest = covered = 0
    for suit in range(4):
        length = count(ordinary >> 16 * suit & CLUBS)
        suits += length > 0
        longest = max(longest, length)
        covered |= (CLUBS if length else 0) << 16 * suit
    told.suits, told.longest = suits, min(longest, 8)
    # The shares of the unseen cards that the hand could follow, and of those that it could pair.
    told.cover = count(at.unseen & (covered | ranks * RANK_ZERO)) * told.one_unseen
    told.mates = count(at.unseen & ranks * RANK_ZERO) * told.one_unseen
    told.extra_turns_lead_on = min(count(hand & table.again & covered), 3)


@compiled
def _describe_follow_ups(
    table: Table, at: Position, hand: int, twice: int, suit: int, fits: int
) -> None:
    """What the mover could play next, if the top were to stay."""
    told, ordinary = at.features, ~(table.wild | table.again)
    length = suit_length(hand & ordinary, twice & ordinary, suit)
    told.suit_length, told.suit_kept = min(length, 8), length > 0
    follow_ups = hand & fits & ordinary
    told.rank_kept = follow_ups & ~(CLUBS << 16 * suit) != 0
    told.stack_follows = min(count(hand & ranks_of(follow_ups) * RANK_ZERO & ~follow_ups), 6)
    told.extra_turn_follows = hand & fits & table.again != 0
    told.could_go_out = (told.one_play_left > 0) & (follow_ups != 0) & (hand & table.wild == 0)


@compiled
def _describe_rivals(
    table: Table, at: Position, hand: int, rival: int, suit: int, fits: int
) -> None:
    """How the move suits the rival who plays next, and the one closest to going out."""
    told, size = at.features, at.size[rival]
    closeness, ruled_out = 1 / size, min(at.ruled_out[rival, suit], size)
    in_suit = count(at.unseen & fits & ~table.wild & CLUBS << 16 * suit) * told.one_unseen
    others = count(at.unseen & fits) * told.one_unseen - in_suit
    expected = in_suit * (size - ruled_out) + others * (size - ruled_out * 0.5)
    told.suit_unseen, told.rank_unseen = in_suit, others
    told.stuck = 1 / (1 + expected * (1 + expected))  # Close to the chance that no card fits.
    told.next_size, told.next_is_close, told.void = min(size, 15), closeness, ruled_out * closeness
    told.next_chose_suit = at.chosen_suits[rival] >> suit & 1
    told.closest_void = min(at.ruled_out[at.closest, suit] * told.danger, 1)
    told.closest_chose_suit = at.chosen_suits[at.closest] >> suit & 1
    told.known_fits = min(count(at.kept & ~at.hand[at.seat] & fits & ~table.wild), 2)
    # The suits that the rival seems to lack, and the one that the seat before may leave on top.
    previous = at.neighbour[1 - at.backwards, at.seat]
    voids = held_in_voids = follows_previous = 0
    for other in range(4):
        lacking = min(at.ruled_out[rival, other], size)
        voids += lacking
        held = min(count((hand & ~table.wild) >> 16 * other & CLUBS), 3)
        held_in_voids += lacking * held
        follows_previous |= (held > 0) & at.chosen_suits[previous] >> other
    told.follows_previous = follows_previous
    told.voids, told.held_in_voids = voids * closeness, held_in_voids * closeness
