import json

from tests.support import record, run_eights
from tests.terminal.helpers import written

WON = record("6S", "9C", moves=["play 6S"], rounds=1, name="Ours")
LOST = record("6S 2C", "9S", moves=["play 6S", "play 9S"], extends="vandatta", rounds=1, call_at=0)


def test_finished_games_are_counted_by_game_bot_and_friend():
    for name, game in {
        "a": WON | {"bots": [None, "greedy"]},
        "b": LOST | {"bots": [None, "expert"]},
        "c": LOST | {"bots": [None, None]},
        "unfinished": record("6S 2C", "9C"),
        "damaged": "{",
    }.items():
        written(game, f"games/{name}.json")
    found = json.loads(run_eights("stats", "--json").stdout)
    won, lost = {"games": 1, "wins": 1, "losses": 0}, {"games": 1, "wins": 0, "losses": 1}
    assert (found["games"], found["wins"], found["by_game"]["Ours"]) == (3, 1, won)
    assert (found["by_bot"], found["by_friend"]) == (
        {"greedy": won, "expert": lost},
        {"East": lost},
    )
    shown = run_eights("stats", "--name", "east").stdout
    assert "North [####################] played 1, won 1, lost 0" in shown


def test_with_no_games_it_says_so():
    assert "no finished game" in run_eights("stats").stdout
