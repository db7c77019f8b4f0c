"""The line mode, for screen readers, pipes and scripts: whole words, and no drawing."""

from collections.abc import Sequence
from concurrent.futures import Future, wait
from typing import TextIO, TypeVar

from eights.catalogue import render, tr
from eights.client.table import Table
from eights.engine.errors import EightsError
from eights.engine.events import Event
from eights.engine.moves import MAX_MOVE_LENGTH, Move
from eights.engine.view import View
from eights.terminal.questions import Question, offer_question, turn_question, understood
from eights.terminal.wording import about, direction, round_title
from eights.text.games import title
from eights.text.how_to_play import how_to_play
from eights.text.narration import narrate, needed, reckoning, verdict

_Result = TypeVar("_Result")

_PATIENCE_SECONDS = 2.0
_CLEAR_SCREEN = "\x1b[H\x1b[2J\x1b[3J"


class PlainGame:
    def __init__(self, table: Table, reader: TextIO, writer: TextIO) -> None:
        self._table, self._reader, self._writer = table, reader, writer
        self._is_interactive = reader.isatty() and writer.isatty()
        self._at_keyboard = table.you

    def play(self) -> None:
        """Play to the end of the game. End of input, or quit, raises EOFError."""
        table = self._table
        view = table.shared_view()
        kinds = dict.fromkeys(range(len(view.players)), tr("terminal.person")) | dict(table.titles)
        if table.you is not None:
            kinds[table.you] = tr("terminal.you")
        seats = tuple(f"{name} ({kinds[seat]})" for seat, name in enumerate(view.players))
        self._say(
            tr("terminal.game_with_players", game=title(view.rules), players=seats),
            tr("terminal.type_help_at_any"),
        )
        if view.rules.cut_in and table.you is None:
            self._say(tr("terminal.no_cutting_in"))
        self._play_round(is_resumed=bool(view.history))
        while not table.shared_view().game_over:
            self._wait_for_change(tr("terminal.waiting_for_next_deal"))
            self._play_round()
        self._say("", verdict(table.shared_view(), table.you))

    def _play_round(self, *, is_resumed: bool = False) -> None:
        table = self._table
        self._say("", f"{round_title(table.shared_view())}.")
        if is_resumed:
            table.news()
            self._recap()
        number = table.shared_view().round
        while (view := self._tell_news()).turn is not None:
            if view.round != number:  # A server has dealt again without waiting.
                number = view.round
                self._say(f"{round_title(view)}.")
            if move := self._move_out_of_turn():
                table.move(move).result()
            elif view.turn in table.people:
                self._hand_over(view, view.turn)
                table.move(self._ask_move(view.turn)).result()
            else:
                self._wait_for_change(tr("terminal.name_is_thinking", name=view.players[view.turn]))
        over = tr("terminal.round_number_over", number=view.round)
        self._say("", over, *reckoning(view, spoken=True))

    def _move_out_of_turn(self) -> Move | None:
        """There is no race here: people are asked first, and then the bots."""
        table = self._table
        view = table.shared_view()
        if (offers := table.offers()) and (move := self._ask(offer_question(view, offers), view)):
            return move
        reaction = table.reaction("instant").result()
        return reaction.move if reaction else None

    def _wait_for_change(self, excuse: str) -> None:
        self._wait_for(self._table.next_change(), excuse)
        self._table.advance()

    def _tell_news(self) -> View:
        table = self._table
        view = table.shared_view()
        self._tell(table.news())
        if warning := table.take_warning():
            self._say(warning)
        return view

    def _recap(self) -> None:
        view = self._table.shared_view()
        self._tell(view.events[-2 * len(view.active) :])

    def _tell(self, events: Sequence[Event]) -> None:
        view, you = self._table.shared_view(), self._table.you
        self._say(*(narrate(event, view.rules, view.players, you, spoken=True) for event in events))

    def _hand_over(self, view: View, seat: int) -> None:
        """Keep one person's cards from the next. A script has nobody to hide them from."""
        if seat != self._at_keyboard and self._is_interactive:
            if self._at_keyboard is not None:
                self._writer.write(_CLEAR_SCREEN)
                self._recap()
            name = view.players[seat]
            self._read(tr("terminal.pass_keyboard_name_then", name=name))
        self._at_keyboard = seat

    def _ask_move(self, seat: int) -> Move:
        view = self._table.view(seat)
        assert view.options
        named = tr("terminal.name_your_move", name=view.players[seat])
        self._say("", *position_lines(view))
        prompt = tr("terminal.your_move") if self._table.you == seat else named
        move = self._ask(turn_question(view, prompt), view)
        assert move
        return move

    def _ask(self, first: Question, view: View) -> Move | None:
        step: Move | Question | None = first
        while isinstance(step, Question):
            self._say(*step.lines)
            typed = self._read(step.prompt)
            words = " ".join(typed.lower().split())
            if words == "back":
                step = first
            elif lines := self._aside(words, view):
                self._say(*lines)
            elif words:
                try:
                    step = understood(typed, step)
                except EightsError as error:
                    self._say(render(error.message))
        return step

    def _aside(self, words: str, view: View) -> Sequence[str]:
        """The answer to a word that is no move."""
        table = self._table
        match words:
            case "quit" | "q" | "exit":
                raise EOFError
            case "help" | "?":
                return _help(view)
            case "rules":
                return [f"{part}. {' '.join(text)}" for part, text in how_to_play(view.rules)]
            case "table":
                scores = (f"{name} {view.scores[at]}" for at, name in enumerate(view.players))
                return [
                    tr("terminal.round_play", round=round_title(view), way=direction(view)),
                    tr("terminal.scores_scores", scores=", ".join(scores)),
                    *position_lines(view),
                ]
            case "hints on" | "hints off":
                table.hints_allowed = words == "hints on"
                return [
                    tr("terminal.hints_are_on")
                    if table.hints_allowed
                    else tr("terminal.hints_are_off")
                ]
            case "hint" if view.turn is not None and view.turn != view.seat:
                return [tr("refusal.not_your_turn", name=view.players[view.turn])]
            case "hint" if table.hints_allowed and view.turn is not None:
                hint = self._wait_for(table.hint(view.turn), tr("terminal.working_out_hint"))
                reason = " ".join(render(reason, spoken=True) for reason in hint.reasons)
                return [tr("terminal.hint_move", move=str(hint.move), reason=reason)]
            case "hint":
                return [tr("terminal.hints_off_type")]
        return []

    def _wait_for(self, work: Future[_Result], excuse: str) -> _Result:
        # A script's transcript must not depend on the clock.
        if self._is_interactive and not wait([work], _PATIENCE_SECONDS).done:
            self._say(excuse)
        return work.result()

    def _read(self, prompt: str) -> str:
        print(prompt, end=" " if self._is_interactive else "\n", file=self._writer, flush=True)
        line = rest = self._reader.readline(MAX_MOVE_LENGTH + 1)
        if not line:
            raise EOFError
        self._table.attend()
        while rest and not rest.endswith("\n"):
            rest = self._reader.readline(2**16)
        return line.removesuffix("\n")

    def _say(self, *lines: str) -> None:
        self._writer.writelines(f"{line}\n" for line in lines)
        self._writer.flush()


