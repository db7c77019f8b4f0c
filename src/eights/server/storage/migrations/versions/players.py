"""Players, their finished games and ratings, and the queue for rated games."""

from typing import Any

from alembic import op
from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Text,
    UniqueConstraint,
)

revision = "0002"
down_revision = "0001"


def _required(**types: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]


def _player() -> Column[str]:
    return Column("player", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.add_column("servers", Column("format", Integer))
    op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("key", Text, nullable=False, unique=True),
        *_required(name=Text, listed=Boolean, created_at=Double),
    )
    op.create_table(
        "player_tables",
        _player(),
        Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        *_required(joined_at=Double),
    )
    op.create_index("players_of_table", "player_tables", ["table_id"])
    op.create_table(
        "saved_rules", _player(), Column("id", Text, primary_key=True), *_required(value=Text)
    )
    op.create_table(
        "games",
        Column("id", Integer, primary_key=True),
        *_required(table_id=Text, number=Integer, name=Text, scoring=Text, rated=Boolean),
        *_required(finished_at=Double, record=LargeBinary),
        UniqueConstraint("table_id", "number"),
    )
    op.create_table(
        "game_seats",
        Column("game", Integer, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("player", Text, ForeignKey("players.id")),
        Column("name", Text),
        Column("bot", Text),
        *_required(score=Integer, won=Boolean, has_left=Boolean),
        Column("rating", Double),
    )
    op.create_index("games_of_player", "game_seats", ["player", "game"])
    op.create_table(
        "tallies",
        _player(),
        Column("kind", Text, primary_key=True),
        Column("subject", Text, primary_key=True),
        *_required(games=Integer, wins=Integer, losses=Integer),
    )
    op.create_table(
        "ratings",
        _player(),
        Column("preset", Text, primary_key=True),
        *_required(mu=Double, sigma=Double, games=Integer, listed=Boolean),
    )
    op.create_index("leaderboard", "ratings", ["preset", "listed", "mu"])
    op.create_table(
        "tickets",
        _player(),
        *_required(preset=Text, players=Integer, mu=Double, nonce=Text, token=Text),
        *_required(joined_at=Double, seen_at=Double),
        Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE")),
    )
    op.create_index("tickets_by_table", "tickets", ["table_id"])
