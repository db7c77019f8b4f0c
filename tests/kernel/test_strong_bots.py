"""What `hard`, `expert` and `master` do, and what the search's figures mean."""

import time
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import numpy as np
import pytest

from eights import Game, IllegalMoveError, Move, Rules, presets
from eights.bots import decide, make_bot, search
from eights.bots.memory import Memory
from eights.engine.cards import STANDARD_DECK
from eights.engine.game import rounds_of
from eights.kernel.layout import Position
from eights.kernel.records import blank, uncompiled
from eights.kernel.rules.tables import uncompiled_tables_for
from eights.kernel.search.pace import pace_of
from eights.kernel.search.win_probability import fill_chances
from eights.kernel.simulation.bulk import play_bulk
from tests.support import NAMES, position, random_game, random_play

strong = pytest.mark.parametrize("level", ["hard", "expert", "master"])
MANY = "2C 3C 4S 5S 7C 9S"


def move_of(level, game):
    return str(make_bot(level)(game.view(game.turn), Random(0)))


def evaluate(view, *details, **options):
    return search.evaluate(Memory(view), *details, **options).estimates


def chances(game):
    view, current = game.view(game.turn), rounds_of(game)[-1]
    if view.round_over:
        return search.chances_after_round(view)
    return search.open_chances(Memory(view), current.hands, current.stock, Random(0))


@strong
def test_a_wild_card_is_kept_for_last(level):
    assert move_of(level, position("8C 4H", MANY)) == "play 4H"


@strong
def test_points_are_shed_when_a_rival_is_about_to_go_out(level):
    assert move_of(level, position("KH 2H 3S 2D 5C 9C", "QS")) == "play KH"


@strong
def test_a_card_that_cannot_finish_is_not_left_for_last(level):
    stock = " ".join(card for card in STANDARD_DECK if card not in "8C 4H 2C 3C 4S 6H")
    game = position("8C 4H", "2C 3C 4S", stock=stock, extends="vandatta")
    # The three moves are within three points, which one search may not tell apart.
    moves = [str(make_bot(level)(game.view(0), Random(seed))) for seed in range(9)]
    assert moves.count("play 4H call") <= 2


@strong
def test_an_ace_and_a_stack_go_out_in_one_turn(level):
    game = position("AH 4H 4S", "2C", extends="vandatta", rounds=1)
    assert move_of(level, game) == "play AH call"
    game.move("play AH call")
    assert move_of(level, game) == "play 4H 4S call"


@strong
def test_the_suit_that_a_rival_drew_on_is_used_against_it(level):
    moves = ["play 9H", "draw", "play 9S"]
    game = position("9H 8C 3H 3D", "2C", stock="9S 4D 5D JC QC", moves=moves)
    assert move_of(level, game) == "play 8C H"


@pytest.mark.parametrize(("number", "move"), [(3, "play 10H call"), (5, "draw")])
def test_expert_puts_off_going_out_when_that_loses_the_game_and_not_for_a_few_points(number, move):
    stock = " ".join(card for card in STANDARD_DECK if card not in ("6H", "10H", "4D"))
    view = position("10H", "4D", stock=stock, extends="vandatta").view(0)
    behind, bot = replace(view, scores=(11, 5), round=number), make_bot("expert")
    assert {str(bot(behind, Random(seed))) for seed in range(10)} == {move}


def test_a_certain_win_reads_one_and_a_forgotten_call_throws_it_away():
    view = position("4H 4S", "2C", extends="vandatta", rounds=1).view(0)
    forgetful = Move.parse("play 4H 4S")
    estimates = evaluate(view, Random(0), include=[forgetful])
    assert estimates[0] == (Move.parse("play 4H 4S call"), 1.0, 0.0)
    assert {move: chance for move, chance, _ in estimates}[forgetful] < 0.7
    moves = [estimates[0].move, forgetful]
    trials = search.try_out(Memory(view), moves, Random(0), 0.1)
    for outcomes in trials:  # In a game of one round, winning either is the same.
        best, worse = search.estimates_from(moves, outcomes)
        assert best.chance - worse.chance > 0.3 > 10 * worse.error > 0


def test_a_stack_in_another_order_gets_the_same_figures():
    view = position("4H 4S 4C 4D KS", "2C 3C", stock="3D 5D", extends="vandatta").view(0)
    orders = [Move.parse("play 4H 4C 4D 4S call"), Move.parse("play 4H 4D 4C 4S call")]
    figures = {move: rest for move, *rest in evaluate(view, Random(0), 0.1, include=orders)}
    assert figures[orders[0]] == figures[orders[1]]


def test_a_forced_move_has_a_chance_too():
    [(move, chance, error)] = evaluate(position("KS", MANY).view(0), Random(0), 0.1)
    assert (str(move), error) == ("draw", 0)
    assert 0 < chance < 1


def test_only_legal_moves_of_the_seat_to_move_are_judged():
    game = position("4H KS", MANY)
    with pytest.raises(IllegalMoveError, match="North's turn"):
        evaluate(game.view(1), Random(0))
    with pytest.raises(IllegalMoveError, match="does not match"):
        evaluate(game.view(0), Random(0), include=[Move.parse("play KS")])


