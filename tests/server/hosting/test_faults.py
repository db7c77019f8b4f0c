"""Servers that die or race, a database that fails, and rows that are damaged."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from eights.engine.record import from_record
from tests.server import postgres
from tests.server.clients import HTTP, Member, ok, play_game, refusal, seats, sql
from tests.server.conftest import ARRANGED, VANDATTA, on_both_databases
from tests.server.process import eventually, serve
from tests.server.soak import soak

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def second(server, tmp_path_factory):
    """Another server on the same database."""
    with serve(tmp_path_factory.mktemp("second"), database=server.database) as running:
        yield running


def test_kills_lose_no_move(tmp_path, database):
    outcome = soak(tmp_path, database, kills=3, servers=2 if "://" in database else 1)
    assert outcome.acknowledged


@on_both_databases
def test_of_two_moves_for_one_version_exactly_one_counts(server, second):
    moves = ("play 6S call", "play 6C call")
    with ThreadPoolExecutor(2) as threads:
        for _ in range(15):
            north = Member.host(server.url, rules=VANDATTA, guests=["South"], start=True)
            rivals = (north, north.via(second))
            versions = [rival.view()["version"] for rival in rivals]
            answers = [
                answer.status_code for answer in threads.map(Member.move, rivals, moves, versions)
            ]
            assert sorted(answers) == [200, 409]
            for rival in rivals:
                assert rival.view()["history"] == [[0, moves[answers.index(200)]]]


@on_both_databases
def test_a_script_may_go_to_another_server_with_each_request(server, second):
    here = Member.host(server.url, rules=VANDATTA)
    ok(here.via(second).get())
    south = here.invite().via(second)  # The second server holds the table, and knows of neither.
    ok(here.post("/start"))
    assert refusal(south.move("draw", 1))[0] == 403
    for version, north in enumerate((here, here.via(second), here), start=1):
        ok(north.move("draw", version))
    assert refusal(here.via(second).move("draw", 3))[0] == 409
    assert ok(south.get(since=3))["version"] == 4


@on_both_databases
def test_people_on_different_servers_share_a_table(lobby, second):
    north, south = lobby
    with north.socket() as here, south.via(second).socket() as there:
        here.until(lambda state: seats(state, "presence") == ["present"] * 2)
        here.do("start")
        here.move("play 6S call")
        assert there.until(lambda state: state.get("options"))["top"] == "6S"
        there.do("react", reaction="wow")
        assert here.next("reaction")["seat"] == 1


@on_both_databases
def test_bots_move_once_though_two_servers_hold_the_table(server, second):
    north = Member.host(server.url, rules=VANDATTA, bots=["random"] * 3)
    south = north.invite().via(second)
    ok(north.post("/start"))
    version = play_game(north, south)["version"]
    record = ok(south.get("/record"))
    assert from_record(record).game_over
    assert version == sum(1 + len(played["moves"]) for played in record["rounds"])


@on_both_databases
def test_a_timer_goes_on_when_its_server_dies(tmp_path, server):
    with (
        serve(tmp_path, database=server.database, deals=[ARRANGED]) as doomed,
        ExitStack() as stack,
    ):
        settings = {"turn_seconds": 3, "stand_ins": False, "bot_speed": "instant"}
        north = Member.host(doomed.url, settings=settings)
        south = north.invite().via(server)
        survivor, lost = (stack.enter_context(member.socket()) for member in (south, north))
        survivor.until()
        lost.do("start")
        doomed.kill()

        deadline = survivor.until(lambda state: state.get("deadline"))["deadline"]
        survivor.until(lambda state: state["version"] == 2)
        assert time.time() >= deadline and survivor.messages[-1]["by"] == "timer"
        assert [seat for seat, _ in south.view()["history"]] == [0]
        # The dead server's last heartbeat grows old.
        sql(server.database, "UPDATE servers SET seen_at = seen_at - 60")
        survivor.until(lambda state: seats(state, "presence")[0] != "present")


@contextmanager
def failing_writes(database):
    if "://" in database:
        sql(database, "ALTER TABLE entries ADD CONSTRAINT fail CHECK (false) NOT VALID")
        repair = "ALTER TABLE entries DROP CONSTRAINT fail"
    else:
        fail = "BEGIN SELECT RAISE(FAIL, 'the disk is full'); END"
        sql(database, f"CREATE TRIGGER fail AFTER INSERT ON entries {fail}")
        repair = "DROP TRIGGER fail"
    try:
        yield
    finally:
        sql(database, repair)


@on_both_databases
def test_a_failed_write_is_reported_and_leaves_nothing_behind(server, lobby):
    north, south = lobby
    ok(north.post("/start"))
    with north.socket() as mover, south.socket() as other:
        before = dict(mover.until()), other.until()["version"]
        with failing_writes(server.database):
            answer = mover.ask("move", move="draw", version=1)
            assert answer["status"] == 503 and "move was not made" in answer["detail"]
            assert refusal(north.move("draw", 1)) == (503, answer["detail"])
            assert north.view()["hand"] == mover.state["hand"] == before[0]["hand"]
        mover.move("play 6S call")
        state = other.until(lambda state: state["version"] > before[1])
    assert (state["version"], state["top"], state["counts"]) == (2, "6S", [1, 3])


@pytest.mark.postgres
@pytest.mark.usefixtures("cluster")
def test_play_resumes_on_open_sockets_after_postgresql_crashes(tmp_path):
    with postgres.running_cluster() as cluster, ExitStack() as stack:
        details = {"database": cluster.new_database(), "deals": [ARRANGED]}
        one, two = (stack.enter_context(serve(tmp_path, **details)) for _ in range(2))
        north = Member.host(one.url, rules=VANDATTA)
        south = north.invite().via(two)
        mover, other = (stack.enter_context(member.socket()) for member in (north, south))
        other.until()
        mover.do("start")
        mover.move("draw")

        cluster.stop()
        answer = mover.ask("move", move="play 6S", version=2)
        over_http = refusal(north.move("play 6S", 2))
        health = HTTP.get(f"{one.url}/healthz")
        cluster.start()

        assert answer["status"] == 503 and "move was not made" in answer["detail"]
        assert over_http == (503, answer["detail"])
        assert health.status_code == 503
        mover.move("play 6C call")
        assert other.until(lambda state: state.get("top") == "6C")["version"] == 3
        other.move()
        mover.until(lambda state: state["version"] == 4)
        listeners = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
        eventually(lambda: len(sql(one.database, listeners)) == 2)
        assert "traceback" not in one.log.read_text().lower()


@on_both_databases
def test_a_row_whose_notification_was_missed_still_arrives(server, lobby):
    north, south = lobby
    ok(north.post("/start"))
    with south.socket() as socket:
        socket.until()
        # A server is not told of rows that carry its own name, as this copy of its row does.
        append(server.database, north.table, '{"move": "draw"}')
        assert socket.until(lambda state: state["version"] == 2)["counts"] == [3, 3]


def append(database, table, data):
    sql(
        database,
        "INSERT INTO entries SELECT table_id, seq + 1, game, server, at, :data FROM entries "
        "WHERE table_id = :id ORDER BY seq DESC LIMIT 1",
        id=table,
        data=data,
    )


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET data = '{\"room' WHERE table_id = :id AND seq = 0",
        "UPDATE entries SET data = '{}' WHERE table_id = :id",
        "UPDATE entries SET data = replace(data, 'draw\"', 'pass\"') WHERE table_id = :id",
        "UPDATE entries SET data = replace(data, 'greedy', 'cmd:x') WHERE table_id = :id",
        "DELETE FROM entries WHERE table_id = :id AND seq = 0",
        "DELETE FROM entries WHERE table_id = :id AND seq = 1",
    ],
)
def test_a_damaged_table_is_refused_and_the_others_go_on(server, second, damage):
    hurt, sound = (
        Member.host(server.url, rules=VANDATTA, bots=["greedy"], start=True) for _ in range(2)
    )
    ok(hurt.move("draw"))
    sql(server.database, damage, id=hurt.table)
    status, detail = refusal(hurt.via(second).get())
    assert status == 410 and "damaged" in detail
    ok(sound.via(second).move("draw"))


@on_both_databases
def test_damage_to_a_live_table_closes_its_sockets(server, lobby):
    north, _ = lobby
    ok(north.post("/start"))
    with north.socket() as socket:
        socket.until()
        append(server.database, north.table, '{"move": "play KD"}')
        assert socket.close_code() == 4410
    assert refusal(north.get())[0] == 410
    ok(HTTP.get(f"{server.url}/healthz"))


@pytest.mark.parametrize(
    "data",
    [
        '{"format": 99, "move": "draw"}',
        '{"format": 99, "move": {"kind": "swap"}}',
        '{"move": "draw", "hurry": true}',
    ],
)
def test_a_row_of_a_newer_server_is_not_taken_for_damage(server, lobby, data):
    north, _ = lobby
    ok(north.post("/start"))
    with north.socket() as socket:
        socket.until()
        append(server.database, north.table, data)
        assert north.get().json()["code"] == "table.newer"
        assert socket.close_code() == 4503
    assert refusal(north.get())[0] == 503


def test_after_a_crash_there_is_time_to_move(tmp_path):
    with serve(tmp_path, deals=[ARRANGED]) as server:
        north = Member.host(server.url, rules=VANDATTA, settings={"turn_seconds": 300})
        south = north.invite()
        with north.socket() as mover, south.socket() as other:
            other.until()
            mover.do("start")
            spent = mover.state["deadline"]
            server.kill()
        server.pass_time(400)
        server.start()
        ok(north.spectator.get())
        with south.socket() as other, north.socket() as mover:
            assert mover.until()["deadline"] > spent + 400
            mover.move("draw")
        assert north.view()["history"] == [[0, "draw"]]
