from contextlib import ExitStack

import pytest

from tests.server import postgres
from tests.server.clients import Member
from tests.server.process import serve
from tests.support import record

BACKENDS = ["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)]
VANDATTA = {"extends": "vandatta", "rounds": 2, "max_moves": 30}
on_both_databases = pytest.mark.parametrize("server", BACKENDS, indirect=True, scope="session")

# North moves first at every table of two, and can go out at once in Vandatta with a stack.
ARRANGED = record("6S 6C", "2H 9C KD")["rounds"][0]


@pytest.fixture(scope="session")
def cluster():
    pytest.importorskip("psycopg", reason="The postgres extra is not installed.")
    if postgres.programs() is None:
        pytest.skip("PostgreSQL is not installed.")
    with postgres.running_cluster() as running:
        yield running


def _new_database(request, folder, backend):
    if backend == "sqlite":
        return str(folder / "tables.db")
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture(params=BACKENDS)
def database(request, tmp_path):
    """An empty database of each kind."""
    return _new_database(request, tmp_path, request.param)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """Gives the server with these flags on a kind of database, and starts each only once."""

    def start(request, backend, *flags):
        if (backend, flags) in started:
            return started[backend, flags]
        folder = tmp_path_factory.mktemp("server")
        database = _new_database(request, folder, backend)
        running = serve(folder, *flags, database=database, deals=[ARRANGED])
        return started.setdefault((backend, flags), stack.enter_context(running))

    started = {}
    with ExitStack() as stack:
        yield start
    assert not any("traceback" in server.log.read_text().lower() for server in started.values())


@pytest.fixture(scope="session")
def server(request, shared_server):
    """For tests that leave it running. Nobody is absent there.

    It is on SQLite, except for tests marked with `on_both_databases`.
    """
    return shared_server(request, getattr(request, "param", "sqlite"), "--grace-seconds=3600")


@pytest.fixture(scope="session")
def timed(request, shared_server):
    """A server with the usual grace period, whose clock tests may put forward."""
    return shared_server(request, "sqlite")


def north_and_south(server):
    """In the lobby of a table for two rounds of Vandatta."""
    north = Member.host(server.url, rules=VANDATTA, settings={"bot_speed": "instant"})
    return north, north.invite()


@pytest.fixture
def lobby(server):
    return north_and_south(server)
