"""Any rules as a short how-to-play, built from their settings."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from eights.engine.cards import DECK, RANKS, Card, a_rank, rank_name
from eights.engine.rules import Rules
from eights.engine.settings import CardRule, Settings
from eights.engine.text import capitalised, counted, listed

_Trait = TypeVar("_Trait")


class Section(NamedTuple):
    title: str
    sentences: list[str]


def how_to_play(rules: Rules) -> list[Section]:
    parts = {
        "The deal": _deal,
        "Your turn": _turn,
        "Special cards": _special_cards,
        "Last turn": _call,
        "Scoring": _scoring,
    }
    sections = [Section(title, list(write(rules))) for title, write in parts.items()]
    return [section for section in sections if section.sentences]


def card_note(rules: Rules, card: Card) -> str:
    """What a special card does, or "" for an ordinary one."""
    effects = _effects(rules, rules.card(card))
    return f"{capitalised('; '.join(effects))}." if effects else ""


def card_badge(rules: Rules, card: Card) -> str:
    """A card's effects in a word or two, to fit on its face."""
    rule = rules.card(card)
    badges = {
        "wild": rule.wild,
        f"+{rule.next_draws}": rule.next_draws,
        f"all +{rule.others_draw}": rule.others_draw,
        "skip": rule.skip,
        "reverse": rule.reverse,
        "again": rule.again,
    }
    return " ".join(badge for badge, applies in badges.items() if applies)


def _deal(rules: Rules) -> Iterator[str]:
    if rules.max_players == 2:
        yield f"Two players get {counted(rules.hand_for_two, 'card')} each."
    else:
        for_two = f" ({rules.hand_for_two} when two play)" * (rules.hand_for_two != rules.hand)
        yield f"2 to {rules.max_players} players get {counted(rules.hand, 'card')} each{for_two}."
    if rules.two_decks_from == 2:
        yield "Two decks are used."
    elif rules.two_decks_from <= rules.max_players:
        yield f"{rules.two_decks_from} or more players use two decks."
    yield "One card is turned up to start the pile, and the player on the dealer's left begins."
    for starter, cards in _grouped(rules, lambda rule: rule.starter).items():
        if starter == "returned":
            yield f"{capitalised(cards)} cannot start the pile: another card is turned."
        elif starter == "all-draw":
            yield f"If the pile starts with {cards}, everyone draws a card."


def _turn(rules: Rules) -> Iterator[str]:
    yield f"Play a card that matches the top card by {rules.match_by} or rank."
    if rules.stacking:
        yield "You may add more cards of the same rank; the last one becomes the top."
    limit = counted(rules.draw_limit, "card")
    if rules.draw_limit:
        yield f"If you cannot play, draw up to {limit}, and pass if you still cannot."
    else:
        yield "If you cannot play, draw until you can, and pass if no card is left."
    if not rules.draw_by_choice:
        yield "If you can play, you must."
    elif rules.pass_early:
        yield "You may also draw when you could play, and may pass after one draw."
    else:
        yield "You may also draw when you could play, but may pass only when no draw is left."
    if rules.reshuffle:
        yield "When the stock runs out, the pile except its top card is shuffled into a new one."
    else:
        yield "When the stock runs out, play goes on without it."


def _special_cards(rules: Rules) -> Iterator[str]:
    for effects, cards in _grouped(rules, lambda rule: _effects(rules, rule)).items():
        if effects:
            yield f"{capitalised(cards)}: {'; '.join(effects)}."


def _effects(rules: Rules, rule: CardRule) -> tuple[str, ...]:
    debt = f"the next player draws {counted(rule.next_draws, 'card')} instead of playing"
    if rule.answerable:
        debt += ", or passes the debt on with a matching card that adds to it"
    not_on = listed(map(a_rank, rule.not_on), "or") if rule.not_on else ""
    effects = {
        "wild, and you name the suit to follow": rule.wild,
        f"everyone else draws {counted(rule.others_draw, 'card')}": rule.others_draw,
        debt: rule.next_draws,
        "a debt can be passed on after it": rule.answerable and not rule.next_draws,
        "the next player misses a turn": rule.skip,
        "play changes direction": rule.reverse,
        "you go again": rule.again,
        f"cannot be played on {not_on}": rule.not_on,
        "must be played on its own": rules.stacking and not rule.stack,
        "cannot be played as your last card": rule.finish == "blocked",
        "if it is your last card, you draw another": rule.finish == "draws",
    }
    return tuple(effect for effect, applies in effects.items() if applies)


def _call(rules: Rules) -> Iterator[str]:
    if rules.call_at:
        yield (
            f'Call "last turn" with the play that leaves you {counted(rules.call_at, "card")}, '
            "or at the latest with the play that leaves fewer."
        )
        yield f"If you forget, you draw {counted(rules.call_penalty, 'card')}."
        yield "A call stands until you next take a card."


def _scoring(rules: Rules) -> Iterator[str]:
    yield "A round ends when someone has no cards left, or when play is blocked."
    if rules.max_moves != Settings().max_moves:
        yield f"A round is blocked after {counted(rules.max_moves, 'move')}."
    if rules.scoring == "penalty":
        yield "Everyone adds the points left in their hand, and the lowest total wins."
    else:
        yield "Whoever goes out collects the points in all other hands; the highest total wins."
        yield "In a blocked round, the lowest hand collects from the higher ones."
    yield f"Points: {'; '.join(_points(rules))}."
    endings = [f"after {counted(rules.rounds, 'round')}"] if rules.rounds else []
    if rules.eliminate:
        yield f"A player who reaches {counted(rules.target, 'point')} is out."
        endings.append("when fewer than two players remain")
    elif rules.target:
        endings.append(f"when someone reaches {counted(rules.target, 'point')}")
    yield f"The game ends {listed(endings, 'or')}."


def _points(rules: Rules) -> Iterator[str]:
    values = {rank: _usual(rules, rank).points for rank in RANKS}
    by_number = [rank for rank, points in values.items() if rank == str(points)]
    groups: dict[int, list[str]] = {}
    for rank, points in values.items():
        if len(by_number) < 3 or rank not in by_number:
            groups.setdefault(points, []).append(rank_name(rank))
    rest = max(groups, key=lambda points: len(groups[points])) if len(by_number) < 3 else None
    singles = [card for card in DECK if rules.card(card).points != values[card.rank]]
    for card in singles:
        yield f"the {card.name} counts {rules.card(card).points}"
    for points in sorted(groups.keys() - {rest}, reverse=True):
        yield f"{listed(f'{name}s' for name in groups[points])} count {points}"
    others = "other cards" if singles or len(groups) > 1 or rest is None else "all cards"
    yield f"{others} count {'their number' if rest is None else rest}"


def _usual(rules: Rules, rank: str) -> CardRule:
    return rules.cards.get(rank, CardRule())


def _grouped(rules: Rules, trait: Callable[[CardRule], _Trait]) -> dict[_Trait, str]:
    """Each value of a trait with the cards that have it: "an 8 or the Queen of spades"."""
    groups: dict[_Trait, list[str]] = {}
    for rank in RANKS:
        traits = {card: trait(rules.card(card)) for card in DECK if card.rank == rank}
        if len(shared := set(traits.values())) == 1:
            groups.setdefault(shared.pop(), []).append(a_rank(rank))
        else:
            for card, value in traits.items():
                groups.setdefault(value, []).append(f"the {card.name}")
    return {value: listed(cards, "or") for value, cards in groups.items()}
