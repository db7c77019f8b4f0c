"""`eights join` by a private link, and through what lies between it and the server."""

import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from eights import EightsError
from eights.client import seat
from eights.client.seat import Address, Seat, ServerRefusalError, sit_down
from tests.client.test_remote import play_as_host, running, table
from tests.server.clients import ok
from tests.server.conftest import ARRANGED
from tests.server.postgres import free_port
from tests.server.process import serve


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("networks"), deals=[ARRANGED]) as started:
        yield started


def names_after_joining(link):
    address = Address.parse(link)
    with closing(Seat(address, sit_down(address, "South"))) as taken:
        return [each["name"] for each in taken.state["table"]["seats"]]


@pytest.fixture
def no_proxies(monkeypatch):
    for name in ("no", "all", "http", "https", "socks"):
        monkeypatch.delenv(f"{name}_proxy", raising=False)
        monkeypatch.delenv(f"{name.upper()}_PROXY", raising=False)
    monkeypatch.setattr("urllib.request._opener", None)  # It keeps the proxies that it first saw.


@pytest.mark.parametrize("variable", ["socks_proxy", "https_proxy", "all_proxy"])
def test_a_proxy_that_is_not_for_this_server_is_not_used(server, no_proxies, monkeypatch, variable):
    monkeypatch.setenv(variable, f"socks5://127.0.0.1:{free_port()}")
    assert names_after_joining(table(server)[1]) == ["North", "South"]


def test_a_socks_proxy_that_is_for_it_is_explained(server, no_proxies, monkeypatch):
    monkeypatch.setenv("http_proxy", f"socks5://127.0.0.1:{free_port()}")
    with pytest.raises(EightsError, match="http_proxy is a SOCKS proxy"):
        names_after_joining(table(server)[1])


def test_a_redirect_is_followed(server):
    class Redirect(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(301)
            self.send_header("Location", server.url + self.path)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Redirect) as front:
        threading.Thread(target=front.handle_request, daemon=True).start()
        link = f"http://127.0.0.1:{front.server_port}/#/t/{table(server)[0].table}"
        assert names_after_joining(link) == ["North", "South"]


def test_a_lost_answer_takes_one_seat(server, monkeypatch):
    def lose_the_first(*request, **details):
        answers.append(ask(*request, **details))
        if len(answers) == 1:
            raise ServerRefusalError("No answer.")
        return answers[-1]

    ask, answers = seat.ask, []
    monkeypatch.setattr(seat, "ask", lose_the_first)
    assert names_after_joining(table(server)[1]) == ["North", "South"]


@pytest.mark.slow
def test_a_bot_plays_the_seat_of_a_private_link(server):
    north, _ = table(server)
    south = north.invite()
    ok(north.post("/start"))
    with running(
        "-m", "eights", "join", ok(south.post("/transfer"))["link"], "--bot", "greedy"
    ) as bot:
        play_as_host(north, bot)
        assert bot.returncode == 0
    assert north.view()["game_over"]
