"""Everything that the table shows at one moment, and the moments of a deal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from eights.engine.cards import Card
from eights.engine.events import Event
from eights.engine.out_of_turn import OutOfTurn
from eights.engine.view import View
from eights.terminal.table.picker import Picker


@dataclass
class Scene:
    view: View  # A spectator's while hands are hidden.
    home: int  # The seat at the bottom of the screen.
    titles: Mapping[int, str]
    picker: Picker | None = None  # Present while a person chooses a move.
    offers: list[OutOfTurn] = field(default_factory=list)  # Of the people at this keyboard.
    cuts: tuple[Event, ...] = ()  # Present while the cut is shown.
    awaited: str = ""  # What Enter does while the table waits: skip a step, or show a hand.
    will_call: bool = False
    hints_allowed: bool = True
    problem: str | None = None
    speed: str = ""
    log: list[str] = field(default_factory=list)
    log_scroll: int = 0  # Entries hidden below the last line.

    @property
    def fresh_cards(self) -> list[Card]:
        """The cards that the viewer has drawn since last playing or passing, newest first."""
        cards: list[Card] = []
        for event in reversed(self.view.events):
            if event.seat == self.view.seat and event.kind in ("played", "passed"):
                break
            if event.kind == "drew":
                cards += event.cards
        return cards


class Moment(NamedTuple):
    view: View
    events: tuple[Event, ...]


def deal_moments(view: View) -> Iterator[Moment]:
    """The set-up step by step: each round of cuts, each starter sent back, and the draws."""
    draws = tuple(event for event in view.events if event.kind == "drew")
    hand = list(view.hand)
    for card in (card for event in draws for card in event.cards):
        hand.remove(card)
    dealt = replace(
        view,
        hand=tuple(hand),
        counts=tuple(n - any(e.seat == seat for e in draws) for seat, n in enumerate(view.counts)),
        stock=view.stock + len(draws),
        turn=None,
        debt=0,
        halts=0,
        options=None,
        events=(),
    )
    undealt = replace(dealt, hand=(), counts=(0,) * len(view.counts), pile=())
    untold: tuple[Event, ...] = ()
    for event in view.events:
        cutters = [cut.seat for cut in untold if cut.kind == "cut"]
        if cutters and (event.kind != "cut" or event.seat in cutters):
            yield Moment(undealt, untold)
            untold = ()
        untold += (event,)
        if event.kind in ("returned", "starter"):
            yield Moment(replace(dealt, pile=event.cards), untold)
            untold = ()
    if untold:
        yield Moment(replace(view, turn=None, options=None), untold)
