"""Commitments, salts and proofs at a table, and seats that programs take."""

import hashlib
import time

import pytest

from eights.engine.proof.verify import verify
from tests.server.clients import Member, ok, play_round, refusal, seats, sql
from tests.server.process import serve
from tests.server.table import Table

# The server shuffles for three, since no arranged deal has three hands.
LONG_ROUNDS = {"extends": "vandatta", "rounds": 2, "hand": 15, "max_moves": 60}


@pytest.mark.slow
def test_each_deal_follows_from_what_was_committed_to_and_the_salts(server):
    north = Member.host(server.url, rules=LONG_ROUNDS, bots=["easy"])
    south = north.invite()
    for number in (1, 2):
        commitment = north.spectator.view()["next_commitment"]
        ok(south.act("salt", salt=f"pepper {number}", commitment=commitment))
        assert south.view()["table"]["you"]["salt"] == f"pepper {number}"
        ok(north.post("/start"))
        assert refusal(north.act("salt", salt="late", commitment=commitment))[0] == 409
        assert refusal(north.get("/proof", round=number))[0] == 404
        secret = north.get().text + north.get("/record").text
        play_round(north, south)

        proof = ok(north.spectator.get("/proof", round=number))["proof"]
        assert hashlib.sha256(bytes.fromhex(proof["seed"])).hexdigest() == commitment
        assert proof["salts"] == [None, None, f"pepper {number}"]
        assert proof["seed"] not in secret + server.log.read_text()
    assert verify(ok(north.get("/record"))) == 2
    assert refusal(north.act("salt", salt="s" * 65))[0] == 422


def test_no_socket_is_told_a_seed_and_a_salt_does_not_count_as_acting():
    table = Table("North", "South", rules=LONG_ROUNDS, settings={"turn_seconds": 5})
    table.connect("North", "South", None)
    seeds = [table.state.room.next_seed]
    table.act("North", "start")
    table.pass_time(600)
    table.act("North", "salt", salt="by the page")
    assert table.seats("idle") == [True, True]
    told = str([browser.news for browser in table.browsers.values()])
    assert not any(seed in told for seed in (*seeds, table.state.room.next_seed))


@pytest.mark.slow
def test_deals_have_proof_though_a_server_of_the_first_release_left_its_row(tmp_path):
    with serve(tmp_path) as server:
        old = "INSERT INTO servers (id, seen_at) VALUES ('old', :at)"
        sql(server.database, old, at=time.time() + 3600)
    with serve(tmp_path) as server:
        north = Member.host(server.url, rules={"max_moves": 1}, guests=["South"], start=True)
        play_round(north)
        assert ok(north.get("/proof", round=1))["proof"] is not None


def test_a_program_is_sent_its_view_and_makes_no_bot_pause(server):
    request = {"bots": ["medium"], "settings": {"bot_speed": "slow"}, "start": True}
    north = Member.host(server.url, rules={"extends": "vandatta"}, program=True, **request)
    with north.socket() as socket:
        turn = socket.next("view")
        assert seats(socket.state, "program") == [True, False]
        assert turn["view"].items() <= north.view().items()
        for move in ("draw", "pass"):
            socket.connection.send(
                f'{{"type": "move", "move": "{move}", "version": {turn["version"]}}}'
            )
            turn = socket.next("view")
            assert turn["version"] == socket.state["version"] and turn["view"]["legal_moves"]

    table = Table("North", program=True, deal=None, **request)
    table.connect("North")
    assert not table.state.room.is_on_screen
