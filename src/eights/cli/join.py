"""`eights join`: a seat at a server's table, for a person or a program."""

from __future__ import annotations

import sys
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from eights.catalogue import tr
from eights.catalogue.plain import printable
from eights.cli.play import (
    PlainOption,
    play_at_table,
    play_plain,
    remembered_name,
    require_terminal,
)
from eights.engine.errors import EightsError
from eights.text.narration import verdict

if TYPE_CHECKING:
    from eights.client.remote import RemoteTable
    from eights.engine.moves import Move
    from eights.engine.view import View


def join(
    link: Annotated[str, typer.Argument(help="An invitation, or a server's address.")],
    code: Annotated[str | None, typer.Argument(help="With an address, the table's code.")] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Your name.")] = None,
    plain: PlainOption = False,
    bot: Annotated[
        str | None,
        typer.Option("--bot", metavar="B", help="Let a level, or cmd:PROGRAM ARGS, play the seat."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option("--games", min=1, metavar="N", help="The bot's games.", show_default="1"),
    ] = None,
    key: Annotated[
        str | None,
        typer.Option("--key", envvar="EIGHTS_KEY", metavar="KEY", help="Play as this profile."),
    ] = None,
    rated: Annotated[
        str | None,
        typer.Option(
            "--rated", metavar="GAME", help="With --bot, play rated games on that server."
        ),
    ] = None,
    against: Annotated[
        str, typer.Option(metavar="WHOM", help="With --rated: a level, next or programs.")
    ] = "next",
) -> None:
    """Take a seat at a table that someone has made in a browser."""
    if bot is not None:
        options = {
            "code": code,
            "games": games or 1,
            "key": key,
            "rated": rated,
            "against": against,
        }
        return _let_play(bot, link, name or "Program", options)
    if rated is not None:
        raise EightsError(tr("command.rated_goes_with_bot"))
    if games is not None:
        raise EightsError(tr("command.games_goes_with_bot"))
    if not plain:
        require_terminal()

    from eights.client.remote import RemoteTable
    from eights.client.seat import Address

    table = RemoteTable.join(Address.parse(link, code), name or remembered_name(), key)
    try:
        _wait_in_lobby(table)
    except (KeyboardInterrupt, EOFError):
        print("", *table.whereabouts(plain=plain), sep="\n")
        return table.close()
    return play_plain(table) if plain else play_at_table(table)


def _wait_in_lobby(table: RemoteTable) -> None:
    for info in table.lobby():
        names = tuple(printable(seat["name"]) for seat in info["seats"])
        print(tr("command.at_table_names", names=names), flush=True)
        if info["you"] and info["you"]["host"] and len(names) > 1:
            input(tr("command.you_host_now") + " ")
            table.start()
        else:
            print(tr("command.waiting_for_host_deal"), flush=True)


def _let_play(bot: str, link: str, name: str, options: dict[str, Any]) -> None:
    from eights import client
    from eights.bots.outside import OutsideBot, is_outside
    from eights.client.background import abandon_work

    print(tr("command.joining"), file=sys.stderr)
    with suppress(KeyboardInterrupt):
        if is_outside(bot):
            with OutsideBot(bot) as program:

                def ask(view: View) -> Move | None:
                    is_to_move = view.turn == view.seat
                    return (program if is_to_move else program.out_of_turn)(view, Random())

                views = client.join(
                    link, ask, name=name, round_ended=program.round_ended, **options
                )
        else:
            views = client.join(link, bot, name=name, **options)
        print(*map(verdict, views), sep="\n")
    abandon_work(0)
