"""How long a profile page and the leaderboard take with many stored games.

Run it from the project's root: python -m benchmarks.profiles [--games 1000000] [--postgres]
"""

import argparse
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from eights.server.storage.database import open_database
from eights.server.tables.room import digest
from tests.server.clients import sql
from tests.server.conftest import ARRANGED
from tests.server.players.people import Person, game_between, north_wins
from tests.server.postgres import running_cluster
from tests.server.process import serve

GAMES_OF_A_PLAYER = 20
KEEN_SHARE = 50  # One player is in every fiftieth game.
REPEATS = 30
COLUMNS = {
    "players": "id, key, name, listed, created_at, program, seen_at",
    "ratings": "player, preset, mu, sigma, games, listed, ordinal, played_at",
    "games": "id, table_id, number, name, scoring, rated, finished_at, record",
    "game_seats": "game, seat, player, name, bot, score, won, has_left, rating",
}


def fill(database: str, games: int) -> None:
    """Rated games for two, written by the database itself. Player 1 is the keen one."""
    players = 2 * games // GAMES_OF_A_PLAYER
    open_database(database).dispose()

    def insert(table: str, count: int, values: str) -> None:
        into = f"INSERT INTO {table} ({COLUMNS[table]})"
        numbers = f"n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})"
        sql(database, f"WITH RECURSIVE {numbers} {into} SELECT {values} FROM n")

    def id_of(number: str) -> str:
        return f"CAST(1000000000000000 + {number} AS TEXT)"

    first = id_of(f"CASE WHEN i % {KEEN_SHARE} = 0 THEN 1 ELSE 2 + i % {players // 2} END")
    second = id_of(f"{players} - i % {players // 2 - 3}")
    insert("players", players, f"{id_of('i')}, 'key' || i, 'Player ' || i, i % 2 = 0, 0, false, 0")
    rating = "i % 997 / 20.0, 3, 20, i % 2 = 0, i % 997 / 20.0 - 9"
    insert("ratings", players, f"{id_of('i')}, 'vandatta', {rating}, {time.time()}")
    # Their ids are negative, so that the database's own numbering is still free.
    insert("games", games, "-i, 'table' || i, 1, 'Vandatta', 'loser', true, i, ''")
    insert(
        "game_seats",
        games,
        f"-i, 0, {first}, 'North', NULL, 0, true, false, 1500",
    )
    insert(
        "game_seats",
        games,
        f"-i, 1, {second}, 'South', NULL, 9, false, false, 1500",
    )
    pairs = "game_seats a JOIN game_seats b ON a.game = b.game AND a.seat <> b.seat"
    counts = "COUNT(*), SUM(1 - a.seat), SUM(a.seat)"
    for kind, subject in (("friend", "b.player"), ("game", "'Vandatta'"), ("month", "'2026-01'")):
        columns = f"a.player, '{kind}', {subject}, {counts}"
        groups = "a.player, b.player" if kind == "friend" else "a.player"
        sql(database, f"INSERT INTO tallies SELECT {columns} FROM {pairs} GROUP BY {groups}")
    sql(database, "UPDATE players SET key = :key WHERE key = 'key1'", key=digest("keen"))
    sql(database, "ANALYZE")


def timings(folder: Path, database: str, games: int) -> dict[str, float]:
    fill(database, games)
    with serve(folder, database=database, deals=[ARRANGED]) as server:
        keen, other = Person(server.url, f"{10**15 + 1}", "keen", "Keen"), Person.new(server, "New")
        assert keen.get()["games"] == games // KEEN_SHARE
        tables = [game_between(keen, other)[0] for _ in range(REPEATS)]
        work = {
            "own profile": keen.get,
            "a page of games": lambda: keen.get("me/games"),
            "public profile": lambda: keen.get(f"players/{keen.player}"),
            "leaderboard": lambda: keen.get("leaderboard?preset=vandatta"),
            "a game's last move": lambda: north_wins(tables.pop()),
        }
        found = {}
        for name, request in work.items():
            times = []
            for _ in range(REPEATS):
                began = time.perf_counter()
                request()
                times.append(time.perf_counter() - began)
            found[name] = 1000 * median(times)
        return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--postgres", action="store_true", help="use a private cluster")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = stack.enter_context(running_cluster()) if options.postgres else None
        few, many = (
            timings(folder, cluster.new_database() if cluster else f"{folder}/{games}.db", games)
            for games in (1000, options.games)
        )
    print(f"{'median ms':<22}{'1,000 games':>14}{f'{options.games:,} games':>18}")
    for name in few:
        print(f"{name:<22}{few[name]:>14.1f}{many[name]:>18.1f}")


if __name__ == "__main__":
    main()
