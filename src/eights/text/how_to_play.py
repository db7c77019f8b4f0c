"""Any rules as a short how-to-play, built from their settings."""

from collections.abc import Iterator
from typing import NamedTuple

from eights.catalogue import Message, render
from eights.engine.cards import ALL_RANKS, RANKS
from eights.engine.rules import Rules
from eights.engine.rules.settings import GAME_KEYS, CardRule
from eights.text.cards import effects, grouped


class Section(NamedTuple):
    title: str
    sentences: list[str]


def how_to_play(rules: Rules) -> list[Section]:
    parts = {
        "deal": _deal,
        "turn": _turn,
        "levels": _levels,
        "special": _special_cards,
        "call": _call,
        "out_of_turn": _out_of_turn,
        "scoring": _scoring,
    }
    word, faces = rules.call_word if rules.call_at else rules.out_word, rules.card_faces
    return [
        Section(render(Message(f"how.title.{part}", word=word)), sentences)
        for part, write in parts.items()
        if (sentences := [render(message.with_faces(faces)) for message in write(rules)])
    ]


def _deal(rules: Rules) -> Iterator[Message]:
    if rules.max_players == 2:
        yield Message("how.deal.two", hand=rules.hand_for_two)
    else:
        code = "how.deal.several" if rules.hand_for_two == rules.hand else "how.deal.several_or_two"
        yield Message(code, most=rules.max_players, hand=rules.hand, for_two=rules.hand_for_two)
    if rules.partners:
        yield Message("how.deal.partners")
    yield from _deck(rules)
    yield Message("how.deal.starter")
    for starter, cards in grouped(rules, lambda card: rules.card(card).starter).items():
        if starter != "plain":
            yield Message(f"how.deal.{starter}", cards=cards)


def _deck(rules: Rules) -> Iterator[Message]:
    has_copies = [rules.card(card).copies > 0 for card in rules.deck]
    if any(has_copies) or rules.faces == "colours":
        yield Message("how.deal.size", size=len(rules.fresh_deck(2)))
    else:
        if rules.without:
            ranks = tuple(rank for rank in RANKS if rank in rules.without)
            yield Message("how.deal.without", size=len(rules.deck) - rules.jokers, ranks=ranks)
        if rules.jokers:
            yield Message("how.deal.jokers", count=rules.jokers)
        if rules.two_decks_from == 2:
            yield Message("how.deal.two_decks")
    if 2 < rules.two_decks_from <= rules.max_players and not all(has_copies):
        yield Message("how.deal.two_decks_from", players=rules.two_decks_from)


def _turn(rules: Rules) -> Iterator[Message]:
    yield Message("how.turn.match", match_by=rules.match_by)
    if rules.stacking:
        yield Message("how.turn.stacking")
    if rules.runs:
        yield Message("how.turn.runs")
    if rules.after_draw == "none":
        yield Message("how.turn.draw_ends")
    elif rules.draw_limit:
        yield Message("how.turn.draw_limit", limit=rules.draw_limit)
    else:
        yield Message("how.turn.draw_until")
    if not rules.draw_by_choice:
        yield Message("how.turn.must_play")
    elif rules.after_draw == "none":
        yield Message("how.turn.may_draw")
    else:
        yield Message("how.turn.pass_early" if rules.pass_early else "how.turn.pass_late")
    if rules.after_draw == "drawn":
        yield Message("how.turn.only_drawn")
    yield Message("how.turn.reshuffle" if rules.reshuffle else "how.turn.no_reshuffle")


def _levels(rules: Rules) -> Iterator[Message]:
    if rules.countdown:
        yield Message("how.levels.start", level=rules.countdown)
        yield Message("how.levels.wild")
    if rules.countdown > 1:
        yield Message("how.levels.drop")


def _special_cards(rules: Rules) -> Iterator[Message]:
    for found, cards in grouped(rules, lambda card: effects(rules, card)).items():
        if found:
            yield Message("how.special.line", cards=cards, effects=found)


def _call(rules: Rules) -> Iterator[Message]:
    if rules.call_at:
        yield Message(f"how.call.{rules.call_when}", word=rules.call_word, count=rules.call_at)
        if rules.missed_call == "penalised":
            yield Message("how.call.penalty", count=rules.call_penalty)
        yield Message("how.call.stands")
    if rules.out_word:
        yield Message("how.call.out_word", word=rules.out_word)
        yield Message("how.call.out_penalty", count=rules.call_penalty)


def _out_of_turn(rules: Rules) -> Iterator[Message]:
    if rules.allows_catching:
        yield Message("how.out_of_turn.catch", count=rules.call_penalty)
    if rules.cut_in:
        yield Message("how.out_of_turn.cut_in")


def _scoring(rules: Rules) -> Iterator[Message]:
    if rules.scoring == "places":
        yield Message("how.scoring.round_ends_places")
    else:
        yield Message("how.scoring.round_ends" + "_countdown" * (rules.countdown > 1))
    if rules.last_debt == "drawn" and rules.counts_points:
        yield Message("how.scoring.last_debt")
    if rules.max_moves != GAME_KEYS["max_moves"].default:
        yield Message("how.scoring.max_moves", count=rules.max_moves)
    yield Message(f"how.scoring.{rules.scoring}")
    if rules.scoring == "winner-collects":
        yield Message("how.scoring.blocked_collects")
    if rules.partners:
        yield Message("how.scoring.partners")
    if rules.counts_points:
        yield Message("how.scoring.points", values=tuple(_points(rules)))
    endings = [Message("how.scoring.after_rounds", count=rules.rounds)] if rules.rounds else []
    if rules.eliminate:
        yield Message("how.scoring.out", count=rules.target)
        endings.append(Message("how.scoring.last_player"))
    elif rules.target:
        unit = "wins" if rules.scoring == "wins" else "points"
        endings.append(Message(f"how.scoring.at_{unit}", count=rules.target))
    yield Message("how.scoring.game_ends", endings=tuple(endings))


def _points(rules: Rules) -> Iterator[Message]:
    in_deck = {card.rank for card in rules.deck}
    values: dict[str, int] = {
        rank: rules.cards.get(rank, CardRule()).points for rank in ALL_RANKS if rank in in_deck
    }
    by_number = [rank for rank, points in values.items() if rank == str(points)]
    groups: dict[int, list[str]] = {}
    for rank, points in values.items():
        if len(by_number) < 3 or rank not in by_number:
            groups.setdefault(points, []).append(rank)
    rest = max(groups, key=lambda points: len(groups[points])) if len(by_number) < 3 else None
    singles = [card for card in rules.deck if rules.card(card).points != values[card.rank]]
    for card in singles:
        yield Message("how.scoring.card_counts", card=card, points=rules.card(card).points)
    for points in sorted(groups.keys() - {rest}, reverse=True):
        yield Message("how.scoring.ranks_count", ranks=tuple(groups[points]), points=points)
    if rest is None:
        yield Message("how.scoring.others_count_their_number")
    elif singles or len(groups) > 1:
        yield Message("how.scoring.others_count", points=rest)
    else:
        yield Message("how.scoring.all_count", points=rest)
