import httpx
import pytest

from tests.server.process import serve


@pytest.fixture(scope="package")
def api(tmp_path_factory):
    """A client of a real server's workshop routes. The first job may have to compile the kernel."""
    with (
        serve(tmp_path_factory.mktemp("workshop")) as server,
        httpx.Client(
            base_url=f"{server.url}/api/workshop/", timeout=300, trust_env=False
        ) as client,
    ):
        yield client
