"""The socket, and what a table does by itself for the people on it."""

import json
import time

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from eights.bots import warm_up
from tests.server.clients import Member, Socket, metric, ok, play_round, seats
from tests.server.conftest import north_and_south
from tests.server.process import eventually


@pytest.mark.parametrize("lean", [False, True])
def test_a_move_reaches_every_tab_and_spectator(lobby, lean):
    north, south = lobby
    ok(north.post("/start"))
    with (
        north.socket() as one,
        north.socket(lean=lean) as two,
        north.spectator.socket(lean=lean) as watcher,
    ):
        two.until(), watcher.until()
        one.move("play 6S call")
        for socket, sentence in ((two, "You play 6♠."), (watcher, "North plays 6♠.")):
            assert socket.until(lambda state: state["top"] == "6S")["log"][-2]["text"] == sentence
        assert "rules" not in watcher.messages[-1]["set"]
        ok(south.act("react", reaction="clap"))
        assert watcher.next("reaction") == {"type": "reaction", "seat": 1, "reaction": "clap"}


def test_a_check_gives_the_refusals_that_the_lean_protocol_leaves_out(lobby):
    north, south = lobby
    ok(north.post("/start"))
    with north.socket(lean=True) as lean, north.socket() as full, south.socket() as other:
        assert "refused" not in lean.until()["options"]
        reason = full.until()["options"]["refused"]["pass"]
        assert lean.ask("check", move="pass", version=1)["detail"] == reason
        lean.do("check", move="play 6S", version=1)
        assert other.ask("check", move="play KD", version=1)["status"] == 403
    assert north.view()["history"] == []


def test_messages_sent_without_waiting_are_answered_in_order(lobby):
    with lobby[0].socket(lean=True) as socket:
        for number in range(300):
            socket.connection.send(json.dumps({"type": "back", "id": number}))
        assert [socket.next("done")["id"] for _ in range(300)] == list(range(300))


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        ("not JSON", 422),
        (b"\xff\x00", 422),
        ("[" * 5000, 422),
        ('{"type": "deal"}', 422),
        ('{"type": "move", "move": "draw"}', 422),
        ('{"type": "move", "move": "play KD", "version": 1}', 422),
        ('{"type": "move", "move": "draw", "version": 0}', 409),
        ('{"type": "react", "reaction": "<b>chat</b>"}', 422),
        ('{"type": "hello", "token": null}', 409),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_message_is_refused_and_play_goes_on(lobby, sent, status):
    north, _ = lobby
    ok(north.post("/start"))
    with north.socket() as socket:
        socket.connection.send(sent)
        assert socket.next("refused")["status"] == status
        socket.move("draw")
    assert north.view()["history"] == [[0, "draw"]]


def test_a_socket_that_cannot_be_served_is_closed_with_the_reason(server, lobby):
    north, _ = lobby
    for member, code in [
        (Member(server.url, north.table, "wrong"), 4401),
        (Member(server.url, "0" * 24), 4404),
    ]:
        with member.socket() as socket:
            assert socket.close_code() == code
    with connect(f"ws{north.url[4:]}/socket", proxy=None) as connection:
        connection.send('{"type": "ping"}')
        assert Socket(connection).close_code() == 4400
    with north.socket() as socket, pytest.raises(ConnectionClosed):
        socket.connection.send(json.dumps({"type": "rename", "name": "N" * 70_000}))
        socket.next()


def test_a_spectator_can_ping_and_nothing_else(lobby):
    with lobby[0].spectator.socket() as socket:
        socket.connection.send('{"type": "ping"}')
        assert socket.next("pong")["now"] == pytest.approx(time.time(), abs=60)
        assert socket.ask("start")["status"] == 403


def test_a_bot_stands_in_for_an_absent_host_until_they_return(timed):
    north, south = north_and_south(timed)
    with south.socket() as socket:
        with north.socket() as leaver:
            leaver.do("start")
        socket.until(lambda state: state.get("hand") and seats(state, "presence")[0] == "away")
        timed.pass_time(30)
        state = socket.until(lambda state: state["round_over"])
        assert seats(state, "stand_in") == [True, False] and seats(state, "host") == [False, True]
        assert socket.messages[-1]["by"] == "stand-in"
        with north.socket():
            state = socket.until(lambda state: seats(state, "presence") == ["present"] * 2)
        assert seats(state, "stand_in") == [False, False] and seats(state, "host") == [True, False]


@pytest.mark.slow
def test_a_script_that_polls_is_present_for_a_minute(timed):
    north, south = north_and_south(timed)
    with south.socket() as socket:
        socket.until()
        ok(north.post("/start"))
        timed.pass_time(45)
        socket.do("rename", name="West")
        assert seats(socket.state, "presence") == ["present"] * 2 and socket.state["version"] == 1
        timed.pass_time(15)
        socket.until(lambda state: seats(state, "presence")[0] == "away")


def test_an_idle_host_does_not_hold_up_the_table(timed):
    north, south = north_and_south(timed)
    with north.socket() as idler, south.socket() as socket:
        idler.do("settings", settings={"turn_seconds": 15})
        idler.do("start")
        timed.pass_time(15)
        socket.until(lambda state: state.get("round_over"))
        socket.do("ready")
        assert socket.state["wait"]["seats"] == [0]
        timed.pass_time(15)
        state = socket.until(lambda state: state["round"] == 2)
    assert seats(state, "idle") == [True, False] and state["table"]["you"]["host"]


def test_the_next_round_and_the_rematch_wait_for_those_present(lobby):
    north, south = lobby
    ok(north.post("/start"))
    for following in ((1, 2), (2, 1)):
        version = play_round(north, south)["version"]
        with north.socket() as first, south.socket() as second:
            second.until()
            first.do("ready")
            assert (first.state["version"], first.state["wait"]["seats"]) == (version, [1])
            second.do("ready")
            state = first.until(lambda state: not state["round_over"])
        assert (state["table"]["game"], state["round"]) == following
        assert seats(state, "ready") == [False, False]


@pytest.mark.slow
def test_bots_at_a_table_get_to_search(server):
    """Until a worker has loaded the kernel, they play without it."""

    def searches():
        return metric(server, 'eights_bot_searches_total{effort="full"}')

    def both_have_searched():
        state = socket.until(lambda state: state["options"] or state["round_over"])
        if state["round_over"]:
            socket.do("rematch" if state["game_over"] else "start")
            return False
        movers = {entry["seat"] for entry in state["log"] if entry["kind"] == "played"}
        socket.move()
        return {1, 2} <= movers and not any(seats(state, "hurried")) and searches() > before + 1

    warm_up()
    before, settings = searches(), {"bot_speed": "instant"}
    north = Member.host(server.url, bots=["hard", "expert"], settings=settings, start=True)
    with north.socket() as socket:
        eventually(both_have_searched)
