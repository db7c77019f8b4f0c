"""Programs' profiles, when a profile was last used, and what a rating needs to be trusted."""

import time

from alembic import op
from sqlalchemy import Boolean, Column, Double, false

revision = "0004"
down_revision = "0003"

# A rated game has the name of its preset, so the player's last one of that name came before it.
_CHANGES = """
UPDATE game_seats SET change = rating - COALESCE((
    SELECT earlier.rating FROM game_seats earlier JOIN games ON games.id = earlier.game
    WHERE earlier.player = game_seats.player AND earlier.game < game_seats.game AND games.rated
    AND games.name = (SELECT name FROM games own WHERE own.id = game_seats.game)
    ORDER BY earlier.game DESC LIMIT 1
), 1500) WHERE rating IS NOT NULL
"""
_RATINGS = """
UPDATE ratings SET ordinal = mu - 3 * sigma, played_at = COALESCE((
    SELECT MAX(finished_at) FROM game_seats JOIN games ON games.id = game_seats.game
    WHERE game_seats.player = ratings.player AND games.rated
), 0)
"""


def upgrade() -> None:
    op.add_column("players", Column("program", Boolean, nullable=False, server_default=false()))
    op.add_column("players", Column("seen_at", Double, nullable=False, server_default="0"))
    op.execute(f"UPDATE players SET seen_at = {time.time()}")
    op.add_column("tickets", Column("brings_salt", Boolean, nullable=False, server_default=false()))
    op.add_column("game_seats", Column("change", Double))
    op.add_column("game_seats", Column("provisional", Boolean))
    op.execute(_CHANGES)
    op.add_column("ratings", Column("ordinal", Double, nullable=False, server_default="0"))
    op.add_column("ratings", Column("played_at", Double, nullable=False, server_default="0"))
    op.execute(_RATINGS)
    op.drop_index("leaderboard", "ratings")
    op.create_index("leaderboard", "ratings", ["preset", "listed", "ordinal"])
