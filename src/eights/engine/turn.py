"""The one legality check. The list of legal moves and every front end rest on it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Final, NamedTuple

from eights.catalogue import Message
from eights.engine.cards import COLOURS, SUITS, Card
from eights.engine.moves import DRAW, PASS, Move
from eights.engine.rules import Rules

_SUITS_OF_COLOUR = {
    colour: tuple(suit for suit in SUITS if COLOURS[suit] == colour) for colour in COLOURS.values()
}


class Match(NamedTuple):
    """What the next card must match."""

    top: Card
    named: str | None = None
    anything: bool = False

    @property
    def suit(self) -> str | None:
        """The suit to follow, or None when anything goes."""
        return None if self.anything else self.named or self.top.suit

    def suits(self, match_by: str) -> tuple[str, ...]:
        """The suits that match. Empty when anything goes."""
        suit = self.suit
        if suit is None or self.named or match_by == "suit":
            return (suit,) if suit else ()
        return _SUITS_OF_COLOUR[COLOURS[suit]]


class Owed(NamedTuple):
    """What the player to move owes, unless they answer: cards, or the turn itself."""

    cards: int = 0
    halted: bool = False


NOTHING_OWED: Final = Owed()


def can_take(rules: Rules, stock: int, pile: int) -> bool:
    """Whether there is a card to take, from a stock and a pile of these sizes."""
    return stock > 0 or (rules.reshuffle and pile > 1)


def _obstacle(
    card: Card, rules: Rules, match: Match, owed: Owed, level: int, is_last: bool
) -> Message | None:
    """Why a card is not playable, leaving aside what was drawn in this turn."""
    rule, top = rules.card(card, level), match.top
    listed = rules.answers(top) if owed != NOTHING_OWED else None
    if listed is not None:
        is_answer = card in listed if listed else rule.next_draws and rules.card(top).answerable
        if not is_answer:
            code = "refusal.halted" if owed.halted else "refusal.in_debt"
            return Message(code, card=card, debt=owed.cards)
    if top.rank in rule.not_on:
        return Message("refusal.not_on", rank=card.rank, top=top.rank)
    if is_last and rule.finish == "blocked":
        return Message("refusal.last_card", rank=card.rank)
    if listed or rule.anywhere or match.anything or card.suit == match.suit:
        return None
    if match.named:
        return Message("refusal.not_named_suit", card=card, suit=match.named)
    if card.rank == top.rank or (card.colour == top.colour and rules.match_by == "colour"):
        return None
    if card.colour == top.colour:
        return Message("refusal.only_colour", suit=top.suit, rank=top.rank)
    return Message("refusal.no_match", card=card, top=top, match_by=rules.match_by)


@lru_cache(maxsize=8192)
def _playable(rules: Rules, match: Match, owed: Owed, level: int, is_last: bool) -> frozenset[Card]:
    needs = (rules, match, owed, level, is_last)
    return frozenset(card for card in rules.deck if not _obstacle(card, *needs))


@lru_cache(maxsize=1024)
def _suit_namers(rules: Rules, level: int) -> frozenset[Card]:
    return frozenset(card for card in rules.deck if rules.card(card, level).follow == "suit")


class Turn:
    """What the player to move may do. It is made only of things that player can see."""

    __slots__ = ("can_take", "drawn", "hand", "level", "match", "owed", "playable", "rules")

    def __init__(
        self,
        rules: Rules,
        hand: tuple[Card, ...],
        match: Match,
        owed: Owed,
        level: int,
        drawn: tuple[Card, ...],
        can_take: bool,
    ) -> None:
        self.rules = rules
        self.hand = hand
        self.match = match
        self.owed = owed
        self.level = level
        self.drawn = drawn  # The cards drawn in this turn, in order.
        self.can_take = can_take
        fitting = _playable(rules, match, owed, level, len(hand) == 1)
        candidates = drawn[-1:] if drawn and rules.after_draw == "drawn" else dict.fromkeys(hand)
        self.playable = tuple(filter(fitting.__contains__, candidates))

    @property
    def can_draw(self) -> bool:
        return self._draw_refusal() is None

    @property
    def can_pass(self) -> bool:
        return self._pass_refusal() is None

    @property
    def forced(self) -> Move | None:
        """The only legal move, when there is no card to play."""
        return None if self.playable else DRAW if self.can_draw else PASS

    @property
    def automatic(self) -> Move | None:
        """A forced move that a front end makes by itself. People like to draw their own cards."""
        forced = self.forced
        return None if forced is DRAW and not self.owed.cards else forced

    @property
    def suit_namers(self) -> list[Card]:
        """The cards of the hand that name a suit when they end a play, each once."""
        names_suit = _suit_namers(self.rules, self.level).__contains__
        return list(dict.fromkeys(filter(names_suit, self.hand)))

    def refusal(self, move: Move) -> Message | None:
        """Why the move is illegal, or None if it is legal."""
        if move.kind == "play":
            return self.cards_refusal(move.cards) or self._suit_refusal(move)
        code = self._draw_refusal() if move.kind == "draw" else self._pass_refusal()
        if code == "draw_limit":
            return Message("refusal.draw_limit", limit=self.rules.draw_limit)
        return Message(f"refusal.{code}") if code else None

    def cards_refusal(self, cards: Sequence[Card]) -> Message | None:
        """Why these cards cannot be played in this order, whatever suit is named."""
        if not cards:
            return Message("refusal.no_card_chosen")
        for card in cards:
            if card not in self.hand:
                return Message("refusal.not_held", card=card)
            if cards.count(card) > self.hand.count(card):
                return Message("refusal.not_held_so_often", card=card, times=cards.count(card))
        if cards[0] not in self.playable:
            if self.drawn and self.rules.after_draw == "drawn" and cards[0] != self.drawn[-1]:
                return Message("refusal.not_drawn")
            is_last = len(self.hand) == 1
            return _obstacle(cards[0], self.rules, self.match, self.owed, self.level, is_last)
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
        return self.rules.card(cards[-1], self.level).follow == "suit"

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

    def _stack_refusal(self, cards: Sequence[Card]) -> Message | None:
        if not self.rules.stacking:
            return Message("refusal.no_stacking")
        for card in cards:
            if card.rank != cards[0].rank:
                return Message("refusal.mixed_ranks")
            if not self.rules.card(card).stack:
                return Message("refusal.plays_alone", card=card)
        if len(cards) == len(self.hand) and self.rules.card(cards[-1]).finish == "blocked":
            return Message("refusal.last_card", rank=cards[-1].rank)
        return None

    def _suit_refusal(self, move: Move) -> Message | None:
        last = move.cards[-1]
        if self.names_suit(move.cards):
            return None if move.suit in SUITS else Message("refusal.needs_suit", card=last)
        if move.suit is None:
            return None
        goes_anywhere = self.rules.card(last).anywhere
        return Message("refusal.names_no_suit" if goes_anywhere else "refusal.not_wild", card=last)

    # These two run on every move, so they give only the last part of a refusal's code.

    def _draw_refusal(self) -> str | None:
        if self.owed.halted:
            return "draw_halted"
        if self.owed.cards:
            return None
        if self.playable and not self.rules.draw_by_choice:
            return "draw_playable"
        if 0 < self.rules.draw_limit <= len(self.drawn):
            return "draw_limit"
        return None if self.can_take else "draw_nothing"

    def _pass_refusal(self) -> str | None:
        if self.owed.halted:
            return None
        if self.owed.cards:
            return "pass_in_debt"
        if not self.playable:
            return "pass_can_draw" if self.can_draw else None
        if not self.rules.draw_by_choice or self.rules.after_draw == "none":
            return "pass_playable"
        if not self.drawn:
            return "pass_before_draw"
        if not self.rules.pass_early and self.can_draw:
            return "pass_before_all_draws"
        return None
