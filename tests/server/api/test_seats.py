"""The lobby, and people coming to and leaving their seats."""

from dataclasses import replace

from tests.server.clients import HTTP, Member, ok, play_game, refusal, seats
from tests.server.conftest import on_both_databases


def test_the_host_arranges_the_lobby(lobby):
    north, south = lobby
    with south.socket() as socket:
        socket.until()
        ok(north.act("bot", bot="easy"))
        ok(north.act("bot", bot="medium", seat=2))
        ok(north.act("rules", rules={"extends": "american-8", "hand": 6}))
        ok(north.act("settings", settings={"turn_seconds": 30}))
        state = socket.until(lambda state: state["table"]["settings"]["turn_seconds"])
    assert seats(state, "bot") == [None, None, "greedy"]
    assert state["rules"]["settings"]["hand"] == 6
    assert state["rules"]["cards"]["QS"]["badge"] == "skip"
    assert state["table"]["settings"]["bot_speed"] == "instant"


def test_nobody_else_does(lobby):
    _, south = lobby
    for response in (
        south.post("/seats", bot="easy"),
        south.act("rules", rules={}),
        south.act("settings", settings={"hints": True}),
        south.act("remove", seat=0),
        south.act("admit", member=0, allow=False),
        south.act("rename", name="West", seat=0),
    ):
        assert refusal(response)[0] == 403


def test_a_table_takes_no_more_than_its_rules_seat(lobby):
    north, _ = lobby
    ok(north.act("rules", rules={"max_players": 3}))
    north.invite("south")
    assert north.view()["players"] == ["North", "South", "south 2"]
    assert refusal(north.spectator.post("/seats", name="West"))[0] == 409
    assert refusal(north.act("rules", rules={"max_players": 2}))[0] == 422


def test_removing_a_player_in_the_lobby_moves_the_others_up(lobby):
    north, south = lobby
    west = north.invite("West")
    with south.socket() as removed, west.socket() as staying:
        removed.until(), staying.until()
        ok(north.act("remove", seat=1))
        assert removed.close_code() == 4401
        staying.until(lambda state: state["table"]["you"]["seats"] == [1])
    assert refusal(south.get())[0] == 401


def test_a_bot_takes_over_from_someone_who_leaves_a_game(lobby):
    north, south = lobby
    ok(north.post("/start"))
    ok(north.act("leave"))
    assert south.view()["table"]["you"]["host"]
    assert play_game(south)["table"]["seats"][0]["bot"] == "greedy"


def test_a_latecomer_takes_a_bots_seat_with_consent(server):
    north = Member.host(server.url, bots=["greedy"], start=True)
    assert refusal(north.spectator.post("/seats", name="West"))[0] == 409
    assert refusal(north.spectator.post("/seats", name="West", replace=0))[0] == 409
    declined, west, rival = (north.invite(name, replace=1) for name in ("South", "West", "Late"))
    with west.socket() as socket:
        first, second, _ = socket.until()["table"]["requests"]
        assert socket.state["hand"] == [] and west.view()["hand"] == []
        assert socket.ask("react", reaction="clap")["status"] == 403
        ok(north.act("admit", member=first["member"], allow=False))
        ok(north.act("admit", member=second["member"], allow=True))
        state = socket.until(lambda state: state["seat"] == 1)
    assert (state["hand"], state["players"]) == (["9C", "KD", "2H"], ["North", "West"])
    assert declined.get().status_code == rival.get().status_code == 401


def test_a_private_link_moves_a_seat_once(lobby):
    north, south = lobby
    with south.socket() as old_device:
        old_device.until()
        offer = ok(south.post("/transfer"))
        assert offer["link"] == f"{south.base}/#/t/{south.table}/seat/{offer['key']}"
        claimed = ok(south.spectator.post("/claim", key=offer["key"]))
        assert old_device.close_code() == 4401
    assert refusal(south.get()) == (401, "Your seat was moved to another device.")
    assert replace(south, token=claimed["token"]).view()["seat"] == claimed["seat"] == 1
    assert refusal(north.spectator.post("/claim", key=offer["key"]))[0] == 404


def test_one_device_shows_only_the_hand_that_is_to_move(server):
    device = Member.host(server.url, rules={"extends": "vandatta"})
    ok(device.post("/seats", name="South", guest=True))
    ok(device.post("/start"))
    with device.socket() as socket:
        socket.move("draw")
        assert socket.state["hand"] == ["6C", "3D", "6S"]
        socket.move("pass")
    assert (socket.state["seat"], socket.state["hand"]) == (1, ["9C", "KD", "2H"])
    assert [entry["text"] for entry in socket.state["log"][-2:]] == [
        "North draws a card.",
        "North passes.",
    ]


