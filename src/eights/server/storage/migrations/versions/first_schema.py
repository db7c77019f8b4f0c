"""Tables, their entries and the running servers."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text

revision = "0001"
down_revision = None

_ANNOUNCE = """
CREATE FUNCTION announce_entry() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('eights', concat_ws(' ', NEW.server, NEW.table_id, NEW.seq));
    RETURN NULL;
END $$;
CREATE TRIGGER announce AFTER INSERT ON entries FOR EACH ROW EXECUTE FUNCTION announce_entry();
"""


def upgrade() -> None:
    op.create_table(
        "tables",
        Column("id", Text, primary_key=True),
        Column("code", Text, nullable=False, unique=True),
    )
    op.create_table(
        "entries",
        Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("seq", Integer, primary_key=True),
        Column("game", Integer, nullable=False),
        Column("server", Text, nullable=False),
        Column("at", Double, nullable=False),
        Column("data", Text, nullable=False),
    )
    op.create_table(
        "servers",
        Column("id", Text, primary_key=True),
        Column("seen_at", Double, nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute(_ANNOUNCE)
