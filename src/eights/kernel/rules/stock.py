"""Taking cards, and shuffling."""

from eights.kernel.bits import exchanged_with, lowest, seed_shuffle, widened
from eights.kernel.cards import add_card, clear_cards, copies_of
from eights.kernel.compiling import compiled, inlined
from eights.kernel.keys import plays
from eights.kernel.layout import Position, RuleTables


@compiled
def take(rules: RuleTables, position: Position, seat: int, cards: int) -> None:
    for _ in range(cards):
        take_one(rules, position, seat)


@plays("reshuffle")
@inlined
def take_one(rules: RuleTables, position: Position, seat: int) -> None:
    """Take a card, if there is one."""
    if position.stock_end == position.stock_start:
        if not (rules.settings.reshuffle and position.pile.once):
            return
        _reshuffle(rules, position)
    from_start = seat == position.searcher
    card = stock_card(position, position.stock_start if from_start else position.stock_end - 1)
    position.stock_start += from_start
    position.stock_end -= not from_start
    hand = position.hands[seat]
    add_card(hand.cards, card)
    hand.length += 1
    position.last_drawn = card
    position.called &= ~(1 << seat)
    position.largest_hand = max(position.largest_hand, hand.length)


@compiled
def _reshuffle(rules: RuleTables, position: Position) -> None:
    position.kept = rules.deck.once & ~(position.pile.once | 1 << position.top)
    size = 0
    for cards in copies_of(position.pile):
        while cards:
            position.stock[size] = lowest(cards)
            cards &= cards - 1
            size += 1
    clear_cards(position.pile)
    position.stock_start = 0
    position.stock_end = position.reshuffled = size
    position.idle_reshuffles += 1
    shuffle_stock(position)


@compiled
def shuffle_stock(position: Position) -> None:
    """This only fixes the order. Most rounds end long before most of the stock is looked at."""
    seed_shuffle(position)
    position.unsettled = position.stock_end


@inlined
def stock_card(position: Position, place: int) -> int:
    """The card at a place, after as much of a Fisher-Yates shuffle as it takes to know."""
    stock = position.stock
    while position.unsettled > place:
        position.unsettled = last = position.unsettled - 1
        other = exchanged_with(position, last)
        stock[last], stock[other] = stock[other], stock[last]
    return widened(stock[place])
