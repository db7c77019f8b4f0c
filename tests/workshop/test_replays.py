import json
from random import Random

import psutil
import pytest

from eights.engine.errors import RecordError
from eights.engine.game import rounds_of
from eights.engine.record import MAX_RECORD_BYTES, from_record, to_record
from eights.server.workshop import jobs, replays
from tests.server.clients import HTTP
from tests.server.process import serve
from tests.support import random_game, random_play
from tests.workshop.games import passing_game, thrown_away_win


def page(record, start=0):
    return json.loads(replays.page(json.dumps(record).encode(), start))


def review(api, content):
    return [json.loads(line) for line in api.post("review", content=content).text.splitlines()]


@pytest.mark.parametrize("seed", range(10))
def test_the_steps_show_every_hand_as_the_game_had_it(seed):
    game = random_game(seed)
    positions = [
        ([list(hand) for hand in rounds_of(game)[-1].hands], game.turn, list(game.scores))
        for _ in random_play(game, Random(seed))
    ]
    steps = [
        step
        for start in range(0, len(positions), replays.PAGE)
        for step in page(to_record(game), start)["steps"]
    ]
    assert [(step["hands"], step["turn"], step["scores"]) for step in steps] == positions
    assert all(step["lines"] for step in steps)


def test_a_long_game_comes_a_page_at_a_time():
    first, second = page(passing_game(400)), page(passing_game(400), replays.PAGE)
    assert (len(first["steps"]), len(second["steps"])) == (1000, 200)
    assert first["moves"] == [2] * 400
    assert second["steps"][0]["lines"] == ["North passes."]


def test_an_absurd_deal_does_not_swell_the_answer():
    record = thrown_away_win()
    record["rounds"][0]["setup"] = {"cuts": [[0, "2C"]] * 500}
    assert len(page(record)["steps"][0]["lines"]) <= 40


def test_past_their_limits_replay_and_review_point_to_the_commands(monkeypatch):
    monkeypatch.setattr(replays, "MAX_STEPS", 6)
    assert len(page(passing_game(2))["steps"]) == 6
    with pytest.raises(RecordError, match="Use 'eights replay'"):
        page(passing_game(3))
    monkeypatch.setattr(jobs, "MAX_REVIEWED_STEPS", 6)
    with pytest.raises(RecordError, match="Use 'eights review'"):
        jobs.game_review(json.dumps(passing_game(3)).encode(), print)


def test_a_games_link_holds_the_same_game(api):
    code = api.post("replay", json=thrown_away_win()).json()["code"]
    linked = api.post("unpack", json={"code": code}).json()
    assert linked == to_record(from_record(thrown_away_win()))


@pytest.mark.slow
def test_a_replay_does_not_wait_for_the_kernel(tmp_path):
    with serve(tmp_path) as server:
        assert HTTP.post(f"{server.url}/api/workshop/replay", json=thrown_away_win()).is_success
        [worker] = psutil.Process(server.process.pid).children()
        assert not [part.path for part in worker.memory_maps() if "numba" in part.path]


def test_a_review_reports_progress_and_then_the_thrown_away_win(api):
    *progress, result = review(api, json.dumps(thrown_away_win()))
    assert progress == [{"done": done, "total": 3} for done in (1, 2, 3)]
    [mistake] = result["mistakes"]
    assert (mistake["seat"], mistake["played"]) == (0, "play 6♠")
    assert sorted(mistake["cards"]) == ["6C", "6S"]
    assert result["chances"][-1]["chances"] == [0, 1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('{"format": 2}', "needs a newer eights"),
        (json.dumps(thrown_away_win()).replace("play 9S", "play \\ud800"), "Round 1, move 2"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_record_is_refused_with_the_cause(api, content, message):
    response = api.post("replay", content=content)
    assert response.status_code == 422
    assert message in response.json()["detail"]
    assert review(api, content) == [response.json()]


def test_a_record_may_be_as_large_as_on_the_command_line(api):
    content = json.dumps(thrown_away_win()).ljust(MAX_RECORD_BYTES)
    assert len(api.post("replay", content=content).json()["steps"]) == 3
    for route in ("replay", "review"):
        response = api.post(route, content=content + " ")
        assert response.status_code == 413 and "at most 16 MB" in response.json()["detail"]
