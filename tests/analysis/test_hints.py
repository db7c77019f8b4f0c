import json
from itertools import islice
from random import Random

import pytest

from eights import IllegalMoveError, Move
from eights.analysis.hints import hint, reason_for
from tests.support import (
    position,
    random_game,
    random_play,
    record,
    run_eights,
    with_hidden_cards_exchanged,
)

VANDATTA = {"extends": "vandatta"}
RIVAL = "KC QC JC 10C"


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
        (("2H 3H", RIVAL), {"extends": "american-8"}, "play 2H", "East will owe 2 cards."),
        (
            ("2H 8C 3S 4S", RIVAL),
            {"stock": "2D 5D", "moves": ["play 2H", "draw", "play 2D"]},
            "play 8C H",
            "East drew on hearts.",
        ),
    ],
)
def test_reasons(hands, details, move, words):
    assert words in reason_for(position(*hands, **details).view(0), Move.parse(move))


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


def test_the_command_reports_every_file(tmp_path):
    (tmp_path / "over.json").write_text(json.dumps(record("2H", "KC", moves=["play 2H"])))
    (tmp_path / "on.json").write_text(json.dumps(record("2H 9H", "KC")))
    result = run_eights("hint", "over.json", "on.json", "--bot", "greedy", "--json", cwd=tmp_path)
    assert result.returncode == 1
    assert list(map(json.loads, result.stdout.splitlines())) == [
        {"file": "over.json", "error": "The round is over, so nobody is to move."},
        {"file": "on.json", "move": "play 9H"},
    ]
