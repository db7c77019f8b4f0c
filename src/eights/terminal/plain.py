"""The line mode, for screen readers, pipes and scripts: whole words, and no drawing."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import partial
from typing import Final, NamedTuple, TextIO, TypeVar

from eights.catalogue.plain import counted, listed, quoted
from eights.engine.cards import SUIT_NAMES, Card
from eights.engine.errors import EightsError, IllegalMoveError
from eights.engine.events import Event
from eights.engine.moves import DRAW, MAX_MOVE_LENGTH, PASS, Move
from eights.engine.turn import Turn
from eights.engine.view import View
from eights.terminal.session import Session
from eights.terminal.wording import direction, round_title
from eights.text.cards import card_badge
from eights.text.how_to_play import how_to_play
from eights.text.narration import card_list, narrate, reckoning, verdict

_Result = TypeVar("_Result")

_PATIENCE_SECONDS = 2.0
_CLEAR_SCREEN = "\x1b[H\x1b[2J\x1b[3J"
_HELP: Final = (
    "Type the number of a choice, or a whole move: play 6H, play 6H 6S, play 8C H, draw, pass.",
    'A numbered play calls "last turn" for you. A typed one calls only if it ends with call.',
    "Other words: table, rules, hint, hints on, hints off, back, help, quit.",
)


@dataclass(frozen=True)
class _Question:
    prompt: str
    choices: Sequence["_Choice"]


class _Choice(NamedTuple):
    label: str
    outcome: Callable[[], Move | _Question]
    words: tuple[str, ...] = ()  # What may be typed in place of its number.


class PlainGame:
    def __init__(self, session: Session, reader: TextIO, writer: TextIO) -> None:
        self._session, self._reader, self._writer = session, reader, writer
        self._is_interactive = reader.isatty() and writer.isatty()
        self._at_keyboard = session.you

    def play(self) -> None:
        """Play to the end of the game. End of input, or quit, raises EOFError."""
        session = self._session
        view = session.shared_view()
        seats = (
            f"{name} ({session.titles.get(seat, 'person' if session.you is None else 'you')})"
            for seat, name in enumerate(view.players)
        )
        self._say(f"{view.rules.name}, with {listed(seats)}.", "Type help at any prompt.")
        self._play_round(is_resumed=bool(view.history))
        while not session.shared_view().game_over:
            session.next_round()
            self._play_round()
        self._say("", verdict(session.shared_view(), session.you))

    def _play_round(self, *, is_resumed: bool = False) -> None:
        session = self._session
        self._say("", f"{round_title(session.shared_view())}.")
        if is_resumed:
            session.news()
            self._recap()
        while (view := self._tell_news()).turn is not None:
            if view.turn in session.people:
                self._hand_over(view, view.turn)
                session.move(self._ask_move(view.turn))
            else:
                thought = session.bot_move(view.turn)
                session.move(self._wait_for(thought, f"{view.players[view.turn]} is thinking."))
        self._say("", f"Round {view.round} is over.", *reckoning(view, spoken=True))

    def _tell_news(self) -> View:
        session = self._session
        view = session.shared_view()
        self._tell(session.news())
        if warning := session.take_warning():
            self._say(warning)
        return view

    def _recap(self) -> None:
        view = self._session.shared_view()
        self._tell(view.events[-2 * len(view.active) :])

    def _tell(self, events: Sequence[Event]) -> None:
        view, you = self._session.shared_view(), self._session.you
        self._say(*(narrate(event, view.rules, view.players, you, spoken=True) for event in events))

    def _hand_over(self, view: View, seat: int) -> None:
        """Keep one person's cards from the next. A script has nobody to hide them from."""
        if seat != self._at_keyboard and self._is_interactive:
            if self._at_keyboard is not None:
                self._writer.write(_CLEAR_SCREEN)
                self._recap()
            self._read(f"Pass the keyboard to {view.players[seat]}, then press Enter:")
        self._at_keyboard = seat

    def _ask_move(self, seat: int) -> Move:
        view = self._session.view(seat)
        assert view.options
        whose = "Your" if self._session.you == seat else f"{view.players[seat]}, your"
        self._say("", *_position(view))
        first = _first_question(view.options, f"{whose} move:")
        step: Move | _Question = first
        while isinstance(step, _Question):
            self._say(*(f"{at}. {choice.label}" for at, choice in enumerate(step.choices, 1)))
            typed = self._read(step.prompt)
            words = " ".join(typed.lower().split())
            if words == "back":
                step = first
            elif lines := self._aside(words, view, seat):
                self._say(*lines)
            elif words:
                try:
                    step = _understood(typed, step, view)
                except EightsError as error:
                    self._say(str(error))
        return step

    def _aside(self, words: str, view: View, seat: int) -> Sequence[str]:
        """The answer to a word that is no move."""
        session = self._session
        match words:
            case "quit" | "q" | "exit":
                raise EOFError
            case "help" | "?":
                return _HELP
            case "rules":
                return [f"{title}. {' '.join(text)}" for title, text in how_to_play(view.rules)]
            case "table":
                scores = (f"{name} {view.scores[at]}" for at, name in enumerate(view.players))
                heading = f"{round_title(view)}. Play goes {direction(view)}."
                return [heading, f"Scores: {', '.join(scores)}.", *_position(view)]
            case "hints on" | "hints off":
                session.hints_allowed = words == "hints on"
                return [f"Hints are {words.split()[1]}."]
            case "hint" if session.hints_allowed:
                hint = self._wait_for(session.hint(seat), "Working out a hint.")
                return [f"Hint: {hint.move}. {hint.reason}"]
            case "hint":
                return ["Hints are off. Type hints on to allow them."]
        return []

    def _wait_for(self, work: Future[_Result], excuse: str) -> _Result:
        # A script's transcript must not depend on the clock.
        if self._is_interactive and not wait([work], _PATIENCE_SECONDS).done:
            self._say(f"{excuse} The first time takes longer.")
        return work.result()

    def _read(self, prompt: str) -> str:
        print(prompt, end=" " if self._is_interactive else "\n", file=self._writer, flush=True)
        line = rest = self._reader.readline(MAX_MOVE_LENGTH + 1)
        if not line:
            raise EOFError
        while rest and not rest.endswith("\n"):
            rest = self._reader.readline(2**16)
        return line.removesuffix("\n")

    def _say(self, *lines: str) -> None:
        self._writer.writelines(f"{line}\n" for line in lines)
        self._writer.flush()


