"""The start screen: set up a game, or continue one."""

import asyncio
import re
import textwrap
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Region
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static

from eights import presets
from eights.bots import LEVELS
from eights.catalogue import Message, render, tr
from eights.client.background import in_background
from eights.client.local import LocalTable, level_label
from eights.client.saves import SavedGame, unfinished_games
from eights.client.seating import DEFAULT_NAME, MAX_NAME_LENGTH
from eights.client.table import Table
from eights.engine.cards import Card
from eights.engine.errors import EightsError
from eights.engine.rules import Rules
from eights.engine.rules.switches import clashes, with_switches
from eights.files import load_rules
from eights.terminal.controls import FORM_BINDINGS, Choice, button, field
from eights.terminal.dialogs import HelpDialog, call_choice
from eights.terminal.drawing import palette
from eights.terminal.drawing.canvas import Canvas, Drawing
from eights.terminal.drawing.cards import paint_face
from eights.terminal.preferences import Preferences
from eights.text.games import summary, title

_FILE = "file"
_MOST_SEATS = 10
_MOST_LISTED = 30
_WORDMARK = (
    "█▀▀▀ █ ▄▀▀▀  █  █ ▀▀█▀▀ ▄▀▀▀",
    "█▀▀  █ █  ▀█ █▀▀█   █    ▀▀▄",
    "▀▀▀▀ ▀  ▀▀▀  ▀  ▀   ▀   ▀▀▀ ",
)


