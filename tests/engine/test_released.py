"""Games as earlier releases wrote and told them. Never regenerate the files."""

import json
from pathlib import Path

import pytest

from eights import Game, Rules
from eights.engine.record import from_record, to_record
from eights.text.how_to_play import how_to_play
from eights.text.narration import narrate

FILES = sorted(Path(__file__).with_name("released").glob("*/games.jsonl"))
GAMES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]
pytestmark = pytest.mark.parametrize("then", GAMES, ids=range(len(GAMES)))


def test_a_record_plays_as_before_and_is_written_back_the_same(then):
    game = from_record(then["record"])
    assert to_record(game) == then["record"]
    position = game.view(0).position()
    assert {key: position[key] for key in then["position"]} == then["position"]


def test_a_seed_gives_the_same_deal(then):
    record = then["record"]
    game = Game(Rules.from_dict(record["rules"]), record["players"], seed=then["seed"])
    assert to_record(game)["rounds"][0]["stock"] == record["rounds"][0]["stock"]


def test_the_english_is_the_same(then):
    view = from_record(then["record"]).view(0)
    assert [narrate(event, view.rules, view.players, 0) for event in view.events] == then["log"]
    assert [list(section) for section in how_to_play(view.rules)] == then["how_to_play"]
