"""The deal, the scoring and the end of the game. It mirrors engine/deal.py and scoring.py."""

from eights.engine.rules.settings import MAX_ROUNDS
from eights.kernel.bits import below, count, lowest, seed_stream
from eights.kernel.compiling import compiled
from eights.kernel.layout import MOST_CARDS, NOBODY, Position, Table
from eights.kernel.rules.round import give, shuffle_stock, stock_card, take_one, turn_up


@compiled
def start_game(table: Table, at: Position, seed: int, index: int, rotate_dealer: bool) -> None:
    """Prepare for the first `deal` of a run's game number `index`."""
    seed_stream(at, seed, index)
    at.round = 0
    at.active = (1 << table.players) - 1
    at.searcher = NOBODY
    # A cut favours no seat, so one random number stands for it.
    at.dealer = index % table.players if rotate_dealer else below(at, table.players)
    for seat in range(table.players):
        at.totals[seat] = 0


@compiled
def seat_players(table: Table, at: Position) -> None:
    """Find each seat's active neighbours."""
    at.playing = count(at.active)
    for seat in range(table.players):
        later = at.active >> seat + 1 << seat + 1
        left = lowest(later if later else at.active)
        at.neighbour[0, seat] = left
        if at.active >> seat & 1:
            at.neighbour[1, left] = seat


@compiled
def deal(table: Table, at: Position) -> None:
    seat_players(table, at)
    if at.round:
        at.dealer = at.neighbour[0, at.dealer]
    at.round += 1
    at.pile = at.pile_twice = at.backwards = at.debt = at.drawn = at.called = at.kept = 0
    at.dry_passes = at.idle_reshuffles = at.moves = at.is_over = at.stock_start = 0
    at.went_out = NOBODY
    _deal_hands(table, at)
    while not _has_starter(table, at):
        _deal_hands(table, at)
    while table.returned >> stock_card(at, at.stock_end - 1) & 1:
        shuffle_stock(at)
    at.stock_end -= 1
    turn_up(table, at, at.stock[at.stock_end])

    at.seat = at.neighbour[0, at.dealer]
    for _ in range(at.playing if table.all_draw >> at.top & 1 else 0):
        take_one(table, at, at.seat)
        at.seat = at.neighbour[0, at.seat]


@compiled
def _deal_hands(table: Table, at: Position) -> None:
    at.largest_hand = each = table.hand_for_two if at.playing == 2 else table.hand
    for place in range(MOST_CARDS):
        at.stock[place] = table.cards[place]
    at.stock_end = count(table.deck) * table.decks
    shuffle_stock(at)
    for seat in range(table.players):
        at.hand[seat] = at.twice[seat] = at.size[seat] = at.chosen_suits[seat] = 0
        for suit in range(4):
            at.ruled_out[seat, suit] = 0
        for _ in range(each if at.active >> seat & 1 else 0):
            at.stock_end -= 1
            give(at, seat, stock_card(at, at.stock_end))


@compiled
def _has_starter(table: Table, at: Position) -> bool:
    place = 0
    while place < at.stock_end and table.returned >> at.stock[place] & 1:
        place += 1
    return bool(place < at.stock_end)


@compiled
def score_round(table: Table, at: Position) -> int:
    """Add the round to the totals. Returns the game's winners, or no seat if play goes on."""
    played, fewest = at.active, 1 << 62
    for seat in range(table.players):
        held = 0
        for cards in (at.hand[seat], at.twice[seat]):
            while cards:
                held += table.points[lowest(cards)]
                cards &= cards - 1
        at.held[seat] = held
        if played >> seat & 1:
            fewest = min(fewest, held)
    prize = 0
    for seat in range(table.players):
        prize += at.held[seat] * (at.held[seat] > fewest)

    highest = 0
    for seat in range(table.players):
        if not table.winner_collects:
            at.totals[seat] += at.held[seat]
        elif seat == at.went_out or (at.went_out == NOBODY and at.held[seat] == fewest):
            at.totals[seat] += prize
        highest = max(highest, at.totals[seat])
        if table.eliminate and at.totals[seat] >= table.target:
            at.active &= ~(1 << seat)
    is_decided = count(at.active) < 2 if table.eliminate else 0 < table.target <= highest
    return _leaders(table, at, played) if is_decided or not rounds_left(table, at) else 0


@compiled
def rounds_left(table: Table, at: Position) -> int:
    return int((table.rounds if table.rounds else MAX_ROUNDS) - at.round)


@compiled
def standing(table: Table, at: Position, seat: int) -> int:
    """A seat's total, with the sign that makes more better."""
    return int(at.totals[seat] if table.winner_collects else -at.totals[seat])


@compiled
def _leaders(table: Table, at: Position, seats: int) -> int:
    leaders, best = 0, -(1 << 62)
    for seat in range(table.players):
        own = standing(table, at, seat)
        if seats >> seat & 1 and own >= best:
            leaders = (leaders if own == best else 0) | 1 << seat
            best = own
    return leaders
