import json

import pytest

from eights import Rules, RulesError, presets
from eights.analysis.balance import balance
from eights.analysis.intervals import mean_interval, share_interval
from eights.engine.cards import RANKS
from tests.support import run_eights


def every_card(**keys):
    return dict.fromkeys(RANKS, keys)


def report(players=2, **keys):
    return balance(Rules.from_dict(keys), players).to_dict()


@pytest.mark.slow
@pytest.mark.parametrize("preset", presets.ORIGINAL)
def test_the_first_four_presets_raise_no_warning(preset):
    rules = Rules.preset(preset)
    for players in range(2, rules.max_players + 1):
        assert balance(rules, players).warnings == []


@pytest.mark.parametrize(
    "keys",
    [
        {"cards": every_card(finish="blocked")},
        {"cards": every_card(finish="draws"), "max_moves": 10_000, "rounds": 1000, "target": 0},
        {"max_moves": 1},
    ],
)
def test_rounds_that_cannot_end_are_found(keys):
    found = report(**keys)
    assert found["blocked_share"] == 1
    assert "Rounds never end" in found["warnings"][0]
    json.dumps(found, allow_nan=False)


def test_rounds_that_seldom_end_are_told_from_those_that_never_do():
    assert "Rounds rarely end" in report(max_moves=20)["warnings"][0]


def test_a_game_longer_than_the_budget_is_reported_as_a_lower_bound():
    found = report(cards=every_card(finish="draws"), max_moves=10_000, rounds=1000, target=0)
    rounds = found["figures"]["rounds_per_game"]
    assert (found["games_played"], rounds["low"], rounds["high"]) == (0, rounds["value"], 1000)
    assert any("No game finished" in warning for warning in found["warnings"])


@pytest.mark.parametrize("players", [2, 4])
def test_a_first_mover_who_always_wins_is_found(players):
    found = report(players, cards=every_card(wild=True, again=True))
    assert found["win_share_by_position"] == [1] + [0] * (players - 1)
    assert "moves first has a large edge" in found["warnings"][0]


def test_a_milder_edge_is_found():
    assert "moves first has a large edge" in report(hand=1, match_by="colour")["warnings"][0]


def test_the_report_stands_beside_the_nearest_preset():
    found = report(9, extends="vandatta", max_players=9, rounds=2)
    assert found["preset"]["name"] == "Vandatta"
    assert found["figures"]["rounds_per_game"] == {"value": 2, "low": 2, "high": 2}
    assert found["preset"]["figures"]["rounds_per_game"]["value"] == 5
    assert found["figures"]["skill"]["low"] > 1 / 9
    for histogram in found["histograms"].values():
        assert len(histogram["edges"]) == len(histogram["shares"]) + 1
        assert sum(histogram["shares"]) == pytest.approx(1) == sum(histogram["preset_shares"])


def test_a_table_that_cannot_be_dealt_is_refused():
    with pytest.raises(RulesError, match="no card to turn up"):
        report(4, hand=15)


def test_intervals_against_textbook_values():
    assert share_interval(81, 263) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)
    assert share_interval(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert mean_interval([9, 11] * 50) == pytest.approx((10, 9.803, 10.197), abs=1e-3)


@pytest.mark.slow
def test_the_command():
    options = ("balance", "--rules", "vandatta", "--players", 3, "--set", "name=[b]Ours")
    assert "[b]Ours for 3 players" in run_eights(*options).stdout
    assert len(json.loads(run_eights(*options, "--json").stdout)["win_share_by_position"]) == 3
