"""A profile's house rules, which several devices may be editing."""

import json
from typing import Any, Final

from sqlalchemy import Connection, delete, select

from eights.catalogue import Message
from eights.engine.errors import RulesError
from eights.engine.rules import Rules
from eights.server.errors import RefusedError
from eights.server.ops.shares import current_share, in_turn
from eights.server.storage import Store
from eights.server.storage.database import upsert
from eights.server.storage.schema import players, saved_rules

MAX_SETS: Final = 100
MAX_BYTES_OF_ONE: Final = 16 * 1024
MAX_BYTES: Final = 256 * 1024

Keys = dict[str, Any]  # Those of a rules file.

_UNSET: Final = object()


async def all_of(store: Store, player: str) -> dict[str, Keys]:
    texts = await _texts(store, player)
    return await in_turn(lambda: {id: json.loads(text) for id, text in texts.items()})


async def save(store: Store, player: str, id: str, value: Keys, base: Keys | None) -> Keys:
    """Save the rules, or with `base` only how they differ from that, and give what is saved."""
    while True:
        stored = (await _texts(store, player)).get(id)
        theirs = json.loads(stored) if stored and base is not None else base
        rules, text = await in_turn(_checked, value, base, theirs)
        current_share().check_may_store()
        current_share().note_stored(len(text))
        if await _replace(store, player, id, stored, text):
            return rules


async def forget(store: Store, player: str, id: str) -> None:
    own = delete(saved_rules).where(saved_rules.c.player == player)
    await store.execute(own.where(saved_rules.c.id == id))


def combined(own: Keys, base: Keys, theirs: Keys) -> Keys:
    """Both sides' changes to `base`. Where both changed one setting, `own` has it."""
    both = {}
    for key in own | theirs:
        mine, old, other = (side.get(key, _UNSET) for side in (own, base, theirs))
        tables: list[Any] = [{} if side is _UNSET else side for side in (mine, old, other)]
        if mine == old:
            both[key] = other
        elif other != old and all(isinstance(table, dict) for table in tables):
            both[key] = combined(*tables) or _UNSET
        else:
            both[key] = mine
    return {key: value for key, value in both.items() if value is not _UNSET}


def _checked(own: Keys, base: Keys | None, theirs: Keys | None) -> tuple[Keys, str]:
    Rules.from_dict(own)
    if base is not None and theirs is not None and theirs != base:
        own = combined(own, base, theirs)
        try:
            Rules.from_dict(own)
        except RulesError:
            raise RefusedError(409, Message("player.rules_clash")) from None
    text = json.dumps(own, separators=(",", ":"))
    if len(text) > MAX_BYTES_OF_ONE:
        raise RefusedError(413, Message("limit.kilobytes", size=MAX_BYTES_OF_ONE >> 10))
    return own, text


async def _texts(store: Store, player: str) -> dict[str, str]:
    rows = await store.read(select(saved_rules).where(saved_rules.c.player == player))
    return {row.id: row.value for row in rows}


async def _replace(store: Store, player: str, id: str, old: str | None, text: str) -> bool:
    """False if another device has saved these rules since `old` was read."""

    def work(connection: Connection) -> bool:
        own = select(players.c.id).where(players.c.id == player)
        connection.execute(own.with_for_update(key_share=True))
        rows = connection.execute(select(saved_rules).where(saved_rules.c.player == player))
        texts = {row.id: row.value for row in rows}
        if texts.get(id) != old:
            return False
        texts[id] = text
        if len(texts) > MAX_SETS:
            raise RefusedError(409, Message("limit.saved_rules", most=MAX_SETS))
        if len(text) > len(old or "") and sum(map(len, texts.values())) > MAX_BYTES:
            raise RefusedError(409, Message("limit.saved_bytes", size=MAX_BYTES >> 10))
        new = upsert(connection, saved_rules).values(player=player, id=id, value=text)
        key = saved_rules.primary_key
        connection.execute(new.on_conflict_do_update(index_elements=key, set_={"value": text}))
        return True

    return await store.write(work)
