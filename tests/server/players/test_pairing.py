"""The queue, rated tables and the leaderboard."""

import asyncio
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from random import Random

import pytest

from eights import Game
from eights.bots import make_bot
from eights.protocol.requests import FindGame
from eights.server.players import profiles
from eights.server.players.pairing import HOLD_SECONDS, Queue
from eights.server.players.ratings import Rating, rate
from eights.server.storage import Store
from eights.server.storage.database import open_database
from eights.server.tables.environment import Environment
from tests.server.clients import HTTP, ok, play_game, refusal, seats
from tests.server.conftest import on_both_databases
from tests.server.players.people import Person, give_rating, rated_game
from tests.server.process import serve


@pytest.mark.slow
@on_both_databases
def test_a_rated_game_from_the_queue_to_its_ratings(server):
    people = first, second, third = [Person.new(server, "North") for _ in range(3)]
    waiting = [person.queue(players=3) for person in (first, first, second)]
    assert [(each["table"], each["waiting"]) for each in waiting] == [
        (None, 1),
        (None, 1),
        (None, 2),
    ]
    matches = [person.queue(players=3) for person in (third, second, first)]
    assert [match["seat"] for match in matches] == [2, 1, 0]
    assert ok(first.ask("DELETE", "queue")) == first.queue("vandatta") == matches[2]
    host, stayer, leaver = (p.seat(match) for p, match in zip(people, matches[::-1], strict=True))
    table = host.view()["table"]
    assert (table["rated"], table["hints"], table["settings"]["turn_seconds"]) == (True, False, 30)
    for response in (
        host.act("remove", seat=1),
        host.act("settings", settings={"hints": True}),
        host.spectator.post("/seats", name="West", replace=2),
    ):
        assert response.json()["code"] == "table.rated"

    stayer.view(), ok(leaver.act("leave"))
    play_game(host, stayer)

    ratings = [person.get()["ratings"]["american-8"] for person in people]
    assert [rating["games"] for rating in ratings] == [1] * 3
    assert ratings[2]["rating"] < min(1500, ratings[0]["rating"], ratings[1]["rating"])
    shown = ok(host.spectator.get("/ratings"))["seats"]
    assert [seat["change"] for seat in shown] == [round(r["rating"] - 1500, 1) for r in ratings]
    assert first.get("me/games")["games"][0]["seats"][0].items() >= shown[0].items()
    ok(host.act("rematch"))
    assert not host.view()["table"]["rated"] and first.queue()["table"] is None
    assert ok(first.ask("DELETE", "queue")) == {"table": None}


def test_the_last_player_wins_at_once(server):
    people = stayer, leaver = Person.new(server, "Player 1"), Person.new(server, "Player 1")
    north, south = rated_game("last-card", *people)
    assert north.view()["players"] == ["Player 1", "Player 2"]
    ok(south.act("leave"))
    assert north.view()["winners"] == [0]
    assert [person.get()["ratings"]["last-card"] for person in people] == [
        {"rating": 1563.2, "games": 1, "provisional": True},
        {"rating": 1436.8, "games": 1, "provisional": True},
    ]
    assert stayer.queue("last-card")["table"] is None is ok(stayer.ask("DELETE", "queue"))["table"]
    assert leaver.get("me/games")["games"][0]["seats"][1]["left"]


def test_nobody_gains_by_leaving_later_than_another(server):
    people = [Person.new(server, name) for name in "ABCD"]
    for seat in rated_game("prsi", *people)[1:]:
        ok(seat.act("leave"))
    winner, *leavers = (person.get()["ratings"]["prsi"]["rating"] for person in people)
    assert winner > 1500 and leavers == [1403.1] * 3


def test_a_rival_who_deletes_their_profile_counts_as_what_they_were(server):
    gains = []
    for is_deleted in (False, True):
        me, rival = Person.new(server, "North"), Person.new(server, "South")
        give_rating(server, rival, "vandatta-traditional", 33)
        _, south = rated_game("vandatta-traditional", me, rival)
        if is_deleted:
            ok(rival.ask("DELETE"))
        ok(south.act("leave"))
        gains.append(me.get("me/games")["games"][0]["seats"][0]["change"])
    assert gains[0] == gains[1] > 100


