"""Real Chromium against a real server, on plain HTTP under a name that is not localhost."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import HOST, Player
from tests.server.process import ROOT, serve

CHROMIUM_FLAGS = [
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP *.trycloudflare.com 127.0.0.1,"
    "MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
    "--ignore-certificate-errors",  # The tests' proxy is its own authority.
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Chromium's own toolbar pages take longer to load for each profile than a test takes to run.
    # This replaces Playwright's list, so it repeats the entries that matter here.
    "--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,"
    "HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate",
]
PATIENCE_MS = 30_000  # For a loaded machine. A passing test never waits it out.


@pytest.fixture(scope="package")
def chromium_path():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return path or pytest.skip("The browser tests need Chromium on PATH.")


# Not for the whole session: Playwright keeps an event loop running, which other tests would meet.
@pytest.fixture(scope="package")
def browser(chromium_path):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="package")
def shared_server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("browser"), "--grace-seconds", "600", deals=[]) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """It shuffles, until a test calls `server.arrange`."""
    shared_server.arrange()
    return shared_server


@pytest.fixture
def new_player(browser, server):
    """Makes people, each with a browser profile of their own: a phone, unless told otherwise.

    A script error, a blocked resource or a request to another host fails the test.
    """
    players = []

    def make(name="", *, base=f"http://{HOST}:{server.port}/", size=(390, 844), **options):
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            **{"has_touch": True, "reduced_motion": "reduce"} | options,
        )
        context.set_default_timeout(PATIENCE_MS)
        players.append(Player(context, base, name))
        return players[-1]

    yield make
    for player in players:
        player.context.close()
    assert [fault for player in players for fault in player.faults] == []


@pytest.fixture(scope="package")
def axe():
    """`axe(page)` asserts that axe-core finds nothing wrong with what the page shows."""
    script = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not script.exists():
        pytest.skip("The accessibility tests need axe-core: run `make lint-web` once.")
    source = script.read_text(encoding="utf-8")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        # Its preloading fetches style sheets again, and serves only checks of media.
        results = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        violations = [
            f"{rule['id']}: {node['html']}: {node['failureSummary']}"
            for rule in results["violations"]
            for node in rule["nodes"]
        ]
        assert violations == []

    return check
