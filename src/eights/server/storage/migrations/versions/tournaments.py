"""Tournaments, with their players and tables."""

from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0008"
down_revision = "0007"


def _required(**types: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]


def _refers(name: str, to: str, on_delete: str, **details: Any) -> Column[str]:
    return Column(name, Text, ForeignKey(f"{to}.id", ondelete=on_delete), **details)


def upgrade() -> None:
    op.create_table(
        "tournaments",
        Column("id", Text, primary_key=True),
        Column("code", Text, nullable=False, unique=True),
        _refers("organiser", "players", "SET NULL", index=True),
        Column("season", Text, index=True),
        *_required(name=Text, season_name=Text, rules=Text, game_name=Text, lowest_wins=Boolean),
        *_required(table_size=Integer, games=Integer, turn_seconds=Integer, bots=Boolean),
        *_required(game=Integer, revision=Integer, created_at=Double),
    )
    op.create_table(
        "tournament_players",
        _refers("player", "players", "CASCADE", primary_key=True),
        _refers("tournament", "tournaments", "CASCADE", primary_key=True, index=True),
        *_required(entered_at=Double, removed=Boolean),
        Column("since_game", Integer),
        Column("table_id", Text),
    )
    op.create_table(
        "tournament_tables",
        Column("table_id", Text, primary_key=True),
        _refers("tournament", "tournaments", "CASCADE", nullable=False, index=True),
        *_required(game=Integer, number=Integer, ended=Boolean),
        _refers("first", "players", "SET NULL", index=True),
    )
