"""What browsers are sent, over whole games of random house rules. No server runs here."""

import json
import re
import weakref
from itertools import chain, islice, permutations
from random import Random

import pytest
from websockets.frames import Frame, Opcode

from eights import Card, Move
from eights.bots import Decision
from eights.catalogue import Message
from eights.engine.cards import ALL_CARDS
from eights.engine.errors import RulesError
from eights.engine.game import rounds_of
from eights.engine.record import from_record, to_record
from eights.protocol.views import completed
from eights.server import display
from eights.server.errors import refusal_of
from eights.server.tables import steps
from eights.server.tables.entries import Entry
from eights.server.tables.state import TableState
from eights.server.updates.connection import text_frame
from eights.text.narration import narrate
from tests.server.conftest import ARRANGED, VANDATTA
from tests.server.table import GRACE, Browser, Table
from tests.support import NAMES, any_move, position, random_game, random_play, random_table, record

SPELLINGS = {text: card for card in ALL_CARDS for text in (f'"{card}"', card.label, card.name)}
MENTION = re.compile("|".join(map(re.escape, SPELLINGS)))


def seated(seed):
    """A table with random rules. The first device holds two seats at larger tables."""
    rules, players = random_table(Random(seed))
    written = rules.changed({"max_moves": 60, "rounds": 2}).to_dict()
    guests = list(NAMES[1:2]) * (players > 3)
    people = [NAMES[0], *NAMES[1 + len(guests) : players]]
    table = Table(*people, seed=seed, is_lean=seed % 3 > 0, rules=written, guests=guests)
    table.connect(None, *people)
    return table


def play(table, rng):
    while not (game := table.state.game) or not game.game_over:
        if game is None or game.round_over:
            table.act(NAMES[0], "start")
        else:
            table.store(Entry(move=str(any_move(game, rng))))
        yield table.state.game


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_updates_add_up_to_the_state_that_a_reload_gets(seed):
    table, rng = seated(seed), Random(seed)
    for game in play(table, rng):
        for token, browser in table.browsers.items():
            if game.round_over or rng.random() < 0.2:
                table.subscribers.add(token, fresh := Browser(is_lean=table.is_lean))
                table.subscribers.discard(token, fresh)
                log = browser.state["log"][-len(fresh.state["log"]) :]
                assert browser.state | {"log": log} == fresh.state


@pytest.mark.parametrize("seed", [1, 2, 4, 5])
def test_the_lean_protocol_tells_the_same_but_for_the_refusals(seed):
    table = seated(seed)
    full = {token: Browser() for token in table.browsers}
    for token, browser in full.items():
        table.subscribers.add(token, browser)
    for _ in play(table, Random(seed)):
        public = table.browsers[None].news[-1]
        for token, lean in table.browsers.items():
            options = full[token].state["options"]
            if options:
                options = {key: options[key] for key in options.keys() - {"refused"}}
                assert "refused" in full[token].state["options"]
            assert lean.state == full[token].state | {"options": options}
            assert "own" not in full[token].news[-1]
            if public["type"] == "update":
                assert lean.news[-1] | {"own": None} == public | {"own": None}


@pytest.mark.parametrize("seed", range(4))
def test_a_view_since_any_version_completes_the_view_of_that_version(seed):
    table, rng = seated(seed), Random(seed)
    token = list(table.browsers)[-1]
    views = [table.view(token)]
    for _ in chain(play(table, rng), [None], rematch(table, rng)):
        now = table.view(token)
        for known in (views[-1], rng.choice(views)):
            recent = table.view(token, since=known["version"])
            assert len(recent["history"]) <= now["version"] - known["version"]
            assert completed(known, recent) == now
        views.append(now)


def rematch(table, rng):
    table.act(NAMES[0], "rematch")
    yield from islice(play(table, rng), 5)


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_frame_is_the_one_that_the_library_would_make(size):
    text = b"8" * size
    assert text_frame(text) == Frame(Opcode.TEXT, text).serialize(mask=False)


@pytest.mark.parametrize("seed", range(12))
def test_no_message_mentions_a_hidden_card(seed):
    table, shown = seated(seed), 0
    for game in play(table, Random(seed)):
        current = rounds_of(game)[-1]
        public = {card for event in current.events if not event.audience for card in event.cards}
        public.update(card for hand in current.hands for card in hand if game.round_over)
        for token, browser in table.browsers.items():
            seat = table.state.seat_shown_to(token and table.state.room.holder(token).id)
            own = set(() if seat is None else current.hands[seat])
            for event in current.events:
                if event.kind in ("challenged", "gave_hand") and seat in event.audience:
                    own.update(event.cards)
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
    table = seated(seed)
    *_, game = play(table, Random(seed))
    assert to_record(TableState(table.rows, GRACE).game) == to_record(game)
    assert from_record(to_record(game)).scores == game.scores


