import json
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from eights import Game, IllegalMoveError, Move
from eights.analysis.hints import hint, round_options
from eights.analysis.reasons import in_words, reasons_for
from eights.bots import make_bot
from tests.support import (
    position,
    random_game,
    random_play,
    record,
    run_eights,
    with_hidden_cards_exchanged,
)

VANDATTA = {"extends": "vandatta"}
AMERICAN = {"extends": "american-8"}
COLOURS = {"extends": "four-colours"}
SEVENS_SWAP = {"cards": {"7": {"hands": "swap"}}}
RIVAL = "KC QC JC 10C"


def reason_for(view, move, instead_of=None):
    return in_words(reasons_for(view, move, instead_of))


@pytest.mark.parametrize(
    ("hands", "details", "move", "words"),
    [
        (("2S", RIVAL), {}, "draw", "no other move"),
        (("6S 6C", RIVAL), VANDATTA, "play 6S 6C call", "It goes out."),
        (("6S 6C 2D 3S", RIVAL), VANDATTA, "play 6S 6C call", "sheds 2 cards at once"),
        (("8C 2H 3S", "KC"), {}, "play 8C S", "East is down to 1 card, and this sheds 50 points."),
        (("8C 2H 3S", RIVAL), {}, "play 2H", "keeps the 8 of clubs"),
        (("8C 2S", RIVAL), VANDATTA, "draw", "keeps the 8 of clubs"),
        (("3H 2H 9S", RIVAL), VANDATTA, "draw", "time to collect stacks"),
        (("8C 2H", RIVAL), VANDATTA, "draw", "2 of hearts, the only card that can go out"),
        (("2H 3H", RIVAL), AMERICAN, "play 2H", "East will owe 2 cards."),
        (("QH 3H", RIVAL, "2S"), AMERICAN, "play QH", "East will miss a turn."),
        (("AH 3H", RIVAL, "2S"), AMERICAN, "play AH", "South moves next and not East."),
        (("3S", RIVAL), {"countdown": 3, "draw_by_choice": True}, "play 3S H", "next level"),
        (("JS", "KC"), {"extends": "mau-mau", "without": []}, "play JS H call", "score by 2"),
        (
            ("AH 9H", RIVAL),
            {"extends": "prsi", "without": []},
            "play AH",
            "East will have to answer it or miss a turn.",
        ),
        (
            ("JC JH 4S 5S", "2S JS 9S"),
            {"extends": "switch", "pile": "6C", "moves": ["play JC", "play JS"]},
            "play JH",
            "It cancels a debt of 10 cards.",
        ),
        (("7H 2H 3S 4S", "KC"), SEVENS_SWAP, "play 7H swap 1", "trades a hand of 3 for 1 card"),
        (
            ("JH 7S 9C", RIVAL),
            {"extends": "makao"},
            "play JH demand 7",
            "It demands 7s, and leaves",
        ),
        (("6S 7S 8S 2D", RIVAL), {"runs": True}, "play 6S 7S", "sheds 2 cards at once"),
        (("XB 3H 2S", RIVAL), COLOURS, "play 3H", "It keeps the Wild +4"),
        (
            ("XB 3H 2S", RIVAL),
            COLOURS | {"moves": ["play XB S"]},
            "challenge",
            "North holds 2 cards",
        ),
        (("2H", "KC"), VANDATTA, "draw", "Going out now would catch the others with only 1 card"),
        (
            ("2H 8C 3S 4S", RIVAL),
            {"stock": "2D 5D", "moves": ["play 2H", "draw", "play 2D"]},
            "play 8C H",
            "East drew on hearts.",
        ),
    ],
)
def test_reasons(hands, details, move, words):
    game = position(*hands, **details)
    assert words in reason_for(game.view(game.turn), Move.parse(move))


def test_a_card_that_could_not_be_played_next_is_no_reason_to_name_its_suit():
    view = position("AD 8H", RIVAL, pile="2H", **VANDATTA).view(0)
    assert "to follow with" not in reason_for(view, Move.parse("play 8H D call"))


def test_advice_not_to_go_out_in_a_lost_last_round_says_why():
    view = replace(position("2H", "KC", **VANDATTA).view(0), round=5, scores=(11, 5))
    assert "while still 6 points behind" in reason_for(view, Move.parse("draw"))


