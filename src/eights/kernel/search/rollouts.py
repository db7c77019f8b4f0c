"""Try moves on many deals of the hidden cards, and play each to the end of the round."""

from typing import Final, NamedTuple

from eights.kernel.bits import below, seed_stream
from eights.kernel.compiling import compiled, entry_point
from eights.kernel.layout import CARD_BITS, GREEDY, SEATS, Array, Position, Table
from eights.kernel.rules.game import score_round
from eights.kernel.rules.round import shuffle_stock, stock_card
from eights.kernel.search.win_probability import Pace, fill_chances
from eights.kernel.simulation.loop import play_on

STOCK: Final = SEATS
OUT_OF_PLAY: Final = SEATS + 1

# A round still going after this many moves is scored as it stands.
_HORIZON: Final = 400
# Copying and scoring a rollout cost about as much as this many moves.
_OVERHEAD: Final = 4
_FIRST_SWEEPS: Final = 300
_SWEEPS: Final = 2
_FEWEST_DEALS: Final = 4


class Hidden(NamedTuple):
    """Cards that a seat cannot see, and as many places that they lie in."""

    cards: Array  # Each card's code, plus 64 for a second copy. The order is the current deal.
    owners: Array  # For each place a seat, STOCK or OUT_OF_PLAY, in that order.
    odds: Array  # [place, card]: a deal is as likely as the product of these.


class Styles(NamedTuple):
    """The levels at which rollouts are played."""

    own: int
    rivals: Array  # For each deal, each rival's is drawn from these.


@entry_point
def roll_out(
    tables: Array,
    positions: Array,
    hidden: Hidden,
    moves: Array,
    styles: Styles,
    pace: Pace,
    seed: int,
    work_budget: int,
    chances: Array,
) -> int:
    """Fill chances[deal, move, seat] until the room or the budget runs out. Returns the deals.

    The first position holds what is known, and the next two are room to work in. Every move
    meets the same deals and the same rivals, so that luck cancels out of their differences.
    """
    table, known, dealt, at = tables[0], positions[0], positions[1], positions[2]
    seed_stream(known, seed, 0)
    for deal in range(len(chances)):
        if work_budget <= 0 and deal >= _FEWEST_DEALS:
            return deal
        _stir(known, hidden, _SWEEPS if deal else _FIRST_SWEEPS)
        positions[1] = known
        seed_stream(dealt, seed, deal + 1)
        _lay_out(table, dealt, hidden, styles)
        work_budget -= len(hidden.cards) // 2
        for number in range(len(moves)):
            positions[2] = dealt
            play_on(table, at, moves[number], _HORIZON)
            work_budget -= at.moves - known.moves + at.work - known.work + _OVERHEAD
            fill_chances(table, at, score_round(table, at), pace, chances[deal, number])
    return len(chances)


@compiled
def _stir(at: Position, hidden: Hidden, sweeps: int) -> None:
    """Metropolis steps, each of which may exchange the cards of two places."""
    cards, odds = hidden.cards, hidden.odds
    for _ in range(sweeps):
        for one in range(len(cards)):
            other = below(at, len(cards))
            own, others = cards[one], cards[other]
            before = odds[one, own] * odds[other, others]
            is_taken = before * (below(at, 1 << 30) + 1) <= (
                odds[one, others] * odds[other, own] * (1 << 30)
            )
            cards[one], cards[other] = (others, own) if is_taken else (own, others)


@compiled
def _lay_out(table: Table, at: Position, hidden: Hidden, styles: Styles) -> None:
    at.stock_end = 0
    for place in range(len(hidden.cards)):
        card, owner = hidden.cards[place] & CARD_BITS, hidden.owners[place]
        if owner < STOCK:
            at.twice[owner] |= at.hand[owner] & 1 << card
            at.hand[owner] |= 1 << card
        elif owner == STOCK:
            at.stock[at.stock_end] = card
            at.stock_end += 1
    shuffle_stock(at)
    stock_card(at, 0)  # Once for the deal, and not again for every move.
    for seat in range(table.players):
        style = styles.rivals[below(at, len(styles.rivals))]
        cannot_be = style == GREEDY and at.holds_back >> seat & 1
        at.level[seat] = styles.own if seat == at.searcher or cannot_be else style
