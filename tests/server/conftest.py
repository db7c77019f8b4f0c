import pytest

from tests.server import postgres
from tests.server.clients import Member
from tests.server.process import serve
from tests.support import record

BACKENDS = ["sqlite", "postgresql"]
GRACE_SECONDS = 0.3
VANDATTA = {"extends": "vandatta", "rounds": 2, "max_moves": 30}

# North moves first at every table of two, and can go out at once in Vandatta with a stack.
ARRANGED = record("6S 6C", "2H 9C KD")["rounds"][0]


@pytest.fixture(scope="session")
def cluster():
    pytest.importorskip("psycopg", reason="The postgres extra is not installed.")
    if postgres.programs() is None:
        pytest.skip("PostgreSQL is not installed.")
    with postgres.running_cluster() as running:
        yield running


def _new_database(request, folder):
    if request.param == "sqlite":
        return str(folder / "tables.db")
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture(params=BACKENDS)
def database(request, tmp_path):
    """An empty database of each kind."""
    return _new_database(request, tmp_path)


@pytest.fixture(scope="session", params=BACKENDS)
def server(request, tmp_path_factory):
    """One server on each database, for tests that leave it running. Nobody is absent there."""
    folder = tmp_path_factory.mktemp("server")
    yield from _shared(folder, _new_database(request, folder), grace=3600)


@pytest.fixture(scope="session")
def hasty(server, tmp_path_factory):
    """A second server on the same database, with a short grace period."""
    yield from _shared(tmp_path_factory.mktemp("hasty"), server.database, grace=GRACE_SECONDS)


def _shared(folder, database, grace):
    with serve(folder, f"--grace-seconds={grace}", database=database, deals=[ARRANGED]) as running:
        yield running
    assert "traceback" not in running.log.read_text().lower()


def north_and_south(server):
    """In the lobby of a table for two rounds of Vandatta."""
    north = Member.host(server.url, rules=VANDATTA, settings={"bot_speed": "instant"})
    return north, north.invite()


@pytest.fixture
def lobby(server):
    return north_and_south(server)
