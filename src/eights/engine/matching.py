"""What the next card must be, and why a card is not that."""

from typing import Final, NamedTuple

from eights.engine.cards import COLOURS, SUITS, Card
from eights.engine.rules import Rules

_SUITS_OF_COLOUR = {
    colour: tuple(suit for suit in SUITS if COLOURS[suit] == colour) for colour in COLOURS.values()
}


class Match(NamedTuple):
    """What the next card must match."""

    top: Card
    named: str | None = None
    anything: bool = False
    or_rank: bool = False  # The top's rank matches besides the named suit.
    demand: str | None = None  # While a rank is demanded, it overrides all of the above.

    @property
    def suit(self) -> str | None:
        """The suit to follow, or None when anything goes."""
        return None if self.anything else self.named or self.top.suit

    def suits(self, match_by: str) -> tuple[str, ...]:
        """The suits that match. Empty when anything goes, and under a demand."""
        suit = self.suit
        if suit is None or self.demand:
            return ()
        return (suit,) if self.named or match_by == "suit" else _SUITS_OF_COLOUR[COLOURS[suit]]


class Owed(NamedTuple):
    """What the player to move owes, unless they answer: cards, or turns."""

    cards: int = 0
    halts: int = 0
    can_challenge: bool = False
    sent_back_by: int | None = None  # The player of a card whose debt goes backwards.

    @property
    def halted(self) -> bool:
        return self.halts > 0


NOTHING_OWED: Final = Owed()


def obstacle(
    card: Card, rules: Rules, match: Match, owed: Owed, level: int, is_last: bool
) -> str | None:
    """Why a card is not playable, as the end of a refusal's code. Draws in this turn aside."""
    rule, top = rules.card(card, level), match.top
    listed = rules.answers(top) if owed.cards or owed.halts else None
    if listed is not None:
        is_answer = card in listed if listed else rule.next_draws and rules.card(top).answerable
        if not is_answer:
            return "halted" if owed.halts else "in_debt"
    if top.rank in rule.not_on:
        return "not_on"
    if is_last and rule.finish == "blocked":
        return "last_card"
    if listed:
        return None
    if match.demand:
        return None if card.rank == match.demand or rule.demand else "not_demanded"
    return None if rule.anywhere or match.anything else _mismatch(card, rules, match)


def _mismatch(card: Card, rules: Rules, match: Match) -> str | None:
    top = match.top
    if match.named:
        if card.suit == match.named or (match.or_rank and card.rank == top.rank):
            return None
        return "not_named_or_rank" if match.or_rank else "not_named_suit"
    if card.suit == top.suit or card.rank == top.rank:
        return None
    if card.colour != top.colour or rules.faces == "colours":
        return "no_match"
    return None if rules.match_by == "colour" else "only_colour"