def test_the_board_lists_people_whose_rating_is_reliable_and_recent(server):
    standings = {
        "Steady": {"mu": 27.5, "sigma": 1.5},
        "Lucky": {"mu": 31, "sigma": 5.5},
        "New": {"mu": 40, "sigma": 8},
        "Retired": {"mu": 40, "days_ago": 31},
        "Program": {"mu": 40},
    }
    for name, standing in standings.items():
        give_rating(server, person := Person.new(server, name), "tschau-sepp", **standing)
        ok(person.ask("PATCH", listed=True, program=name == "Program" or None))
    board = person.get("leaderboard?preset=tschau-sepp")["players"]
    assert [(row["name"], row["rating"], row["at_least"]) for row in board] == [
        ("Steady", 1560, 1452),
        ("Lucky", 1644, 1248),
    ]
    assert refusal(person.ask("PATCH", program=False))[0] == 422


def test_a_program_meets_only_programs_and_takes_no_persons_seat(server):
    person, declared = Person.new(server, "North"), Person.new(server, "One", program=True)
    late = Person.new(server, "Two")
    assert person.queue("countdown")["table"] is declared.queue("countdown")["table"] is None
    seat = late.seat(late.queue("countdown", program=True))
    assert seats(seat.view(), "program") == [True, True]
    assert person.get(f"players/{late.player}")["program"]

    north, _ = rated_game("countdown", person, Person.new(server, "South"))
    key = ok(north.post("/transfer"))["key"]
    assert (
        north.spectator.post("/claim", key=key, program=True).json()["code"]
        == "table.rated_program"
    )


def test_a_script_is_given_its_table_once_the_other_has_brought_a_salt(server):
    page, script = Person.new(server, "North"), Person.new(server, "South")
    page.queue("vandatta-lappen", brings_salt=True)
    assert script.queue("vandatta-lappen")["table"] is None
    north = page.seat(page.queue("vandatta-lappen", brings_salt=True))
    ok(north.act("salt", salt="pepper", commitment=north.view()["next_commitment"]))
    assert script.seat(script.match("vandatta-lappen")).view()["round"] == 1


def test_cancelling_before_the_deal_calls_the_game_off(server):
    people = first, second = Person.new(server, "North"), Person.new(server, "South")
    first.queue("huit-americain", brings_salt=True)
    south = second.seat(second.queue("huit-americain", brings_salt=True))
    assert ok(first.ask("DELETE", "queue")) == {"table": None}
    assert south.view()["table"]["void"]
    assert [person.get()["games"] for person in people] == [0, 0]


def test_asking_again_does_not_go_to_the_database(tmp_path):
    async def ask():
        store = Store(engine)
        queue, wanted = Queue(store, Environment()), FindGame(preset="switch")
        await profiles.create(store, "key", "North", is_program=False)
        assert queue.ask_again("key", wanted) is None
        await queue.join(await profiles.with_key(store, "key"), "key", wanted)
        await store.close()
        assert queue.ask_again("key", wanted).waiting == 1
        assert queue.ask_again("key", FindGame(preset="pesten")) is None

    engine = open_database(str(tmp_path / "tables.db"))
    asyncio.run(ask())


def held_ask(threads, person, players=2):
    """Join the queue, and ask again for news."""
    ask = partial(person.ask, "POST", "queue?wait=true", preset="makao", players=players)
    assert ok(ask())["table"] is None
    answer = threads.submit(lambda: ok(ask()))
    assert not wait([answer], timeout=0.3).done
    return answer


def test_an_ask_that_waits_is_told_of_each_player_and_then_of_the_table(timed):
    first, second, third = (Person.new(timed, name) for name in "ABC")
    with ThreadPoolExecutor() as threads:
        answer = held_ask(threads, first, players=3)
        seated = held_ask(threads, second, players=3)
        assert answer.result()["waiting"] == 2
        table = third.queue("makao", 3)["table"]
        assert table and seated.result()["table"] == table


def test_an_ask_that_waits_ends_on_leaving_and_does_not_join_again(timed):
    me, other = Person.new(timed, "North"), Person.new(timed, "South")
    with ThreadPoolExecutor() as threads:
        answer = held_ask(threads, me)
        ok(me.ask("DELETE", "queue"))
        assert answer.result()["table"] is None and answer.result()["waited"] < HOLD_SECONDS
    assert other.queue("makao")["table"] is None


