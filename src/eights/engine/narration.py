"""Events and results as sentences. Every log and screen reader gets its words from here."""

from collections.abc import Sequence

from eights.engine.cards import SUIT_NAMES, Card
from eights.engine.events import Event
from eights.engine.moves import Move
from eights.engine.round import MAX_IDLE_RESHUFFLES
from eights.engine.text import counted, listed
from eights.engine.view import View

_SENTENCES = {
    "cut": "{who} cut{s} {cards}.",
    "redealt": "No card left in the stock could start the round, so the cards are dealt again.",
    "dealt": "{who} deal{s}.",
    "returned": "The deal turns up {cards}, which cannot start a round and is shuffled back.",
    "starter": "The round starts on {cards}.",
    "played": "{who} play{s} {cards}.",
    "played naming": "{who} play{s} {cards} and name{s} {suit}.",
    "called": '{who} call{s} "last turn".',
    "missed_call": '{who} did not call "last turn".',
    "drew turn": "{who} draw{s} {cards}.",
    "drew debt": "{who} draw{s} {cards} to pay the debt.",
    "drew penalty": "{who} draw{s} {cards} as a penalty.",
    "drew finish": "{who} cannot go out on that card and draw{s} {cards}.",
    "drew effect": "{who} must draw {cards}.",
    "drew starter": "{who} draw{s} {cards}, as everyone does on that starter.",
    "drew nothing": "{who} should draw, but no card is left.",
    "passed": "{who} pass{es}.",
    "reshuffled": "The pile is shuffled into a new stock of {count}.",
    "reversed": "Play changes direction.",
    "owes": "{who} owe{s} {count}.",
    "again": "{who} go{es} again.",
    "skipped": "{who} miss{es} a turn.",
    "went_out": "{who} go{es} out.",
    "blocked passes": "Nobody can move, so the round is blocked.",
    "blocked reshuffles": (
        f"Only wild cards were played through {MAX_IDLE_RESHUFFLES} reshuffles, "
        "so the round is blocked."
    ),
    "blocked moves": "The round has reached its limit of moves and is blocked.",
}


def narrate(
    event: Event, players: Sequence[str], you: int | None = None, *, spoken: bool = False
) -> str:
    """One sentence for an event from a view. `spoken` gives "the 6 of hearts" for 6♥."""
    if event.kind == "drew" and not event.count:
        key = "drew nothing"
    else:
        key = " ".join(filter(None, (event.kind, event.reason, event.suit and "naming")))
    is_you = event.seat == you
    count = counted(event.count or 0, "card")
    unseen = "a card" if event.count == 1 else count
    return _SENTENCES[key].format(
        who="" if event.seat is None else "You" if is_you else players[event.seat],
        s="" if is_you else "s",
        es="" if is_you else "es",
        cards=card_list(event.cards, spoken=spoken) if event.cards else unseen,
        suit=SUIT_NAMES.get(event.suit or ""),
        count=count,
    )


def move_in_words(move: Move, *, spoken: bool = False) -> str:
    """A move as advice, for the middle of a sentence: play 8♣ and name hearts."""
    if move.kind != "play":
        return move.kind
    parts = [f"play {card_list(move.cards, spoken=spoken)}"]
    if move.suit:
        parts.append(f"name {SUIT_NAMES[move.suit]}")
    if move.call:
        parts.append('call "last turn"')
    return listed(parts)


def card_list(cards: Sequence[Card], *, spoken: bool = False) -> str:
    if spoken:
        return listed(f"the {card.name}" for card in cards)
    return " ".join(card.label for card in cards)


def reckoning(view: View, *, spoken: bool = False) -> list[str]:
    """For each player of a finished round: the cards left, and how the points add up."""
    result = view.results[-1]
    lines = []
    for seat in view.active:
        hand = result.hands[seat]
        if hand:
            values = " + ".join(str(view.rules.card(card).points) for card in hand)
            addition = f"{values} = " if len(hand) > 1 else ""
            points = counted(result.held[seat], "point")
            left = f"{card_list(hand, spoken=spoken)} left, {addition}{points}"
        else:
            left = "no cards left"
        outcome = f"Scores {result.points[seat]}, total {result.totals[seat]}"
        out = ", and is out of the game" if seat in result.eliminated else ""
        lines.append(f"{view.players[seat]}: {left}. {outcome}{out}.")
    return lines


def verdict(view: View, you: int | None = None) -> str:
    """Who won a finished game."""
    points = counted(view.scores[view.winners[0]], "point")
    if len(view.winners) > 1:
        return f"{listed(view.players[seat] for seat in view.winners)} share the win with {points}."
    [winner] = view.winners
    return f"{'You win' if winner == you else view.players[winner] + ' wins'} with {points}."
