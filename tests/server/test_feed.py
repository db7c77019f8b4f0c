"""What browsers are sent, over whole games of random house rules. No server runs here."""

import json
import re
from itertools import permutations
from random import Random

import pytest
from websockets.client import ClientProtocol
from websockets.protocol import OPEN
from websockets.uri import parse_uri

from eights import Card, Move
from eights.engine.cards import STANDARD_DECK
from eights.engine.game import rounds_of
from eights.engine.record import from_record, to_record
from eights.server import display
from eights.server.storage import Row
from eights.server.tables import commands, messages
from eights.server.tables.state import Entry, TableState
from eights.server.updates.subscribers import Subscribers
from tests.server.clients import updated
from tests.support import NAMES, any_move, position, random_game, random_play, random_table

SPELLINGS = {text: card for card in STANDARD_DECK for text in (f'"{card}"', card.label, card.name)}
MENTION = re.compile("|".join(map(re.escape, SPELLINGS)))


class Browser:
    def __init__(self):
        self.state, self.news = {}, []
        self._protocol = ClientProtocol(parse_uri("ws://table"), state=OPEN)

    def write(self, frame):
        self._protocol.receive_data(frame)
        for event in self._protocol.events_received():
            self.news.append(json.loads(event.data))
            self.state = updated(self.state, json.loads(event.data))

    def end(self, reason):
        self.state = None


class Table:
    """Each person's token is their name. The first device holds two seats at larger tables."""

    def __init__(self, rules, players):
        guests = list(NAMES[1:2]) * (players > 3)
        request = messages.NewTable(rules=rules.to_dict(), guests=guests)
        self.rows = [Row("table", 0, 1, "", 0, commands.new_table(request, "", "North").to_json())]
        self.state = TableState(self.rows)
        self.subscribers = Subscribers("table", self.state, 30, 10)
        others = NAMES[1 + len(guests) : players]
        for name in others:
            self.store(commands.join(self.state, name, name, None))
        self.browsers = {token: self.open(token) for token in (None, "North", *others)}

    def open(self, token):
        self.subscribers.add(token, browser := Browser())
        return browser

    def store(self, entry):
        self.rows.append(Row("table", len(self.rows), 1, "", 0, entry.to_json()))
        self.state.apply(self.rows[-1], entry)
        self.subscribers.publish(entry)

    def play(self, rng):
        while not (game := self.state.game) or not game.game_over:
            is_dealing = game is None or game.round_over
            self.store(
                commands.deal_next(self.state)
                if is_dealing
                else Entry(move=str(any_move(game, rng)))
            )
            yield self.state.game


def random_rules(seed):
    rules, players = random_table(Random(seed))
    return rules.changed({"max_moves": 60, "rounds": 2}), players


@pytest.mark.parametrize("seed", range(12))
def test_updates_add_up_to_the_state_that_a_reload_gets(seed):
    table, rng = Table(*random_rules(seed)), Random(seed)
    for game in table.play(rng):
        for token, browser in table.browsers.items():
            if game.round_over or rng.random() < 0.2:
                fresh = table.open(token)
                table.subscribers.discard(token, fresh)
                log = browser.state["log"][-len(fresh.state["log"]) :]
                assert browser.state | {"log": log} == fresh.state


@pytest.mark.parametrize("seed", range(12))
def test_no_message_mentions_a_hidden_card(seed):
    table, shown = Table(*random_rules(seed)), 0
    for game in table.play(Random(seed)):
        current = rounds_of(game)[-1]
        public = {card for event in current.events if event.kind != "drew" for card in event.cards}
        public.update(card for hand in current.hands for card in hand if game.round_over)
        for token, browser in table.browsers.items():
            seat = table.state.seat_shown_to(token and table.state.room.holder(token).id)
            own = set(() if seat is None else current.hands[seat])
            for message in browser.news:
                message.get("state", {}).pop("rules", None)
                text = json.dumps(message, ensure_ascii=False)
                mentioned = {SPELLINGS[found] for found in MENTION.findall(text)}
                assert mentioned <= public | own
                assert "shuffle_key" not in text
                shown += len(mentioned - public)
            browser.news.clear()
    assert shown, "The search finds a seat's own cards, so it would find anyone's."


@pytest.mark.parametrize("seed", range(12))
def test_the_rows_give_the_same_game_again_and_a_legal_record(seed):
    table = Table(*random_rules(seed))
    *_, game = table.play(Random(seed))
    assert to_record(TableState(table.rows).game) == to_record(game)
    assert from_record(to_record(game)).scores == game.scores


def selections(options, cards):
    yield cards
    for card in options["plays"][" ".join(sorted(cards))]["next"]:
        yield from selections(options, (*cards, card))


@pytest.mark.parametrize("seed", range(20))
def test_the_options_offer_exactly_the_legal_plays(seed):
    for game in random_play(random_game(seed), Random(seed)):
        if game.round_over:
            break
        view = game.view(game.turn)
        options = display.game_state(view)["options"]
        offered = {cards for first in view.playable for cards in selections(options, (first,))}
        assert offered >= {move.cards for move in view.legal_moves() if move.cards}
        for cards in offered:
            suit = "H" if cards[-1] in options["names_suit"] else None
            assert view.refusal(Move("play", cards, suit)) is None
        assert options["refused"].keys() - {"draw", "pass"} == set(view.hand) - set(view.playable)
        only = [str(move) for move in view.legal_moves()]
        is_forced = only == ["pass"] or (only == ["draw"] and view.debt)
        assert options["forced"] == (only[0] if is_forced else None)


def test_the_largest_stack_makes_a_small_message():
    sixes = "6C 6D 6H 6S 6C 6D 6H 6S"
    game = position(f"{sixes} KD", "2H", pile="9H", extends="vandatta", two_decks_from=2)
    options = display.game_state(game.view(0))["options"]
    assert len(json.dumps(options)) < 6000
    longest = {cards for cards in selections(options, (Card("6H"),)) if len(cards) == 8}
    assert longest == {cards for cards in permutations(sixes.split()) if cards[0] == "6H"}
