"""A bot's move for a player, with its reasons and the next best moves."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from random import Random
from typing import Any, Final, NamedTuple

from eights.analysis.reasons import in_words, reasons_for
from eights.bots import decide, needs_kernel, out_of_turn
from eights.catalogue import Message
from eights.engine.errors import IllegalMoveError
from eights.engine.moves import DRAW, Move
from eights.engine.view import View
from eights.text.narration import move_message

_OPTIONS_SHOWN: Final = 3
_MOST_ROUND_OPTIONS: Final = 200
# Two moves are about equal within this many standard errors, kept between these gaps in chance.
_EQUAL_ERRORS: Final = 2.5
_LEAST_GAP, _LARGEST_GAP = 0.005, 0.035


class Option(NamedTuple):
    move: Move
    chance: float
    error: float  # The standard error of the gap between this chance and the best.

    def is_about_equal_to(self, best: "Option") -> bool:
        margin = min(max(_EQUAL_ERRORS * self.error, _LEAST_GAP), _LARGEST_GAP)
        return best.chance - self.chance <= margin

    def to_dict(self) -> dict[str, Any]:
        chance, error = round(self.chance, 4), round(self.error, 4)
        return {"move": str(self.move), "chance": chance, "error": error}


class Hint(NamedTuple):
    move: Move
    reason: str  # The reasons, in the language that was current.
    reasons: tuple[Message, ...]
    options: tuple[Option, ...] = ()  # With chances of winning the game, if there was a search.


def hint(view: View, rng: Random, effort: float = 1.0, level: str = "expert") -> Hint:
    """At effort 0 there is no search, and so no wait for the kernel."""
    options: Sequence[Option] = ()
    if view.options is None:
        move = out_of_turn(level, view, rng)
        if move is None:
            raise IllegalMoveError(view.refusal(DRAW) or "")
    elif effort and needs_kernel(level):
        from eights.bots.search import search_as

        found = search_as(level, view, rng, effort).estimates
        # A long round's cost can take a chance below 0.
        options = [Option(move, min(max(chance, 0), 1), error) for move, chance, error in found]
        move = options[0].move
    else:
        move = decide(level, view, rng, effort=effort).move
    reasons = tuple(_explained(view, move, options[:_OPTIONS_SHOWN]))
    return Hint(move, in_words(reasons), reasons, tuple(options))


def round_options(view: View, rng: Random, effort: float = 1.0) -> list[Option]:
    """The moves that differ in effect, best first, each with its chance of winning this round."""
    from eights.bots.memory import Memory
    from eights.bots.search import distinct_moves, estimates_from, try_out

    memory = Memory(view)
    moves = distinct_moves(memory, most=_MOST_ROUND_OPTIONS)
    outcomes = try_out(memory, moves, rng, effort).round
    return [Option(*estimate) for estimate in estimates_from(moves, outcomes)]


def _explained(view: View, move: Move, options: Sequence[Option]) -> Iterator[Message]:
    rules, offer = view.rules, view.offer
    if view.options and offer and offer.can_catch and view.exposed != view.partner:
        yield rules.message("reason.catch_first", name=view.players[view.exposed or 0])
    if len(options) < 2:
        yield from reasons_for(view, move)
        return
    best, *others = options
    equals = list(takewhile(lambda other: other.is_about_equal_to(best), others))
    # What tells it from an equal move would teach nothing, if there is a worse one.
    rival = next((other for other in others if other not in equals), others[0])
    yield from reasons_for(view, move, instead_of=rival.move, is_close=rival in equals)
    shown = tuple(
        Message(
            "hint.option",
            move=move_message(option.move, rules, view),
            percent=round(100 * option.chance),
        )
        for option in options
    )
    yield Message("hint.chances", options=shown)
    if equals:
        yield Message("hint.all_equal" if len(equals) > 1 else "hint.two_equal")
