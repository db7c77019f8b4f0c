"""The deal, the scoring and the end of the game."""

from eights.kernel.bits import below, count, lowest, seed_stream
from eights.kernel.compiling import compiled
from eights.kernel.layout import MOST_CARDS, NOBODY, RANK_ZERO, Position, RuleTables
from eights.kernel.rules.effects import hand_on
from eights.kernel.rules.matching import set_starter
from eights.kernel.rules.stock import give, shuffle_stock, stock_card, take


@compiled
def start_game(
    rules: RuleTables, position: Position, seed: int, index: int, rotate_dealer: bool
) -> None:
    """Prepare for the first `deal` of a run's game number `index`."""
    seed_stream(position, seed, index)
    position.round = 0
    position.active = (1 << rules.players) - 1
    position.searcher = NOBODY
    # A cut favours no seat, so one random number stands for it.
    position.dealer = index % rules.players if rotate_dealer else below(position, rules.players)
    for seat in range(rules.players):
        position.totals[seat] = 0


@compiled
def seat_players(rules: RuleTables, position: Position) -> None:
    """Find each seat's active neighbours, and give it its first level."""
    active = position.active
    position.playing = count(active)
    for seat in range(rules.players):
        position.level_cards[seat] = RANK_ZERO << rules.countdown if rules.countdown else 0
        later = active >> seat + 1 << seat + 1
        left = lowest(later if later else active)
        position.neighbour[0, seat] = left
        if active >> seat & 1:
            position.neighbour[1, left] = seat


@compiled
def deal(rules: RuleTables, position: Position) -> None:
    seat_players(rules, position)
    if position.round:
        position.dealer = position.neighbour[0, position.dealer]
    position.round += 1
    position.pile = position.pile_twice = position.kept = position.stock_start = 0
    position.backwards = position.debt = position.halted = position.drawn = position.called = 0
    position.dry_passes = position.idle_reshuffles = position.moves = position.is_over = 0
    position.went_out = NOBODY
    _deal_hands(rules, position)
    while not _has_starter(rules, position):
        _deal_hands(rules, position)
    while rules.returned >> stock_card(position, position.stock_end - 1) & 1:
        shuffle_stock(position)
    position.stock_end -= 1
    starter = stock_card(position, position.stock_end)
    acts = rules.acts >> starter & 1
    set_starter(rules, position, starter, acts)

    position.seat = position.dealer
    for _ in range(position.playing if rules.all_draw >> starter & 1 else 0):
        position.seat = position.neighbour[0, position.seat]
        take(rules, position, position.seat, 1)
    hand_on(rules, position, starter, acts << starter, starter)


@compiled
def _deal_hands(rules: RuleTables, position: Position) -> None:
    position.largest_hand = each = rules.hand_for_two if position.playing == 2 else rules.hand
    for place in range(MOST_CARDS):
        position.stock[place] = rules.cards[place]
    position.stock_end = count(rules.deck) * rules.decks
    shuffle_stock(position)
    for seat in range(rules.players):
        position.hand[seat] = position.twice[seat] = position.size[seat] = 0
        position.chosen_suits[seat] = position.not_wild[seat] = 0
        for suit in range(4):
            position.ruled_out[seat, suit] = 0
        for _ in range(each if position.active >> seat & 1 else 0):
            position.stock_end -= 1
            give(position, seat, stock_card(position, position.stock_end))


@compiled
def _has_starter(rules: RuleTables, position: Position) -> bool:
    place = 0
    while place < position.stock_end and rules.returned >> position.stock[place] & 1:
        place += 1
    return bool(place < position.stock_end)


@compiled
def points_held(rules: RuleTables, position: Position, seat: int) -> int:
    return points_of(rules, position.hand[seat]) + points_of(rules, position.twice[seat])


@compiled
def points_of(rules: RuleTables, cards: int) -> int:
    points = 0
    while cards:
        points += rules.points[lowest(cards)]
        cards &= cards - 1
    return points


@compiled
def score_round(rules: RuleTables, position: Position) -> int:
    """Add the round to the totals. Returns the game's winners, or no seat if play goes on."""
    played, highest = position.active, 0
    _add_points(rules, position)
    for seat in range(rules.players):
        highest = max(highest, position.totals[seat])
        if rules.eliminate and position.totals[seat] >= rules.target:
            position.active &= ~(1 << seat)
    is_decided = count(position.active) < 2 if rules.eliminate else 0 < rules.target <= highest
    return _leaders(rules, position, played) if is_decided or position.round == rules.rounds else 0


@compiled
def _add_points(rules: RuleTables, position: Position) -> None:
    held, fewest, prize = position.held, 1 << 62, 0
    is_blocked = position.went_out == NOBODY
    for seat in range(rules.players):
        held[seat] = points_held(rules, position, seat)
        if position.active >> seat & 1:
            fewest = min(fewest, held[seat])
    for seat in range(rules.players):
        prize += held[seat] * (held[seat] > fewest)
    for seat in range(rules.players):
        points = held[seat]
        if rules.counts_wins:
            points = seat == position.went_out
        elif rules.winner_collects:
            is_lowest = (held[seat] == fewest) & (position.active >> seat)
            points = prize * (is_lowest if is_blocked else seat == position.went_out)
        position.totals[seat] += points * (1 if is_blocked else rules.finish_times[position.top])


@compiled
def standing(rules: RuleTables, position: Position, seat: int) -> int:
    """A seat's total, with the sign that makes more better."""
    return int(position.totals[seat] if rules.highest_wins else -position.totals[seat])


@compiled
def _leaders(rules: RuleTables, position: Position, seats: int) -> int:
    leaders, best = 0, -(1 << 62)
    for seat in range(rules.players):
        own = standing(rules, position, seat)
        if seats >> seat & 1 and own >= best:
            leaders = (leaders if own == best else 0) | 1 << seat
            best = own
    return leaders
