"""What a card does, in words. A simple effect needs only its words in the catalogue."""

from collections.abc import Callable, Collection, Hashable
from typing import TypeVar

from eights.catalogue import Message, has_message, render
from eights.engine.cards import ALL_RANKS, JOKER, Card
from eights.engine.rules import Rules
from eights.engine.rules.settings import CARD_KEYS, CardRule

_Trait = TypeVar("_Trait", bound=Hashable)

# On a narrow card, these badges are the ones that must show.
_BADGE_ORDER = tuple(dict.fromkeys(("wild", "next_draws", *CARD_KEYS)))


def card_note(rules: Rules, card: Card, level: int = 0) -> str:
    """What a special card does for a holder at this level, or "" for an ordinary one."""
    found = effects(rules, card, level)
    return render(rules.message("how.special.note", effects=found)) if found else ""


def card_badge(rules: Rules, card: Card, level: int = 0) -> str:
    """A card's effects in a word or two, to fit on its face."""
    badges = _declared_words(rules.card(card, level), "badge")
    if card.rank == JOKER:
        badges.pop("anywhere", None)
    shown = tuple(badges[name] for name in _BADGE_ORDER if name in badges)
    return render(rules.message("how.special.badge", badges=shown))


def effects(rules: Rules, card: Card, level: int = 0) -> tuple[Message, ...]:
    rule = rules.card(card, level)
    found = _declared_words(rule, "effect")
    answers = answers_in_words(rules, rules.answers(card))
    if rule.next_draws:
        found["next_draws"] = _debt(rules, card, found["next_draws"])
    elif rule.skip and answers:
        code = "how.effect.halts_add_up" if rules.halts_add_up else "how.effect.halt"
        found["skip"] = Message(code, answers=answers)
    elif answers and rules.stacking and rule.stack:
        found["answered_by"] = Message("how.effect.answers_after", answers=answers)
    elif rule.answerable and not rule.answered_by:
        found["answerable"] = Message("how.effect.debt_after")
    if rule.challenge and rule.next_draws:
        found["challenge"] = Message("how.effect.challenge", count=rule.challenge)
    if not rule.next_draws:
        found.pop("backwards", None)
    if rule.reverse and rules.reverse_for_two and not rule.next_draws:
        found["reverse"] = Message("how.effect.reverse_for_two")
    if rule.again and rule.follow == "anything" and card.rank != JOKER:
        found["again"] = Message("how.effect.again_anything")
        del found["follow"]
    if rule.finish == "draws" and rules.finish_penalty > 1:
        found["finish"] = Message("how.effect.finish_draws", count=rules.finish_penalty)
    if not rules.stacking and not rules.runs:
        found.pop("stack", None)
    return tuple(found[name] for name in CARD_KEYS if name in found)


def grouped(rules: Rules, trait: Callable[[Card], _Trait]) -> dict[_Trait, tuple[Message, ...]]:
    """Each value of a trait with the deck's cards that have it: an 8, the Queen of spades."""
    groups: dict[_Trait, list[Message]] = {}
    by_rank: dict[str, dict[Card, _Trait]] = {rank: {} for rank in ALL_RANKS}
    for card in rules.deck:
        by_rank[card.rank][card] = trait(card)
    for rank, traits in by_rank.items():
        if len(shared := set(traits.values())) == 1:
            groups.setdefault(shared.pop(), []).append(Message("card.of_rank", rank=rank))
        else:
            for card, value in traits.items():
                groups.setdefault(value, []).append(Message("card.the", card=card))
    return {value: tuple(cards) for value, cards in groups.items()}


def answers_in_words(rules: Rules, cards: Collection[Card]) -> tuple[Message, ...]:
    return grouped(rules, cards.__contains__).get(True, ()) if cards else ()


def _declared_words(rule: CardRule, purpose: str) -> dict[str, Message]:
    words = {}
    for name, key in CARD_KEYS.items():
        value = getattr(rule, name)
        code = f"setting.{name}.{purpose}" + f".{value}" * (key.kind == "choice")
        is_part_of_wild = rule.wild and name in ("anywhere", "follow")
        if value != key.default and not is_part_of_wild and has_message(code):
            words[name] = Message(code, value=value)
    return words


def _debt(rules: Rules, card: Card, debt: Message) -> Message:
    rule, listed = rules.card(card), rules.answers(card)
    if rules.after_debt == "turn":
        debt = Message("how.effect.debt_then_turn", count=rule.next_draws)
    if not listed:
        return Message("how.effect.passed_on", debt=debt) if rule.answerable else debt
    with_debt = {answer for answer in listed if rules.card(answer).next_draws}
    adding = answers_in_words(rules, with_debt)
    cancelling = answers_in_words(rules, listed - with_debt)
    code = "_or_".join(["answered"] * bool(adding) + ["cancelled"] * bool(cancelling))
    if not code:
        return debt
    return Message(f"how.effect.{code}", debt=debt, adding=adding, cancelling=cancelling)
