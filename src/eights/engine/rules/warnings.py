"""Keys that are accepted but can do nothing."""

from collections.abc import Iterator

from eights.catalogue import Message
from eights.engine.cards import JOKER, Card
from eights.engine.rules.file import differences
from eights.engine.rules.keys import Key
from eights.engine.rules.rules import Rules
from eights.engine.rules.settings import CARD_KEYS, GAME_KEYS


def idle_keys(rules: Rules, preset: str) -> dict[str, Message]:
    """Each such key, with the reason. What is only inherited from `preset` is left out."""
    changes = differences(rules, preset)
    found = {
        name: Message(f"warning.{reason}")
        for name, reason in _idle_settings(rules)
        if name in changes and changes[name] != GAME_KEYS[name].default
    }
    for name, rule in changes.get("cards", {}).items():
        cards = [card for card in rules.deck if name in (card, card.rank)]
        for key in (CARD_KEYS[key] for key in rule):
            value = getattr(rules.cards[name], key.name) if name in rules.cards else key.default
            if value != key.default and (reason := _card_warning(rules, cards, key, value)):
                found[f"cards.{name}.{key.name}"] = reason
    return found


def _idle_settings(rules: Rules) -> Iterator[tuple[str, str]]:
    cards = [rules.card(card) for card in rules.deck]
    has_one_draw = rules.after_draw == "none" or rules.draw_limit == 1
    has_twins = max(rules.copies(rules.max_players).values()) > 1
    checks = (
        ("runs", "nothing_stacks", not any(card.stack for card in cards)),
        ("cut_in", "no_twins", not has_twins),
        ("halts_add_up", "no_halts", not any(card.skip and card.answered_by for card in cards)),
        ("last_debt", "no_debts", not any(card.next_draws for card in cards)),
        ("missed_call", "no_call", not rules.call_at),
        ("two_decks_from", "copies_set", all(card.copies for card in cards)),
        ("hand", "only_two", rules.max_players == 2 and rules.hand != rules.hand_for_two),
        ("two_decks_from", "never_two_decks", rules.max_players < rules.two_decks_from < 11),
        ("stacking", "nothing_stacks", not any(card.stack for card in cards)),
        ("draw_limit", "one_draw", rules.after_draw == "none" and rules.draw_limit > 1),
        ("pass_early", "one_draw", has_one_draw),
        ("pass_early", "needs_choice", not rules.draw_by_choice),
        ("after_debt", "no_debts", not any(card.next_draws for card in cards)),
        ("reverse_for_two", "no_reverse", not any(card.reverse for card in cards)),
        ("call_word", "no_call", not rules.call_at),
        ("call_when", "no_call", not rules.call_at),
        ("call_penalty", "no_call", not rules.call_at and not rules.out_word),
        ("finish_penalty", "no_finish_draws", all(card.finish != "draws" for card in cards)),
    )
    return ((name, reason) for name, reason, is_idle in checks if is_idle)


def _card_warning(rules: Rules, cards: list[Card], key: Key, value: object) -> Message | None:
    """A rank's key is idle only if it is for every card of the rank."""
    if not cards:
        return Message("warning.not_in_deck")
    reasons = [dict(_idle_card_keys(rules, card)).get(key.name) for card in cards]
    if all(reasons):
        return Message(f"warning.{reasons[0]}")
    known = {name for card in rules.deck for name in (card, card.rank)}
    if isinstance(value, tuple) and (missing := tuple(v for v in value if v not in known)):
        return Message("warning.lists_missing", names=missing)
    return None


def _idle_card_keys(rules: Rules, card: Card) -> Iterator[tuple[str, str]]:
    rule = rules.card(card)
    own = rules.cards.get(card)
    source = own if own and "wild" in own.model_fields_set else rules.cards.get(card.rank)
    is_set_wild = source is not None and source.wild
    # A card without a debt of its own can still end a stack that has one.
    ends_a_debt = rule.next_draws or (
        rules.stacking
        and rule.stack
        and any(rules.card(other).next_draws for other in rules.deck if other.rank == card.rank)
    )
    moves_the_turn = rule.next_draws or rule.skip or rule.again or rule.reverse
    opens_the_pile = rule.follow == "anything" and card.rank != JOKER
    checks = (
        ("points", "scored_by_wins", rules.scoring == "wins"),
        ("points", "scored_by_places", rules.scoring == "places"),
        ("finish_times", "scored_by_places", rules.scoring == "places"),
        ("backwards", "no_debt", not ends_a_debt),
        ("challenge", "no_debt", not ends_a_debt),
        ("anywhere", "joker_anywhere", card.rank == JOKER),
        ("anywhere", "wild_overrides", is_set_wild),
        ("follow", "wild_overrides", is_set_wild),
        ("answerable", "answerable_skip" if rule.skip else "no_debt", not ends_a_debt),
        ("answerable", "answerable_overridden", bool(rule.answered_by)),
        ("answered_by", "nothing_to_answer", not (ends_a_debt or rule.skip)),
        ("stack", "no_stacking", not rules.stacking and not rules.runs),
        ("finish_times", "never_last", rule.finish == "blocked"),
        (
            "starter",
            "starter_idle",
            rule.starter == "acts" and not (moves_the_turn or opens_the_pile),
        ),
    )
    return ((name, reason) for name, reason, is_idle in checks if is_idle)