class StartScreen(Screen[Table]):
    AUTO_FOCUS = "#game"
    BINDINGS: ClassVar[list[BindingType]] = [
        *FORM_BINDINGS,
        Binding("enter", "deal"),
        Binding("c,C", "saved_games"),
        Binding("escape", "app.focus('game')"),
        Binding("question_mark,f1", "help"),
        Binding("q,Q", "app.quit"),
    ]

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._saved: list[SavedGame] = []
        self._base = Rules.preset(presets.DEFAULT)  # The rules that the form was filled from.
        first = [preferences.game, *render(Message("language.games")).split(), *presets.NAMES]
        games = {preset: summary(preset).title for preset in first if preset in presets.NAMES}
        self._game = Choice(
            games | {_FILE: tr("terminal.house_rules_file")}, preferences.game, "game"
        )
        self._file = Input(placeholder="path/to/rules.toml", id="file", compact=True)
        self._match = Choice(
            {"suit": tr("terminal.suit_or_rank"), "colour": tr("terminal.colour_or_rank")},
            "suit",
            "match",
        )
        self._hand = Choice({0: ""}, 0, "cards")
        self._rounds = _number_input("rounds", tr("terminal.no_limit"))
        self._target = _number_input("target", tr("terminal.none"))
        bots = {count: tr("terminal.count_bots", count=count) for count in range(1, _MOST_SEATS)}
        bots[0] = tr("terminal.no_bots")
        self._opponents = Choice(bots, preferences.opponents, "opponents")
        self._level = Choice(
            {level: level_label(level) for level in LEVELS}, preferences.level, "level"
        )
        people = {1: tr("terminal.just_me")} | {
            count: tr("terminal.count_people", count=count) for count in range(2, _MOST_SEATS + 1)
        }
        self._people = Choice(people, 1, "people")
        self._names = [_name_input(number) for number in people]
        self._call = call_choice(preferences)
        offered = dict.fromkeys(name for game in presets.NAMES for name in presets.switches(game))
        self._switches = {name: _switch(name) for name in offered}

    def compose(self) -> ComposeResult:
        yield Drawing(_paint_banner, "banner")
        with Horizontal(id="panels"):
            with Vertical(id="new") as panel:
                panel.border_title = tr("terminal.new_game")
                # A VerticalScroll would take the arrow keys that move between fields.
                with Vertical(id="fields"):
                    yield field(tr("terminal.game"), self._game)
                    yield field(tr("terminal.file"), self._file)
                    yield field(tr("terminal.opponents"), self._opponents)
                    yield field(tr("terminal.level"), self._level)
                    yield field(tr("terminal.keyboard"), self._people)
                    for number, name in enumerate(self._names, 1):
                        yield field(
                            tr("terminal.name_number", number=number)
                            if number > 1
                            else tr("terminal.your_name"),
                            name,
                        )
                    yield field(tr("terminal.match_by"), self._match)
                    yield field(tr("terminal.cards_each"), self._hand)
                    yield field(tr("terminal.rounds"), self._rounds)
                    yield field(tr("terminal.target_score"), self._target)
                    yield field(tr("terminal.the_call"), self._call)
                    for switch in self._switches.values():
                        yield Horizontal(switch, classes="field")
                with Horizontal(classes="buttons"):
                    yield button(tr("terminal.deal"), "deal")
                    yield button(tr("terminal.rules"), "help")
                    yield button(tr("terminal.quit"), "quit")
            saved = OptionList(id="saved")
            saved.border_title = tr("terminal.continue")
            yield saved
        yield Static(id="advice")

    def on_mount(self) -> None:
        self._names[0].value = self._preferences.name
        self._fill_form()
        self._list_saved_games()

    @work
    async def _list_saved_games(self) -> None:
        search = in_background(lambda: list(islice(unfinished_games(), _MOST_LISTED)))
        self._advise()
        self._saved = await asyncio.wrap_future(search)
        options = self.query_one(OptionList)
        options.set_options(map(_summary, self._saved))
        options.highlighted, options.display = 0, bool(self._saved)
        self._advise()

    def on_choice_changed(self, event: Choice.Changed) -> None:
        game, name = self._game.value, event.choice.id or ""
        is_game, is_switch = event.choice is self._game, name in self._switches
        for other in self._switches if is_game else clashes(game, name) if is_switch else ():
            self._switches[other].offer(self._switches[other].labels, False)
        self._attempt(self._fill_form if is_game or is_switch else self._show_fields)

    @on(Input.Blurred, "#file")
    def _read_file(self) -> None:
        if self._file.value.strip():
            self._attempt(self._follow_rules)

    @on(Input.Submitted)
    def action_deal(self) -> None:
        self._attempt(self._deal)

    @on(OptionList.OptionSelected)
    def _continue(self, event: OptionList.OptionSelected) -> None:
        path = self._saved[event.option_index].path
        self._attempt(lambda: self.dismiss(LocalTable.resume(path)))

    def action_saved_games(self) -> None:
        if self._saved:
            self.query_one(OptionList).focus()

    def action_help(self) -> None:
        self._attempt(lambda: self.app.push_screen(HelpDialog(self._chosen_rules())))

    def action_quit(self) -> None:
        self.app.exit()

    def _attempt(self, step: Callable[[], object]) -> None:
        try:
            if self.is_active:  # A second, hasty Enter must not deal a second game.
                step()
        except EightsError as error:
            self._advise(render(error.message))
        else:
            self._advise()

    def _advise(self, problem: str = "") -> None:
        keys = [tr("terminal.choose_change_enter_deals")]
        if self._saved:
            keys.append(tr("terminal.c_continues_game"))
        about = ""
        if self._game.value != _FILE:
            _, country, line = summary(self._game.value)
            about = f"{country}: {line}"
        advice = self.query_one("#advice", Static)
        advice.set_class(bool(problem), "refusal")
        advice.update(Content(problem or f"{about}\n{' · '.join(keys)}"))

    def _read_rules(self) -> Rules:
        if self._game.value != _FILE:
            on = [name for name, switch in self._switches.items() if switch.value]
            return with_switches(Rules.preset(self._game.value), self._game.value, on)
        if not self._file.value.strip():
            raise EightsError(tr("terminal.type_path_rules_file"))
        return load_rules(re.sub("^~(?=/)", lambda _: str(Path.home()), self._file.value.strip()))

    def _follow_rules(self) -> None:
        if self._read_rules() != self._base:
            self._fill_form()

    def _fill_form(self) -> None:
        with suppress(EightsError):
            self._base = self._read_rules()
        rules = self._base
        self._match.offer(self._match.labels, rules.match_by)
        hands = {size: str(size) for size in sorted({5, 7, rules.hand})}
        if rules.hand_for_two == rules.hand:
            self._hand.offer(hands, rules.hand)
        else:
            self._hand.offer(
                {0: tr("terminal.hand_for_two", hand=rules.hand, for_two=rules.hand_for_two)}
                | hands,
                0,
            )
        self._rounds.value, self._target.value = str(rules.rounds or ""), str(rules.target or "")
        self._show_fields()

    def _show_fields(self) -> None:
        shown = {
            self._file: self._game.value == _FILE,
            self._level: self._opponents.value > 0,
            self._call: self._base.call_at > 0,
            self._match: not self._base.card_faces,
        } | {name: place < self._people.value for place, name in enumerate(self._names)}
        offered = presets.switches(self._game.value)
        shown |= {switch: name in offered for name, switch in self._switches.items()}
        for control, is_shown in shown.items():
            assert control.parent
            control.parent.display = is_shown

    def _chosen_rules(self) -> Rules:
        self._follow_rules()
        changes: dict[str, Any] = {
            "match_by": self._match.value,
            "rounds": int(self._rounds.value or 0),
            "target": int(self._target.value or 0),
        }
        if not changes["rounds"] and not changes["target"]:
            raise EightsError(tr("terminal.give_number_rounds"))
        if not changes["target"]:
            changes["eliminate"] = False
        if self._hand.value:
            changes["hand"] = self._hand.value
        return self._base.changed(changes)

    def _deal(self) -> None:
        names = [name.value.strip() or name.placeholder for name in self._names]
        bots = [self._level.value] * self._opponents.value
        table = LocalTable.new(self._chosen_rules(), names[: self._people.value], bots)
        self._preferences.remember(
            name=names[0],
            game=None if self._game.value == _FILE else self._game.value,
            opponents=self._opponents.value or None,
            level=self._level.value,
            auto_call=self._call.value,
        )
        self.dismiss(table)


