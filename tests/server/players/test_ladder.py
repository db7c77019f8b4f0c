"""Rated games against the bots."""

import pytest

from eights import presets
from eights.bots import LEVELS
from eights.client import join
from eights.server.players import ladder
from tests.server.clients import HTTP, ok, refusal, sql
from tests.server.players.people import Person, give_rating


@pytest.mark.parametrize("preset", presets.NAMES)
def test_every_game_has_a_rating_for_each_level(preset):
    ratings = [ladder.bot_rating(preset, level).mu for level in LEVELS]
    assert ratings[0] < ratings[1] == 25 < min(ratings[2:])


def test_a_game_against_a_bot_starts_at_once_and_leaving_it_loses(server):
    north = Person.new(server, "North")
    match = north.queue("vandatta", bot="hard")
    table = north.seat(match).view()["table"]
    assert (table["rated"], table["stage"], table["seats"][1]["bot"]) == (True, "playing", "hard")
    assert north.queue("vandatta", bot="easy")["table"] == match["table"]
    ok(north.seat(match).act("leave"))
    standing = north.get("ladder?preset=vandatta")
    assert standing["you"]["rating"] < 1500 and standing["next"] == "random"
    assert [bot["games"] for bot in standing["bots"]] == [0, 0, 1, 0, 0]
    assert north.get()["ratings"]["vandatta"]["against"] == "bots"


def test_a_bot_is_a_level_and_plays_one_person(server):
    north = Person.new(server, "North")
    assert refusal(north.ask("POST", "queue", preset="vandatta", bot="cmd:ls"))[0] == 422
    assert refusal(north.ask("POST", "queue", preset="vandatta", bot="hard", players=3))[0] == 422


@pytest.mark.slow
def test_bots_move_nobody_on_the_peoples_board_and_programs_have_their_own(
    server, tmp_path, monkeypatch
):
    def board(**query):
        listed = HTTP.get(f"{server.url}/api/leaderboard", params={"preset": "black-jack", **query})
        return [(each["name"], each["at_least"]) for each in ok(listed)["players"]]

    north = Person.new(server, "North")
    give_rating(server, north, "black-jack", 20)
    ok(north.ask("PATCH", listed=True))
    before, member = board(), north.seat(north.queue("black-jack", bot="easy"))
    ok(member.act("leave"))
    assert north.get()["ladder"]["black-jack"]["games"] == 1
    assert board() == before == [("North", 1308)]

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    for _ in range(2):
        join(server.url, "medium", name="Climber", rated="British Black Jack", against="easy")
    sql(
        server.database,
        "UPDATE ratings SET sigma = 5 WHERE preset = 'black-jack/bots' AND games = 2",
    )
    assert [name for name, _ in board(programs=True)] == ["Climber"]
    assert board() == before
