import pytest

from eights import Game, RulesError
from eights.engine.names import bot_name, player_name, unique_name


@pytest.mark.parametrize(
    "name", ["", " ", "\u200b", "\u3164", "\u2800", "\ufe0f\u200d", "\u0301", "\u00ad \u2060"]
)
def test_a_name_must_show_something(name):
    with pytest.raises(RulesError):
        player_name(name)


@pytest.mark.parametrize("name", ["Åsa", "李", "👩\u200d👧", "?", "می\u200cنا"])
def test_other_names_are_kept_as_they_are_written(name):
    assert player_name(name) == name


@pytest.mark.parametrize(
    ("taken", "name"),
    [
        ("South", "south"),
        ("South", "South\u200b"),
        ("South", "So\u00aduth"),
        ("South", "\u0405\u043euth"),
        ("South", "\uff33outh"),
        ("Far East", "Far \u00a0East"),
        ("Ren\u00e9", "Rene\u0301"),
        ("Ian", "lan"),
        ("Ian", "\u0406an"),
        ("\u0412\u0435\u0440\u0430", "\u0432\u0435\u0440\u0430"),
    ],
)
def test_names_that_read_alike_are_told_apart(taken, name):
    assert unique_name(name, [taken]) == f"{name} 2"
    assert unique_name(name, [taken, f"{taken} 2"]) == f"{name} 3"


@pytest.mark.parametrize(("taken", "name"), [("Asa", "Åsa"), ("Eli", "Ell"), ("李", "王")])
def test_names_that_differ_get_no_number(taken, name):
    assert unique_name(name, [taken]) == name


def test_the_longest_name_has_room_for_its_number():
    assert unique_name("N" * 60, ["N" * 60]) == "N" * 57 + " 2"


def test_a_bot_gets_the_first_free_number():
    assert bot_name(["North", "bot 1", "Bot 3"]) == "Bot 2"


def test_a_stored_game_keeps_names_that_a_new_seat_would_not_get():
    assert Game("vandatta", ["\u200b", "South", "south"]).players[0] == "\u200b"
