"""Events, moves and results as sentences. Every log and screen reader gets its words from here."""

from collections.abc import Sequence

from eights.catalogue import Message, render
from eights.engine.cards import Card, level_rank
from eights.engine.events import Event
from eights.engine.moves import Move
from eights.engine.round import MAX_IDLE_RESHUFFLES
from eights.engine.rules import Rules
from eights.engine.scoring import multiplier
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
    detail, params = _details(event, rules)
    code = f"{event.kind}_{detail}" if detail else event.kind
    if event.seat is None:
        return rules.message(f"event.{code}", **params)
    if event.other is not None and event.other == you:
        return rules.message(f"event.to_you.{code}", name=players[event.seat], **params)
    if event.other is not None:
        params["other"] = players[event.other]
    if event.seat == you:
        return rules.message(f"event.you.{code}", **params)
    return rules.message(f"event.player.{code}", name=players[event.seat], **params)


def _details(event: Event, rules: Rules) -> tuple[str | None, dict[str, object]]:
    """Which of its kind's sentences tells the event, and that sentence's parameters."""
    detail: str | None = event.reason or (event.suit and "naming")
    params: dict[str, object] = {"count": event.count, "suit": event.suit, "rank": event.rank}
    if event.cards and event.kind != "reshuffled":
        params["cards"] = Message("card.list", cards=event.cards)
    else:
        code = "event.unseen_cards" if event.count else "event.no_cards"
        params["cards"] = Message(code, count=event.count)
    match event.kind:
        case "drew" if not event.count:
            detail = "nothing"
        case "called" | "missed_call":
            detail, params["word"] = None, rules.out_word if event.reason else rules.call_word
        case "level":
            params["rank"] = rank = level_rank(event.count or 0)
            detail = "plain" if rank in rules.without else None
        case "blocked":
            params["reshuffles"] = MAX_IDLE_RESHUFFLES
        case "gave_hand":
            detail = None
        case "halted" if event.count:
            detail = "turns"
        case "went_out" if event.count:
            detail = "place"
    return detail, params


def move_in_words(
    move: Move, rules: Rules, *, spoken: bool = False, view: View | None = None
) -> str:
    """A move as advice, for the middle of a sentence: play 8♣ and name hearts."""
    return render(move_message(move, rules, view), spoken=spoken)


def move_message(move: Move, rules: Rules, view: View | None = None) -> Message:
    """The mover's view gives the name of a player to swap with, and tells a last card's call."""
    is_cut_in = move.kind == "play" and move.seat is not None
    code = "move.cut_in" if is_cut_in else f"move.{move.kind}"
    parts = [Message(code, cards=move.cards, word=rules.call_word)]
    if move.suit:
        parts.append(Message("move.naming", suit=move.suit))
    if move.demand:
        parts.append(Message("move.demanding", rank=move.demand))
    if move.swap is not None:
        name = view.players[move.swap] if view else None
        parts.append(Message("move.swapping" + "_seat" * (not name), name=name, seat=move.swap))
    if move.call:
        left = len(view.hand) - len(move.cards) if view else rules.call_at
        parts.append(Message("move.call", word=call_word(rules, left)))
    return rules.message("move.parts", parts=tuple(parts))


def call_word(rules: Rules, left: int) -> str:
    """What is called with a play that leaves this many cards."""
    return rules.out_word if rules.out_word and not left else rules.call_word


def card_list(cards: Sequence[Card], rules: Rules, *, spoken: bool = False) -> str:
    return render(rules.message("card.list", cards=tuple(cards)), spoken=spoken)


def needed(view: View) -> Message:
    """What the player to move has to play, as a short line for the table."""
    line = _needed(view)
    if view.can_challenge:
        line = Message("needed.debt_or_challenge", needed=line)
    return line.with_faces(view.rules.card_faces)


def _needed(view: View) -> Message:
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
    if view.demand:
        return Message("needed.demand", rank=view.demand)
    if view.anything:
        return Message("needed.anything")
    if view.named and not view.or_rank:
        return Message("needed.named", suit=view.named)
    is_barred = top.rank in rules.card(top).not_on
    code = f"needed.{'suit' if view.named else rules.match_by}" + "_only" * is_barred
    return Message(code, suit=view.suit, rank=top.rank)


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
    name, total = view.players[seat], result.totals[seat]
    if rules.scoring == "places" and seat in result.out:
        place = result.out.index(seat) + 1
        return Message("score.line_place", name=name, place=place, points=points, total=total)
    times = multiplier(rules, bool(result.out), view.top)
    if not hand:
        left = Message("score.no_cards")
    elif not rules.counts_points:
        left = Message("score.cards", cards=hand)
    else:
        values = tuple(rules.card(card).points for card in hand)
        code = "score.cards_worth" if len(hand) > 1 else "score.card_worth"
        left = Message(code, cards=hand, values=values, total=result.held[seat])
    code = "score.line" + ("_won" if points else "_lost") * (rules.scoring == "wins")
    code += "_times" * (times > 1 and points > 0) + "_out" * (seat in result.eliminated)
    return rules.message(
        code, name=name, left=left, points=points, total=total, times=times, card=view.top
    )
