"""Which servers hold each table, so that only they are told of its rows."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Text

revision = "0003"
down_revision = "0002"

# A table that one server holds causes no NOTIFY at all. That matters, since PostgreSQL wakes every
# listener's backend for each one, whatever its channel. Servers of versions up to 0.2.0 say
# nothing of what they hold, so while one is running every row is also announced to all.
_ANNOUNCE = """
DROP FUNCTION announce_entry CASCADE;
CREATE FUNCTION announce_entries() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    lately double precision := (SELECT max(seen_at) - 60 FROM servers);
BEGIN
    PERFORM pg_notify('eights_' || holder.server, concat_ws(' ', stored.server, table_id, seq))
    FROM stored JOIN holders holder USING (table_id) JOIN servers ON servers.id = holder.server
    WHERE holder.server <> stored.server AND seen_at > lately;

    PERFORM pg_notify('eights', concat_ws(' ', server, table_id, seq)) FROM stored
    WHERE EXISTS (SELECT FROM servers WHERE has_channel IS NULL AND seen_at > lately);
    RETURN NULL;
END $$;
CREATE TRIGGER announce AFTER INSERT ON entries REFERENCING NEW TABLE AS stored
FOR EACH STATEMENT EXECUTE FUNCTION announce_entries();
"""


def upgrade() -> None:
    is_postgres = op.get_bind().dialect.name == "postgresql"
    if is_postgres:
        # Older servers may be writing. In this order neither a move nor a new table can deadlock
        # with the upgrade, since the first lock still lets a move check its foreign key.
        op.execute("LOCK TABLE tables IN SHARE ROW EXCLUSIVE MODE; LOCK TABLE entries")
    op.create_table(
        "holders",
        Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("server", Text, primary_key=True),
    )
    op.add_column("servers", Column("has_channel", Boolean))
    if is_postgres:
        op.execute(_ANNOUNCE)
