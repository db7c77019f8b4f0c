"""The rules as tables of numbers. Rules that set a key which no step plays are refused."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any, Final

from eights.catalogue import Message
from eights.engine.cards import ALL_RANKS, COLOURS, JOKER, SUITS, Card
from eights.engine.errors import RulesError
from eights.engine.round import MAX_IDLE_RESHUFFLES
from eights.engine.rules import Rules
from eights.engine.rules.keys import Key
from eights.engine.rules.settings import CARD_KEYS, GAME_KEYS, MAX_ROUNDS
from eights.kernel.caching import kept_with_rules
from eights.kernel.data import ODDS_FILE, WEIGHTS_FILE, kind_of_table, learned, network_for
from eights.kernel.keys import PLAYED_FIELDS, field_for, is_flag
from eights.kernel.layout import ANY_SUIT, CLUBS, RuleTables
from eights.kernel.parameters import Odds, Weights
from eights.kernel.records import blank, uncompiled
from eights.kernel.rules import deal, round, scoring  # noqa: F401  Their steps mark the fields.
from eights.kernel.rules.codes import CODE, card_set, set_cards

# Fields that no step reads: this file works them in, or they do not bear on play.
_WITHOUT_A_STEP: Final = {
    *("name", "max_players", "call_word", "faces_colours"),
    *("without", "jokers", "two_decks_from", "copies"),
    *("match_by_colour", "wild", "anywhere", "follow_anything"),
    *("not_on", "answerable", "answered_by"),
}
# A card is plain if it sets no key but these.
_NOT_EFFECTS: Final = {
    *("points", "copies", "starter", "finish", "finish_times"),
    *("wild", "anywhere", "follow", "not_on", "stack", "demand"),
}

# A round between `hard` players mostly takes under this many moves for each card to be shed.
_USUAL_MOVES_PER_CARD: Final = 5
_FEWEST_USUAL_MOVES: Final = 75  # Nobody finds a shorter round long.
# `hard` learned on penalties. Points left in hand matter less where only the winner scores.
_COLLECTED_POINT: Final = 0.25


@kept_with_rules
def tables_for(rules: Rules, players: int) -> RuleTables:
    """The record is shared, so copy it before changing it."""
    tables = blank(RuleTables)
    _fill_keys(tables, rules)
    _fill_game(tables, rules, players)
    _fill_matches(tables, rules)
    _fill_learned(tables, rules, players)
    return tables


@kept_with_rules
def uncompiled_tables_for(rules: Rules, players: int) -> RuleTables:
    return uncompiled(tables_for(rules, players))


def _fill_keys(tables: RuleTables, rules: Rules) -> None:
    settings, by_card, cards_with = tables.settings, tables.by_card, dict[str, int]()
    for key, field, value in _fields_of(rules, GAME_KEYS):
        setattr(settings, field, value if key.kind == "number" else bool(value))

    alike: dict[Any, list[Card]] = {}
    for card in rules.deck:
        alike.setdefault(rules.card(card), []).append(card)
    for rule, cards in alike.items():
        members, codes, is_plain = card_set(cards), [CODE[card] for card in cards], True
        for key, field, value in _fields_of(rule, CARD_KEYS):
            if is_flag(key):
                is_member = bool(value)
            else:
                is_member = value != key.default
                number = value if key.kind == "number" else _cards_named(rules, value)
                getattr(by_card, field)[codes] = number
            cards_with[field] = cards_with.get(field, 0) | members * is_member
            is_plain &= value == key.default or key.name in _NOT_EFFECTS
        tables.plain |= members * is_plain
    for field, members in cards_with.items():
        setattr(tables.cards_with, field, members)


def _fields_of(values: object, keys: Mapping[str, Key]) -> list[tuple[Key, str, Any]]:
    """Each key with its field and value. To play on without a key would give false figures."""
    found = []
    for key in keys.values():
        value = getattr(values, key.name)
        field = field_for(key, value)
        if value != key.default and field not in PLAYED_FIELDS and field not in _WITHOUT_A_STEP:
            raise RulesError(Message("bots.unknown_setting", value=str(value)), key.name)
        found.append((key, field, value))
    return found


def _cards_named(rules: Rules, names: tuple[str, ...]) -> int:
    return (
        card_set(card for card in rules.deck if card in names or card.rank in names) if names else 0
    )


def _fill_game(tables: RuleTables, rules: Rules, players: int) -> None:
    settings, cards_with = tables.settings, tables.cards_with
    tables.players = players
    opposite = players // 2 * settings.partners
    tables.partner[:players] = [(seat + opposite) % players for seat in range(players)]
    tables.last_round = rules.rounds or MAX_ROUNDS
    tables.highest_wins = not rules.lowest_wins
    tables.max_idle_reshuffles = MAX_IDLE_RESHUFFLES
    tables.shows_hands = bool(cards_with.challenge | cards_with.hands_swap | cards_with.hands_move)

    deck = rules.fresh_deck(players)
    set_cards(tables.deck, deck)
    tables.deck_size = len(deck)
    tables.fresh_deck[: len(deck)] = [CODE[card] for card in deck]

    to_shed = rules.hand_size(players) + sum(range(rules.countdown))
    tables.usual_moves = max(_USUAL_MOVES_PER_CARD * players * to_shed, _FEWEST_USUAL_MOVES)
    # In a game of one round, whoever goes out wins whatever the points.
    if rules.rounds != 1 and rules.counts_points and (points := rules.points(deck)):
        tables.point_worth = len(deck) / points


def _fill_matches(tables: RuleTables, rules: Rules) -> None:
    cards_with, deck = tables.cards_with, card_set(rules.deck)
    of_suit = {suit: deck & CLUBS << 16 * number for number, suit in enumerate(SUITS)}
    tables.suit_cards[:] = [*of_suit.values(), deck]
    tables.names_suit = cards_with.follow_suit | cards_with.follow_suit_or_rank
    tables.attacks = cards_with.others_draw | cards_with.next_draws
    tables.finishers = cards_with.finish_allowed
    suited = sum(of_suit.values())
    tables.frees_extra_turn = cards_with.follow_anything & cards_with.again & suited

    def by_suit(top: Card) -> int:
        suits = [suit for suit in SUITS if COLOURS[suit] == top.colour]
        return sum(of_suit[s] for s in suits if s == top.suit or rules.match_by == "colour")

    follows: Any = tables.follows
    suit_after: Any = tables.suit_after
    anywhere, debts = int(cards_with.anywhere), int(cards_with.next_draws)
    named = [(cards, number) for number, cards in enumerate(of_suit.values())]
    for rank in ALL_RANKS:
        tops = [card for card in rules.deck if card.rank == rank]
        of_rank, freed = card_set(tops), (deck, ANY_SUIT)
        named_or_rank = [(cards | of_rank, number) for cards, number in named]
        may_cover = card_set(card for card in rules.deck if rank not in rules.card(card).not_on)
        for top in tops:
            code, rule = CODE[top], rules.card(top)
            turned_up = freed if rank == JOKER else (of_rank | by_suit(top), code >> 4)
            played = freed if rule.follow == "anything" else turned_up
            ways = [*named, played, turned_up, *named_or_rank]
            follows[code] = [may_cover & (anywhere | cards) for cards, _ in ways]
            suit_after[code] = [suit for _, suit in ways]
            tables.may_cover[code] = may_cover
            tables.answers[code] = may_cover & card_set(rules.answers(top))
            tables.answers_if_matching[code] = debts * (rule.answerable and not rule.answered_by)
    tables.defences = reduce(or_, [*tables.answers, *tables.answers_if_matching])


def _fill_learned(tables: Any, rules: Rules, players: int) -> None:
    kind = kind_of_table(rules, players)
    weights, odds = learned(WEIGHTS_FILE)[kind], learned(ODDS_FILE)[kind]
    tables["odds"] = tuple(odds[name] for name in Odds.__annotations__)
    tables["weights"] = tuple(weights[name] for name in Weights.__annotations__)
    if rules.scoring == "winner-collects":
        for name in ("points", "points_in_danger"):
            tables["weights"][name] *= _COLLECTED_POINT
    tables["networks"] = [network_for(rules, players, is_patient) for is_patient in (False, True)]