def _help(view: View) -> list[str]:
    call = tr("terminal.numbered_play_calls_word", word=view.rules.call_word)
    return [
        tr("terminal.type_number_choice", examples="play 6H, play 6H 6S, play 8C H, draw, pass"),
        *[call] * bool(view.rules.call_at),
        tr(
            "terminal.other_words_words",
            words="table, rules, hint, hints on, hints off, back, help, quit",
        ),
    ]


def position_lines(view: View) -> list[str]:
    word, rules = view.rules.call_word, view.rules
    others = [_rival(view, seat) for seat in view.in_round if seat != view.seat]
    if view.seat is None:
        return others
    hand = ", ".join(about(rules, "card.name", card=card) for card in view.hand)
    own = [tr("terminal.you_hold_size_cards", size=len(view.hand), cards=hand)]
    if view.partner is not None:
        own.append(tr("terminal.name_partner", name=view.players[view.partner]))
    if view.called[view.seat]:
        own.append(tr("terminal.your_call_word_stands", word=word))
    if view.level:
        own.append(tr("terminal.you_at_level_level", level=view.level))
    if view.named:
        top = about(rules, "terminal.top_card_card_suit", card=view.top, suit=view.named)
    else:
        top = about(rules, "terminal.top_card_card", card=view.top)
    is_unusual = view.anything or view.halted or view.demand or (view.debt and view.playable)
    return [
        " ".join([*others, tr("terminal.stock_size", size=view.stock)]),
        " ".join(own),
        f"{top} {render(needed(view))}." if is_unusual else top,
    ]


def _rival(view: View, seat: int) -> str:
    name, size = view.players[seat], view.counts[seat]
    if view.called[seat]:
        holds = tr(
            "terminal.name_size_called_word", name=name, size=size, word=view.rules.call_word
        )
    else:
        holds = tr("terminal.name_has_size", name=name, size=size)
    if view.levels:
        holds += " " + tr("terminal.name_at_level_level", name=name, level=view.levels[seat])
    if view.waits and view.waits[seat]:
        holds += " " + tr("terminal.name_waits", name=name, count=view.waits[seat])
    return holds
