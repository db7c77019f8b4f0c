import json
import os

import pytest

import eights
from eights import EightsError, RecordError
from eights.engine.record import MAX_RECORD_BYTES, from_record, parse_record, to_record
from eights.engine.rules.settings import GAME_KEYS
from tests.support import position, record


def changed(*, first_round=None, **keys):
    written = record("2H 9S", "KC") | keys
    if first_round:
        written["rounds"][0] |= first_round
    return written


def two_rounds(first):
    return first | {"rounds": first["rounds"] * 2}


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ([], "must be a JSON object"),
        ({}, "'format' is missing"),
        ({"format": 2}, "format 2, which needs a newer eights"),
        (changed(format=True), "'format' must be a whole number"),
        (changed(rules={"hand": 0}), "rules.hand: must be a whole number"),
        (changed(rules={"extends": "ours.toml"}), "rules.extends: There is no preset"),
        (changed(players=["North"]), "for 2 to 7 players, not 1"),
        (changed(players=["North", 3]), "'players[1]' must be text"),
        (changed(players=["North", " "]), "needs a name"),
        (changed(players=list("ABC")), "Round 1: There are 3 players but 2 hands"),
        (changed(bots=["greedy"]), "bots: needs a level"),
        (changed(first_round={"stock": ["XR"]}), "Round 1: XR is not in this game's deck"),
        (changed(first_round={"dealer": -1}), "Round 1: The dealer must be a seat"),
        (changed(first_round={"pile": []}), "Round 1: The pile needs a top card"),
        (changed(first_round={"stock": ["2H"]}), "Round 1: 2H appears 2 times"),
        (changed(first_round={"stock": ["1H"]}), "Round 1: '1H' is not a card"),
        (changed(first_round={"stock": "2H"}), "Round 1: 'stock' must be a list"),
        (changed(first_round={"setup": {"drew": [7]}}), "Round 1: The setup names a seat"),
        (changed(first_round={"moves": ["play 2H", 3]}), "Round 1, move 2: A move must be text"),
        (changed(first_round={"setup": {"drew": [0] * 5001}}), "'setup.drew' has too many"),
        (changed(first_round={"moves": ["fold"]}), "Round 1, move 1: 'fold' is not a move"),
        (record("2H", ""), "Round 1: East is still in the game but holds no card"),
        (record("2S", "KC", pile="4C 6H", stock="", moves=["draw"]), "move 1: This move needs a"),
        (
            record("2S", "KC", pile="4C 6H", stock="", reshuffles=["6H"], moves=["draw"]),
            "move 1: The reshuffle for this move is not the pile",
        ),
        (two_rounds(record("2H", "KC")), "Round 1 is not over"),
        (two_rounds(record("2H", "KC", rounds=1, moves=["play 2H"])), "Round 2: The game is over"),
        (
            two_rounds(record("2H", "KC", "2C", target=5, eliminate=True, moves=["play 2H"])),
            "Round 2: East is out of the game but holds cards",
        ),
    ],
)
def test_a_wrong_record_names_the_place_and_the_reason(written, words):
    with pytest.raises(RecordError) as caught:
        from_record(written)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "not valid JSON"),
        (b'extends = "vandatta"', "This is a rules file"),
        (b"9" * 5000, "a number is too long"),
        (b'{"a": "\xe5"}', "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (MAX_RECORD_BYTES + 1), "at most 16 MB"),
    ],
    ids=["empty", "rules", "number", "latin-1", "deep", "large"],
)
def test_unreadable_bytes(data, words):
    with pytest.raises(RecordError, match=words):
        parse_record(data)


def test_case_marks_and_unknown_keys_do_not_matter():
    clean = record("2H 9S", "KC", moves=["play 2H"], extends="vandatta") | {"players": ["N", "E"]}
    typed = json.dumps(clean | {"comment": [1]}, indent=1).upper().replace("\n", "\r\n")
    assert to_record(from_record(parse_record(typed.encode("utf-8-sig")))) == to_record(
        from_record(clean)
    )


def test_a_name_cannot_steer_a_terminal_or_break_a_save(tmp_path):
    game = from_record(changed(players=["\x1b]0;x\x07", "Åsa \ud800"]))
    eights.save(game, tmp_path / "game.json")
    assert eights.load(tmp_path / "game.json").players == ("␛]0;x␇", "Åsa \ufffd")


def test_a_written_record_rests_on_no_preset():
    rules = to_record(position("2H", "KC", extends="vandatta"))["rules"]
    assert rules["extends"] == "none"
    assert set(rules) == {
        "extends",
        "cards",
        *(k.name for k in GAME_KEYS.values() if not k.omit_default),
    }


def test_an_unfinished_round_can_be_left_out():
    game = position("2H", "KC", moves=["play 2H"])
    game.next_round()
    assert len(to_record(game, finished_only=True)["rounds"]) == 1


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path, game = tmp_path / "game.json", position("2H 9S", "KC")
    eights.save(game, path)
    before = path.read_bytes()
    game.move("play 2H")

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(EightsError, match=r"game\.json: No space left"):
        eights.save(game, path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])
