"""What speaks for a move. The search gives only chances, so these are facts in the player's view.

The engine plays each move on a stand-in table, so what a reason says of its effects is true.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Final, NamedTuple

from eights.catalogue import Message, render
from eights.engine.cards import Card, in_order
from eights.engine.deal import Deal
from eights.engine.matching import NOTHING_OWED
from eights.engine.moves import Move
from eights.engine.round import Round
from eights.engine.turn import Turn
from eights.engine.view import View

_CLOSE_TO_OUT: Final = 2  # Cards in hand.
_MOST_REASONS: Final = 2
_RECENT_EVENTS: Final = 200


class _Fact(NamedTuple):
    message: Message
    strength: float  # Of two moves with the same kind of fact, it favours the higher.


def reasons_for(view: View, move: Move, instead_of: Move | None = None) -> tuple[Message, ...]:
    """What the move has over another, or else over the other legal moves."""
    rivals = [instead_of] if instead_of else [m for m in view.legal_moves() if m != move]
    if not rivals:
        return (Message("reason.only_move"),)
    own, others = _Preview(view, move), [_Preview(view, rival) for rival in rivals]
    if instead_of and move.call and others[0].misses_call and _is_same_play(move, instead_of):
        return (Message("reason.call", word=view.rules.call_word),)
    if own.goes_out and not instead_of:
        return (next(own.facts()).message,)
    strengths = [other.strengths() for other in others]

    def moves_beaten(fact: _Fact) -> int:
        return sum(fact.strength > found.get(fact.message.code, -1e9) for found in strengths)

    facts = [fact for fact in own.facts() if moves_beaten(fact)]
    # One that sets the move apart from every other leads, and then the weightier ones.
    facts.sort(key=lambda fact: moves_beaten(fact) < len(others))
    reasons = [fact.message for fact in facts]
    if not own.goes_out and any(other.goes_out for other in others):
        reasons.insert(0, _why_not_go_out(view))
    if not reasons:
        is_tie = not instead_of and own.strengths() in strengths
        reasons = [Message("reason.tie" if is_tie else "reason.none")]
    return tuple(reasons[:_MOST_REASONS])


def in_words(reasons: Iterable[Message]) -> str:
    return " ".join(map(render, reasons))


def _is_same_play(one: Move, other: Move) -> bool:
    return (sorted(one.cards), one.suit) == (sorted(other.cards), other.suit)


def _why_not_go_out(view: View) -> Message:
    rules, seat = view.rules, view.seat or 0
    rivals = [other for other in view.active if other != seat]
    if rules.scoring == "wins":
        return Message("reason.stay_in")
    sign = 1 if rules.scoring == "penalty" else -1
    behind = max(sign * (view.scores[seat] - view.scores[rival]) for rival in rivals)
    if view.round == rules.rounds and behind > 0:
        return Message("reason.stay_in_when_behind", points=behind)
    return Message("reason.stay_in_for_points", cards=sum(view.counts[r] for r in rivals))


def _fact(code: str, strength: float = 1, **params: Any) -> _Fact:
    return _Fact(Message(f"reason.{code}", **params), strength)


class _Preview:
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
        after.move(move, list)
        self.happened = {event.reason or event.kind: event for event in reversed(after.events)}
        self.goes_out = "went_out" in self.happened
        self.misses_call = "missed_call" in self.happened

    def strengths(self) -> dict[str, float]:
        return {fact.message.code: fact.strength for fact in self.facts()}

    def facts(self) -> Iterator[_Fact]:
        """The weightiest first."""
        if self.goes_out:
            times = self.rules.card(self.move.cards[-1]).finish_times
            yield _fact("goes_out_times", times, times=times) if times > 1 else _fact("goes_out")
            return
        if "level" in self.happened:
            yield _fact("next_level")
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
            yield _fact("keeps_fit", card=self.view.playable[0])

    def _effects(self) -> Iterator[_Fact]:
        view, happened, after = self.view, self.happened, self.after
        following = view.players[after.seat]
        if "cancelled" in happened:
            yield _fact("cancels_debt", cards=view.debt)
        elif view.debt:
            yield _fact("passes_debt", cards=view.debt)
        elif view.halted:
            yield _fact("answers_halt")
        if "owes" in happened:
            yield _fact("will_owe", after.owed.cards, name=following, cards=after.owed.cards)
        if "halted" in happened:
            yield _fact("halts", name=following)
        if skipped := happened.get("skipped"):
            yield _fact("skips", name=view.players[skipped.seat or 0])
        if after.direction != view.direction and len(view.active) > 2:
            spared = view.active[(view.active.index(self.seat) + view.direction) % len(view.active)]
            if after.seat not in (spared, self.seat):
                yield _fact("reverses", name=following, other=view.players[spared])
        if after.seat == self.seat and self._playable_next():
            yield _fact("another_turn")

    def _threats(self) -> Iterator[_Fact]:
        view = self.view
        closest = min((s for s in view.active if s != self.seat), key=view.counts.__getitem__)
        threat = {"name": view.players[closest], "cards": view.counts[closest]}
        if view.counts[closest] > _CLOSE_TO_OUT:
            if "effect" in self.happened:
                yield _fact("others_draw")
        elif "effect" in self.happened:
            yield _fact("others_draw_in_time", 1, **threat)
        elif points := self._points():
            yield _fact("points_in_time", points, points=points, **threat)

    def _cards_played(self) -> Iterator[_Fact]:
        cards = self.move.cards
        if len(cards) > 1:
            yield _fact("sheds_cards", len(cards), cards=len(cards))
        awkward = [card for card in cards if self.rules.card(card).finish != "allowed"]
        if awkward and len(self.left) <= _CLOSE_TO_OUT:
            yield _fact("cannot_go_out_later", card=awkward[0])

    def _holding_back(self) -> Iterator[_Fact]:
        view, rule = self.view, self.rules.card
        finishers = [card for card in view.hand if rule(card).finish == "allowed"]
        if view.owed != NOTHING_OWED and view.playable:
            yield _fact("keeps_answer", card=view.playable[0])
        elif len(finishers) == 1 < len(view.hand) and finishers[0] in view.playable:
            yield _fact("keeps_finisher", card=finishers[0])
        if self.move.kind == "pass":
            if view.can_draw:
                yield _fact("takes_no_card")
        elif not finishers:
            yield _fact("no_finisher")
        elif self.rules.stacking and not view.debt:
            closest = min(view.counts[seat] for seat in view.active if seat != self.seat)
            if closest > _CLOSE_TO_OUT:
                yield _fact("time_for_stacks", cards=closest)

    def _cards_kept(self) -> Iterator[_Fact]:
        view, rule = self.view, self.rules.card
        kept = [card for card in view.playable if card not in self.move.cards]
        if wild := [card for card in kept if card in view.wild]:
            yield _fact("keeps_wild", len(wild), card=wild[0])
        special = [c for c in kept if rule(c).again or rule(c).skip or rule(c).next_draws]
        if special and not view.debt and not view.halted:
            yield _fact("keeps_special", len(special), card=special[0])
        stackable = Counter(card.rank for card in self.left if rule(card).stack)
        ranks = [card.rank for card in kept if stackable[card.rank] > 1]
        if self.rules.stacking and ranks:
            yield _fact("keeps_stack", len(set(ranks)), rank=ranks[0])

    def _next_card(self) -> Iterator[_Fact]:
        view, after, suit = self.view, self.after, self.after.match.suit
        is_free_turn = after.seat != self.seat and after.owed == NOTHING_OWED
        if is_free_turn and suit in _suits_drawn_on(view, after.seat):
            yield _fact("drew_on", name=view.players[after.seat], suit=suit)
        playable = set(self._playable_next()) - set(view.wild)
        if following := sum(card.suit == suit for card in self.left if card in playable):
            yield _fact("follows", following, cards=following, suit=suit)
        if points := self._points():
            yield _fact("sheds_points", points, points=points)
        if is_free_turn:
            unseen = _unseen_cards(view)
            fitting = sum(map(unseen.__getitem__, self._playable(tuple(unseen), after.seat)))
            yield _fact("hard_to_follow", -fitting, count=fitting, unseen=unseen.total())

    def _hand_left(self) -> Iterator[_Fact]:
        tame = set(self.left) - set(self.view.wild)
        ranks = Counter(card.rank for card in in_order(tame))
        if pairs := [rank for rank, suits in ranks.items() if suits > 1]:
            yield _fact("keeps_pair", len(pairs), rank=pairs[0])
        if len(suits := {card.suit for card in tame}) > 1:
            yield _fact("keeps_suits", len(suits), suits=len(suits))
        unseen, ranks_and_suits = _unseen_cards(self.view), {*ranks, *suits}
        if alike := sum(
            n for card, n in unseen.items() if {card.rank, card.suit} & ranks_and_suits
        ):
            yield _fact("keeps_matches", alike, count=alike, unseen=unseen.total())
        if not {"penalty", "finish"} & self.happened.keys():
            yield _fact("smaller_hand", len(self.move.cards), cards=len(self.left))

    def _points(self) -> int:
        return 0 if self.rules.scoring == "wins" else self.rules.points(self.move.cards)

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
