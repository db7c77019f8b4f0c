"""What a seat may do, in a form from which a client that knows no rules can build any move."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from eights.catalogue import render
from eights.engine.cards import Card, in_order
from eights.engine.listing import can_list_all
from eights.engine.moves import CALL, CATCH, DRAW, PASS
from eights.engine.turn import Turn
from eights.engine.view import View
from eights.protocol.views import Offer, Options, Selection

_Choices = TypeVar("_Choices")


def turn_options(turn: Turn, *, with_refusals: bool) -> Options:
    options = _play_options(turn, turn.playable)
    if automatic := turn.automatic:
        options["forced"] = automatic.kind
    if turn.can_draw_on:
        options["draw_on"] = True
    if with_refusals:
        options["refused"] = _refusals(turn)
    return options


def offer(views: Sequence[View]) -> Offer | None:
    """The moves out of turn of one device's seats.

    Several seats share a screen that shows only one hand, so they cannot cut in.
    """
    found: Offer = {}
    for each in filter(None, (view.offer for view in views)):
        if each.can_catch:
            found.setdefault("catch", str(CATCH.by(each.seat)))
        if each.can_call:
            found["call"] = str(CALL.by(each.seat))
        if each.cut_in_card and len(views) == 1:
            found["cut_in"] = _play_options(each.turn, [each.cut_in_card])
    return found or None


def _play_options(turn: Turn, first: Sequence[Card]) -> Options:
    rules = turn.rules
    options: Options = {
        "plays": _selections(turn, first),
        "names_suit": in_order(rules.cards_with("names_suit", turn.level).intersection(turn.hand)),
        "forced": None,
    }
    if rules.stacking or rules.runs:
        next_cards = _next_cards(turn, first)
        first = list(next_cards)
        if following := {card: cards for card, cards in next_cards.items() if cards}:
            options["next"] = dict(following.items())
            options["not_last"] = [card for card in next_cards if not turn.may_end_hand(card)]
    if rules.call_at or rules.out_word:
        options["call_from"] = len(turn.hand) - rules.call_at
    if rules.cards_with("demand") and (demands := _choices(turn.demands, first)):
        options["demands"] = demands
    if rules.cards_with("swaps") and (swaps := _choices(turn.swaps, first)):
        options["swaps"] = swaps
    return options


def _choices(
    after: Callable[[Sequence[Card]], _Choices], cards: Iterable[Card]
) -> dict[str, _Choices]:
    return {card: choices for card in cards if (choices := after((card,)))}


def _next_cards(turn: Turn, first: Iterable[Card]) -> dict[Card, list[Card]]:
    """For each card that a play could hold, those that may come straight after it."""
    found: dict[Card, list[Card]] = {}
    reached = list(first)
    for card in reached:
        if card not in found:
            found[card] = turn.next_cards(card)
            reached += found[card]
    return found


def _refusals(turn: Turn) -> dict[str, str]:
    """Why each card that cannot start a play cannot, and the same for drawing and passing."""
    reasons = {card: turn.cards_refusal((card,)) for card in turn.hand} | {
        move.kind: turn.refusal(move) for move in (DRAW, PASS)
    }
    return {choice: render(reason) for choice, reason in reasons.items() if reason}


def _selections(turn: Turn, first: Iterable[Card]) -> dict[str, Selection]:
    """Each stack by its sorted cards. Where there would be too many, only its first card."""
    plays: dict[str, Selection] = {}
    hand = turn.hand
    ranks = [card.rank for card in hand]
    selections: list[tuple[Card, ...]] = [(card,) for card in first]
    for cards in selections:
        key = " ".join(sorted(cards))
        if key in plays:
            continue
        followers, rank = turn.followers(cards), cards[0].rank
        refused: dict[str, str] = {}
        for card in dict.fromkeys(hand) if ranks.count(rank) > len(cards) else ():
            is_left = card.rank == rank and hand.count(card) > cards.count(card)
            if is_left and (reason := turn.cards_refusal((*cards, card))):
                refused[card] = render(reason)
        if followers and can_list_all(turn, cards[0]):
            selections += [(*cards, card) for card in followers]
        plays[key] = {"next": followers, "call": turn.call_would_stand(cards), "refused": refused}
    return plays
