"""The specified shuffle, held to a checker that is written from the manual and shares no code."""

import copy
import hashlib
import json
import re
import subprocess
import sys
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

import pytest

from eights import RecordError, Rules
from eights.engine.game import rounds_of
from eights.engine.proof.shuffle import KeyedShuffle, Proof, commitment_to
from eights.engine.proof.verify import proved_deal, proved_reshuffle, verify
from eights.engine.record import from_record, to_record
from eights.engine.replaying import game_from_deal, replay_deal, replay_move
from tests.support import NAMES, any_move, random_table

MANUAL = Path(__file__).parents[2] / "docs/fair-deals.md"
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def sha(data):
    return hashlib.sha256(data).digest()


def key_of(proof):
    salts = [bytes(32) if salt is None else sha(salt.encode()) for salt in proof["salts"]]
    return sha(bytes.fromhex(proof["seed"]) + b"".join(salts))


def stream(proof, number):
    for block in count():
        data = sha(key_of(proof) + number.to_bytes(4) + block.to_bytes(4))
        yield from (int.from_bytes(data[at : at + 4]) for at in range(0, 32, 4))


def shuffled(cards, words):
    cards = list(cards)
    for i in reversed(range(1, len(cards))):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def first_deal_by_the_manual(proof, rules):
    seats, words = list(range(len(proof["salts"]))), stream(proof, 0)
    one = [rank + suit for suit in "CDHS" for rank in RANKS if rank not in rules.without]
    one += ["XR", "XB"][: rules.jokers]
    copies = {card: rules.card(card).copies or rules.decks(len(seats)) for card in one}
    deck = [card for times in (1, 2, 3, 4) for card in one if copies[card] >= times]
    starter = {card: rules.card(card).starter for card in rules.deck}
    tied = seats
    while len(tied) > 1:
        cut = shuffled([card for card in deck if card[0] != "X"], words)
        ranks = {seat: RANKS.index(card[:-1]) for seat, card in zip(tied, cut, strict=False)}
        tied = [seat for seat in tied if ranks[seat] == min(ranks.values())]
    order = seats[tied[0] + 1 :] + seats[: tied[0] + 1]
    dealt = rules.hand_size(len(seats)) * len(seats)
    deck = shuffled(deck, words)
    while all(starter[card] == "returned" for card in deck[dealt:]):
        deck = shuffled(deck, words)
    hands = {seat: deck[place : dealt : len(seats)] for place, seat in enumerate(order)}
    stock = deck[dealt:]
    while starter[stock[0]] == "returned":
        stock = shuffled(stock, words)
    pile = [stock.pop(0)]
    for seat in order[: len(stock)] if starter[pile[0]] == "all-draw" else ():
        hands[seat].append(stock.pop(0))
    return {"dealer": tied[0], "hands": [hands[s] for s in seats], "pile": pile, "stock": stock}


def proved_record(rules, players, rng):
    game = None
    while not (game and game.game_over):
        seed, names = rng.randbytes(32).hex(), NAMES[:players]
        proof = Proof(commitment_to(seed), seed, tuple(rng.choice([None, "", "é"]) for _ in names))
        deal = proved_deal(proof, rules, names, game)
        replay_deal(game, deal) if game else (game := game_from_deal(rules, names, deal))
        now = rounds_of(game)[-1]
        while not game.round_over:
            stocks = (
                proved_reshuffle(proof, len(now.reshuffles) + 1, now.pile[:-1]) for _ in count()
            )
            replay_move(game, any_move(game, rng), stocks)
    return json.loads(json.dumps(to_record(game)))


@pytest.fixture(scope="module")
def record():
    rules = Rules.preset("vandatta").changed({"rounds": 2, "max_moves": 150})
    record = proved_record(rules, 4, Random(1))
    assert record["rounds"][1]["reshuffles"]
    return record


