"""The one legality check. The list of legal moves and every front end rest on it."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product

from eights.catalogue import Message
from eights.engine import listing
from eights.engine.cards import SUITS, Card, are_neighbours
from eights.engine.matching import Match, Owed, obstacle
from eights.engine.moves import CHALLENGE, DRAW, PASS, Move
from eights.engine.rules import Rules


def can_take(rules: Rules, stock: int, pile: int) -> bool:
    """Whether there is a card to take, from a stock and a pile of these sizes."""
    return stock > 0 or (rules.reshuffle and pile > 1)


class Turn:
    """What the player to move may do. It is made only of things that player can see."""

    __slots__ = (
        *("_next_cards", "can_take", "drawn", "hand", "level", "match", "owed"),
        *("playable", "rivals", "rules"),
    )

    def __init__(
        self,
        rules: Rules,
        hand: tuple[Card, ...],
        match: Match,
        owed: Owed,
        level: int,
        drawn: tuple[Card, ...],
        can_take: bool,
        rivals: Sequence[int] = (),
    ) -> None:
        self.rules = rules
        self.hand = hand
        self.match = match
        self.owed = owed
        self.level = level
        self.drawn = drawn  # The cards drawn in this turn, in order.
        self.can_take = can_take
        self.rivals = rivals  # The other seats in the round.
        self._next_cards: dict[Card, list[Card]] = {}
        candidates = drawn[-1:] if drawn and rules.after_draw == "drawn" else dict.fromkeys(hand)
        is_last = len(hand) == 1
        self.playable = tuple(
            [card for card in candidates if not obstacle(card, rules, match, owed, level, is_last)]
        )

    @property
    def can_draw(self) -> bool:
        return self._draw_refusal() is None

    @property
    def can_pass(self) -> bool:
        return self._pass_refusal() is None

    @property
    def can_draw_on(self) -> bool:
        """Whether there is nothing for it but to draw, and that may take more than one card."""
        return self.forced is DRAW and not self.owed.cards and self.rules.draws_in_a_turn != 1

    @property
    def allows_runs(self) -> bool:
        holds_one_rank = self.owed.cards or self.owed.halts or self.match.demand
        return self.rules.runs and not holds_one_rank

    @property
    def forced(self) -> Move | None:
        """The only legal move, when there is no card to play."""
        if self.playable or self.owed.can_challenge:
            return None
        return DRAW if self.can_draw else PASS

    @property
    def automatic(self) -> Move | None:
        """A forced move that a front end makes by itself. People like to draw their own cards."""
        forced = self.forced
        return None if forced is DRAW and not self.owed.cards else forced

    def refusal(self, move: Move) -> Message | None:
        """Why the move is illegal in this turn, or None if it is legal."""
        if move.kind == "play":
            return self.cards_refusal(move.cards) or self._ending_refusal(move)
        if move.kind == "challenge":
            return None if self.owed.can_challenge else Message("refusal.no_challenge")
        code = self._draw_refusal() if move.kind == "draw" else self._pass_refusal()
        if code == "draw_limit":
            return Message("refusal.draw_limit", limit=self.rules.draw_limit)
        return Message(f"refusal.{code}") if code else None

    def cards_refusal(self, cards: Sequence[Card]) -> Message | None:
        """Why these cards cannot be played in this order, whatever is named with them."""
        if not cards:
            return Message("refusal.no_card_chosen")
        for card in dict.fromkeys(cards):
            if card not in self.hand:
                return self._refused("not_held", card=card)
            if cards.count(card) > self.hand.count(card):
                return self._refused("not_held_so_often", card=card, times=cards.count(card))
        if cards[0] not in self.playable:
            return self._first_card_refusal(cards[0])
        for before, card in pairwise(cards):
            if refusal := self.next_card_refusal(before, card):
                return refusal
        if len(cards) == len(self.hand) and not self.may_end_hand(cards[-1]):
            return self._refused("last_card", rank=cards[-1].rank)
        return None

    def next_card_refusal(self, before: Card, card: Card) -> Message | None:
        """Why one card cannot come straight after another in a play."""
        rules = self.rules
        if not (rules.stacking or rules.runs):
            return self._refused("no_stacking")
        if not rules.card(before).stack:
            return self._refused("plays_alone", card=before)
        if card.rank == before.rank:
            if not rules.stacking:
                return self._refused("runs_only")
        elif not rules.runs:
            return self._refused("mixed_ranks")
        elif not self.allows_runs:
            return self._refused("no_run_now")
        elif not are_neighbours(before, card):
            return self._refused("not_a_run", card=card, before=before)
        return None if rules.card(card).stack else self._refused("plays_alone", card=card)

    def next_cards(self, before: Card) -> list[Card]:
        """The cards of the hand that may come straight after this one, each once."""
        if not (self.rules.stacking or self.rules.runs):
            return []
        if before not in self._next_cards:
            others = list(self.hand)
            others.remove(before)
            self._next_cards[before] = [
                card
                for card in dict.fromkeys(others)
                if (card.rank == before.rank or are_neighbours(before, card))
                and self.next_card_refusal(before, card) is None
            ]
        return self._next_cards[before]

    def may_end_hand(self, card: Card) -> bool:
        return self.rules.card(card).finish != "blocked"

    def followers(self, cards: Sequence[Card]) -> list[Card]:
        """The cards that may go next in a legal play that begins with `cards`."""
        is_last = len(cards) + 1 == len(self.hand)
        return [
            card
            for card in self.next_cards(cards[-1])
            if cards.count(card) < self.hand.count(card)
            and (not is_last or self.may_end_hand(card))
        ]

    def names_suit(self, cards: Sequence[Card]) -> bool:
        return self.rules.card(cards[-1], self.level).names_suit

    def demands(self, cards: Sequence[Card]) -> tuple[str, ...]:
        """The ranks of which this play may demand one."""
        return self.rules.card(cards[-1]).demand if len(cards) < len(self.hand) else ()

    def swaps(self, cards: Sequence[Card]) -> Sequence[int]:
        """The seats of which this play must name one, to swap hands with."""
        is_swap = self.rules.card(cards[-1]).swaps and len(cards) < len(self.hand)
        return self.rivals if is_swap else ()

    def call_would_stand(self, cards: Sequence[Card]) -> bool:
        """Whether a call with this play would count."""
        rules, left = self.rules, len(self.hand) - len(cards)
        if not left:
            return bool(rules.call_at or rules.out_word)
        return left <= rules.call_at and rules.card(cards[-1]).hands == "stay"

    def play(
        self,
        cards: Sequence[Card],
        suit: str | None = None,
        demand: str | None = None,
        swap: int | None = None,
    ) -> Move:
        """The play of these cards, with the call wherever it would stand."""
        return Move("play", tuple(cards), suit, self.call_would_stand(cards), demand, swap)

    def plays_of(self, cards: Sequence[Card]) -> Iterator[Move]:
        """The play of these cards with each choice of suit, demand and swap."""
        suits: Sequence[str | None] = SUITS if self.names_suit(cards) else (None,)
        swaps: Sequence[int | None] = self.swaps(cards) or (None,)
        for suit, demand, swap in product(suits, (None, *self.demands(cards)), swaps):
            yield self.play(cards, suit, demand, swap)

    def plays_from(self, first: Card) -> Iterator[Move]:
        """The plays that begin with a playable card. Of very many runs, only some."""
        yield from self.plays_of((first,))
        if not (self.rules.stacking or self.rules.runs):
            return
        if listing.can_list_all(self, first):
            for cards in listing.stacks_from(self, first):
                yield from self.plays_of(cards)
        else:
            runs = listing.runs_from(self, first)
            plays = (play for cards in runs for play in self.plays_of(cards))
            yield from islice(plays, listing.MAX_LISTED_RUNS // len(self.playable))

    def legal_moves(self) -> list[Move]:
        """Plays first."""
        moves = [play for first in self.playable for play in self.plays_from(first)]
        if self.can_draw:
            moves.append(DRAW)
        if self.can_pass:
            moves.append(PASS)
        if self.owed.can_challenge:
            moves.append(CHALLENGE)
        return moves

    def _refused(self, code: str, **params: object) -> Message:
        return self.rules.message(f"refusal.{code}", **params)

    def _first_card_refusal(self, card: Card) -> Message:
        rules, match, top = self.rules, self.match, self.match.top
        if self.drawn and rules.after_draw == "drawn" and card != self.drawn[-1]:
            return self._refused("not_drawn")
        code = obstacle(card, rules, match, self.owed, self.level, len(self.hand) == 1)
        params: dict[str, dict[str, object]] = {
            "halted": {"card": card, "debt": self.owed.cards},
            "in_debt": {"card": card, "debt": self.owed.cards},
            "not_on": {"rank": card.rank, "top": top.rank},
            "last_card": {"rank": card.rank},
            "not_demanded": {"card": card, "rank": match.demand},
            "not_named_suit": {"card": card, "suit": match.named},
            "not_named_or_rank": {"suit": match.named, "rank": top.rank},
            "only_colour": {"suit": top.suit, "rank": top.rank},
            "no_match": {"card": card, "top": top, "match_by": rules.match_by},
        }
        assert code
        return self._refused(code, **params[code])

    def _ending_refusal(self, move: Move) -> Message | None:
        """Why the suit, the demand or the swap is wrong for these cards."""
        cards, last = move.cards, move.cards[-1]
        if self.names_suit(cards):
            if move.suit not in SUITS:
                return self._refused("needs_suit", card=last)
        elif move.suit is not None:
            goes_anywhere = self.rules.card(last).anywhere
            return self._refused("names_no_suit" if goes_anywhere else "not_wild", card=last)
        if move.demand is not None and move.demand not in (ranks := self.demands(cards)):
            return self._refused("cannot_demand" if ranks else "no_demand", card=last, ranks=ranks)
        if seats := self.swaps(cards):
            return None if move.swap in seats else self._refused("needs_swap", card=last)
        return None if move.swap is None else self._refused("no_swap", card=last)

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
