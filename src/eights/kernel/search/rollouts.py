"""Try moves on many deals of the hidden cards, and play each on to see how it turns out."""

import math
from typing import Final, NamedTuple

from eights.kernel.bits import below, count, seed_stream
from eights.kernel.cards import add_card, has
from eights.kernel.compiling import compiled, entry_point
from eights.kernel.layout import CODES, GREEDY, SEATS, Position, RuleTables
from eights.kernel.records import Array
from eights.kernel.rules.scoring import score_round
from eights.kernel.rules.seats import holder_of
from eights.kernel.rules.stock import shuffle_stock, stock_card
from eights.kernel.search.inference import IMPOSSIBLE
from eights.kernel.search.win_probability import Pace, fill_chances, round_chance
from eights.kernel.simulation.loop import play_on

STOCK: Final = SEATS
OUT_OF_PLAY: Final = SEATS + 1

# Copying and scoring a rollout cost about as much as this many moves.
_OVERHEAD: Final = 4
_FIRST_SWEEPS: Final = 300
_MOST_TRIES: Final = 20
_SWEEPS: Final = 2
_FEWEST_DEALS: Final = 4


class Hidden(NamedTuple):
    """Cards that a seat cannot see, and as many places that they lie in."""

    cards: Array  # Each card's code, plus 64 for each earlier copy. The order is the current deal.
    owners: Array  # For each place a seat, STOCK or OUT_OF_PLAY, in that order.
    odds: Array  # [place, card]: a deal is as likely as the product of these.


class Styles(NamedTuple):
    """The policies by which rollouts are played."""

    own: int
    rivals: Array  # For each deal, each other seat's is drawn from these.
    overtime_cost: float = 0.0  # What a unit of `overtime` takes from the searcher's chance.


@compiled
def horizon(pace: Pace) -> int:
    """A rollout that is still going after this many moves is scored as it stands."""
    return int(max(400.0, min(2 * pace.long_round, 1000.0)))


@compiled
def overtime(rules: RuleTables, position: Position, pace: Pace) -> float:
    """How far a round has run past a long one, from 0 there to 1 at twice that length.

    It rises fastest at first, so that few rounds run over at all. It is 0 where draws are
    forced, since nobody can drag a round out there, and less with more players, whose doing
    it mostly is.
    """
    over = max(position.moves / pace.long_round - 1, 0.0) * rules.settings.draw_by_choice
    dealt_in = position.playing + count(position.active & ~position.in_round)
    return math.sqrt(over) / (dealt_in - 1) ** 2


@entry_point
def roll_out(
    rules: RuleTables,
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
    After the seats comes the mover's `round_chance`.
    With no moves, there is one column, in which the policies make the first move too.
    """
    known, dealt, played = positions[0], positions[1], positions[2]
    seed_stream(known, seed, 0)
    # Where the evidence leaves few places for many cards, a possible deal takes longer to find.
    for _ in range(_MOST_TRIES):
        _resample(known, hidden, _FIRST_SWEEPS)
        if _is_possible(hidden):
            break
    for deal in range(len(chances)):
        if work_budget <= 0 and deal >= _FEWEST_DEALS:
            return deal
        _resample(known, hidden, _SWEEPS)
        positions[1] = known
        seed_stream(dealt, seed, deal + 1)
        _lay_out(rules, dealt, hidden, styles)
        work_budget -= len(hidden.cards) // 2
        for number in range(chances.shape[1]):
            positions[2] = dealt
            if len(moves):
                played.move = moves[number]
            play_on(rules, played, len(moves) > 0, horizon(pace))
            chances[deal, number, rules.players] = round_chance(rules, played, known.seat)
            fill_chances(rules, played, score_round(rules, played), pace, chances[deal, number])
            delay = overtime(rules, played, pace) - overtime(rules, known, pace)
            chances[deal, number, known.seat] -= styles.overtime_cost * delay
            work_budget -= played.moves - known.moves + played.work - known.work + _OVERHEAD
    return len(chances)


@compiled
def _is_possible(hidden: Hidden) -> bool:
    least = 1.0
    for place in range(len(hidden.cards)):
        least = min(least, hidden.odds[place, hidden.cards[place]])
    return least > IMPOSSIBLE


@compiled
def _resample(position: Position, hidden: Hidden, sweeps: int) -> None:
    """Metropolis steps, each of which may exchange the cards of two places."""
    cards, odds = hidden.cards, hidden.odds
    for _ in range(sweeps):
        for one in range(len(cards)):
            other = below(position, len(cards))
            own, others = cards[one], cards[other]
            before = odds[one, own] * odds[other, others]
            is_taken = before * (below(position, 1 << 30) + 1) <= (
                odds[one, others] * odds[other, own] * (1 << 30)
            )
            cards[one], cards[other] = (others, own) if is_taken else (own, others)


@compiled
def _lay_out(rules: RuleTables, position: Position, hidden: Hidden, styles: Styles) -> None:
    position.stock_end = 0
    for place in range(len(hidden.cards)):
        card, owner = hidden.cards[place] % CODES, hidden.owners[place]
        if owner < STOCK:
            add_card(position.hands[owner].cards, card)
        elif owner == STOCK:
            position.stock[position.stock_end] = card
            position.stock_end += 1
    # This takes any cards that the hand has drawn since, as a penalty, for cards that were left.
    position.left_by_play = position.hands[holder_of(position, position.left_in)].cards.once
    shuffle_stock(position)
    stock_card(position, 0)  # Once for the deal, and not again for every move.
    for seat in range(rules.players):
        style = styles.rivals[below(position, len(styles.rivals))]
        cannot_be = style == GREEDY and has(position.holds_back, seat)
        position.policy[seat] = styles.own if seat == position.searcher or cannot_be else style