def test_a_finished_table_returns_to_its_lobby(lobby):
    north, south = lobby
    ok(north.post("/start"))
    play_game(north, south)
    with south.socket() as socket:
        assert socket.until()["table"]["stage"] == "finished"
        ok(north.act("lobby"))
        assert socket.until(lambda state: state["table"]["stage"] == "lobby").keys() == {
            "wait",
            "table",
            "rules",
            "version",
        }
        north.invite("West")
        ok(north.post("/start"))
        assert socket.until(lambda state: state.get("hand"))["scores"] == [0, 0, 0]


@on_both_databases
def test_a_code_read_aloud_finds_the_table(server, lobby):
    north, _ = lobby
    invite = ok(north.spectator.get("/invite", base="https://cards.example/play/?from=mail"))
    assert invite["link"] == f"https://cards.example/play/#/t/{north.table}"
    assert invite["qr"].startswith("data:image/svg+xml") and not invite["local_only"]
    typed = f"{invite['code'][:3]} - {invite['code'][3:]}".lower()
    assert ok(HTTP.get(f"{server.url}/api/codes/{typed}")) == {"table": north.table}
    assert refusal(HTTP.get(f"{server.url}/api/codes/AAAAAA"))[0] == 404
    assert refusal(north.get("/invite", base="javascript:alert(1)"))[0] == 422


def test_summaries_list_the_tables_that_are_still_yours(server, lobby):
    north, south = lobby
    ok(north.post("/start"))
    known = [{"table": north.table, "token": token} for token in (north.token, "old", south.token)]
    known.append({"table": "gone", "token": north.token})
    tables = ok(HTTP.post(f"{server.url}/api/summaries", json={"tables": known}))["tables"]
    assert [(table["stage"], table["your_turn"]) for table in tables] == [
        ("playing", True),
        ("playing", False),
    ]
    assert [(table["seats"], table["scores"]) for table in tables] == [([0], [0, 0]), ([1], [0, 0])]
    assert seats(north.view(), "presence")[1] != "present"


def test_a_claim_whose_answer_was_lost_can_be_repeated(lobby):
    _, south = lobby
    key = ok(south.post("/transfer"))["key"]
    lost, kept = (ok(south.spectator.post("/claim", key=key))["token"] for _ in range(2))
    assert refusal(replace(south, token=lost).get())[0] == 401
    with replace(south, token=kept).socket() as socket:
        assert socket.until()["table"]["you"]["seats"] == [1]
    assert refusal(south.spectator.post("/claim", key=key))[0] == 404


def test_a_device_that_has_a_seat_can_keep_it_and_take_another(lobby):
    north, south = lobby
    west = north.invite("West")
    key = ok(north.post("/transfer"))["key"]
    assert ok(north.post("/claim", key=key, keep_seats=True))["token"] == north.token
    for _ in range(2):
        claimed = ok(west.post("/claim", key=key, keep_seats=True))
        assert (claimed["token"], claimed["seats"]) == (west.token, [0, 2])
        assert refusal(south.spectator.post("/claim", key=key))[0] == 404
    assert west.view()["table"]["you"]["host"]
    assert north.get().json()["code"] == "seat.moved"


def test_a_device_is_told_why_it_has_no_seat(server):
    north = Member.host(server.url, bots=["greedy"])
    removed, left = north.invite("South"), north.invite("West")
    declined, withdrawn, taken, _ = (north.invite(name, replace=1) for name in "ABCD")
    first, *_, last = (request["member"] for request in north.view()["table"]["requests"])
    with declined.socket() as socket:
        socket.until()
        ok(north.act("admit", member=first, allow=False))
        assert socket.closing() == (4401, "The host declined your request for a seat.")
    ok(withdrawn.act("leave")), ok(left.act("leave"))
    ok(north.act("remove", name="South")), ok(north.act("admit", member=last, allow=True))
    assert refusal(north.act("admit", member=last, allow=True))[0] == 409
    assert [each.get().json()["code"] for each in (removed, left, withdrawn, taken)] == [
        f"seat.{why}" for why in ("removed", "left", "withdrawn", "taken")
    ]


def test_a_stale_remove_takes_nobody_else(lobby):
    north, _ = lobby
    north.invite("West")
    answers = [north.act("remove", seat=1, name="South").status_code for _ in range(2)]
    assert answers == [200, 409] and north.view()["players"] == ["North", "West"]
    assert refusal(north.act("remove"))[0] == 422


def test_a_name_must_show_and_must_not_pass_for_another(lobby):
    north, _ = lobby
    assert refusal(north.spectator.post("/seats", name="\u200b"))[0] == 422
    north.invite("South\u200b")
    ok(north.post("/seats", bot="easy"))
    assert north.view()["players"] == ["North", "South", "South\u200b 2", "Bot 1"]