@pytest.mark.parametrize("seed", range(25))
def test_any_rules_are_dealt_as_the_manual_says_and_verify(seed):
    rules, players = random_table(Random(seed))
    record = proved_record(rules.changed({"rounds": 2, "max_moves": 40}), players, Random(seed))
    first = record["rounds"][0]
    assert first_deal_by_the_manual(first["proof"], rules).items() <= first.items()
    assert verify(record) == len(record["rounds"])
    assert to_record(from_record(record)) == record


def test_a_reshuffle_is_as_the_manual_says(record):
    proof = record["rounds"][0]["proof"]
    assert proved_reshuffle(Proof(**proof), 2, RANKS) == shuffled(RANKS, stream(proof, 2))


def test_the_manuals_example():
    [text] = re.findall(r"```json\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    example = json.loads(text)
    proof = example["proof"]
    assert sha(bytes.fromhex(proof["seed"])).hex() == proof["commitment"]
    assert key_of(proof).hex() == example["key"]
    words = stream(proof, 0)
    assert [next(words) for _ in range(4)] == example["first words of stream 0"]
    assert shuffled("ABCDE", stream(proof, 1)) == list(example["ABCDE shuffled by stream 1"])
    deal = first_deal_by_the_manual(proof, Rules.preset("crazy-eights"))
    assert all(deal[key] == example[key] for key in ("dealer", "hands", "pile"))
    assert deal["stock"][:5] == example["top of the stock"]


def test_every_order_is_about_as_likely():
    proof, orders = Proof("", "00" * 32, ()), Counter()
    for number in range(6000):
        orders["".join(KeyedShuffle(proof, number).sample("abc", 3))] += 1
    assert len(orders) == 6 and all(900 < times < 1100 for times in orders.values())


def swap_last_two(cards):
    cards[-2:] = cards[:-3:-1]


@pytest.mark.parametrize(
    ("tamper", "code"),
    [
        (lambda played: played.pop("proof"), "missing"),
        (lambda played: played["proof"].update(seed="ab" * 32), "commitment"),
        (lambda played: played["proof"]["salts"].pop(), "salts"),
        (lambda played: played["proof"].update(salts=["other"] * 4), "hand"),
        (lambda played: played.update(dealer=(played["dealer"] + 1) % 4, moves=[]), "dealer"),
        (lambda played: (swap_last_two(played["stock"]), played.update(moves=[])), "stock"),
        (lambda played: played["setup"].update(redeals=1), "setup"),
    ],
)
def test_the_first_difference_is_named(record, tamper, code):
    tampered = copy.deepcopy(record)
    tamper(last := tampered["rounds"][1])
    last["reshuffles"] = last["reshuffles"] if last["moves"] else []
    with pytest.raises(RecordError) as error:
        verify(tampered)
    assert (error.value.code, error.value.round) == (f"proof.{code}", 2)


def test_so_is_a_reshuffle_in_another_order(record):
    tampered = copy.deepcopy(record)
    last = tampered["rounds"][1]
    while len(rounds_of(from_record(tampered))[1].reshuffles) > 1:
        last["moves"].pop()
    swap_last_two(last["reshuffles"][0])
    while True:
        try:
            from_record(tampered)
            break
        except RecordError:
            last["moves"].pop()
    with pytest.raises(RecordError, match="Reshuffle 1 "):
        verify(tampered)


@pytest.mark.slow
def test_the_command_exits_with_what_it_found(record, tmp_path):
    def run(record):
        (file := tmp_path / "game.json").write_text(json.dumps(record))
        command = [sys.executable, "-m", "eights", "verify", "--lang=en", file]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, (done.stdout + done.stderr).replace(f"{file}: ", "", 1).strip()

    assert run(record) == (0, "all 2 rounds were dealt as their proofs say.")
    unproved = record | {"rounds": [record["rounds"][0] | {"proof": None}]}
    assert run(unproved) == (1, "Round 1: This round has no proof.")