def _switch(name: str) -> Choice[bool]:
    label = tr(f"switch.{name}")
    return Choice({False: f"[ ] {label}", True: f"[✓] {label}"}, False, name)


def _number_input(id: str, placeholder: str) -> Input:
    return Input(placeholder=placeholder, restrict="[0-9]*", max_length=6, id=id, compact=True)


def _name_input(number: int) -> Input:
    placeholder = tr("terminal.player_number", number=number) if number > 1 else DEFAULT_NAME
    return Input(
        placeholder=placeholder, max_length=MAX_NAME_LENGTH, id=f"name-{number}", compact=True
    )


def _summary(saved: SavedGame) -> Content:
    view = saved.game.view(None)
    return Content.assemble(
        (
            tr("terminal.game_round_number", game=title(view.rules), number=view.round) + "\n",
            "bold",
        ),
        f"{saved.time:%Y-%m-%d %H:%M} · {', '.join(view.players)}",
    )


def _paint_banner(canvas: Canvas) -> None:
    x = (canvas.width - 71) // 2
    for place, card in enumerate(("8C", "8D", "8S", "8H")):
        paint_face(canvas, Region(x + 10 * place, 1, 9, 6), Card(card), Rules())
    for row, line in enumerate(_WORDMARK, 2):
        canvas.put(x + 43, row, line, palette.BRIGHT)
    motto = tr("terminal.crazy_eights_cousins")
    for row, line in enumerate(textwrap.wrap(motto, 30), 5):
        canvas.put(x + 43, row, line, palette.QUIET)
