import json
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from eights import Move, Rules
from eights.analysis.hints import hint
from eights.analysis.judging import judge
from eights.analysis.review import review
from eights.bots import memory
from eights.bots.positions import rows_of
from eights.bots.search import estimates_from, open_chances, try_out
from eights.engine.cards import STANDARD_DECK
from eights.engine.game import rounds_of
from eights.engine.record import from_record, replay, to_record
from tests.support import played_by, position, record, run_eights

REST = " ".join(card for card in STANDARD_DECK if card not in ["8C", "2H", "4S", "KC", "QC", "6H"])
SHORT = Rules.preset("vandatta").changed({"rounds": 2})


def last_round(own, rival, *moves):
    """A one-round game of Vandatta with the rest of the deck in the stock."""
    stock = [card for card in STANDARD_DECK if card not in f"{own} {rival} 6H".split()]
    return record(own, rival, stock=" ".join(stock), moves=moves, extends="vandatta", rounds=1)


def test_a_thrown_away_win_is_found():
    [judged] = review(last_round("6S 6C 6D", "KH 2S", "draw")).moves
    assert (judged.seat, judged.move, judged.mistake, judged.chance) == (0, 1, True, 1)
    assert (sorted(judged.best.cards), judged.best.call) == (["6C", "6D", "6S"], True)
    assert judged.loss > 0.05
    assert judged.reason == "It goes out."


def test_a_forgotten_call_is_found():
    [judged] = review(last_round("6S 6C", "KH 2S", "play 6S 6C")).moves
    assert judged.mistake
    assert judged.loss > 0.3
    assert "last turn" in judged.reason


def test_another_way_to_win_is_no_mistake():
    [judged] = review(last_round("6S 6C 6D", "KH", "play 6D 6S 6C call")).moves
    assert (judged.best, judged.loss, judged.mistake) == (judged.played, 0, False)


def test_a_forced_move_is_not_judged():
    assert review(record("2S", "KC", moves=["draw"])).moves == []


def test_a_judgement_does_not_depend_on_hidden_cards():
    first, second = (
        review(last_round("6S 6C 2H 8D", rival, "play 8D C")) for rival in ("KC QC", "3S 9D")
    )
    assert first.moves == second.moves
    assert first.chances != second.chances


@pytest.mark.slow
def test_expert_makes_almost_no_mistakes_and_random_makes_more():
    games = [played_by(["expert", "random"], SHORT, seed) for seed in range(3)]
    moves = [judged for game in games for judged in review(to_record(game)).moves]
    experts, randoms = ([j.mistake for j in moves if j.seat == seat] for seat in (0, 1))
    assert len(experts) > 40
    assert sum(experts) <= 0.03 * len(experts)
    assert sum(randoms) > sum(experts) + 5


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["crazy-eights", "vandatta"])
def test_the_charts_chances_come_true_about_as_often_as_they_say(preset):
    """In games of one round, where no later round hides a chance that is too sure."""
    rules, rng, said, happened = Rules.preset(preset).changed({"rounds": 1}), Random(0), [], []
    for seed in range(350):
        game = played_by(rng.choices(["random", "greedy", "hard", "expert"], k=2), rules, seed, 0)
        picked = rng.sample(range(len(rounds_of(game)[0].history)), 3)
        for number, step in enumerate(replay(to_record(game))):
            if number in picked:
                table, seen = rounds_of(step)[-1], memory.Memory(step.view(step.turn))
                said.append(open_chances(seen, table.hands, table.stock, rng, 0.15)[0])
                happened.append((0 in game.winners) / len(game.winners))
    said, happened = np.array(said), np.array(happened)
    for low, high in pairwise([0, 0.15, 0.35, 0.5, 0.65, 0.85, 1]):
        band = (low <= said) & (said <= high)
        assert happened[band].mean() == pytest.approx(said[band].mean(), abs=0.1)
    is_certain = np.abs(said - 0.5) > 0.49
    assert np.mean(np.abs(said - happened)[is_certain] > 0.5) < 0.03


