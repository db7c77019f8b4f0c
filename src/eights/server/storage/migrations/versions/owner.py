"""The owner's settings and bans. Servers of earlier versions no longer run beside later ones."""

from alembic import op
from sqlalchemy import Boolean, Column, Text, false

revision = "0005"
down_revision = "0004"

_ANNOUNCE = """
CREATE OR REPLACE FUNCTION announce_entries() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    lately double precision := (SELECT max(seen_at) - 60 FROM servers);
BEGIN
    PERFORM pg_notify('eights_' || holder.server, concat_ws(' ', stored.server, table_id, seq))
    FROM stored JOIN holders holder USING (table_id) JOIN servers ON servers.id = holder.server
    WHERE holder.server <> stored.server AND seen_at > lately;
    RETURN NULL;
END $$;
"""


def upgrade() -> None:
    op.create_table(
        "settings", Column("name", Text, primary_key=True), Column("value", Text, nullable=False)
    )
    op.add_column("players", Column("banned", Boolean, nullable=False, server_default=false()))
    if op.get_bind().dialect.name == "postgresql":
        op.execute(_ANNOUNCE)
    with op.batch_alter_table("servers") as servers:
        servers.drop_column("format")
        servers.drop_column("has_channel")
