"""The schema that the migrations arrive at."""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
)

entries = Table(
    "entries",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("game", Integer, nullable=False),
    Column("server", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("data", Text, nullable=False),
)

servers = Table(
    "servers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen_at", Double, nullable=False),
)

# What the owner has chosen, the digests of the owner's keys, and the server's last addresses.
settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# The servers that have a table in memory, which PostgreSQL tells of its new rows.
holders = Table(
    "holders",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("server", Text, primary_key=True),
)


def _required(**types: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]


def _player() -> Column[str]:
    return Column("player", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("key", Text, nullable=False, unique=True),  # A digest.
    *_required(name=Text, listed=Boolean, created_at=Double),
    *_required(program=Boolean, seen_at=Double),  # Seen to within a day.
    Column("banned", Boolean, nullable=False, server_default=false()),
)

player_tables = Table(
    "player_tables",
    metadata,
    _player(),
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    *_required(joined_at=Double),
    Index("players_of_table", "table_id"),
)

saved_rules = Table(
    "saved_rules", metadata, _player(), Column("id", Text, primary_key=True), *_required(value=Text)
)

# Finished games. They outlast their tables, so `table_id` is no foreign key.
games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    *_required(table_id=Text, number=Integer, name=Text, scoring=Text, rated=Boolean),
    *_required(finished_at=Double, record=LargeBinary),  # Compressed, and without its names.
    UniqueConstraint("table_id", "number"),
)

game_seats = Table(
    "game_seats",
    metadata,
    Column("game", Integer, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", Text, ForeignKey("players.id")),
    Column("name", Text),  # Null once the player has deleted their profile.
    Column("bot", Text),
    *_required(score=Integer, won=Boolean, has_left=Boolean),
    # After a rated game.
    Column("rating", Double),
    Column("change", Double),
    Column("provisional", Boolean),
    # Once its player has had the game reviewed.
    Column("choices", Integer),
    Column("mistakes", Text),  # The kind of each, as a JSON list.
    Index("games_of_player", "player", "game"),
)

# Running totals, so that a profile costs the same however many games there are.
tallies = Table(
    "tallies",
    metadata,
    _player(),
    Column("kind", Text, primary_key=True),  # game, bot, month or friend.
    Column("subject", Text, primary_key=True),
    *_required(games=Integer, wins=Integer, losses=Integer),
)

ratings = Table(
    "ratings",
    metadata,
    _player(),
    Column("preset", Text, primary_key=True),
    *_required(mu=Double, sigma=Double, games=Integer, listed=Boolean),
    *_required(ordinal=Double, played_at=Double),
    Index("leaderboard", "preset", "listed", "ordinal"),
)

# The queue for rated games. A ticket keeps its table, so that a lost answer can be asked for again.
tickets = Table(
    "tickets",
    metadata,
    _player(),
    *_required(preset=Text, players=Integer, mu=Double, nonce=Text, token=Text),
    *_required(joined_at=Double, seen_at=Double),
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE")),
    *_required(brings_salt=Boolean),
    Index("tickets_by_table", "table_id"),
)

puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    # A daily puzzle has both. The day is an ordinal, as in `datetime`.
    Column("preset", Text),
    Column("day", Integer),
    *_required(data=LargeBinary, created_at=Double),
    UniqueConstraint("preset", "day"),
)

puzzle_progress = Table(
    "puzzle_progress", metadata, _player(), *_required(last_day=Integer, days=Integer, skill=Double)
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("organiser", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("season", Text, index=True),  # A digest of the organiser and the season's name.
    *_required(name=Text, season_name=Text, rules=Text, game_name=Text, lowest_wins=Boolean),
    *_required(table_size=Integer, games=Integer, turn_seconds=Integer, bots=Boolean),
    *_required(game=Integer, revision=Integer, created_at=Double),
)


def _tournament(**details: Any) -> Column[str]:
    return Column("tournament", Text, ForeignKey("tournaments.id", ondelete="CASCADE"), **details)


tournament_players = Table(
    "tournament_players",
    metadata,
    _player(),
    _tournament(primary_key=True, index=True),
    *_required(entered_at=Double, removed=Boolean),
    Column("since_game", Integer),  # The tournament's game when they last entered. Null if gone.
    Column("table_id", Text),  # Their latest.
)

# Their results are in `games`, which outlast the tables.
tournament_tables = Table(
    "tournament_tables",
    metadata,
    Column("table_id", Text, primary_key=True),
    _tournament(nullable=False, index=True),
    *_required(game=Integer, number=Integer, ended=Boolean),  # Ended from outside.
    Column("first", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),  # To move.
)
