"""Contracts that hold for any rules under any legal play."""

import json
import pickle
from collections import Counter
from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eights import IllegalMoveError, Move, Rules, View, presets
from eights.engine.cards import ALL_CARDS, SUITS, in_order
from eights.engine.game import recent_view, rounds_of
from eights.engine.moves import CALL, CATCH, CHALLENGE, DRAW, PASS
from eights.engine.record import from_record, to_record
from eights.engine.rules.file import format_rules, parse_rules
from eights.text.how_to_play import how_to_play
from eights.text.narration import narrate, reckoning, verdict
from tests.support import random_game, random_play, random_table, with_hidden_cards_exchanged

seeds = st.integers(0, 2**32)


def positions(seed):
    return random_play(random_game(seed), Random(seed))


def everything_seen(game):
    return [game.view(seat) for seat in (None, *range(len(game.players)))]


@pytest.mark.slow
@given(seeds)
def test_no_card_is_made_or_lost(seed):
    for game in positions(seed):
        current = rounds_of(game)[-1]
        cards = [*current.stock, *current.pile, *(card for hand in current.hands for card in hand)]
        assert Counter(cards) == Counter(game.rules.fresh_deck(len(game.players)))


@given(seeds)
def test_there_is_always_a_move_and_every_round_ends(seed):
    for game in positions(seed):
        assert bool(game.legal_moves()) != game.round_over
        assert len(rounds_of(game)[-1].history) <= game.rules.max_moves
    assert game.winners


def outline(move):
    """What is left of a move when its call and its middle order are ignored."""
    cards = move.cards[:1], in_order(move.cards[1:-1]), move.cards[1:][-1:]
    return move.kind, *cards, move.suit, move.demand, move.swap


def accepted_moves(view):
    """Found by the check alone. A play is tried with more cards if some ending makes it legal."""
    accepted = {move for move in (DRAW, PASS, CHALLENGE, CATCH, CALL) if not view.refusal(move)}
    plays = [(card,) for card in {*view.hand, *ALL_CARDS[::9]}]
    for cards in plays:
        rule = view.rules.card(cards[-1])
        swaps = (None, *range(len(view.players))) if rule.hands == "swap" else (None, 0)
        endings = product((None, *SUITS), {None, "7", *rule.demand}, swaps)
        tried = (Move("play", cards, suit, False, *rest) for suit, *rest in endings)
        if legal := {move for move in tried if not view.refusal_message(move)}:
            accepted |= legal
            plays += [(*cards, card) for card in set(view.hand)]
    return accepted


@pytest.mark.slow
@given(seeds)
def test_the_list_and_the_check_agree(seed):
    for game in islice(positions(seed), 0, 60, 2):
        must, may = game.movers
        for seat in () if game.round_over else {must, *may, 0}:
            view = game.view(seat)
            if len(view.hand) <= (6 if view.rules.runs or view.rules.stacking else 20):
                accepted = set(map(outline, accepted_moves(view)))
                assert Counter(map(outline, view.legal_moves())) == Counter(accepted)
                assert bool(accepted) == (seat in (must, *may))


@given(seeds)
def test_a_refused_move_changes_nothing(seed):
    rng = Random(seed)
    for game in islice(positions(seed), 30):
        move = rng.choice(
            [DRAW, PASS, Move("play", tuple(rng.sample(ALL_CARDS, rng.randint(1, 2))))]
        )
        if refusal := game.view(game.turn).refusal(move):
            before = to_record(game), everything_seen(game)
            try:
                game.move(move)
            except IllegalMoveError as error:
                assert game.game_over or str(error) == refusal
            assert (to_record(game), everything_seen(game)) == before


@given(seeds, st.integers(1, 600))
def test_a_record_replays_to_the_same_position(seed, length):
    *_, game = islice(positions(seed), length)
    again = from_record(json.loads(json.dumps(to_record(game))))
    assert everything_seen(again) == everything_seen(game)
    assert to_record(again) == to_record(game)


@given(seeds, st.integers(1, 200))
def test_no_view_depends_on_a_hidden_card(seed, length):
    *_, game = islice(positions(seed), length)
    for seat in (None, 0, game.turn):
        twin = with_hidden_cards_exchanged(game, seat, Random(seed))
        assert twin.view(seat) == game.view(seat)
        assert twin.view(seat).to_dict() == game.view(seat).to_dict()
        whole = game.view(seat)
        assert recent_view(twin, seat, 3) == replace(whole, history=(), events=whole.events[3:])
        assert twin.view(seat).legal_moves() == game.view(seat).legal_moves()


@given(seeds, st.integers(1, 200))
def test_a_view_comes_back_from_json_with_its_legal_moves(seed, length):
    *_, game = islice(positions(seed), length)
    for view in everything_seen(game):
        again = View.from_dict(json.loads(json.dumps(view.to_dict())))
        assert (again, again.legal_moves()) == (view, view.legal_moves())


@given(seeds)
def test_everything_that_happens_has_words(seed):
    *_, game = positions(seed)
    view = game.view(0)
    sentences = [
        narrate(event, view.rules, view.players, 0, spoken=seed % 2) for event in view.events
    ]
    sentences += [*reckoning(view), verdict(view)]
    sentences += [line for section in how_to_play(game.rules) for line in section.sentences]
    assert all(line[0] == line[0].upper() and line.endswith((".", "!")) for line in sentences)
    assert not any("None" in line for line in sentences)


@given(seeds, st.sampled_from(presets.NAMES))
def test_rules_survive_being_written_out(seed, preset):
    rules, _ = random_table(Random(seed))
    assert Rules.from_dict(rules.to_dict()) == rules == pickle.loads(pickle.dumps(rules))
    again = parse_rules(format_rules(rules, preset).encode())
    assert again.model_dump(exclude={"cards"}) == rules.model_dump(exclude={"cards"})
    assert all(again.card(card).model_dump() == rules.card(card).model_dump() for card in ALL_CARDS)
