"""The kernel against the engine, move by move, on random house rules and the same cards."""

from collections import Counter
from itertools import islice
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from eights import Game, Rules, RulesError, presets
from eights.bots import make_bot, out_of_turn
from eights.bots.memory import Memory
from eights.bots.positions import uncompiled_position
from eights.engine.cards import RANKS, SUITS, in_order
from eights.engine.game import rounds_of
from eights.kernel.compiling import entry_point
from eights.kernel.keys import PLAYED_FIELDS
from eights.kernel.records import uncompiled
from eights.kernel.rules import tables
from eights.kernel.rules.codes import CARD, CODE, RANK_CODE, cards_in
from eights.kernel.rules.effects import level_of
from eights.kernel.rules.matching import (
    can_challenge,
    can_cut_in,
    can_draw,
    can_pass,
    further_cards,
    playable_cards,
)
from eights.kernel.rules.tables import tables_for, uncompiled_tables_for
from eights.kernel.simulation.bulk import play_bulk
from tests.kernel.support import random_mirror, turns
from tests.support import NAMES, any_move


@entry_point
def options(rules, position):
    cards = playable_cards(rules, position)
    can_play, level = cards != 0, level_of(position, position.seat)
    draws, passes = can_draw(rules, position, can_play), can_pass(rules, position, can_play)
    return cards, draws, passes, level, can_challenge(rules, position)


@entry_point
def more_options(rules, position, card):
    """The seats that could cut in, and the cards that could follow this one in a play."""
    turn, cutters = position.seat, 0
    for seat in range(rules.players):
        position.seat = seat
        cutters |= (seat != turn and can_cut_in(rules, position)) << seat
    position.seat = turn
    return cutters, further_cards(rules, position, card)


def seats_in(bits):
    return tuple(seat for seat in range(10) if bits >> seat & 1)


def plain(value):
    """The numbers of a record, or of its uncompiled copy."""
    if isinstance(value, np.void):
        value = uncompiled(value)
    if isinstance(value, SimpleNamespace):
        return {name: plain(field) for name, field in vars(value).items()}
    return np.asarray(value).tolist()


def assert_same_position(mirror):
    game, ours = mirror.game, mirror.position
    theirs, seats = rounds_of(game)[-1], len(game.players)
    assert mirror.hands() == tuple(theirs.hands)
    assert ours.hands["length"][:seats].tolist() == list(map(len, theirs.hands))
    assert [CARD[code] for code in ours.stock[: ours.stock_end].tolist()] == theirs.stock[::-1]
    assert tuple(cards_in(*ours.pile.tolist())) == in_order(theirs.pile[:-1])
    assert CARD[ours.top] == theirs.pile[-1]
    assert tuple(ours.totals[:seats]) == game.scores
    assert bool(ours.is_over) == game.round_over
    assert ours.out[: ours.number_out].tolist() == list(theirs.out)
    if turn := theirs.turn:
        assert (ours.seat, ours.drawn) == (theirs.seat, len(theirs.drawn))
        assert (ours.debt, ours.halted) == theirs.owed[:2]
        assert ours.demand == RANK_CODE[theirs.match.demand]
        assert seats_in(ours.exposed) == (() if theirs.exposed is None else (theirs.exposed,))
        assert ours.waits[: len(theirs.waits)].tolist() == theirs.waits
        assert (*SUITS, None)[ours.suit] == theirs.match.suit
        assert ours.backwards == (theirs.direction < 0)
        assert seats_in(ours.called) == tuple(s for s, has in enumerate(theirs.called) if has)
        cards, *others = options(mirror.tables, ours)
        assert tuple(cards_in(cards)) == turn.playable
        assert others == [turn.can_draw, turn.can_pass, turn.level, turn.owed.can_challenge]
        cutters, further = more_options(mirror.tables, ours, CODE[turn.hand[0]])
        expected = [seat for seat in theirs.in_round if theirs.out_of_turn(seat).cut_in_card]
        assert list(seats_in(cutters)) == expected
        left = Counter(turn.hand[1:])
        assert [card for card in cards_in(further) if left[card]] == turn.next_cards(turn.hand[0])


