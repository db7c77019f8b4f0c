"""`expert`'s move, with a reason made only of facts in the player's own view."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from eights.bots import make_bot
from eights.catalogue.plain import counted
from eights.engine.cards import SUIT_NAMES, Card
from eights.engine.errors import IllegalMoveError
from eights.engine.moves import DRAW, Move
from eights.engine.view import View

_CLOSE_TO_OUT = 2  # Cards in hand.
_FACTS_IN_A_REASON = 2


class Hint(NamedTuple):
    move: Move
    reason: str


def hint(view: View, rng: Random, effort: float = 1.0) -> Hint:
    if view.options is None:
        raise IllegalMoveError(view.refusal(DRAW))
    move = make_bot("expert", effort)(view, rng)
    return Hint(move, reason_for(view, move))


def reason_for(view: View, move: Move) -> str:
    """What speaks for a move. The search gives only chances, so these are the facts that fit it."""
    if len(view.legal_moves()) == 1:
        return "There is no other move."
    facts = _for_playing(view, move) if move.cards else _for_holding_back(view)
    reason = " ".join(islice(facts, _FACTS_IN_A_REASON))
    return reason or "It does best in deals that fit the play so far."


def _for_holding_back(view: View) -> Iterator[str]:
    rule = view.rules.card
    finishers = [card for card in view.hand if rule(card).finish == "allowed"]
    if view.debt:
        yield f"Paying the debt keeps the {view.playable[0].name} for later."
    elif all(rule(card).wild for card in view.playable):
        yield f"It keeps the {view.playable[0].name}, a wild card, for later."
    elif len(finishers) == 1 < len(view.hand) and finishers[0] in view.playable:
        yield f"It keeps the {finishers[0].name}, the only card that can go out."
    if not finishers:
        yield "No card in this hand can go out."
    closest = min(view.counts[rival] for rival in _rivals_in_order(view))
    if view.rules.stacking and not view.debt and closest > _CLOSE_TO_OUT:
        yield f"Every rival has {closest} cards or more, so there is time to collect stacks."


def _for_playing(view: View, move: Move) -> Iterator[str]:
    rules = view.rules
    left = list((Counter(view.hand) - Counter(move.cards)).elements())
    if not left and rules.card(move.cards[-1]).finish == "allowed":
        yield "It goes out."
        return
    suit = move.suit or move.cards[-1].suit
    others = [other for other in view.legal_moves() if other.cards]
    if view.debt:
        yield f"It passes on a debt of {counted(view.debt, 'card')}."
    yield from _about_rivals(view, move, suit, others)
    if len(move.cards) > 1:
        yield f"It sheds {len(move.cards)} cards at once."
    if any(rules.card(card).again for card in move.cards):
        yield "It gives another turn."
    if len(left) <= _CLOSE_TO_OUT and any(rules.card(c).finish != "allowed" for c in move.cards):
        yield f"The {move.cards[0].name} could not go out later."
    yield from _about_cards_left(view, move, suit, left)


def _about_rivals(view: View, move: Move, suit: str, plays: list[Move]) -> Iterator[str]:
    rules, rivals = view.rules, _rivals_in_order(view)
    effects = [rules.card(card) for card in move.cards]
    closest = min(rivals, key=view.counts.__getitem__)
    if view.counts[closest] <= _CLOSE_TO_OUT:
        threat = f"{view.players[closest]} is down to {counted(view.counts[closest], 'card')}"
        points = rules.points(move.cards)
        if any(effect.others_draw for effect in effects):
            yield f"{threat}, and this makes the others draw."
        elif points > min(rules.points(play.cards) for play in plays):
            yield f"{threat}, and this sheds {counted(points, 'point')}."
    if any(effect.reverse or effect.again or effect.skip for effect in effects):
        return
    following = view.players[rivals[0]]
    if owed := sum(effect.next_draws for effect in effects):
        yield f"{following} will owe {counted(view.debt + owed, 'card')}."
    elif suit in _suits_drawn_on(view, rivals[0]):
        yield f"{following} drew on {SUIT_NAMES[suit]}."


def _about_cards_left(view: View, move: Move, suit: str, left: list[Card]) -> Iterator[str]:
    rule = view.rules.card
    kept_wilds = [card for card in view.playable if card in left and rule(card).wild]
    if kept_wilds and not move.suit:
        yield f"It keeps the {kept_wilds[0].name}, a wild card, for later."
    if following := sum(card.suit == suit and not rule(card).wild for card in left):
        yield f"It leaves {counted(following, 'card')} in {SUIT_NAMES[suit]} to follow with."
    if left and rule(move.cards[0]).points > max(rule(card).points for card in left):
        yield f"The {move.cards[0].name} is the costliest card to be left with."


def _rivals_in_order(view: View) -> list[int]:
    assert view.seat is not None
    order = view.active[:: view.direction]
    place = order.index(view.seat)
    return [*order[place + 1 :], *order[:place]]


def _suits_drawn_on(view: View, seat: int) -> set[str]:
    """The suits on which this seat drew and that it has not been seen to hold since."""
    suits: set[str] = set()
    to_follow, has_just_drawn = "", False
    for event in view.events:
        if event.seat == seat:
            if event.kind == "played" and not has_just_drawn:
                suits -= {card.suit for card in event.cards}
            if has_just_drawn := event.kind == "drew" and event.reason == "turn":
                suits.add(to_follow)
        if event.kind in ("starter", "played"):
            to_follow = event.suit or event.cards[-1].suit
    return suits
