"""The race, on made-up moves whose true chances are known."""

import numpy as np
import pytest

from eights.bots.race import race

BUDGET = 1_000_000


def run(chances, priors, trials, seed=0, seeded=(), late_after=np.inf):
    """The finish, and how often each move was tried, when the budget pays for so many trials."""
    rng, tried = np.random.default_rng(seed), np.zeros(len(chances), int)

    def trial(running, budget):
        deals = max(4, int(trials * budget / BUDGET / len(running)))
        tried[running] += deals
        return (rng.random((deals, len(running))) < np.array(chances)[running]).astype(float)

    is_seeded = np.isin(range(len(chances)), seeded)
    return race(
        np.array(priors, float), is_seeded, trial, BUDGET, lambda: tried.sum() > late_after
    ), tried


def winners(*details):
    return [run(*details, seed=seed)[0].outcomes.argmax() for seed in range(100)]


def test_enough_trials_overturn_a_wrong_prior():
    assert winners([0.4, 0.4, 0.6], [0, 0.05, 0.3], 5000).count(2) >= 95


def test_a_few_noisy_trials_do_not_overturn_a_right_one():
    assert winners([0.5, *[0.47] * 7], [0, *[0.06] * 7], 500).count(0) >= 90


def test_no_budget_goes_on_trials_too_few_to_matter():
    finish, tried = run([0.5, 0.5], [0, 0.02], 100)
    assert tried.tolist() == [4, 0]
    assert finish.outcomes[0] >= finish.outcomes[1]


def test_a_hopeless_move_drops_out_early():
    _, tried = run([0.5, 0.5, 0.2], [0, 0, 0.1], 20_000)
    assert 0 < tried[2] < tried[1] / 2


def test_a_seeded_move_is_measured_even_where_the_prior_sees_no_gap():
    finish, _ = run([1, 0.4], [0, 0], 4000, seeded=[1])
    assert finish.outcomes.tolist() == [1, pytest.approx(0.4, abs=0.15)]
    assert finish.errors[0] == 0 < finish.errors[1] < 0.1


def test_the_favourite_wins_where_nothing_is_at_stake():
    finish, _ = run([0, 0, 0], [0, 0.01, 0.2], 5000)
    assert finish.outcomes.argmax() == 0
    assert finish.outcomes.tolist() == pytest.approx([0, 0, 0])


def test_a_favourite_that_always_loses_is_replaced():
    assert set(winners([0, 0.3], [0, 0.3], 5000)) == {1}


def test_a_move_that_was_never_tried_does_not_tie_with_the_winner():
    finish, tried = run([0, 0, 0.9], [0, 0.06, 0.3], 200, seeded=[2])
    assert tried[1] == 0
    assert finish.outcomes[1] < finish.outcomes[2] - 0.1


def test_a_race_that_runs_late_stops_and_says_so():
    whole, all_tried = run([0.5, 0.5], [0, 0.02], 20_000)
    cut, tried = run([0.5, 0.5], [0, 0.02], 20_000, late_after=1000)
    assert (whole.is_complete, cut.is_complete) == (True, False)
    assert tried.sum() < all_tried.sum() / 2
