"""The routes as a script uses them, with no socket."""

import asyncio

import httpx
import pytest
from sqlalchemy import event

from eights import Rules, presets
from eights.engine.record import from_record
from eights.server.api.limits import Limiter
from eights.server.api.services import Services
from eights.server.app import create_app
from eights.server.config import Config, Limits
from eights.server.live.registry import Registry
from eights.server.storage import Store
from eights.server.storage.database import open_database
from eights.server.tables.environment import Environment
from tests.server.clients import HTTP, Member, ok, play_game, play_round, refusal, sql
from tests.server.conftest import VANDATTA, on_both_databases


@on_both_databases
def test_two_people_and_a_bot_play_a_game(server):
    made = ok(HTTP.post(f"{server.url}/api/tables", json={"name": "North", "rules": VANDATTA}))
    assert made.keys() == {"table", "seat", "token"} and made["seat"] == 0
    north = Member(server.url, made["table"], made["token"])
    south = north.invite()
    assert ok(north.post("/seats", bot="medium")) == {"table": north.table, "seat": 2}
    waiting = south.view()
    assert (waiting["seat"], waiting["version"], waiting["turn"]) == (1, 0, None)
    assert ok(north.post("/start")).keys() == waiting.keys()

    end = play_game(north, south)

    game = from_record(ok(north.spectator.get("/record")))
    assert game.bots == (None, None, "greedy")
    assert (list(game.winners), list(game.scores)) == (end["winners"], end["scores"])
    assert refusal(north.post("/start")) == (409, "The game is over.")


def test_a_script_can_ask_for_only_what_is_new(lobby):
    north, south = lobby
    ok(north.post("/start"))
    drawn = ok(north.post("/moves?since=1", move="draw", version=1))
    played = ok(north.post("/moves?since=2", move="play 6S", version=2))
    assert (drawn["history"], played["history"]) == ([[0, "draw"]], [[0, "play 6S"]])
    assert len(drawn["events"][0]["cards"]) == 1
    seen = ok(south.get(since=1))
    assert [event.get("cards") for event in seen["events"]] == [None, ["6S"]]
    assert ok(south.get(since=3))["events"] == ok(south.get(since=99))["events"] == []
    assert refusal(south.get(since=-1))[0] == 422


def test_a_move_or_a_view_with_news_reads_nothing_from_the_database(tmp_path):
    engine, queries = open_database(str(tmp_path / "tables.db")), []
    event.listen(engine, "before_cursor_execute", lambda *call: queries.append(call[2]))

    async def play():
        app = create_app(Config(), engine)
        registry = Registry(Store(engine), Config(), Environment())
        registry.store._direct.set_trace_callback(queries.append)
        app.state.services = Services(registry, Limiter(Limits()), *[None] * 5)
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            wish = {"rules": VANDATTA, "guests": ["South"], "start": True}
            made = ok(await client.post("http://eights/api/tables", json=wish))
            url = f"http://eights/api/tables/{made['table']}"
            client.headers["Authorization"] = f"Bearer {made['token']}"
            version = ok(await client.get(url))["version"]
            queries.clear()
            ok(await client.post(f"{url}/moves", json={"move": "draw", "version": version}))
            ok(await client.get(url, params={"since": version}))
            assert [query.split()[0] for query in queries].count("SELECT") == 0
            ok(await client.get(url, params={"since": version + 1}))
            assert [query.split()[0] for query in queries].count("SELECT") == 1
        await registry.store.close()

    asyncio.run(play())


def test_bots_do_not_pause_for_a_script(server):
    north = Member.host(server.url, bots=["greedy"] * 5, settings={"bot_speed": "slow"}, start=True)
    play_round(north)
    times = sql(server.database, "SELECT at FROM entries WHERE table_id = :id", id=north.table)
    # A slow bot would pause at least a second before each move.
    assert max(times)[0] - min(times)[0] < len(times) / 2


def test_a_refused_move_changes_nothing(lobby):
    north, south = lobby
    assert refusal(north.move("draw")) == (409, "The game has not started.")
    before = ok(north.post("/start"))
    stranger = Member.host(north.base)
    for response, status, words in [
        (north.move("draw", version=0), 409, "moved on"),
        (north.move("draw", version=2), 409, "moved on"),
        (north.move("play 2H"), 422, "do not hold"),
        (north.move("pass"), 422, "only after drawing"),
        (north.move("shuffle"), 422, "not a move"),
        (north.post("/moves", move="draw"), 422, "'version' is missing"),
        (north.post("/moves", move="draw", version="1"), 422, "'version' is not valid"),
        (south.move("play 2H"), 403, "North's turn"),
        (north.spectator.move("draw"), 401, "token"),
        (Member(north.base, north.table, stranger.token).move("draw", 1), 401, "no seat"),
        (north.post("/start"), 409, "not over"),
        (south.post("/start"), 403, "Only the host"),
    ]:
        assert refusal(response)[0] == status and words in refusal(response)[1]
    assert north.view()["history"] == [] and north.view()["version"] == before["version"]


def test_a_double_tap_acts_once(lobby):
    north, _ = lobby
    version = ok(north.post("/start"))["version"]
    assert [north.move("draw", version).status_code for _ in range(2)] == [200, 409]
    assert north.view()["history"] == [[0, "draw"]]