def selections(options, cards):
    yield cards
    for card in options["plays"][" ".join(sorted(cards))]["next"]:
        yield from selections(options, (*cards, card))


def may_follow(options, hand, cards):
    """As the manual tells a client to work it out."""
    barred = options.get("not_last", ()) if len(cards) + 1 == len(hand) else ()
    following = options.get("next", {}).get(cards[-1], ())
    return [c for c in following if cards.count(c) < hand.count(c) and c not in barred]


def built(options, hand, cards):
    yield cards
    for card in may_follow(options, hand, cards):
        yield from built(options, hand, (*cards, card))


def is_built(options, hand, cards):
    return all(cards[at] in may_follow(options, hand, cards[:at]) for at in range(1, len(cards)))


@pytest.mark.parametrize("seed", range(20))
def test_the_options_offer_exactly_the_legal_plays(seed):
    for game in islice(random_play(random_game(seed), Random(seed)), 80):
        if game.round_over:
            break
        view = game.view(game.turn)
        options = display.game_state(view)["options"]
        listed = {move.cards for move in view.options.legal_moves() if move.cards}
        walks = (built(options, view.hand, (first,)) for first in view.playable)
        offered = {cards for walk in walks for cards in islice(walk, 200)}
        assert all(is_built(options, view.hand, cards) for cards in listed)
        for cards in offered:
            last, leaves_cards = cards[-1], len(cards) < len(view.hand)
            suit = "H" if last in options["names_suit"] else None
            demand, swap = (
                options.get(key, {}).get(last, [None])[-1] if leaves_cards else None
                for key in ("demands", "swaps")
            )
            assert view.refusal(Move("play", cards, suit, False, demand, swap)) is None
        if not view.rules.runs and len(view.hand) < 9:
            assert offered <= {c for first in view.playable for c in selections(options, (first,))}
        assert options["refused"].keys() - {"draw", "pass"} == set(view.hand) - set(view.playable)
        for card in set(view.hand) - set(view.playable):
            assert options["refused"][card] == view.refusal(Move("play", (card,)))
        only = [str(move) for move in view.options.legal_moves()]
        is_forced = only == ["pass"] or (only == ["draw"] and view.debt)
        assert options["forced"] == (only[0] if is_forced else None)


def test_the_largest_stack_makes_a_small_message():
    sixes = "6C 6D 6H 6S 6C 6D 6H 6S"
    game = position(f"{sixes} KD", "2H", pile="9H", extends="vandatta", two_decks_from=2)
    options = display.game_state(game.view(0))["options"]
    assert len(json.dumps(options)) < 6000
    longest = {cards for cards in selections(options, (Card("6H"),)) if len(cards) == 8}
    assert longest == {cards for cards in permutations(sixes.split()) if cards[0] == "6H"}


def test_a_bot_that_moves_without_its_search_is_shown_so_until_it_searches_again():
    deal = record("6S 6C 2C", "2H 9H KH 6D")["rounds"][0]
    table = Table("North", deal=deal, bots=["expert"], start=True)
    table.connect("North")
    table.move("North", "play 6S")
    for is_full_strength, move in ((False, "play 6D"), (True, "draw")):
        step = steps.next_step(table.state)
        table.store(steps.bot_move(table.state, step, Decision(Move.parse(move), is_full_strength)))
        assert table.browsers["North"].state["table"]["seats"][1]["hurried"] != is_full_strength
        if not is_full_strength:
            table.move("North", "play 6C")


def test_a_program_that_takes_over_the_seat_to_move_is_sent_its_view_once():
    table = Table("North", bots=["easy"], rules=VANDATTA, deal=ARRANGED, start=True)
    table.join("West", replace=1, program=True)
    table.connect("North", "West")
    table.move("North", "play 6S call")
    table.act("North", "admit", member=1, allow=True), table.act("North", "rename", name="East")
    [told] = [message for message in table.browsers["West"].news if message["type"] == "view"]
    assert told["view"]["turn"] == told["view"]["seat"] == 1


@pytest.mark.parametrize("name", ["North", "You", "{cards}"])
def test_wording_that_tables_share_names_each_tables_own_player(name):
    table = Table(name, "South", rules=VANDATTA, deal=ARRANGED)
    table.connect("South"), table.act(name, "start"), table.move(name, "play 6S call")
    view = table.state.game.view(1)
    told = [entry["text"] for entry in table.browsers["South"].state["log"]]
    assert told == [narrate(event, view.rules, view.players, 1) for event in view.events]


def test_a_refusal_keeps_none_of_what_was_refused():
    class Text(str):
        pass

    kept = weakref.ref(text := Text("x" * 60_000))
    refusal_of(RulesError(Message("rules.no_preset", name=text, advice="")))
    del text
    assert kept() is None
