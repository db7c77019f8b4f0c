"""The moves that a policy weighs. There are at most a few dozen, however large the hand."""

from typing import Final

from eights.kernel.bits import lowest, widened
from eights.kernel.cards import (
    add_card,
    begin_move,
    copy_cards,
    extend_move,
    has,
    number_among,
    ranks_of,
    remove_card,
    same_rank,
)
from eights.kernel.compiling import compiled, inlined
from eights.kernel.layout import (
    LISTED_CARDS,
    MOST_CARDS,
    MOST_PLAYS,
    PLAY,
    RANK_ZERO,
    Position,
    RuleTables,
)
from eights.kernel.rules.matching import can_run, further_cards, naming_cards

_MOST_RUNS: Final = MOST_PLAYS // 2
_LARGEST_STACK: Final = 16
_RUN_SEARCH_STEPS: Final = 80  # For each first card.


@inlined
def stackable_cards(rules: RuleTables, position: Position) -> int:
    hand = position.hands[position.seat].cards.once
    return hand & rules.cards_with.stack if rules.settings.stacking else 0


@inlined
def last_cards(options: int, stackable: int) -> int:
    """The cards that a play of one rank could end with."""
    return options | stackable & ranks_of(options & stackable) * RANK_ZERO


@inlined
def start_list(rules: RuleTables, position: Position, options: int) -> None:
    """Start the candidates afresh, with a long run from each of these cards if the rules allow."""
    position.listed = position.listed_length = 0
    if can_run(rules, position):
        _list_runs(rules, position, options)


@compiled
def _list_runs(rules: RuleTables, position: Position, firsts: int) -> None:
    while firsts and position.listed < _MOST_RUNS and position.listed_length < MOST_CARDS:
        length = _write_run(rules, position, lowest(firsts))
        firsts &= firsts - 1
        # One card less ends on another suit or effect.
        for shorter in range(min(length - 1, 2)):
            _list_play(rules, position, length - shorter)
        position.listed_length += length


@compiled
def list_plays(rules: RuleTables, position: Position, options: int, lasts: int) -> None:
    """Add each last card, alone and on its whole stack."""
    stackable = stackable_cards(rules, position)
    while lasts and position.listed + 8 <= MOST_PLAYS:
        if position.listed_length + _LARGEST_STACK >= LISTED_CARDS:
            break
        last = lowest(lasts)
        lasts &= lasts - 1
        if has(options, last):
            position.listed_cards[position.listed_length] = last
            _list_play(rules, position, 1)
            position.listed_length += 1
        if has(stackable, last):
            length = _write_stack(rules, position, options, last)
            if length:
                _list_play(rules, position, length)
                position.listed_length += length


@inlined
def list_move(position: Position, kind: int, length: int, suit: int, demand: int) -> None:
    """Add a move whose cards have just been written after those of the others."""
    candidate = position.candidates[position.listed]
    candidate.kind, candidate.start, candidate.length = kind, position.listed_length, length
    candidate.suit, candidate.demand = suit, demand
    position.listed += 1


@inlined
def take_candidate(position: Position, number: int) -> None:
    """Make it `position.move`. A swap is with the rival who has the fewest cards."""
    candidate, move = position.candidates[number], position.move
    begin_move(move, candidate.kind, position.seat)
    move.suit, move.demand, move.swap = candidate.suit, candidate.demand, position.closest
    for place in range(candidate.start, candidate.start + candidate.length):
        extend_move(move, widened(position.listed_cards[place]))


@inlined
def _list_play(rules: RuleTables, position: Position, length: int) -> None:
    """With each suit that it can name, and then with a demand."""
    last = widened(position.listed_cards[position.listed_length + length - 1])
    for suit in range(4 if has(naming_cards(rules, position), last) else 1):
        if position.listed < MOST_PLAYS:
            list_move(position, PLAY, length, suit, 0)
    if has(rules.cards_with.demand, last) and length < position.hands[position.seat].length:
        demand = _rank_to_demand(rules, position, last)
        if demand and position.listed < MOST_PLAYS:
            list_move(position, PLAY, length, 0, demand)


@compiled
def _rank_to_demand(rules: RuleTables, position: Position, last: int) -> int:
    """The one that the mover holds most of, or else the one that is hardest to follow."""
    cards = position.hands[position.seat].cards
    ranks, best, best_merit = ranks_of(rules.by_card.demand[last]), 0, -99
    while ranks:
        rank = lowest(ranks)
        ranks &= ranks - 1
        held = number_among(cards, same_rank(rank) & ~same_rank(last))
        merit = 16 * held + number_among(position.pile, same_rank(rank))
        if merit > best_merit:
            best, best_merit = rank, merit
    return best


@compiled
def _write_stack(rules: RuleTables, position: Position, options: int, last: int) -> int:
    """Every card that can go under `last`, and then `last`. Returns how many, or 0 if none can."""
    left, start, length = position.left, position.listed_length, 0
    copy_cards(position.hands[position.seat].cards, left)
    remove_card(left, last)
    mates = rules.cards_with.stack & same_rank(last)
    further = left.once & mates & options
    while further:
        card = position.listed_cards[start + length] = lowest(further)
        length += 1
        remove_card(left, card)
        further = left.once & mates
    if not length or (not left.once and has(rules.cards_with.finish_blocked, last)):
        return 0
    position.listed_cards[start + length] = last
    return length + 1


@compiled
def _write_run(rules: RuleTables, position: Position, first: int) -> int:
    """The longest play from this card that a short depth-first search finds. Returns its length."""
    left, path = position.left, position.move.cards
    copy_cards(position.hands[position.seat].cards, left)
    remove_card(left, first)
    path[0] = first
    length, longest, tried = 1, 0, 0
    for _ in range(_RUN_SEARCH_STEPS):
        untried = left.once >> tried + 1 << tried + 1
        further = untried & further_cards(rules, position, widened(path[length - 1]))
        if further:
            card = path[length] = lowest(further)
            length, tried = length + 1, 0
            remove_card(left, card)
            if length > longest and (left.once or has(rules.finishers, card)):
                longest = length
                for place in range(length):
                    position.listed_cards[position.listed_length + place] = path[place]
        elif length > 1:
            length -= 1
            tried = widened(path[length])
            add_card(left, tried)
        else:
            break
    return longest
