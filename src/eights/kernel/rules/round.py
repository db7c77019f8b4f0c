"""Making a move, and the ways in which a round is blocked."""

from eights.kernel.bits import lowest
from eights.kernel.cards import has
from eights.kernel.compiling import compiled, inlined
from eights.kernel.keys import plays
from eights.kernel.layout import (
    ANY_SUIT,
    CALL,
    CHALLENGE,
    DRAW,
    PASS,
    PLAY,
    Position,
    RuleTables,
)
from eights.kernel.rules.effects import play
from eights.kernel.rules.matching import end_turn
from eights.kernel.rules.seats import holder_of, seat_after
from eights.kernel.rules.stock import take, take_one


@plays("max_moves")
@inlined
def make_move(rules: RuleTables, position: Position) -> None:
    """Make `position.move`, which must be legal."""
    kind, exposed = position.move.kind, position.exposed
    position.moves += 1
    position.exposed = 0
    if kind == PLAY:
        play(rules, position)
    elif kind <= PASS:
        note_refusal(position, kind)
        _draw_or_pass(rules, position, kind)
    elif kind == CHALLENGE:
        _challenge(rules, position)
    elif kind == CALL:
        position.called |= exposed
    else:
        take(rules, position, lowest(exposed), rules.settings.call_penalty)
    position.is_over |= (
        (position.dry_passes >= position.playing)
        | (position.idle_reshuffles >= rules.max_idle_reshuffles)
        | (position.moves >= rules.settings.max_moves)
    )
    if rules.settings.halts_add_up and not position.is_over:
        _pass_over_waiting_seats(position)


@inlined
def note_refusal(position: Position, kind: int) -> None:
    """What any draw or pass changes."""
    is_dry = kind == PASS and not position.drawn | position.halted | position.demand
    position.dry_passes = position.dry_passes + 1 if is_dry else 0
    position.just_played = 0


@plays("after_draw_none")
@inlined
def _draw_or_pass(rules: RuleTables, position: Position, kind: int) -> None:
    if position.debt:
        _pay(rules, position)
        return
    if kind == DRAW:
        take_one(rules, position, position.seat)
        position.drawn += 1
        if not rules.settings.after_draw_none:
            return
    elif position.halted:
        position.waits[position.seat] += position.halted - 1
    end_turn(rules, position)
    position.seat = seat_after(position, position.seat)


@plays("after_debt_turn")
@compiled
def _pay(rules: RuleTables, position: Position) -> None:
    take(rules, position, position.seat, position.debt)
    end_turn(rules, position)
    if has(rules.cards_with.backwards, position.top):
        position.seat = seat_after(position, position.player)
    elif not rules.settings.after_debt_turn:
        position.seat = seat_after(position, position.seat)


@plays("challenge")
@compiled
def _challenge(rules: RuleTables, position: Position) -> None:
    position.just_played = 0
    shown = position.hands[holder_of(position, position.left_in)]
    shown.known_to[position.seat] |= position.left_by_play
    if position.left_by_play & bluffing_cards(rules, position.suit_before):
        position.bluffers |= 1 << position.player
        take(rules, position, position.player, position.debt)
        position.debt = 0
    else:
        position.debt += rules.by_card.challenge[position.top]
        _pay(rules, position)


@inlined
def bluffing_cards(rules: RuleTables, suit: int) -> int:
    """A play on this suit is a bluff if it leaves one of these."""
    return 0 if suit == ANY_SUIT else rules.suit_cards[suit]


@compiled
def _pass_over_waiting_seats(position: Position) -> None:
    while position.waits[position.seat] and not position.debt | position.halted:
        position.waits[position.seat] -= 1
        position.dry_passes = 0
        position.seat = seat_after(position, position.seat)