def test_a_reason_tells_the_advised_move_from_the_one_played():
    view = position("8C 2H 6S 3S 4S", RIVAL).view(0)
    advised, other, wild = map(Move.parse, ("play 6S", "play 2H", "play 8C S"))
    assert reason_for(view, advised, other).startswith("It leaves 2 cards in spades")
    assert "wild" not in reason_for(view, advised, other)
    assert "keeps the 8 of clubs" in reason_for(view, advised, wild)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["vandatta", "crazy-eights", "pesten", "prsi"])
def test_nearly_every_hint_has_a_reason(preset):
    codes, seed = [], 0
    while len(codes) < 200:
        game, rng = Game(preset, ["North", "South"], seed=(seed := seed + 1)), Random(seed)
        while (seat := game.turn) is not None:
            advice = hint(view := game.view(seat), rng, effort=0)
            codes += [advice.reasons[0].code] * (len(view.legal_moves()) > 1)
            game.move(make_bot("greedy")(view, rng) if seat else advice.move)
    assert codes.count("reason.none") <= 0.03 * len(codes)


def test_a_suit_played_since_is_no_longer_a_reason():
    moves = ["play 2H", "draw", "pass", "play 3H", "play KH"]
    view = position("2H 3H 8C 3S 4S", "KH QC JC", moves=moves, **VANDATTA).view(0)
    assert "drew on" not in reason_for(view, Move.parse("play 8C H"))


@pytest.mark.parametrize("seed", range(8))
def test_a_hint_is_legal_and_blind_to_hidden_cards(seed):
    for game in islice(random_play(random_game(seed), Random(seed)), 0, 40, 4):
        if game.turn is not None:
            view = game.view(game.turn)
            twin = with_hidden_cards_exchanged(game, game.turn, Random(seed)).view(game.turn)
            found = hint(view, Random(1), effort=0.05)
            assert view.refusal(found.move) is None
            assert found == hint(twin, Random(1), effort=0.05)
            assert all(reason_for(view, move).endswith(".") for move in view.legal_moves()[:20])


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(IllegalMoveError, match="North's turn"):
        hint(position("2H", "KC").view(1), Random())


def test_a_seat_that_could_catch_is_told_to():
    rules = {"call_at": 1, "call_when": "reaching", "missed_call": "caught"}
    game = position("2H 3S", "KH 4S", "QC", moves=["play 2H"], **rules)
    assert hint(game.view(2), Random())[:2] == (
        Move.parse("2: catch"),
        "North missed the call, and will draw 3 cards.",
    )
    assert hint(game.view(1), Random(), effort=0).reason.startswith("First catch North")


def test_a_hint_gives_the_next_best_moves_and_says_when_they_are_about_equal():
    close = hint(position("2H 3H KS", RIVAL, stock="4D 5D 9D", rounds=1).view(0), Random(0))
    assert close.reason.endswith("The first two are about equal.")
    view = position("8C 4H", "2C 3C 4S 5S 7C 9S", rounds=1).view(0)
    clear = hint(view, Random(0))
    assert clear.move == clear.options[0].move == make_bot("expert")(view, Random(0))
    assert f"play 4♥ ({clear.options[0].chance:.0%})" in clear.reason
    assert "equal" not in clear.reason


def test_round_options_go_by_the_round_however_the_game_stands():
    view = replace(position("8C 4S", "KC QC").view(0), scores=(0, 99))
    best, *others = round_options(view, Random(0), 0.2)
    assert str(best.move) == "play 8C S"
    assert len(others) == 3
    assert all(best.chance - other.chance > 5 * other.error for other in others)


def test_a_reason_is_neither_repeated_nor_true_of_a_better_move_too():
    view = position("5H 9H 3S 4C", "KC").view(0)
    assert reason_for(view, Move.parse("play 9H")).count("sheds 9 points") == 1
    assert "points" not in reason_for(view, Move.parse("play 5H"))
    view = position("3H 2H 9S 4C 5C 7C JD", "KC QC JC", **VANDATTA).view(0)
    assert "time to collect" not in reason_for(view, Move.parse("draw"))


def test_the_command_reports_every_file(tmp_path):
    (tmp_path / "over.json").write_text(json.dumps(record("2H", "KC", moves=["play 2H"])))
    (tmp_path / "on.json").write_text(json.dumps(record("2H 9H", "KC")))
    result = run_eights("hint", "over.json", "on.json", "--bot", "greedy", "--json", cwd=tmp_path)
    assert result.returncode == 1
    assert list(map(json.loads, result.stdout.splitlines())) == [
        {"file": "over.json", "error": "The round is over, so nobody is to move."}
        | {"code": "hint.round_over", "params": {}},
        {"file": "on.json", "move": "play 9H"},
    ]
