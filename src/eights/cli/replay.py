"""`eights replay`: step through a record, or print its last position."""

import re
import sys
from typing import Annotated, Any

import typer

from eights.catalogue import Message, tr
from eights.cli.common import FilesArgument, JsonOption, print_json, report_each
from eights.engine.errors import EightsError
from eights.engine.game import Game, rounds_of
from eights.engine.record import replay as replay_steps
from eights.engine.record import to_record
from eights.files import load_played
from eights.text.games import title
from eights.text.narration import card_list, narrate, reckoning, verdict

_POSITION_KEYS = (
    *("round", "turn", "top", "suit", "direction", "debt", "stock", "playable"),
    *("can_draw", "can_pass", "halted", "levels", "round_over", "scores", "game_over", "winners"),
    *("demand", "exposed", "can_challenge", "waits", "out"),
)


def replay(
    files: FilesArgument,
    as_json: JsonOption = False,
    at: Annotated[
        str | None,
        typer.Option(metavar="ROUND.MOVE", help="Start just before this move, such as 2.15."),
    ] = None,
) -> None:
    """Step through a saved game with all hands open, or print its last position as JSON."""

    def report(file: str) -> None:
        game = load_played(file)
        if as_json:
            print_json({"file": file, **_position(game)})
        else:
            step_through(game, _place(game, at) if at else (1, 0))

    report_each(files, report, as_json=as_json)


def _position(game: Game) -> dict[str, Any]:
    position = game.view(game.turn).position()
    cutters = sorted(seat for seat in game.movers.may if game.view(seat).can_cut_in)
    hidden = {"hands": rounds_of(game)[-1].hands, "can_cut_in": cutters}
    return {key: position[key] for key in _POSITION_KEYS} | hidden


def _place(game: Game, written: str) -> tuple[int, int]:
    lengths = [len(played.history) for played in rounds_of(game)]
    if found := re.fullmatch(r"\s*([0-9]{1,4})\.([0-9]{1,5})\s*", written):
        round, move = map(int, found.groups())
        if 1 <= round <= len(lengths) and move <= lengths[round - 1]:
            return round, move
    raise EightsError(Message("review.no_such_place", place=written))


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def step_through(whole: Game, first: tuple[int, int]) -> None:
    """From the position in which the move `first` was made. It is a round and a move in it."""
    is_stepping = is_interactive()
    print(f"{title(whole.rules)}: {', '.join(whole.players)}")
    # Where output cannot hold a suit's sign, cards are given by name.
    spoken = not "♣".encode(sys.stdout.encoding, "ignore")
    told = 0
    for game in replay_steps(to_record(whole)):
        rounds = rounds_of(game)
        current = rounds[-1]
        if (len(rounds), len(current.history) + 1) < first:
            told = len(current.events)
            continue
        if current.history:
            print("\n" + tr("command.move_number", number=len(current.history)))
        else:
            print("\n" + tr("terminal.round_number", number=len(rounds)))
            told = 0
        for event in current.events[told:]:
            print(f"  {narrate(event, game.rules, game.players, spoken=spoken)}")
        told = len(current.events)
        _print_table(game, spoken)
        if is_stepping and not game.game_over:
            answer = ask(tr("command.enter_next_move_all") + " > ")[:1]
            if answer == "q":
                return
            is_stepping = answer != "a"
    print(
        "\n" + (verdict(whole.view(None)) if whole.game_over else tr("command.game_not_finished"))
    )


def _print_table(game: Game, spoken: bool) -> None:
    if game.round_over:
        for line in reckoning(game.view(None), spoken=spoken):
            print(f"  {line}")
        return
    current = rounds_of(game)[-1]
    width = max(map(len, game.players))
    for seat in current.active:
        marker = ">" if seat == game.turn else " "
        hand = card_list(current.hands[seat], game.rules, spoken=spoken)
        if current.levels:
            hand += " (" + tr("terminal.level_level", level=current.levels[seat]) + ")"
        print(f"  {marker} {game.players[seat]:<{width}}  {hand}")
    top = card_list(current.pile[-1:], game.rules, spoken=spoken)
    print("    " + tr("command.top_card_stock_size", card=top, size=len(current.stock)))


def ask(prompt: str) -> str:
    try:
        return input(prompt).strip().lower()
    except EOFError:
        return "q"
