"""The facts about a move that its player can see.

The engine plays the move on a stand-in table, so what a fact says of its effects is true.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from eights.catalogue import Message
from eights.engine.cards import Card, in_order
from eights.engine.deal import Deal
from eights.engine.matching import NOTHING_OWED
from eights.engine.moves import Move
from eights.engine.round import Round
from eights.engine.turn import Turn
from eights.engine.view import View

_CLOSE_TO_OUT: Final = 2  # Cards in hand.
_TIME_TO_SPARE: Final = 4
_RECENT_EVENTS: Final = 200
# Nearly every play has these, so they only tell one play from another.
_RANKING_PLAYS: Final = {
    *("sheds_points", "hard_to_follow", "keeps_pair", "keeps_suits", "keeps_matches"),
}


class Fact(NamedTuple):
    message: Message
    strength: float  # Of two moves with the same kind of fact, it favours the higher.
    ranks_plays: bool


class Preview:
    """A move, made on a table where every hidden card is a copy of the top."""

    def __init__(self, view: View, move: Move) -> None:
        assert view.seat is not None and view.options
        self.view, self.move, self.seat, self.rules = view, move, view.seat, view.rules
        self.left = tuple((Counter(view.hand) - Counter(move.cards)).elements())
        hands = [(view.top,) * count for count in view.counts]
        hands[view.seat] = view.hand
        deal = Deal(view.dealer, tuple(hands), view.pile, (view.top,) * view.stock)
        self.after = after = Round(view.rules, deal)
        after.seat, after.direction, after.turn = view.seat, view.direction, view.options
        after.match, after.owed, after.drawn = view.match, view.owed, view.options.drawn
        after.called, after.levels, after.events = list(view.called), list(view.levels), []
        after.waits, after.demander = list(view.waits), view.demander
        if move.kind != "challenge":  # Its result is hidden.
            after.move(move, list)
        self.happened = {event.reason or event.kind: event for event in reversed(after.events)}
        self.goes_out = "went_out" in self.happened
        self.changes_hands = bool({"swap", "move"} & self.happened.keys())
        self.rivals = [seat for seat in view.in_round if seat not in (view.seat, view.partner)]
        self.closest = min(self.rivals, key=view.counts.__getitem__)
        self.misses_call = "missed_call" in self.happened

    def strengths(self) -> dict[str, float]:
        found = {fact.message.code: fact.strength for fact in self.facts()}
        if "reason.cannot_be_followed" in found:
            found["reason.hard_to_follow"] = 0
        return found

    def facts(self) -> Iterator[Fact]:
        """The weightiest first."""
        if self.goes_out:
            times = self.rules.card(self.move.cards[-1]).finish_times
            yield (
                self._fact("goes_out_times", times, times=times)
                if times > 1
                else self._fact("goes_out")
            )
            return
        if "level" in self.happened:
            yield self._fact("next_level")
        if self.move.kind == "challenge":
            yield self._challenge()
            return
        if self.changes_hands:
            yield from self._new_hand()
            yield from self._effects()
            return
        if self.move.cards:
            yield from self._effects()
            yield from self._threats()
            yield from self._cards_played()
        else:
            yield from self._holding_back()
        yield from self._cards_kept()
        if self.move.cards:
            yield from self._next_card()
            yield from self._hand_left()
        elif self.view.owed == NOTHING_OWED and self.view.playable:
            yield self._fact("keeps_fit", card=self.view.playable[0])

    def _fact(self, code: str, strength: float = 1, **params: Any) -> Fact:
        message = self.rules.message(f"reason.{code}", **params)
        return Fact(message, strength, code in _RANKING_PLAYS)

    def _challenge(self) -> Fact:
        view = self.view
        player = next(event.seat or 0 for event in reversed(view.events) if event.kind == "played")
        name, cards = view.players[player], view.counts[player]
        return self._fact("challenge", name=name, cards=cards, debt=view.debt)

    def _new_hand(self) -> Iterator[Fact]:
        given, taken = len(self.left), len(self.after.hands[self.seat])
        if taken < given:
            yield self._fact("smaller_by_exchange", given - taken, given=given, cards=taken)
        for rival in self.rivals:
            before, now = self.view.counts[rival], len(self.after.hands[rival])
            if rival == self.closest and now > before:
                name = self.view.players[rival]
                yield self._fact("sets_back", now - before, name=name, before=before, cards=now)

    def _effects(self) -> Iterator[Fact]:
        view, happened, after = self.view, self.happened, self.after
        following = view.players[after.seat]
        if "cancelled" in happened:
            yield self._fact("cancels_debt", cards=view.debt)
        elif view.debt:
            yield self._fact("passes_debt", cards=view.debt)
        elif view.halted:
            yield self._fact("answers_halt")
        if demand := self.move.demand:
            if held := sum(card.rank == demand for card in self.left):
                yield self._fact("demands_held", held, rank=demand, cards=held)
            else:
                unseen = sum(n for card, n in _unseen_cards(view).items() if card.rank == demand)
                yield self._fact("demands", -unseen, rank=demand, cards=unseen)
        if "owes" in happened and after.seat in self.rivals:
            yield self._fact("will_owe", after.owed.cards, name=following, cards=after.owed.cards)
        if "halted" in happened and after.seat in self.rivals:
            yield self._fact("halts", name=following)
        if (skipped := happened.get("skipped")) and skipped.seat in self.rivals:
            yield self._fact("skips", name=view.players[skipped.seat or 0])
        if after.direction != view.direction and len(seats := view.in_round) > 2:
            spared = seats[(seats.index(self.seat) + view.direction) % len(seats)]
            if after.seat not in (spared, self.seat):
                yield self._fact("reverses", name=following, other=view.players[spared])
        if after.seat == self.seat and not self.changes_hands and self._playable_next():
            yield self._fact("another_turn")

    def _threats(self) -> Iterator[Fact]:
        view, closest = self.view, self.closest
        threat = {"name": view.players[closest], "cards": view.counts[closest]}
        if view.counts[closest] > _CLOSE_TO_OUT:
            if "effect" in self.happened:
                yield self._fact("others_draw")
        elif "effect" in self.happened:
            yield self._fact("others_draw_in_time", 1, **threat)
        elif points := self._points():
            yield self._fact("points_in_time", points, points=points, **threat)

    def _cards_played(self) -> Iterator[Fact]:
        cards = self.move.cards
        if len(cards) > 1:
            yield self._fact("sheds_cards", len(cards), cards=len(cards))
        awkward = [card for card in cards if self.rules.card(card).finish != "allowed"]
        if awkward and len(self.left) <= _CLOSE_TO_OUT:
            yield self._fact("cannot_go_out_later", card=awkward[0])

    def _holding_back(self) -> Iterator[Fact]:
        view, rule = self.view, self.rules.card
        finishers = [card for card in view.hand if rule(card).finish == "allowed"]
        if view.owed != NOTHING_OWED and view.playable:
            yield self._fact("keeps_answer", card=view.playable[0])
        elif len(finishers) == 1 < len(view.hand) and finishers[0] in view.playable:
            yield self._fact("keeps_finisher", card=finishers[0])
        if view.can_challenge:
            yield self._fact("no_challenge", cards=rule(view.top).challenge)
        if self.move.kind == "pass":
            if view.can_draw:
                yield self._fact("takes_no_card")
        elif not finishers and not view.debt:
            yield self._fact("no_finisher")
        elif self.rules.stacking and not view.debt:
            closest = view.counts[self.closest]
            if closest >= max(_TIME_TO_SPARE, len(view.hand)):
                yield self._fact("time_for_stacks", cards=closest)

    def _cards_kept(self) -> Iterator[Fact]:
        view, rule = self.view, self.rules.card
        kept = [card for card in view.playable if card not in self.move.cards]
        if wild := [card for card in kept if card in view.wild]:
            yield self._fact("keeps_wild", len(wild), card=wild[0])
        special = [c for c in kept if rule(c).again or rule(c).skip or rule(c).next_draws]
        if special and not view.debt and not view.halted:
            yield self._fact("keeps_special", len(special), card=special[0])
        stackable = Counter(card.rank for card in self.left if rule(card).stack)
        ranks = [card.rank for card in kept if stackable[card.rank] > 1]
        if self.rules.stacking and ranks:
            yield self._fact("keeps_stack", len(set(ranks)), rank=ranks[0])

    def _next_card(self) -> Iterator[Fact]:
        view, after, suit = self.view, self.after, self.after.match.suit
        is_free_turn = after.seat in self.rivals and after.owed == NOTHING_OWED
        if is_free_turn and not after.match.demand and suit in _suits_drawn_on(view, after.seat):
            yield self._fact("drew_on", name=view.players[after.seat], suit=suit)
        playable = set(self._playable_next()) - set(view.wild)
        if following := sum(card.suit == suit for card in self.left if card in playable):
            yield self._fact("follows", following, cards=following, suit=suit)
        if (points := self._points()) and view.counts[self.closest] > _CLOSE_TO_OUT:
            yield self._fact("sheds_points", points, points=points)
        if is_free_turn:
            unseen = _unseen_cards(view)
            fitting = sum(map(unseen.__getitem__, self._playable(tuple(unseen), after.seat)))
            if not fitting:
                yield self._fact("cannot_be_followed")
            elif 2 * fitting < unseen.total():
                yield self._fact("hard_to_follow", -fitting, count=fitting, unseen=unseen.total())

    def _hand_left(self) -> Iterator[Fact]:
        tame = set(self.left) - set(self.view.wild)
        ranks = Counter(card.rank for card in in_order(tame))
        if pairs := [rank for rank, suits in ranks.items() if suits > 1]:
            yield self._fact("keeps_pair", len(pairs), rank=pairs[0])
        if len(suits := {card.suit for card in tame}) > 1:
            yield self._fact("keeps_suits", len(suits), suits=len(suits))
        unseen, ranks_and_suits = _unseen_cards(self.view), {*ranks, *suits}
        if alike := sum(
            n for card, n in unseen.items() if {card.rank, card.suit} & ranks_and_suits
        ):
            yield self._fact("keeps_matches", alike, count=alike, unseen=unseen.total())
        if not {"penalty", "finish"} & self.happened.keys():
            yield self._fact("smaller_hand", len(self.move.cards), cards=len(self.left))

    def _points(self) -> int:
        """What the play sheds, or 0 if that does not count or an ordinary card would shed more."""
        rules, view = self.rules, self.view
        points = rules.points(self.move.cards)
        tame = [rules.card(card).points for card in view.playable if card not in view.wild]
        counts = rules.counts_points and rules.rounds != 1
        return points if counts and points >= max(tame, default=0) else 0

    def _playable_next(self) -> tuple[Card, ...]:
        """What the player could play on their own card, from the cards that the move leaves."""
        return self._playable(self.left, self.seat)

    def _playable(self, hand: tuple[Card, ...], seat: int) -> tuple[Card, ...]:
        level = self.after.level_of(seat)
        return Turn(self.rules, hand, self.after.match, NOTHING_OWED, level, (), True).playable


def _unseen_cards(view: View) -> Counter[Card]:
    cards = view.rules.fresh_deck(len(view.players))
    return Counter(cards) - Counter(view.hand + view.pile)


def _suits_drawn_on(view: View, seat: int) -> set[str]:
    """The suits on which this seat lately drew, and that it has not been seen to hold since."""
    suits: set[str] = set()
    to_follow, has_just_drawn = None, False
    for event in view.events[-_RECENT_EVENTS:]:
        if event.seat == seat:
            if event.kind == "played" and not has_just_drawn:
                suits -= {card.suit for card in event.cards}
            has_just_drawn = event.kind == "drew" and event.reason == "turn"
            if has_just_drawn and to_follow:
                suits.add(to_follow)
        if event.kind in ("starter", "played"):
            top = event.cards[-1]
            is_free = view.rules.card(top).follow == "anything"
            to_follow = event.suit or (None if is_free else top.suit)
    return suits
