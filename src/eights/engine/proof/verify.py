"""Deals made from a proof, and the check that a record's deals were."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from eights.catalogue import Message
from eights.engine.cards import Card
from eights.engine.deal import Deal
from eights.engine.errors import RecordError
from eights.engine.game import Game, rounds_of
from eights.engine.proof.shuffle import KeyedShuffle, Proof, commitment_to
from eights.engine.record import from_record, has_rounds, replay
from eights.engine.replaying import game_shuffled_by, next_deal
from eights.engine.round import Round
from eights.engine.rules import Rules


def proved_deal(proof: Proof, rules: Rules, players: Sequence[str], game: Game | None) -> Deal:
    """The next deal of `game`, or the first of a new one."""
    rng = KeyedShuffle(proof, 0)
    deal = (
        next_deal(game, rng) if game else rounds_of(game_shuffled_by(rng, rules, players))[0].deal
    )
    return replace(deal, proof=proof)


def proved_reshuffle(proof: Proof, number: int, cards: Sequence[Card]) -> list[Card]:
    """The new stock at a round's reshuffle of this number, counted from 1."""
    return KeyedShuffle(proof, number).sample(cards, len(cards))


def reshuffled_piles(played: Round) -> Iterator[list[Card]]:
    """For each reshuffle, the cards that went into it, bottom first."""
    pile = list(played.deal.pile)
    for event in played.events:
        if event.kind == "played":
            pile += event.cards
        elif event.kind == "reshuffled":
            yield pile[:-1]
            del pile[:-1]


def verify(record: Any) -> int:
    """Deal each round again from its proof, and count them. Raises at the first difference."""
    if not has_rounds(record):
        raise RecordError(Message("record.no_rounds"))
    whole = from_record(record)
    rounds = rounds_of(whole)
    _verify_round(whole, rounds[0], None)
    for game in replay(record):
        if game.round_over and len(rounds_of(game)) < len(rounds):
            _verify_round(whole, rounds[len(rounds_of(game))], game)
    return len(rounds)


def _verify_round(whole: Game, played: Round, before: Game | None) -> None:
    if difference := next(_differences(whole, played, before), None):
        raise RecordError(difference, len(rounds_of(before)) + 1 if before else 1)


def _differences(whole: Game, played: Round, before: Game | None) -> Iterator[Message]:
    deal, proof = played.deal, played.deal.proof
    if proof is None:
        yield Message("proof.missing")
        return
    if commitment_to(proof.seed) != proof.commitment.lower():
        yield Message("proof.commitment")
    if len(proof.salts) != len(whole.players):
        yield Message("proof.salts")
    expected = proved_deal(proof, whole.rules, whole.players, before)
    if deal.dealer != expected.dealer:
        yield Message("proof.dealer", name=whole.players[expected.dealer])
    for name, hand, right in zip(whole.players, deal.hands, expected.hands, strict=True):
        if sorted(hand) != sorted(right):
            yield Message("proof.hand", name=name, cards=right)
    if deal.pile != expected.pile:
        yield Message("proof.starter", cards=expected.pile)
    if deal.stock != expected.stock:
        yield Message("proof.stock")
    if deal.setup != expected.setup:
        yield Message("proof.setup")
    for number, pile in enumerate(reshuffled_piles(played), 1):
        if list(played.reshuffles[number - 1]) != proved_reshuffle(proof, number, pile):
            yield Message("proof.reshuffle", number=number)