def _understood(typed: str, question: _Question, view: View) -> Move | _Question:
    number = typed.strip().removesuffix(".")
    if number.isdecimal():
        if not 1 <= int(number) <= len(question.choices):
            last = len(question.choices)
            valid = f"a number from 1 to {last}" if last > 1 else "1"
            raise EightsError(f"There is no choice {quoted(number)}. Type {valid}, or a move.")
        return question.choices[int(number) - 1].outcome()
    for choice in question.choices:
        if typed.strip().lower() in choice.words:
            return choice.outcome()
    move = Move.parse(typed)
    if refusal := view.refusal(move):
        raise IllegalMoveError(refusal)
    return move


def _position(view: View) -> list[str]:
    others = [
        f"{view.players[seat]} has {counted(view.counts[seat], 'card')}"
        + ' and has called "last turn"' * view.called[seat]
        for seat in view.active
        if seat != view.seat
    ]
    named = f", and the suit named is {SUIT_NAMES[view.named]}" if view.named else ""
    hand = ", ".join(card.name for card in view.hand)
    called = ' Your call of "last turn" stands.' * (
        view.seat is not None and view.called[view.seat]
    )
    return [
        f"{'. '.join(others)}. The stock has {counted(view.stock, 'card')}.",
        f"You hold {counted(len(view.hand), 'card')}: {hand}.{called}",
        f"The top card is the {view.top.name}{named}.",
    ]


def _first_question(turn: Turn, prompt: str) -> _Question:
    choices = [_card_choice("Play", turn, (card,)) for card in turn.playable]
    if turn.can_draw:
        label = (
            f"Draw the {counted(turn.owed.cards, 'card')} you owe" if turn.owed.cards else "Draw"
        )
        choices.append(_Choice(label, lambda: DRAW))
    if turn.can_pass:
        choices.append(_Choice("Pass", lambda: PASS))
    return _Question(prompt, choices)


def _card_choice(verb: str, turn: Turn, cards: tuple[Card, ...]) -> _Choice:
    card = cards[-1]
    remarks = ", ".join(filter(None, (card, card_badge(turn.rules, card))))
    return _Choice(f"{verb} the {card.name} ({remarks})", partial(_ask_stack, turn, cards))


def _ask_stack(turn: Turn, cards: tuple[Card, ...]) -> Move | _Question:
    choices = [_card_choice("Add", turn, (*cards, card)) for card in turn.followers(cards)]
    if not choices:
        return _ask_suit(turn, cards)
    enough = _Choice(f"Play only {card_list(cards, spoken=True)}", partial(_ask_suit, turn, cards))
    return _Question("Add a card:", [*choices, enough])


def _ask_suit(turn: Turn, cards: tuple[Card, ...]) -> Move | _Question:
    if not turn.names_suit(cards):
        return turn.play(cards)
    choices = [
        _Choice(f"Name {name}", partial(turn.play, cards, suit), (name, suit.lower()))
        for suit, name in SUIT_NAMES.items()
    ]
    return _Question("Name a suit:", choices)