def test_a_win_that_needs_one_line_of_play_is_not_charted_as_certain():
    [start] = review(last_round("6S 6C 6D", "KS")).chances
    assert 0.6 < start.chances[0] < 0.99


def test_each_event_is_read_once_for_each_seat(monkeypatch):
    """Reading a round again for every move would make a long game's review quadratic."""
    game, read, real = played_by(["greedy"] * 2, SHORT, 1), [], memory.read_events
    monkeypatch.setattr(memory, "read_events", lambda *call: (read.append(call[2]), real(*call)))
    review(to_record(game))
    ends = [step.view(s) for step in replay(to_record(game)) if step.round_over for s in (0, 1)]
    assert 0 < sum(map(len, read)) <= sum(len(rows_of(view)) for view in ends)


def test_the_chart_runs_from_the_deal_to_the_winner_with_progress():
    game, calls = played_by(["greedy"] * 3, SHORT, 1), []
    found = review(to_record(game), progress=lambda *call: calls.append(call))
    assert (found.chances[0].round, found.chances[0].move) == (1, 0)
    assert all(sum(at.chances) == pytest.approx(1, abs=0.01) for at in found.chances)
    assert [seat for seat in range(3) if found.chances[-1].chances[seat]] == list(game.winners)
    assert calls == [(done, len(calls)) for done in range(1, len(calls) + 1)]


@pytest.mark.slow
def test_the_command(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(last_round("6S 6C", "KH 2S", "play 6S 6C")))
    [entry] = json.loads(run_eights("review", path, "--json").stdout)["moves"]
    assert (entry["played"], entry["best"][-4:]) == ("play 6S 6C", "call")
    told = run_eights("review", path).stdout
    assert "North: 1 mistake in 1 choice" in told
    assert "Held:   6♣ 6♠ on 6♥" in told
    assert "0% accuracy" in told and "eights replay FILE --at 1.1" in told


def test_a_replay_starts_just_before_a_given_move(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(last_round("6S 2C 3C", "KH 2S", "play 6S", "play 2S", "play 2C")))
    told = run_eights("replay", path, "--at", "1.3").stdout
    assert "Move 1" not in told and "Move 2" in told and "Move 3" in told
    assert "no move '2.1'" in run_eights("replay", path, "--at", "2.1").stderr


def test_a_slip_counts_in_its_round_when_the_game_is_all_but_decided():
    view = replace(position("8C 4S", "KC QC", stock=REST, target=500).view(0), scores=(0, 450))
    judged = judge(memory.Memory(view), Move.parse("play 8C D"), Random(0))
    assert (str(judged.best), judged.kind) == ("play 8C S", "wrong_naming")
    assert judged.loss < 0.02 < 0.1 < judged.round_loss


def test_moves_out_of_turn_are_not_judged_but_the_call_that_was_caught_is():
    rules = {"call_at": 1, "call_when": "reaching", "missed_call": "caught", "rounds": 1}
    game = record("2H 4S", "KC QC", stock=REST, moves=["play 2H", "1: catch"], **rules)
    assert [(judged.move, judged.kind) for judged in review(game).moves] == [(1, "missed_call")]


def test_a_hinted_draw_that_pays_only_if_followed_up_is_no_mistake():
    hands = "AS 9H AH AD KC 4C", "AC 8S 4D KH JS"
    view = from_record(last_round(*hands)).view(0)
    assert str(hint(view, Random(0)).move) == "draw"
    moves = [Move.parse("play 9H"), Move.parse("draw")]
    best, other = estimates_from(moves, try_out(memory.Memory(view), moves, Random(0), 1).game)
    assert best.move == moves[0] and best.chance - other.chance > 5 * other.error > 0
    [judged] = review(last_round(*hands, "draw")).moves
    assert (judged.best, judged.mistake) == (judged.played, False)