def test_an_ask_that_waits_is_answered_in_time_for_the_next_and_when_the_server_stops(tmp_path):
    with serve(tmp_path, deals=[]) as server, ThreadPoolExecutor() as threads:
        answer = held_ask(threads, Person.new(server, "North"))
        server.pass_time(HOLD_SECONDS)
        assert answer.result()["waited"] >= HOLD_SECONDS
        answer = held_ask(threads, Person.new(server, "South"), players=3)
        assert server.stop() == 0 and answer.result()["table"] is None


def test_a_rated_seat_on_another_device_still_keeps_its_player_out_of_the_queue(server):
    me, other = Person.new(server, "North"), Person.new(server, "South")
    other.queue("switch")
    old = me.seat(me.queue("switch"))
    moved = ok(old.spectator.post("/claim", key=ok(old.post("/transfer"))["key"]))
    ok(me.ask("POST", "me/tables", tables=[{"table": old.table, "token": moved["token"]}]))
    assert me.seat(me.queue("switch")).view()["table"]["id"] == old.table


def test_those_who_left_the_queue_or_want_another_game_are_not_paired(timed):
    gone, cancelled, other, me = (Person.new(timed, name) for name in "ABCD")
    gone.queue("switch")
    timed.pass_time(11)
    cancelled.queue("switch"), ok(cancelled.ask("DELETE", "queue"))
    other.queue("switch"), other.queue("switch", 3)
    assert me.queue("switch")["table"] is None
    assert gone.queue("switch")["table"] == me.queue("switch")["table"] is not None


def test_near_ratings_are_paired_first_and_far_ones_after_a_wait(timed):
    strong, weak, also_weak, last = people = [Person.new(timed, name) for name in "ABCD"]
    for person, mu in zip(people, (45, 25, 24, 25), strict=True):
        give_rating(timed, person, "pesten", mu)
    tables = [person.queue("pesten")["table"] for person in people]
    assert tables == [None, None, weak.queue("pesten")["table"], None] and tables[2]
    timed.pass_time(8)
    assert strong.match("pesten")["table"] == last.match("pesten")["table"]
    assert also_weak.queue("pesten")["table"] == tables[2]


def test_a_game_that_cannot_be_played_is_refused(server):
    me = Person.new(server, "North")
    for wanted in ({"preset": "vandata"}, {"preset": "vandatta", "players": 99}):
        assert refusal(me.ask("POST", "queue", **wanted))[0] == 422


@pytest.mark.slow
@on_both_databases
def test_two_servers_seat_everyone_exactly_once(server, tmp_path):
    with serve(tmp_path, database=server.database) as second, ThreadPoolExecutor(8) as threads:
        people = [Person.new(server, f"P{number}") for number in range(12)]
        askers = [person.via(each) for person in people for each in (server, second)]
        list(threads.map(lambda person: person.queue("crazy-eights"), askers))
        matches = [person.match("crazy-eights") for person in askers]
    assert matches[::2] == matches[1::2]
    assert len({(match["table"], match["seat"]) for match in matches}) == 12
    assert len({match["table"] for match in matches}) == 6
    assert all(len(person.get()["tables"]) == 1 for person in people)


@pytest.mark.slow
def test_a_host_can_switch_pairing_and_the_leaderboard_off(tmp_path):
    with serve(tmp_path, "--no-pairing", env={"EIGHTS_LEADERBOARD": "false"}) as server:
        me, games = Person.new(server, "North"), ok(HTTP.get(f"{server.url}/api/games"))
        assert (games["pairing"], games["leaderboard"]) == (False, False)
        assert refusal(me.ask("POST", "queue", preset="vandatta"))[0] == 404
        assert refusal(me.ask("GET", "leaderboard?preset=vandatta"))[0] == 404


@pytest.mark.slow
def test_ratings_put_the_bots_in_order():
    rng, ratings = Random(0), dict.fromkeys(["random", "greedy", "hard"], Rating())
    for seed in range(90):
        pair = rng.sample(list(ratings), 2)
        game, bots = Game("vandatta", pair, seed=seed), list(map(make_bot, pair))
        while not game.game_over:
            if game.turn is None:
                game.next_round()
            else:
                game.move(bots[game.turn](game.view(game.turn), rng))
        places = [int(seat not in game.winners) for seat in range(2)]
        ratings.update(zip(pair, rate([ratings[level] for level in pair], places), strict=True))
    assert ratings["random"].mu < ratings["greedy"].mu < ratings["hard"].mu
