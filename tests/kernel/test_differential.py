"""The kernel against the engine, move by move, on random house rules and the same cards."""

from collections import Counter
from random import Random

import pytest
from numba import njit

from eights import Game, Rules, presets
from eights.bots import make_bot
from eights.bots.memory import Memory
from eights.engine.cards import STANDARD_DECK, SUITS, in_order
from eights.engine.game import rounds_of
from eights.kernel.rules.round import allowed, can_draw, can_pass
from eights.kernel.rules.tables import CARD, cards_in
from eights.kernel.simulation.bulk import play_bulk
from tests.kernel.support import random_mirror, turns
from tests.support import NAMES, any_move


@njit
def options(tables, positions):
    table, at = tables[0], positions[0]
    cards = at.hand[at.seat] & allowed(table, at)
    return cards, can_draw(table, at, cards != 0), can_pass(table, at, cards != 0)


def seats_in(bits):
    return tuple(seat for seat in range(10) if bits >> seat & 1)


def assert_same_position(mirror):
    game, at = mirror.game, mirror.at
    current = rounds_of(game)[-1]
    assert mirror.hands() == tuple(current.hands)
    assert list(at["size"][: len(current.hands)]) == list(map(len, current.hands))
    assert [CARD[code] for code in at["stock"][: at["stock_end"]]] == current.stock[::-1]
    assert tuple(cards_in(at["pile"], at["pile_twice"])) == in_order(current.pile[:-1])
    assert CARD[at["top"]] == current.pile[-1]
    assert tuple(at["totals"][: len(game.scores)]) == game.scores
    assert bool(at["is_over"]) == game.round_over
    assert at["went_out"] == (-1 if current.went_out is None else current.went_out)
    if turn := current.turn:
        assert (at["seat"], at["debt"], at["drawn"]) == (
            current.seat,
            current.owed.cards,
            current.drawn,
        )
        assert SUITS[at["suit"]] == (current.match.named or current.pile[-1].suit)
        assert at["backwards"] == (current.direction < 0)
        assert seats_in(at["called"]) == tuple(s for s, has in enumerate(current.called) if has)
        cards, *others = options(mirror.tables, mirror.positions)
        assert (tuple(cards_in(cards)), *others) == (turn.playable, turn.can_draw, turn.can_pass)


def test_any_legal_move_leaves_the_kernel_and_the_engine_in_the_same_position():
    seen = Counter()
    for seed in range(250):
        mirror, rng = random_mirror(seed)
        for game in turns(mirror):
            assert_same_position(mirror)
            winners = mirror.move(any_move(game, rng))
            assert seats_in(winners) == game.winners
            if game.round_over:
                assert_same_position(mirror)
        events = [event for played in rounds_of(game) for event in played.events]
        seen.update(key for event in events for key in (event.kind, event.reason))
    # The sample is worth something only if it reaches the rare rules.
    rare = (
        "missed_call finish debt effect reshuffled reversed skipped again passes reshuffles moves"
    )
    assert all(seen[key] for key in rare.split()), seen


@pytest.mark.parametrize("level", ["greedy", "hard"])
def test_a_compiled_bot_makes_the_move_that_it_makes_from_a_view(level):
    bot = make_bot(level)
    for seed in range(1000, 1050):
        mirror, rng = random_mirror(seed, [level])
        for game in turns(mirror):
            expected = bot(game.view(game.turn), rng)
            mirror.move()
            assert rounds_of(game)[-1].history[-1][1] == expected


def test_a_view_gives_back_the_kernels_public_position():
    public = """pile pile_twice top suit fits seat backwards debt drawn called dry_passes
        idle_reshuffles moves round active playing size totals ruled_out chosen_suits kept
        stock_end""".split
    for seed in range(2000, 2020):
        mirror, rng = random_mirror(seed, ["hard"])
        for game in turns(mirror):
            recalled = Memory(game.view(game.turn)).positions[0]
            for name in public():
                assert recalled[name].tolist() == mirror.at[name].tolist(), name
            mirror.move(any_move(game, rng))


def test_compiled_bots_move_legally_and_a_bulk_run_reports_what_the_engine_saw():
    for seed in range(3000, 3200):
        mirror, _ = random_mirror(seed)
        game = mirror.finish()  # The engine refuses any illegal move.
        facts = play_bulk(game.rules, game.bots, 1, seed=seed)
        assert seats_in(facts["winners"][-1]) == game.winners
        for fact, played, result in zip(facts, rounds_of(game), game.view(0).results, strict=True):
            assert (fact["moves"], fact["dealer"]) == (len(played.history), played.deal.dealer)
            assert fact["blocked"] == bool(played.blocked)
            assert tuple(fact["points"][: len(game.players)]) == result.points
            assert not any(event.kind == "missed_call" for event in played.events)


def test_the_kernel_deals_by_the_rules():
    for seed in range(4000, 4150):
        mirror, _ = random_mirror(seed, ["greedy"])
        rules, dealer = mirror.game.rules, None
        for played in rounds_of(mirror.finish()):
            deal, starter = played.deal, rules.card(played.deal.pile[0]).starter
            cards = [card for part in (*deal.hands, deal.pile, deal.stock) for card in part]
            assert in_order(cards) == in_order(STANDARD_DECK * rules.decks(len(deal.hands)))
            assert starter != "returned"
            extra = {
                len(deal.hands[s]) - rules.hand_size(len(played.active)) for s in played.active
            }
            assert extra == {int(starter == "all-draw")} or (extra <= {0, 1} and not deal.stock)
            if dealer is not None:
                assert deal.dealer == min(played.active, key=lambda seat: (seat <= dealer, seat))
            dealer = deal.dealer


@pytest.mark.parametrize("preset", presets.NAMES)
def test_compiled_random_play_lasts_as_long_as_the_engines(preset):
    """A biased shuffle or choice would show here, where moves cannot be compared one by one."""
    rules, bot, rng = Rules.preset(preset).changed({"rounds": 1}), make_bot("random"), Random(0)
    lengths = []
    for seed in range(300):
        game = Game(rules, NAMES[:2], seed=seed)
        while not game.round_over:
            game.move(bot(game.view(game.turn), rng))
        lengths.append(len(rounds_of(game)[0].history))
    compiled = play_bulk(rules, ["random"] * 2, 20_000)["moves"]
    assert sum(lengths) / 300 == pytest.approx(compiled.mean(), abs=3.5 * compiled.std() / 300**0.5)


def test_a_move_budget_bounds_a_run_whose_rounds_never_end():
    endless = Rules.from_dict(
        {"call_at": 0, "cards": {r: {"finish": "draws"} for r in STANDARD_DECK}}
    )
    facts = play_bulk(endless, ["greedy"] * 2, 10**9, move_budget=10_000)
    assert facts["blocked"].all()
    assert 10_000 <= facts["moves"].sum() < 10_000 + endless.max_moves


def test_a_game_may_span_two_batches():
    facts = play_bulk(Rules.preset("vandatta"), ["greedy"] * 2, 2000)
    assert facts["game"].tolist() == [game for game in range(2000) for _ in range(5)]
