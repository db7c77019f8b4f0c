"""What the line mode asks, as numbered choices that lead step by step to a move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from eights.catalogue import Message, tr
from eights.engine.cards import SUIT_NAMES, Card
from eights.engine.errors import EightsError, IllegalMoveError
from eights.engine.moves import CALL, CATCH, CHALLENGE, DRAW, PASS, Move
from eights.engine.out_of_turn import OutOfTurn
from eights.engine.turn import Turn
from eights.engine.view import View
from eights.terminal.wording import about, demand_choices, pass_label, swap_choices
from eights.text.cards import card_badge


@dataclass(frozen=True)
class Question:
    prompt: str
    choices: Sequence["_Choice"]
    checked: Callable[[Move], Move]  # For a whole move that is typed. It raises if that is illegal.

    @property
    def lines(self) -> list[str]:
        return [f"{number}. {choice.label}" for number, choice in enumerate(self.choices, 1)]


_Outcome = Move | Question | None  # None lets a chance to move out of turn go by.


class _Choice(NamedTuple):
    label: str
    outcome: Callable[[], _Outcome]
    words: tuple[str, ...] = ()  # What may be typed in place of its number.


def understood(typed: str, question: Question) -> _Outcome:
    number = typed.strip().removesuffix(".")
    if number.isdecimal():
        if not 1 <= int(number) <= len(question.choices):
            last = len(question.choices)
            raise EightsError(Message("local.no_choice", number=number, count=last))
        return question.choices[int(number) - 1].outcome()
    for choice in question.choices:
        if typed.strip().lower() in choice.words:
            return choice.outcome()
    return question.checked(Move.parse(typed))


def turn_question(view: View, prompt: str) -> Question:
    turn = view.options
    assert turn

    def checked(move: Move) -> Move:
        if refusal := view.refusal_message(move):
            raise IllegalMoveError(refusal)
        return move

    play = _Play(view, turn, None, checked)
    choices = [play.card_choice((card,)) for card in turn.playable]
    if turn.can_draw:
        owed = tr("terminal.draw_debt_you_owe", debt=view.debt)
        choices.append(_Choice(owed if view.debt else tr("terminal.draw"), lambda: DRAW))
    if turn.can_pass:
        choices.append(_Choice(pass_label(view), lambda: PASS))
    if view.can_challenge:
        choices.append(_Choice(tr("terminal.challenge"), lambda: CHALLENGE))
    return Question(prompt, choices, checked)


def with_way_out(question: Question, label: str) -> Question:
    """The question with a last choice that makes no move."""
    return replace(question, choices=[*question.choices, _Choice(label, lambda: None)])


def offer_question(view: View, offers: Sequence[OutOfTurn]) -> Question:
    def checked(move: Move) -> Move:
        own = [offer for offer in offers if move.seat in (None, offer.seat)]
        if not own or view.turn is None:
            raise IllegalMoveError(Message("refusal.not_your_seat"))
        refusals = {offer.seat: offer.refusal(move, view.players[view.turn]) for offer in own}
        if view.turn in refusals and move.kind not in ("catch", "call") and view.options:
            refusals = {view.turn: view.options.refusal(move)}
        for seat, refusal in refusals.items():
            if refusal is None:
                return move.by(seat)
        raise IllegalMoveError(next(iter(refusals.values())))

    choices = []
    for offer in offers:
        name, word = view.players[offer.seat], view.rules.call_word
        if offer.can_catch and view.exposed is not None:
            label = tr("terminal.catch_name", name=view.players[view.exposed])
            label += f" ({name})" * (view.seat is None)
            choices.append(_Choice(label, partial(CATCH.by, offer.seat)))
        if offer.can_call:
            label = tr("terminal.call_late", word=word, name=name)
            choices.append(_Choice(label, partial(CALL.by, offer.seat)))
        if card := offer.cut_in_card:
            play = _Play(view, offer.turn, offer.seat, checked)
            label = about(view.rules, "terminal.cut_in_with", card=card)
            choices.append(_Choice(label, partial(play.ask_more, (card,))))
    choices.append(_Choice(tr("terminal.wait"), lambda: None, ("wait",)))
    return Question(tr("terminal.out_of_turn"), choices, checked)


class _Play(NamedTuple):
    """The questions of one play: more cards, a suit, a demand, and whom to swap with."""

    view: View
    turn: Turn
    seat: int | None  # For a play out of turn.
    checked: Callable[[Move], Move]

    def card_choice(self, cards: tuple[Card, ...]) -> _Choice:
        card, rules = cards[-1], self.turn.rules
        remarks = ", ".join(filter(None, (card, card_badge(rules, card, self.turn.level))))
        code = "terminal.play_card" if len(cards) == 1 else "terminal.add_card"
        return _Choice(
            f"{about(rules, code, card=card)} ({remarks})", partial(self.ask_more, cards)
        )

    def ask_more(self, cards: tuple[Card, ...]) -> _Outcome:
        choices = [self.card_choice((*cards, card)) for card in self.turn.followers(cards)]
        move = self.turn.play(cards).by(self.seat)
        if not choices:
            return self.ask_suit(move)
        label = about(self.turn.rules, "terminal.play_only_cards", cards=cards)
        enough = _Choice(label, partial(self.ask_suit, move))
        return Question(tr("terminal.add_a_card"), [*choices, enough], self.checked)

    def ask_suit(self, move: Move) -> _Outcome:
        rules = self.turn.rules
        if not self.turn.names_suit(move.cards):
            return self.ask_demand(move)
        choices = [
            _Choice(
                about(rules, "terminal.name_suit", suit=suit),
                partial(self.ask_demand, replace(move, suit=suit)),
                (name, suit.lower(), about(rules, "card.suit", suit=suit).lower()),
            )
            for suit, name in SUIT_NAMES.items()
        ]
        return Question(about(rules, "terminal.name_a_suit"), choices, self.checked)

    def ask_demand(self, move: Move) -> _Outcome:
        choices = [
            _Choice(label, partial(self.ask_swap, replace(move, demand=rank)))
            for label, rank in demand_choices(self.turn, move.cards)
        ]
        prompt = tr("terminal.demand_a_rank") + ":"
        return Question(prompt, choices, self.checked) if choices else self.ask_swap(move)

    def ask_swap(self, move: Move) -> _Outcome:
        choices = [
            _Choice(label, partial(replace, move, swap=seat))
            for label, seat in swap_choices(self.view, self.turn, move.cards)
        ]
        return Question(tr("terminal.swap_hands") + ":", choices, self.checked) if choices else move
