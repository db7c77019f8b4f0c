"""What the review of a finished game found, for each seat whose player has asked."""

from alembic import op
from sqlalchemy import Column, Integer, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("game_seats", Column("choices", Integer))
    op.add_column("game_seats", Column("mistakes", Text))
