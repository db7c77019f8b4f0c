"""Events, moves and results as sentences. Every log and screen reader gets its words from here."""

from collections.abc import Sequence

from eights.catalogue import Message, render
from eights.engine.cards import Card, level_rank
from eights.engine.events import Event
from eights.engine.moves import Move
from eights.engine.round import MAX_IDLE_RESHUFFLES
from eights.engine.rules import Rules
from eights.engine.view import View
from eights.text.cards import answers_in_words


def narrate(
    event: Event,
    rules: Rules,
    players: Sequence[str],
    you: int | None = None,
    *,
    spoken: bool = False,
) -> str:
    """One sentence for an event from a view. `spoken` gives "the 6 of hearts" for 6♥."""
    return render(event_message(event, rules, players, you), spoken=spoken)


def event_message(
    event: Event, rules: Rules, players: Sequence[str], you: int | None = None
) -> Message:
    kind, detail = event.kind, event.reason or (event.suit and "naming")
    params: dict[str, object] = {}
    if event.count is not None:
        params["count"] = event.count
    if event.suit:
        params["suit"] = event.suit
    if event.cards and kind != "reshuffled":
        params["cards"] = Message("card.list", cards=event.cards)
    elif kind == "drew":
        params["cards"] = Message("event.unseen_cards", count=event.count)
        detail = detail if event.count else "nothing"
    elif kind in ("called", "missed_call"):
        params["word"] = rules.call_word
    elif kind == "level":
        params["rank"] = rank = level_rank(event.count or 0)
        detail = "plain" if rank in rules.without else None
    elif detail == "reshuffles":
        params["reshuffles"] = MAX_IDLE_RESHUFFLES
    code = f"{kind}_{detail}" if detail else kind
    if event.seat is None:
        return Message(f"event.{code}", **params)
    if event.seat == you:
        return Message(f"event.you.{code}", **params)
    return Message(f"event.player.{code}", name=players[event.seat], **params)


def move_in_words(move: Move, rules: Rules, *, spoken: bool = False) -> str:
    """A move as advice, for the middle of a sentence: play 8♣ and name hearts."""
    return render(move_message(move, rules), spoken=spoken)


def move_message(move: Move, rules: Rules) -> Message:
    code = f"move.{move.kind}{'_naming' * bool(move.suit)}{'_calling' * move.call}"
    return Message(code, cards=move.cards, suit=move.suit, word=rules.call_word)


def card_list(cards: Sequence[Card], *, spoken: bool = False) -> str:
    return render(Message("card.list", cards=tuple(cards)), spoken=spoken)


def needed(view: View) -> Message:
    """What the player to move has to play, as a short line for the table."""
    rules, top = view.rules, view.top
    answers = answers_in_words(rules, rules.answers(top)) if view.debt or view.halted else ()
    if view.halted:
        return Message("needed.halted" if answers else "needed.miss", answers=answers)
    if answers:
        return Message("needed.debt_or_answer", count=view.debt, answers=answers)
    if view.debt:
        is_answerable = rules.card(top).answerable and not rules.answers(top)
        return Message(
            "needed.debt_or_matching" if is_answerable else "needed.debt", count=view.debt
        )
    if view.anything:
        return Message("needed.anything")
    if view.named:
        return Message("needed.named", suit=view.named)
    is_barred = top.rank in rules.card(top).not_on
    code = f"needed.{rules.match_by}" + "_only" * is_barred
    return Message(code, suit=top.suit, rank=top.rank)


def score(rules: Rules, total: int) -> Message:
    """A total with its unit: points, or wins."""
    return Message("score.wins" if rules.scoring == "wins" else "score.points", count=total)


def reckoning(view: View, *, spoken: bool = False) -> list[str]:
    """For each player of a finished round: the cards left, and how the points add up."""
    return [render(score_line(view, seat), spoken=spoken) for seat in view.active]


def verdict(view: View, you: int | None = None) -> str:
    """Who won a finished game."""
    total = score(view.rules, view.scores[view.winners[0]])
    names = tuple(view.players[seat] for seat in view.winners)
    if len(names) > 1:
        return render(Message("score.shared", names=names, score=total))
    code = "score.you_win" if view.winners == (you,) else "score.player_wins"
    return render(Message(code, name=names[0], score=total))


def score_line(view: View, seat: int) -> Message:
    rules, result = view.rules, view.results[-1]
    hand, points = result.hands[seat], result.points[seat]
    times = 1 if result.went_out is None else rules.card(view.top).finish_times
    if not hand:
        left = Message("score.no_cards")
    elif rules.scoring == "wins":
        left = Message("score.cards", cards=hand)
    else:
        values = tuple(rules.card(card).points for card in hand)
        code = "score.cards_worth" if len(hand) > 1 else "score.card_worth"
        left = Message(code, cards=hand, values=values, total=result.held[seat])
    code = "score.line" + ("_won" if points else "_lost") * (rules.scoring == "wins")
    code += "_times" * (times > 1 and points > 0) + "_out" * (seat in result.eliminated)
    name, total = view.players[seat], result.totals[seat]
    return Message(
        code, name=name, left=left, points=points, total=total, times=times, card=view.top
    )
