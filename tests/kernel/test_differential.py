"""The kernel against the engine, move by move, on random house rules and the same cards."""

from collections import Counter
from itertools import islice
from random import Random
from typing import Literal

import pytest

from eights import Game, Rules, RulesError, presets
from eights.bots import make_bot
from eights.bots.memory import Memory
from eights.bots.positions import uncompiled_position
from eights.engine.cards import RANKS, SUITS, in_order
from eights.engine.game import rounds_of
from eights.kernel.compiling import entry_point
from eights.kernel.rules.codes import CARD, cards_in
from eights.kernel.rules.effects import level_of
from eights.kernel.rules.matching import can_draw, can_pass, playable_cards
from eights.kernel.rules.tables import tables_for, uncompiled_tables_for
from eights.kernel.simulation.bulk import play_bulk
from tests.kernel.support import random_mirror, turns
from tests.support import NAMES, any_move


@entry_point
def options(rules, position):
    cards = playable_cards(rules, position)
    can_play, level = cards != 0, level_of(position, position.seat)
    return cards, can_draw(rules, position, can_play), can_pass(rules, position, can_play), level


def seats_in(bits):
    return tuple(seat for seat in range(10) if bits >> seat & 1)


def assert_same_position(mirror):
    game, ours = mirror.game, mirror.position
    theirs = rounds_of(game)[-1]
    assert mirror.hands() == tuple(theirs.hands)
    assert ours["size"][: len(theirs.hands)].tolist() == list(map(len, theirs.hands))
    assert [CARD[code] for code in ours["stock"][: ours["stock_end"]].tolist()] == theirs.stock[
        ::-1
    ]
    assert tuple(cards_in(int(ours["pile"]), int(ours["pile_twice"]))) == in_order(theirs.pile[:-1])
    assert CARD[ours["top"]] == theirs.pile[-1]
    assert tuple(ours["totals"][: len(game.scores)]) == game.scores
    assert bool(ours["is_over"]) == game.round_over
    assert ours["went_out"] == (-1 if theirs.went_out is None else theirs.went_out)
    if turn := theirs.turn:
        assert (ours["seat"], ours["drawn"]) == (theirs.seat, len(theirs.drawn))
        assert (ours["debt"], ours["halted"]) == theirs.owed
        assert (*SUITS, None)[ours["suit"]] == theirs.match.suit
        assert ours["backwards"] == (theirs.direction < 0)
        assert seats_in(ours["called"]) == tuple(s for s, has in enumerate(theirs.called) if has)
        cards, *others = options(mirror.tables, ours)
        assert tuple(cards_in(cards)) == turn.playable
        assert others == [turn.can_draw, turn.can_pass, turn.level]


@pytest.mark.parametrize(
    "seeds", [range(110), pytest.param(range(110, 400), marks=pytest.mark.slow)]
)
def test_any_legal_move_leaves_the_kernel_and_the_engine_in_the_same_position(seeds):
    seen = Counter()
    for seed in seeds:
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
    rare = """missed_call finish debt effect reshuffled reversed skipped again passes reshuffles
        moves halted cancelled level"""
    assert all(seen[key] for key in rare.split()), seen


def test_the_kernel_refuses_a_key_or_a_value_that_it_does_not_know():
    class WithRuns(Rules):
        runs: bool = True

    class WithPlaces(Rules):
        scoring: Literal["places"] = "places"

    for newer, key in ((WithRuns, "runs"), (WithPlaces, "scoring")):
        with pytest.raises(RulesError, match=f"{key}: .* cannot play"):
            tables_for.__wrapped__(newer(), 2)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["greedy", "hard"])
def test_a_compiled_policy_makes_the_move_that_its_bot_makes_from_a_view(level):
    bot = make_bot(level)
    for seed in range(1000, 1070):
        mirror, rng = random_mirror(seed, [level])
        for game in islice(turns(mirror), 120):
            expected = bot(game.view(game.turn), rng)
            mirror.move()
            assert rounds_of(game)[-1].history[-1][1] == expected


def test_a_view_gives_back_the_kernels_public_position():
    public = """pile pile_twice top suit fits seat backwards debt halted drawn called dry_passes
        idle_reshuffles moves round active playing size totals ruled_out chosen_suits kept
        level_cards stock_end""".split
    for seed in range(2000, 2025):
        (mirror, rng), memories = random_mirror(seed, ["hard"]), {}
        for game in islice(turns(mirror), 100):
            view = game.view(game.turn)
            if memory := memories.get((view.round, view.seat)):
                memory.update(view)
            else:
                memory = memories[view.round, view.seat] = Memory(view)
            plain = uncompiled_position(view, uncompiled_tables_for(view.rules, len(view.players)))
            for name in public():
                expected = mirror.position[name].tolist()
                assert memory.position[name].tolist() == expected, name
                found = getattr(plain, name)
                assert (found.tolist() if name == "ruled_out" else found) == expected, name
            mirror.move(any_move(game, rng))


@pytest.mark.slow
def test_compiled_policies_move_legally_and_a_bulk_run_reports_what_the_engine_saw():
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


@pytest.mark.slow
def test_the_kernel_deals_by_the_rules():
    for seed in range(4000, 4150):
        mirror, _ = random_mirror(seed, ["greedy"])
        rules, dealer = mirror.game.rules, None
        for played in rounds_of(mirror.finish()):
            deal, starter = played.deal, rules.card(played.deal.pile[0]).starter
            cards = [card for part in (*deal.hands, deal.pile, deal.stock) for card in part]
            assert in_order(cards) == in_order(rules.deck * rules.decks(len(deal.hands)))
            assert starter != "returned"
            extra = {
                len(deal.hands[s]) - rules.hand_size(len(played.active)) for s in played.active
            }
            assert extra == {int(starter == "all-draw")} or (extra <= {0, 1} and not deal.stock)
            if dealer is not None:
                assert deal.dealer == min(played.active, key=lambda seat: (seat <= dealer, seat))
            dealer = deal.dealer


@pytest.mark.slow
@pytest.mark.parametrize("preset", presets.NAMES)
def test_compiled_random_play_lasts_as_long_as_the_engines(preset):
    """A biased shuffle or choice would show here, where moves cannot be compared one by one."""
    rules, bot, rng = Rules.preset(preset).changed({"rounds": 1}), make_bot("random"), Random(0)
    lengths = []
    while len(lengths) < 300 and sum(lengths) < 20_000:
        game = Game(rules, NAMES[:2], seed=len(lengths))
        while not game.round_over:
            game.move(bot(game.view(game.turn), rng))
        lengths.append(len(rounds_of(game)[0].history))
    compiled = play_bulk(rules, ["random"] * 2, 20_000, move_budget=2_000_000)["moves"]
    margin = 3.5 * compiled.std() / len(lengths) ** 0.5
    assert sum(lengths) / len(lengths) == pytest.approx(compiled.mean(), abs=margin)


def test_a_move_budget_bounds_a_run_whose_rounds_never_end():
    endless = Rules.from_dict({"call_at": 0, "cards": {r: {"finish": "draws"} for r in RANKS}})
    facts = play_bulk(endless, ["greedy"] * 2, 10**9, move_budget=10_000)
    assert facts["blocked"].all()
    assert 10_000 <= facts["moves"].sum() < 10_000 + endless.max_moves


def test_a_game_may_span_two_batches():
    facts = play_bulk(Rules.preset("vandatta"), ["greedy"] * 2, 2000)
    assert facts["game"].tolist() == [game for game in range(2000) for _ in range(5)]
