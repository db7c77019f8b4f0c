"""The one legality check. The list of legal moves and every front end rest on it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from eights.engine.cards import COLOURS, DECK, SUIT_NAMES, SUITS, Card, a_rank
from eights.engine.moves import DRAW, PASS, Move
from eights.engine.rules import Rules
from eights.engine.text import capitalised, counted

ROUND_OVER = "The round is over."

# Why a card is not playable. Most cards are not, so the words are filled in only on request.
_IN_DEBT = "You owe {debt}, and the {card} cannot pass that on. Draw instead."
_NOT_ON = "{a_rank} cannot be played on {a_top}."
_LAST_CARD = "You cannot go out on {a_rank}."
_NOT_NAMED_SUIT = "The suit named is {suit}, so the {card} does not match."
_NO_MATCH = "The {card} does not match the {top} by {match_by} or rank."
_ONLY_COLOUR = (
    f"{_NO_MATCH} If you play that colour is enough, start a game that matches by colour "
    '(match_by = "colour").'
)


def _obstacle(
    card: Card, rules: Rules, top: Card, named: str | None, in_debt: bool, is_last: bool
) -> str:
    """Why a card is not playable, or "" if it is."""
    rule = rules.card(card)
    if in_debt and not (rule.next_draws and rules.card(top).answerable):
        return _IN_DEBT
    if top.rank in rule.not_on:
        return _NOT_ON
    if is_last and rule.finish == "blocked":
        return _LAST_CARD
    if rule.wild:
        return ""
    if named:
        return "" if card.suit == named else _NOT_NAMED_SUIT
    if card.rank == top.rank or card.suit == top.suit:
        return ""
    if COLOURS[card.suit] == COLOURS[top.suit]:
        return "" if rules.match_by == "colour" else _ONLY_COLOUR
    return _NO_MATCH


@lru_cache(maxsize=4096)
def _playable(
    rules: Rules, top: Card, named: str | None, in_debt: bool, is_last: bool
) -> frozenset[Card]:
    needs = (rules, top, named, in_debt, is_last)
    return frozenset(card for card in DECK if not _obstacle(card, *needs))


@lru_cache(maxsize=8192)
def _worded(
    obstacle: str, card: Card, top: Card, named: str | None, debt: int, match_by: str
) -> str:
    sentence = obstacle.format(
        card=card.name,
        top=top.name,
        a_rank=a_rank(card.rank),
        a_top=a_rank(top.rank),
        suit=SUIT_NAMES[named or top.suit],
        debt=counted(debt, "card"),
        match_by=match_by,
    )
    return capitalised(sentence)


class Turn:
    """What the player to move may do. It is made only of things that player can see."""

    __slots__ = ("_needs", "can_take", "debt", "drawn", "hand", "named", "playable", "rules", "top")

    def __init__(
        self,
        rules: Rules,
        hand: tuple[Card, ...],
        top: Card,
        named: str | None,
        debt: int,
        drawn: int,
        can_take: bool,
    ) -> None:
        self.rules = rules
        self.hand = hand
        self.top = top
        self.named = named
        self.debt = debt
        self.drawn = drawn
        self.can_take = can_take
        self._needs = (rules, top, named, debt > 0, len(hand) == 1)
        self.playable = tuple(filter(_playable(*self._needs).__contains__, dict.fromkeys(hand)))

    @property
    def can_draw(self) -> bool:
        return self._draw_refusal() is None

    @property
    def can_pass(self) -> bool:
        return self._pass_refusal() is None

    def refusal(self, move: Move) -> str | None:
        """Why the move is illegal, in a player's words, or None if it is legal."""
        if move.kind == "play":
            return self.cards_refusal(move.cards) or self._suit_refusal(move)
        return self._draw_refusal() if move.kind == "draw" else self._pass_refusal()

    def cards_refusal(self, cards: Sequence[Card]) -> str | None:
        """Why these cards cannot be played in this order, whatever suit is named."""
        if not cards:
            return "Choose a card to play."
        for card in cards:
            if card not in self.hand:
                return f"You do not hold the {card.name}."
            if cards.count(card) > self.hand.count(card):
                return f"You do not hold the {card.name} {cards.count(card)} times."
        if cards[0] not in self.playable:
            return self._in_words(_obstacle(cards[0], *self._needs), cards[0])
        return self._stack_refusal(cards) if len(cards) > 1 else None

    def followers(self, cards: Sequence[Card]) -> list[Card]:
        """The cards that may go next in a stack that begins with `cards`."""
        rank = cards[0].rank
        return [
            card
            for card in dict.fromkeys(self.hand)
            if card.rank == rank and self.cards_refusal((*cards, card)) is None
        ]

    def names_suit(self, cards: Sequence[Card]) -> bool:
        return self.rules.card(cards[-1]).wild

    def call_would_stand(self, cards: Sequence[Card]) -> bool:
        call_at = self.rules.call_at
        return call_at > 0 and len(self.hand) - len(cards) <= call_at

    def play(self, cards: Sequence[Card], suit: str | None = None) -> Move:
        """The play of these cards, with the call wherever it would stand."""
        return Move("play", tuple(cards), suit, self.call_would_stand(cards))

    def legal_moves(self) -> list[Move]:
        """Plays first. Stacks that differ only in their middle order count once."""
        moves = []
        for first in self.playable:
            stacks = self._stacks_from(first) if self.rules.stacking else ()
            for cards in ((first,), *stacks):
                for suit in SUITS if self.names_suit(cards) else (None,):
                    moves.append(self.play(cards, suit))
        if self.can_draw:
            moves.append(DRAW)
        if self.can_pass:
            moves.append(PASS)
        return moves

    def _stacks_from(self, first: Card) -> Iterator[tuple[Card, ...]]:
        others = [card for card in self.hand if card.rank == first.rank]
        others.remove(first)
        for last in dict.fromkeys(others):
            rest = others.copy()
            rest.remove(last)
            for size in range(len(others)):
                for middle in dict.fromkeys(combinations(rest, size)):
                    if self._stack_refusal(cards := (first, *middle, last)) is None:
                        yield cards

    def _in_words(self, obstacle: str, card: Card) -> str:
        return _worded(obstacle, card, self.top, self.named, self.debt, self.rules.match_by)

    def _stack_refusal(self, cards: Sequence[Card]) -> str | None:
        if not self.rules.stacking:
            return "These rules allow only one card at a time."
        for card in cards:
            if card.rank != cards[0].rank:
                return "Cards played together must all have the same rank."
            if not self.rules.card(card).stack:
                return f"The {card.name} must be played on its own."
        if len(cards) == len(self.hand) and self.rules.card(cards[-1]).finish == "blocked":
            return self._in_words(_LAST_CARD, cards[-1])
        return None

    def _suit_refusal(self, move: Move) -> str | None:
        if self.names_suit(move.cards):
            return None if move.suit in SUITS else f"Name a suit with the {move.cards[-1].name}."
        if move.suit is not None:
            return f"The {move.cards[-1].name} is not wild, so it names no suit."
        return None

    def _draw_refusal(self) -> str | None:
        if self.debt:
            return None
        if self.playable and not self.rules.draw_by_choice:
            return "You cannot draw while you have a card to play."
        if 0 < self.rules.draw_limit <= self.drawn:
            return f"You may draw at most {counted(self.rules.draw_limit, 'card')} in a turn."
        return None if self.can_take else "There is no card left to draw."

    def _pass_refusal(self) -> str | None:
        if self.debt:
            return "You cannot pass while you owe cards."
        if not self.playable:
            return "You cannot pass while you can still draw." if self.can_draw else None
        if not self.rules.draw_by_choice:
            return "You cannot pass while you have a card to play."
        if not self.drawn:
            return "You have a card to play, so you may pass only after drawing."
        if not self.rules.pass_early and self.can_draw:
            return "You have a card to play, so you may pass only after all your draws."
        return None
