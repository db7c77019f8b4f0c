import pytest

from tests.server import postgres
from tests.server.clients import Member
from tests.server.process import serve
from tests.support import record

BACKENDS = ["sqlite", "postgresql"]
GRACE_SECONDS = "0.5"

# North moves first at a table of two, and can go out at once in Vandatta with a stack.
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
    """One server on each database, for tests that leave it running. Two seats get ARRANGED."""
    folder = tmp_path_factory.mktemp("server")
    flags = ("--grace-seconds", GRACE_SECONDS)
    with serve(
        folder, *flags, database=_new_database(request, folder), deals=[ARRANGED]
    ) as running:
        yield running
    assert "traceback" not in running.log.read_text().lower()


@pytest.fixture
def lobby(server):
    """North and South, at a table for two rounds of Vandatta."""
    north = Member.host(
        server.url, rules={"extends": "vandatta", "rounds": 2}, settings={"bot_speed": "instant"}
    )
    return north, north.invite()
