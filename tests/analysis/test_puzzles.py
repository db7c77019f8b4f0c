"""Puzzles are true, whatever is hidden, and take every answer that works."""

import json
from datetime import date, timedelta
from itertools import islice
from random import Random

import pytest

from eights import Move, Rules
from eights.analysis.hints import round_options
from eights.analysis.puzzles import finding, go_out
from eights.analysis.puzzles.progress import Progress
from eights.analysis.puzzles.puzzle import Attempt, Puzzle
from eights.engine.game import rounds_of
from eights.engine.record import from_record
from tests.support import position, record, run_eights, with_hidden_cards_exchanged

HANDS = {"pile": "6S", "extends": "vandatta", "stock": "3D 4D 5D"}


@pytest.mark.parametrize("game", ["vandatta", "pesten", "black-jack", "mau-mau"])
def test_a_go_out_solution_works_whatever_is_hidden(game):
    puzzle = finding.find(Rules.preset(game), Random(1), ["go-out"])
    original = from_record(puzzle.record, seed=0)
    seat = original.turn
    for seed in range(10):
        twin = with_hidden_cards_exchanged(original, seat, Random(seed))
        for move in puzzle.solution:
            assert twin.turn == seat and move.startswith("play")
            twin.move(move)
        assert seat in rounds_of(twin)[-1].out


def test_what_greedy_would_start_is_no_puzzle():
    assert go_out.puzzle_line(position("6H 6C", "2C 3C", **HANDS)) is None
    assert go_out.puzzle_line(position("AS 9S 9H", "2C 3C", **HANDS)) is None
    # Greedy starts with its long suit, and the 6 ends its turn.
    line = go_out.puzzle_line(position("AS AH 6H", "2C 3C", **HANDS))
    assert list(map(str, line)) == ["play AS call", "play AH call", "play 6H call"]


def test_a_line_that_a_hidden_card_could_cut_into_is_no_puzzle():
    hands, rules = ("AS AH 6H", "2C 3C"), HANDS | {"cut_in": True}
    assert go_out.puzzle_line(position(*hands, **rules))
    assert go_out.puzzle_line(position(*hands, **rules, two_decks_from=2)) is None


@pytest.mark.parametrize(
    ("moves", "status"),
    [
        (["play AS", "play 9S 9H 9C call"], "solved"),
        (["play AS", "play 9S 9C 9H call"], "solved"),
        (["play AS"], "playing"),
        (["play AS", "play 9S 9C 9H"], "failed"),
        (["play 9S 9H 9C call"], "failed"),
        (["draw"], "failed"),
    ],
)
def test_any_line_that_works_solves_it(moves, status):
    attempt = Attempt(Puzzle("go-out", record("AS 9S 9H 9C", "2C 3C", **HANDS), [], 1, []))
    for move in moves:
        attempt.move(Move.parse(move))
    assert attempt.status == status


@pytest.mark.slow
def test_a_best_move_stays_best_on_deals_that_did_not_choose_it():
    for puzzle in islice(finding.several(Rules.preset("crazy-eights"), Random(2)), 4):
        game = from_record(puzzle.record, seed=0)
        twin = with_hidden_cards_exchanged(game, game.turn, Random(0))
        best, second, *_ = round_options(twin.view(game.turn), Random(99), 4)
        assert (puzzle.kind, puzzle.solution) == ("best-move", [str(best.move)])
        assert best.chance - second.chance > 0.06
        assert "% of such rounds" in str(puzzle.explanation()[0])


@pytest.mark.slow
def test_only_a_missed_solution_is_a_mistake():
    def puzzle(*moves):
        played = record("AS AH 6H", "2C 3C", moves=moves, **HANDS)
        return finding.from_mistakes(played, [0], Random(0))

    assert puzzle("play AS call", "play AH", "play 6H") is None
    missed = puzzle("play 6H call")
    assert (missed.solution[0], missed.record["players"]) == ("play AS call", ["South", "Bot 1"])


def test_a_streak_needs_every_day_and_counts_each_once():
    days = [date(2026, 12, 30) + timedelta(later) for later in range(5)]
    progress = Progress().after_daily(days[0]).after_daily(days[1]).after_daily(days[1])
    assert [progress.streak(day) for day in days[1:4]] == [2, 2, 0]
    assert progress.after_daily(days[3]).days == 1


def test_the_level_follows_first_tries():
    progress, levels = Progress(), []
    for is_solved in (False, True, True, True, True, True, True, False, False):
        progress = progress.after_first_try(is_solved=is_solved)
        levels.append(progress.level)
    assert levels == [1, 1, 2, 2, 3, 3, 3, 2, 1]


@pytest.mark.slow
def test_the_command_prints_puzzles_and_takes_answers(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    printed = run_eights("puzzles", "--rules", "vandatta", "--count", 2, "--seed", 1, "--json")
    kinds = [json.loads(line)["kind"] for line in printed.stdout.splitlines()]
    assert kinds == ["go-out", "best-move"]
    daily = ("puzzles", "--rules", "vandatta", "--daily")
    solution = json.loads(run_eights(*daily, "--json").stdout)["solution"]
    solved = run_eights(*daily, input="\n".join(["nonsense", *solution, ""]))
    assert "Solved!" in solved.stdout and "Your streak is 1 day." in solved.stdout
