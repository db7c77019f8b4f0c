"""`eights owner`: the owner's link, and backups."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from eights.catalogue import Message, tr
from eights.cli.common import JsonOption, print_json
from eights.cli.language import in_language
from eights.cli.serve import DatabaseOption
from eights.engine.errors import EightsError
from eights.server.config import Config

app = typer.Typer(help="Open the owner's page of a server, and back it up.", no_args_is_help=True)

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help="The backup.")]


def link(database: DatabaseOption = None, as_json: JsonOption = False) -> None:
    """Print a new private link to the owner's page. Those before it stop working."""
    from eights.server.owner import keys
    from eights.server.owner.address import CURRENT
    from eights.server.storage import stored_settings
    from eights.server.storage.database import description, transaction

    with transaction(database) as connection:
        key, address = keys.replace_all(connection), stored_settings.get(connection, CURRENT)
    url = f"{address or f'http://{Config.host}:{Config.port}/'}#{keys.route(key)}"
    if as_json:
        print_json({"key": key, "link": url})
    else:
        print(tr("owner.link", link=url))
        print(tr("owner.database", database=description(database)))


def backup(file: FileArgument, database: DatabaseOption = None) -> None:
    """Write a whole, checked copy of a SQLite database. The server may be running."""
    from eights.server.owner.backup import back_up, database_file

    back_up(database_file(database), file)
    print(tr("backup.written", path=str(file.absolute())))


def restore(file: FileArgument, database: DatabaseOption = None) -> None:
    """Put a backup in the place of a SQLite database, which is kept beside it."""
    from eights.server.live.registry import DEAD_SECONDS
    from eights.server.owner.backup import database_file, is_in_use, prepared, put_in_place

    path = database_file(database)
    if is_in_use(path, DEAD_SECONDS):
        raise EightsError(Message("backup.in_use"))
    with prepared(file, path) as copy:
        before = put_in_place(copy, path)
    print(tr("backup.restored"))
    if before:
        print(tr("backup.kept", path=str(before)))


COMMANDS: dict[str, Callable[..., None]] = {"link": link, "backup": backup, "restore": restore}
for name, command in COMMANDS.items():
    app.command(name)(in_language(command))
