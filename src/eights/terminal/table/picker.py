"""Choosing cards from a hand. The engine's `Turn` says what may be chosen."""

from collections.abc import Sequence

from eights.catalogue import render
from eights.engine.cards import Card
from eights.engine.moves import Move
from eights.engine.turn import Turn


class Picker:
    """Cards go by their place in the hand, since two decks make twins."""

    def __init__(self, turn: Turn, preferred: Sequence[Card] = ()) -> None:
        self.turn = turn
        self.stack: list[int] = []
        self.advice: Move | None = None  # The hint, until the player turns to something else.
        starts = [card for card in preferred if card in turn.playable] or turn.playable or turn.hand
        self.cursor = turn.hand.index(min(starts, key=lambda card: turn.names_suit([card])))

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(self.turn.hand[place] for place in self.stack)

    def follows(self, turn: Turn | None) -> bool:
        """Go on with this turn, if the same cards are there to choose from in the same way."""
        old = self.turn
        if turn is None or (turn.hand, turn.match, turn.owed) != (old.hand, old.match, old.owed):
            return False
        self.turn = turn
        return True

    def open_places(self) -> list[int]:
        """The cards that may be picked next."""
        allowed = self.turn.followers(self.cards) if self.stack else self.turn.playable
        return [
            place
            for place, card in enumerate(self.turn.hand)
            if card in allowed and place not in self.stack
        ]

    def step(self, direction: int, *, playable_only: bool) -> None:
        """Move the cursor round the hand. In a stack it visits only the cards that matter."""
        size = len(self.turn.hand)
        places = self.open_places() + self.stack if playable_only or self.stack else range(size)
        self.cursor = min(
            places,
            key=lambda place: ((place - self.cursor) * direction - 1) % size,
            default=self.cursor,
        )

    def toggle(self) -> str | None:
        """Pick the card at the cursor, or say why not. Putting one back returns later ones too."""
        if self.cursor in self.stack:
            del self.stack[self.stack.index(self.cursor) :]
            return None
        refusal = self.turn.cards_refusal((*self.cards, self.turn.hand[self.cursor]))
        if refusal is None:
            self.stack.append(self.cursor)
        return render(refusal) if refusal else None
