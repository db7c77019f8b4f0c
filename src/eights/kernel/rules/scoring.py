"""The points of a round, and the end of the game."""

from typing import Final

from eights.kernel.bits import count, lowest
from eights.kernel.cards import copies_of, has
from eights.kernel.compiling import compiled
from eights.kernel.keys import plays
from eights.kernel.layout import NOBODY, Position, RuleTables

_ENDLESS: Final = 1 << 62


@compiled
def points_held(rules: RuleTables, position: Position, seat: int) -> int:
    points = 0
    for cards in copies_of(position.hands[seat].cards):
        points += points_of(rules, cards)
    return points


@plays("points")
@compiled
def points_of(rules: RuleTables, cards: int) -> int:
    points = 0
    while cards:
        points += rules.by_card.points[lowest(cards)]
        cards &= cards - 1
    return points


@compiled
def first_out(position: Position) -> int:
    return position.out[0] if position.number_out else NOBODY


@compiled
def is_blocked(rules: RuleTables, position: Position) -> bool:
    """Whether a round has ended, or is scored, before enough players have gone out."""
    needed = count(position.active) - 1 if rules.settings.scoring_places else 1
    return position.number_out < needed


@plays("target", "rounds", "eliminate")
@compiled
def score_round(rules: RuleTables, position: Position) -> int:
    """Add the round to the totals. Returns the game's winners, or no seat if play goes on."""
    settings, played, highest = rules.settings, position.active, 0
    if settings.scoring_places:
        _add_places(rules, position)
    else:
        _add_points(rules, position)
    for seat in range(rules.players):
        highest = max(highest, position.totals[seat])
        if settings.eliminate and position.totals[seat] >= settings.target:
            position.active &= ~(1 << seat)
    is_decided = (
        count(position.active) < 2 if settings.eliminate else 0 < settings.target <= highest
    )
    is_last = position.round_number == rules.last_round
    return _leaders(rules, position, played) if is_decided or is_last else 0


@compiled
def _add_places(rules: RuleTables, position: Position) -> None:
    for seat in range(rules.players):
        position.totals[seat] += position.number_out
    for place in range(position.number_out):
        position.totals[position.out[place]] -= position.number_out - place


@plays("scoring_wins", "scoring_winner_collects", "finish_times", "partners")
@compiled
def _add_points(rules: RuleTables, position: Position) -> None:
    """Partners count as one player, and each adds that player's points."""
    held, winner = position.held, first_out(position)
    winners = 0 if winner == NOBODY else 1 << winner | 1 << rules.partner[winner]
    fewest, lowest_seats, prize = _ENDLESS, 0, 0
    for seat in range(rules.players):
        partner = rules.partner[seat]
        held[seat] = 0 if has(winners, seat) else points_held(rules, position, seat)
        if partner < seat:
            held[seat] = held[partner] = held[seat] + held[partner]
    for seat in range(rules.players):
        if has(position.active, seat):
            fewest = min(fewest, held[seat])
    for seat in range(rules.players):
        if held[seat] == fewest:
            lowest_seats |= position.active & 1 << seat
        elif seat <= rules.partner[seat]:
            prize += held[seat]
    times = rules.by_card.finish_times[position.top] if winners else 1
    for seat in range(rules.players):
        points = held[seat]
        if rules.settings.scoring_wins:
            points = has(winners, seat)
        elif rules.settings.scoring_winner_collects:
            points = prize * has(winners if winners else lowest_seats, seat)
        position.totals[seat] += points * times


@compiled
def standing(rules: RuleTables, position: Position, seat: int) -> int:
    """A seat's total, with the sign that makes more better."""
    return position.totals[seat] if rules.highest_wins else -position.totals[seat]


@compiled
def _leaders(rules: RuleTables, position: Position, seats: int) -> int:
    leaders, best = 0, -_ENDLESS
    for seat in range(rules.players):
        own = standing(rules, position, seat)
        if has(seats, seat) and own >= best:
            leaders = (leaders if own == best else 0) | 1 << seat
            best = own
    return leaders
