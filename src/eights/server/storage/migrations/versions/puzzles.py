"""Puzzles, and each solver's streak and level."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, LargeBinary, Text, UniqueConstraint

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "puzzles",
        Column("id", Text, primary_key=True),
        Column("preset", Text),
        Column("day", Integer),
        Column("data", LargeBinary, nullable=False),
        Column("created_at", Double, nullable=False),
        UniqueConstraint("preset", "day"),
    )
    op.create_table(
        "puzzle_progress",
        Column("player", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("last_day", Integer, nullable=False),
        Column("days", Integer, nullable=False),
        Column("skill", Double, nullable=False),
    )