def compared_game(seed):
    """A whole game of any legal moves, with the two positions compared at each."""
    mirror, rng = random_mirror(seed)
    for game in turns(mirror):
        assert_same_position(mirror)
        winners = mirror.move(any_move(game, rng))
        assert seats_in(winners) == game.winners
        if game.round_over:
            assert_same_position(mirror)
    return mirror


@pytest.mark.parametrize("seed", range(400, 412))
def test_any_legal_move_leaves_the_kernel_and_the_engine_in_the_same_position(seed):
    compared_game(seed)


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(110), range(110, 400)], ids=str)
def test_the_kernel_and_the_engine_agree_in_games_that_reach_every_rare_rule(seeds):
    seen = Counter()
    for mirror in map(compared_game, seeds):
        game = mirror.game
        events = [event for played in rounds_of(game) for event in played.events]
        plays = [event.cards for event in events if event.kind == "played"]
        seen["run"] += any(cards[0].rank != cards[-1].rank for cards in plays)
        seen["places"] += any(len(played.out) > 1 for played in rounds_of(game))
        seen["partners"] += game.rules.partners
        seen["copies"] += bool(mirror.tables.deck.four_times)
        seen.update(key for event in events for key in (event.kind, event.reason))
    # The sample is worth something only if it reaches the rare rules.
    rare = """missed_call finish debt effect reshuffled reversed skipped again passes reshuffles
        moves halted cancelled level cut_in demanded caught bluff honest swap move waited out
        run places partners copies"""
    assert not [key for key in rare.split() if not seen[key]]


@pytest.mark.parametrize(
    ("field", "written", "key"),
    [
        ("stacking", {"stacking": True}, "stacking"),
        ("scoring_wins", {"scoring": "wins"}, "scoring"),
        ("skip", {"cards": {"Q": {"skip": True}}}, "skip"),
    ],
)
def test_the_kernel_refuses_a_key_or_a_value_that_no_step_plays(monkeypatch, field, written, key):
    monkeypatch.setattr(tables, "PLAYED_FIELDS", PLAYED_FIELDS - {field})
    assert tables_for.__wrapped__(Rules.preset("crazy-eights"), 2).deck_size == 52
    with pytest.raises(RulesError, match=f"{key}: .* cannot play"):
        tables_for.__wrapped__(Rules.from_dict(written), 2)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["greedy", "hard"])
def test_a_compiled_policy_makes_the_move_that_its_bot_makes_from_a_view(level):
    bot = make_bot(level)
    for seed in range(1000, 1070):
        mirror, rng = random_mirror(seed, [level])
        for game in islice(turns(mirror), 120):
            offers = (out_of_turn(level, game.view(seat), rng) for seat in game.movers.may)
            expected = next(filter(None, offers), None) or bot(game.view(game.turn), rng)
            mirror.move()
            assert rounds_of(game)[-1].moves[-1] == expected


def seen_by(seat, position, players):
    public = """pile top suit fits seat backwards debt halted drawn called exposed demand player
        just_played dry_passes idle_reshuffles moves round_number active in_round playing totals
        waits kept bluffers level_cards stock_end number_out"""
    facts = {name: plain(getattr(position, name)) for name in public.split()}
    hands = [plain(hand) for hand in position.hands[:players]]
    for holder, hand in enumerate(hands):
        hand["known_to"] = hand["known_to"][seat]
        if holder != seat:
            del hand["cards"]
    return facts, hands


@pytest.mark.parametrize(
    "seeds", [range(2000, 2005), pytest.param(range(2005, 2025), marks=pytest.mark.slow)], ids=str
)
def test_a_view_gives_back_all_that_a_compiled_policy_may_read(seeds):
    for seed in seeds:
        (mirror, rng), memories = random_mirror(seed, ["hard"]), {}
        for game in islice(turns(mirror), 100):
            view, players = game.view(game.turn), len(game.players)
            if memory := memories.get((view.round, view.seat)):
                memory.update(view)
            else:
                memory = memories[view.round, view.seat] = Memory(view)
            in_python = uncompiled_position(view, uncompiled_tables_for(view.rules, players))
            expected = seen_by(view.seat, mirror.position, players)
            assert seen_by(view.seat, memory.position, players) == expected
            assert seen_by(view.seat, in_python, players) == expected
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
            assert in_order(cards) == in_order(rules.fresh_deck(len(deal.hands)))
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