@pytest.mark.slow
def test_search_picks_better_moves_than_its_network_does_alone():
    """Where the two differ, a run on fresh deals says which was right."""
    rules, gains = Rules.preset("mau-mau").changed({"rounds": 1}), []
    for seed in range(30):
        for game in islice(random_play(Game(rules, NAMES[:2], seed=seed), Random(seed)), 0, 20, 3):
            if not (view := game.view(game.turn)).playable:
                continue
            moves = [make_bot("expert", effort)(view, Random(0)) for effort in (0.5, 0)]
            if moves[0] != moves[1]:
                trials = search.try_out(Memory(view), moves, Random(1), 1, search.AS_EXPERT)
                gains.append(np.mean(trials.game[:, 0] - trials.game[:, 1]))
    assert len(gains) >= 10
    assert np.mean(gains) > 2 * np.std(gains, ddof=1) / len(gains) ** 0.5


def test_a_seed_fixes_the_search():
    view = position("4H 6S 8C KS", MANY).view(0)
    first, again, other = (evaluate(view, Random(seed), 0.1) for seed in (1, 1, 2))
    assert first == again != other


def test_open_chances_run_from_the_deal_to_the_end_of_the_game():
    game = position("4H", "KS QS", target=100)
    before = chances(game)
    game.move("play 4H")
    assert chances(game) == pytest.approx(before)
    assert 0.5 < before[0] == pytest.approx(1 - before[1])
    game = position("4H", "KS QS", target=20, moves=["play 4H"])
    assert chances(game) == [1.0, 0.0]


def test_a_table_too_big_to_deal_to_can_still_be_judged():
    game = position("4H 5H", "2C", "3C", "4C", hand=15)
    assert move_of("expert", game).startswith("play")


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("preset", [name for name in presets.NAMES if name != "countdown"])
def test_chances_between_rounds_come_true_about_as_often_as_they_say(preset, players):
    """Countdown has only one round."""
    rules = Rules.preset(preset)
    facts = play_bulk(rules, ["hard"] * players, 2400, seed=1)
    tables, pace = uncompiled_tables_for(rules, players), pace_of(rules, players)
    position, found, said, happened = uncompiled(blank(Position)), np.zeros(players), [], []
    for rounds in np.split(facts, np.flatnonzero(facts["winners"])[:-1] + 1):
        for number, totals in enumerate(rounds["points"].cumsum(axis=0)[:-1].tolist(), 1):
            active = [s for s in range(players) if not rules.eliminate or totals[s] < rules.target]
            position.totals, position.round_number = totals, number
            position.active = sum(1 << seat for seat in active)
            fill_chances(tables, position, 0, pace, found)
            said += found.tolist()
            winners = int(rounds["winners"][-1])
            happened += [(winners >> seat & 1) / winners.bit_count() for seat in range(players)]
    said, happened = np.array(said), np.array(happened)
    for low, high in pairwise([0, 0.2, 0.4, 0.6, 0.8, 1]):
        band = (low <= said) & (said <= high)
        if band.sum() > 200:
            assert happened[band].mean() == pytest.approx(said[band].mean(), abs=0.08)


@pytest.mark.parametrize("preset", presets.NAMES)
@pytest.mark.parametrize("pair", [("greedy", "random"), ("hard", "greedy")])
def test_each_compiled_level_beats_the_one_below(preset, pair):
    facts = play_bulk(Rules.preset(preset), pair, 3000, seed=2, move_budget=400_000)
    if preset in presets.ORIGINAL:
        assert np.mean(facts["first_out"] == 0) > 0.52
    assert np.sum(facts["winners"] == 1) > 1.1 * np.sum(facts["winners"] == 2)


@pytest.mark.slow
def test_even_a_hurried_expert_beats_random_play():
    bots, wins = [make_bot("expert", 0.03), make_bot("random")], 0
    for seed in range(40):
        game, rng = Game("vandatta", NAMES[:2], seed=seed), Random(seed)
        while (seat := game.turn) is not None:
            game.move(bots[seat](game.view(seat), rng))
        wins += rounds_of(game)[0].out == (0,)
    assert wins >= 28


def test_a_search_is_cut_short_only_by_its_deadline_and_says_so():
    view = position("4H 6S 8C KS", MANY).view(0)
    in_time = decide("expert", view, Random(0), time.time() + 600)
    assert in_time == (make_bot("expert")(view, Random(0)), True)
    assert decide("expert", view, Random(0), 0) == (make_bot("expert", 0)(view, Random(0)), False)
    assert not search.evaluate(Memory(view), Random(0), deadline=0).is_complete
    assert decide("hard", view, Random(0), 0).full_strength


@pytest.mark.slow
def test_expert_moves_legally_on_random_house_rules():
    bot = make_bot("expert", effort=0.001)
    for seed in range(5000, 5060):
        rng = Random(seed)
        for game in islice(random_play(random_game(seed), rng), 0, 300, 15):
            if not game.round_over:
                view = game.view(game.turn)
                assert view.refusal(bot(view, rng)) is None


@pytest.mark.slow
def test_open_chances_add_up_on_random_house_rules():
    for seed in range(12):
        for game in random_play(random_game(seed), rng := Random(seed)):
            if game.round_over or rng.random() < 0.02:
                assert sum(chances(game)) == pytest.approx(1)