def test_only_the_game_changes_the_version(lobby):
    north, south = lobby
    version = ok(north.post("/start"))["version"]
    with south.socket() as socket, north.spectator.socket() as watcher:
        socket.do("react", reaction="clap")
        socket.do("rename", name="West")
        watcher.until(lambda state: state["players"] == ["North", "West"])
    assert ok(north.move("draw", version))["version"] == version + 1


def test_the_view_and_the_record_hide_the_round_in_play(lobby):
    north, south = lobby
    ok(north.post("/start"))
    ok(north.move("draw"))
    for response in (south.get(), north.spectator.get(), north.get("/record")):
        assert not any(f'"{card}"' in response.text for card in ("6S", "6C", "3D", "4D"))
    assert north.spectator.view()["hand"] == []
    play_round(north, south)
    ok(north.post("/start"))
    assert len(ok(north.get("/record"))["rounds"]) == 1


@on_both_databases
def test_a_finished_game_keeps_its_link_after_a_rematch(lobby):
    north, south = lobby
    ok(north.post("/start"))
    assert refusal(north.act("rematch")) == (409, "The game is not over.")
    end = play_game(north, south)
    first = ok(north.spectator.get("/record", game=1))

    assert ok(north.act("rematch")) == {"version": end["version"] + 1}

    assert (north.view()["round"], north.view()["table"]["game"]) == (1, 2)
    assert ok(north.spectator.get("/record", game=1)) == first
    assert ok(north.get("/record"))["rounds"] == []
    assert refusal(north.get("/record", game=3))[0] == 404


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"rules": {"extends": "/etc/rules.toml"}}, "no preset"),
        ({"rules": {"hnad": 5}}, "Did you mean 'hand'?"),
        ({"bots": ["cmd:true"]}, "no bot called"),
        ({"name": " "}, "needs a name"),
        ({"name": "N" * 61}, "longer than 60"),
        ({"start": True}, "2 to 7 players"),
        ({"settings": {"turn_seconds": -1}}, "turn_seconds"),
    ],
)
def test_a_table_that_cannot_be_made_says_why(server, body, words):
    status, detail = refusal(HTTP.post(f"{server.url}/api/tables", json=body))
    assert status == 422 and words in detail


@on_both_databases
@pytest.mark.parametrize("table", ["0" * 24, "nothing", "%00", "é" * 500])
def test_an_unknown_table_is_not_found(server, table):
    assert refusal(Member(server.url, table).get())[0] == 404


def test_tokens_stay_out_of_the_database_and_the_log(server, lobby):
    north, south = lobby
    key = ok(north.post("/transfer"))["key"]
    with south.socket() as socket:
        socket.until()
    stored = str(sql(server.database, "SELECT * FROM entries WHERE table_id = :id", id=north.table))
    assert "South" in stored
    assert not any(secret in stored for secret in (north.token, south.token, key))
    assert not any(secret in server.log.read_text() for secret in (south.token, key, north.table))


@pytest.mark.slow
def test_hints_start_off_when_two_people_play(lobby):
    north, south = lobby
    ok(north.post("/start"))
    assert refusal(north.get("/hint")) == (403, "Hints are off at this table.")
    ok(north.act("settings", settings={"hints": True}))
    assert refusal(south.get("/hint")) == (403, "It is North's turn.")
    hint = ok(north.get("/hint"))
    assert hint["advice"].startswith("Play the 6 of ")
    assert hint["move"] in ("play 6S 6C call", "play 6C 6S call") and hint["reason"]


def test_one_person_has_hints_unless_the_host_says_not(server):
    north = Member.host(server.url, bots=["greedy"], start=True)
    assert north.view()["table"]["hints"]
    ok(north.act("settings", settings={"hints": False}))
    assert refusal(north.get("/hint"))[0] == 403


def test_the_record_loads_before_any_round_is_finished(lobby):
    north, _ = lobby
    ok(north.post("/start"))
    assert from_record(ok(north.get("/record"))).players == ("North", "South")


def test_every_game_is_listed_and_can_be_played(server):
    games = ok(HTTP.get(f"{server.url}/api/games"))["presets"]
    assert [game["preset"] for game in games] == list(presets.NAMES)
    for game in games:
        assert game["country"] and game["line"] and game["most_players"] >= 3
        north = Member.host(
            server.url, rules=game["settings"], guests=["South", "West"], start=True
        )
        view = north.view()
        assert view["rules"] == Rules.preset(game["preset"]).to_dict()
        ok(north.move(view["legal_moves"][0], view["version"]))


def test_a_refusal_has_a_code_and_parameters_that_json_can_hold(server):
    north = Member.host(server.url)
    refused = north.act("react", reaction="clasp").json()
    assert (refused["code"], refused["params"]["name"]) == ("table.no_reaction", "clasp")
    for rules in ('{"\\ud800": 1}', '{"hand": 1e999}', f'{{"hand": {10**30}}}'):
        with north.socket() as socket:
            socket.connection.send(f'{{"type": "rules", "rules": {rules}}}')
            assert socket.next("refused")["status"] == 422
