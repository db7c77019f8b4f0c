from collections import Counter
from random import Random

import pytest

from eights import EightsError
from eights.bots import level_named, make_bot
from tests.support import position

VANDATTA = {"extends": "vandatta"}


@pytest.mark.parametrize(
    ("hand", "rules", "move"),
    [
        pytest.param("8C 2H KS", {}, "play 2H", id="keeps a wild"),
        pytest.param("KH 6S 2S", {}, "play 6S", id="longest suit"),
        pytest.param("KH 6S 8S", {}, "play 6S", id="wilds count towards a suit"),
        pytest.param("2H 9H", {}, "play 9H", id="more points"),
        pytest.param("6S 6D", {}, "play 6D", id="first suit"),
        pytest.param("KH JH", {}, "play JH", id="first rank"),
        pytest.param("8C 2S 3S KD", {}, "play 8C S", id="names its longest suit"),
        pytest.param("8S 2S KD", {}, "play 8S D", id="names the first suit on a tie"),
        pytest.param("8S", {}, "play 8S C", id="names clubs with nothing left"),
        pytest.param("2S", {}, "draw", id="draws"),
        pytest.param("XR 8S 2D", {"jokers": 2}, "play 8S D", id="a joker has no suit"),
        pytest.param("XB XR 2D", {"jokers": 2}, "play XR", id="the red joker first"),
        pytest.param("3H 3S 4S 6D", {"countdown": 3}, "play 6D", id="keeps its level's cards"),
        pytest.param("9S 9C 2H", {"cards": {"9": {"anywhere": True}}}, "play 2H", id="anywhere"),
        pytest.param("9S 9C 9H 2S 3S 4S", VANDATTA, "play 9H 9C 9S", id="stacks in suit order"),
        pytest.param("9S 9H 2S", VANDATTA, "play 9H 9S call", id="calls"),
        pytest.param(
            "9S 9C 9H",
            VANDATTA | {"cards": {"9S": {"finish": "blocked"}}},
            "play 9H 9C call",
            id="leaves a last card that is illegal",
        ),
        pytest.param(
            "9S 9C 9H",
            {"stacking": True, "cards": {"9C": {"stack": False}}},
            "play 9H 9S",
            id="leaves a card that does not stack",
        ),
    ],
)
def test_greedy(hand, rules, move):
    assert str(make_bot("greedy")(position(hand, "KC", **rules).view(0), Random())) == move


def test_random_picks_a_card_uniformly_and_plays_it_alone():
    view, rng = position("6S 6C 8D KS", "KC", **VANDATTA).view(0), Random(0)
    moves = [make_bot("random")(view, rng) for _ in range(3000)]
    counts = Counter(move.cards for move in moves)
    assert set(counts) == {("6S",), ("6C",), ("8D",)}
    assert all(900 < count < 1100 for count in counts.values())
    assert {move.suit for move in moves} == {None, *"CDHS"}


def test_levels_go_by_either_name():
    assert [level_named(name) for name in ("Easy", " MEDIUM ", "hard")] == [
        "random",
        "greedy",
        "hard",
    ]
    with pytest.raises(EightsError, match="Did you mean 'greedy'"):
        level_named("gredy")
