"""What routes and sockets both do at a table, each within its address's share."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, TypeVar

import orjson

from eights.catalogue import speaking
from eights.engine.rules import Rules
from eights.protocol import requests
from eights.server import display
from eights.server.live.table import LiveTable
from eights.server.ops.shares import current_share
from eights.server.tables import commands
from eights.server.tables.state import shared_rules

_Result = TypeVar("_Result")


async def perform(table: LiveTable, token: str, action: requests.Action) -> None:
    # A round that has been dealt can always be played out or left.
    if action.type not in ("move", "leave"):
        current_share().check_may_store()
        current_share().check_may_hold()
    act = partial(commands.act, token=token, action=action, environment=table.environment)
    if action.type != "rules" or table.state.room.holder(token).id != table.state.room.host:
        await table.commit(act)
        return
    async with current_share().turn() as turn:
        explained = await turn.aside(_explained, action.rules, table.subscribers.languages)
        await table.commit(partial(turn.here, act))
        del explained  # Until now this has kept the words, which go when their rules do.


async def with_whole_view(table: LiveTable, work: Callable[[], _Result]) -> _Result:
    """Do something that builds a whole view, in the address's turn if the game is long."""
    if not table.state.is_long:
        return work()
    async with current_share().turn() as turn:
        return turn.here(work)


def _explained(written: dict[str, Any], languages: Collection[str]) -> Rules:
    """Put new rules into words beforehand, so that telling the sockets is quick."""
    rules = shared_rules(orjson.dumps(Rules.from_dict(written).to_dict()))
    for language in languages:
        with speaking(language):
            display.rules_state(rules)
    return rules
