"""The one frozen rules object, and how a file's changes lie over its preset."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from typing import Any, Self

from pydantic import ValidationError
from pydantic_core import from_json

from eights import presets
from eights.catalogue import Message
from eights.catalogue.message import Faces
from eights.engine.cards import (
    ALL_CARDS,
    ALL_RANKS,
    JOKER,
    JOKERS,
    STANDARD_DECK,
    Card,
    level_rank,
)
from eights.engine.errors import RulesError, suggestion
from eights.engine.rules.faces import face_of
from eights.engine.rules.keys import Key
from eights.engine.rules.settings import (
    CARD_KEYS,
    DECIDE_WHO_IS_NEXT,
    GAME_KEYS,
    HOUSE_RULES,
    MAX_COPIES,
    NO_PRESET,
    CardRule,
    Settings,
)
from eights.engine.rules.spelling import explained, respelled, word

_ORDINARY = CardRule()
_WILD = {"wild": True, "anywhere": True, "follow": "suit"}


class Rules(Settings):
    """Every setting of one game. Make it with `preset`, `from_dict` or `eights.load_rules`."""

    @classmethod
    def preset(cls, name: str) -> Rules:
        """A built-in game, by its name or its title."""
        if standard := presets.find(name):
            return _preset(standard)
        advice = suggestion(word(name), presets.NAMES)
        raise RulesError(Message("rules.no_preset", name=name, advice=advice))

    @classmethod
    def from_dict(cls, written: Mapping[str, Any]) -> Rules:
        """Rules from the keys of a rules file. `extends` names a preset, never a path."""
        changes = respelled(written)
        parent = changes.pop("extends", presets.DEFAULT)
        if parent == NO_PRESET:
            return _layered({"cards": {}}, changes)
        if not isinstance(parent, str):
            raise RulesError(Message("rules.extends_a_name"), "extends")
        try:
            preset = cls.preset(parent)
        except RulesError as error:
            raise RulesError(error.cause, "extends") from None
        return preset.changed({"name": HOUSE_RULES} | changes) if changes else preset

    def changed(self, written: Mapping[str, Any]) -> Rules:
        """A copy with some keys set, as if by a file that extends these rules."""
        changes = respelled(written)
        if "extends" in changes:
            raise RulesError(Message("rules.extends_fixed"), "extends")
        return _layered(self._complete(), changes)

    def to_dict(self, *, complete: bool = False) -> dict[str, Any]:
        """The settings spelled out, so that no later change to a preset can reach them.

        Unless `complete`, newer keys are left out wherever that changes nothing, so that an older
        release still opens the games that it knows.
        """
        keys = self._complete() if complete else from_json(self._identity)
        return {"extends": NO_PRESET, **keys}

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """One deck of this game, in order."""
        suited = tuple(card for card in STANDARD_DECK if card.rank not in self.without)
        return suited + JOKERS[: self.jokers]

    def copies(self, players: int) -> dict[Card, int]:
        """How many of each card a game has, when it starts with this many players."""
        decks = self.decks(players)
        return {card: self._by_card[card].copies or decks for card in self.deck}

    def fresh_deck(self, players: int) -> tuple[Card, ...]:
        """All those cards before a shuffle: each once, then the second copies, and so on."""
        copies = self.copies(players)
        return tuple(card for had in range(MAX_COPIES) for card in self.deck if copies[card] > had)

    @cached_property
    def card_faces(self) -> Faces | None:
        """What each rank and card shows, unless the faces are the standard ones."""
        if self.faces == "standard":
            return None
        ranks = {rank: face_of(rank, self.cards.get(rank, _ORDINARY)) for rank in ALL_RANKS}
        cards = {str(card): face_of(card.rank, rule) for card, rule in self._by_card.items()}
        return frozenset((ranks | cards).items())

    def message(self, code: str, /, **params: Any) -> Message:
        """A message that names cards and suits as this game's deck shows them."""
        return Message(code, **params).with_faces(self.card_faces)

    def card(self, card: Card, level: int = 0) -> CardRule:
        """What a card is worth and does for a holder at this level.

        `wild` and a joker's nature are already worked into `anywhere` and `follow`.
        """
        if level and card.rank == level_rank(level):
            return self._wild_by_card[card]
        return self._by_card[card]

    def cards_with(self, key: str, level: int = 0) -> frozenset[Card]:
        """The cards whose `card(card, level)` has this key set."""
        found = self._cards_with.get((key, level))
        if found is None:
            found = frozenset(card for card in self.deck if getattr(self.card(card, level), key))
            self._cards_with[key, level] = found
        return found

    def answers(self, top: Card) -> frozenset[Card]:
        """The cards that this card's `answered_by` lists."""
        return self._answers[top]

    def points(self, cards: Iterable[Card]) -> int:
        return sum(self._by_card[card].points for card in cards)

    def decks(self, players: int) -> int:
        """The decks of a game that starts with this many players."""
        return 2 if players >= self.two_decks_from else 1

    @property
    def counts_points(self) -> bool:
        """Whether the cards' points matter to the score."""
        return self.scoring in ("penalty", "winner-collects")

    @property
    def lowest_wins(self) -> bool:
        return self.scoring in ("penalty", "places")

    @property
    def allows_catching(self) -> bool:
        return self.missed_call == "caught" and self.call_at > 0

    @cached_property
    def has_moves_out_of_turn(self) -> bool:
        return self.cut_in or self.allows_catching

    @cached_property
    def quick_moves(self) -> tuple[str, ...]:
        """The moves that come and go at a moment's notice, which need fixed places on a screen."""
        has_challenge = bool(self.cards_with("challenge"))
        allowed = {"catch": self.allows_catching, "cut_in": self.cut_in, "challenge": has_challenge}
        return tuple(move for move, is_allowed in allowed.items() if is_allowed)

    @property
    def draws_in_a_turn(self) -> int:
        """The most cards that a turn can draw one by one. 0 is no limit."""
        return 1 if self.after_draw == "none" else self.draw_limit

    def hand_size(self, players: int) -> int:
        return self.hand_for_two if players == 2 else self.hand

    def partner(self, seat: int, players: int) -> int | None:
        return (seat + players // 2) % players if self.partners else None

    def check_seats(self, players: int) -> None:
        self._check_range(players)
        if self.partners and (players < 4 or players % 2):
            raise RulesError(Message("rules.partners_seats", players=players))

    def check_table(self, players: int) -> None:
        """Refuse a number of players that these rules cannot seat and deal to."""
        self.check_seats(players)
        self.check_room(players)

    def table_sizes(self) -> list[int]:
        """The numbers of players that `check_table` accepts."""
        sizes = []
        for players in range(2, self.max_players + 1):
            with suppress(RulesError):
                self.check_table(players)
                sizes.append(players)
        return sizes

    def check_room(self, players: int) -> None:
        """Refuse more players than there are seats or cards for, while a table is filling up."""
        self._check_range(players)
        cards = sum(self.copies(players).values())
        # Of the later deals to fewer players, only the one to two can need more cards.
        for dealt_to in (players, 2) if self.eliminate else (players,):
            hand = self.hand_size(dealt_to)
            if dealt_to * hand >= cards:
                raise RulesError(Message("rules.no_starter_left", hand=hand, players=dealt_to))

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        copy = super().model_copy(update=update, deep=deep)
        # pydantic also copies the cached properties, which describe the original.
        for cached in copy.__dict__.keys() - Settings.model_fields.keys():
            del copy.__dict__[cached]
        return copy

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[Callable[[str], Rules], tuple[str]]:
        # Views travel to worker processes move after move; this spares rebuilding the rules there.
        return _from_identity, (self._identity,)

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    def _check_range(self, players: int) -> None:
        if not 2 <= players <= self.max_players:
            most = self.max_players
            raise RulesError(Message("rules.seats", name=self.name, most=most, players=players))

    @cached_property
    def _identity(self) -> str:
        keys = self._complete()
        ranks = keys.pop("cards")
        cards = {}
        for name, rule in ranks.items():
            is_rank = name in ALL_RANKS
            if not self.jokers and (name == JOKER or name in JOKERS):
                continue
            usual = _ORDINARY.model_dump(mode="json") if is_rank else ranks[Card(name).rank]
            cards[name] = _without_defaults(rule, usual, CARD_KEYS)
        keys = _without_defaults(keys, Settings().model_dump(mode="json"), GAME_KEYS)
        return json.dumps(keys | {"cards": cards})

    @cached_property
    def _by_card(self) -> dict[Card, CardRule]:
        return {card: self._resolved(card) for card in ALL_CARDS}

    @cached_property
    def _wild_by_card(self) -> dict[Card, CardRule]:
        return {card: rule.model_copy(update=_WILD) for card, rule in self._by_card.items()}

    @cached_property
    def _cards_with(self) -> dict[tuple[str, int], frozenset[Card]]:
        return {}

    @cached_property
    def _answers(self) -> dict[Card, frozenset[Card]]:
        def named_in(names: tuple[str, ...]) -> frozenset[Card]:
            return frozenset(card for card in ALL_CARDS if card in names or card.rank in names)

        lists = {
            names: named_in(names) for names in {r.answered_by for r in self._by_card.values()}
        }
        return {card: lists[rule.answered_by] for card, rule in self._by_card.items()}

    def _resolved(self, card: Card) -> CardRule:
        rule = self.cards.get(card.rank, _ORDINARY)
        if card in self.cards:
            rule = rule.model_copy(update=self.cards[card].model_dump(exclude_unset=True))
        is_joker = card.rank == JOKER
        if rule.wild or (rule.follow == "suit" and (rule.anywhere or is_joker)):
            return rule.model_copy(update=_WILD)
        if is_joker:
            follow = rule.follow if rule.names_suit else "anything"
            return rule.model_copy(update={"anywhere": True, "follow": follow})
        return rule

    def _complete(self) -> dict[str, Any]:
        ranks = {
            rank: self.cards.get(rank, _ORDINARY).model_dump(mode="json") for rank in ALL_RANKS
        }
        # A single card keeps only its own keys, so it goes on following its rank in the rest.
        singles = {
            str(card): self.cards[card].model_dump(mode="json", exclude_unset=True)
            for card in ALL_CARDS
            if card in self.cards
        }
        return self.model_dump(mode="json", exclude={"cards"}) | {"cards": ranks | singles}


@cache
def _preset(name: str) -> Rules:
    return Rules.from_dict(presets.read(name))


@lru_cache(maxsize=32)  # The largest rules take half a megabyte.
def _from_identity(identity: str) -> Rules:
    return Rules.model_validate_json(identity)


def _without_defaults(
    values: dict[str, Any], usual: dict[str, Any], keys: dict[str, Key]
) -> dict[str, Any]:
    return {
        name: value
        for name, value in values.items()
        if not keys[name].omit_default or value != usual[name]
    }


def _layered(base: dict[str, Any], changes: dict[str, Any]) -> Rules:
    merged = base | changes
    if "hand" in changes and "hand_for_two" not in changes:
        merged["hand_for_two"] = changes["hand"]
    merged["cards"] = base["cards"] | {
        name: base["cards"].get(name, {}) | rule for name, rule in changes.get("cards", {}).items()
    }
    try:
        rules = Rules.model_validate(merged)
    except ValidationError as error:
        raise explained(error.errors()[0]) from None
    _check_cards(rules)
    _check_ending(rules)
    return rules


def _check_cards(rules: Rules) -> None:
    for card in rules.deck:
        rule = rules.card(card)
        rivals = tuple(key for key in DECIDE_WHO_IS_NEXT if getattr(rule, key))
        if len(rivals) > 1:
            at = _where_set(rules, card, rivals)
            raise RulesError(Message("rules.rival_effects", effects=rivals), at)
        if rule.backwards and rule.challenge:
            at = _where_set(rules, card, ("backwards", "challenge"))
            raise RulesError(Message("rules.backwards_challenge"), at)
    if rules.faces == "colours" and rules.match_by == "colour":
        raise RulesError(Message("rules.colours_match"), "match_by")
    if all(rules.card(card).starter == "returned" for card in rules.deck):
        raise RulesError(Message("rules.all_returned"), "cards")
    if rules.countdown > 1 and not rules.reshuffle:
        raise RulesError(Message("rules.countdown_needs_reshuffle"), "countdown")


def _where_set(rules: Rules, card: Card, keys: Iterable[str]) -> str:
    is_own = card in rules.cards and rules.cards[card].model_fields_set.intersection(keys)
    return f"cards.{card if is_own else card.rank}"


def _check_ending(rules: Rules) -> None:
    if not rules.target and not rules.rounds:
        raise RulesError(Message("rules.endless"), "target")
    if rules.eliminate and not rules.target:
        raise RulesError(Message("rules.eliminate_needs_target"), "eliminate")
    if rules.eliminate and rules.scoring != "penalty":
        raise RulesError(Message(f"rules.eliminate_{rules.scoring}"), "eliminate")
    if rules.partners and (rules.eliminate or rules.scoring == "places"):
        code = "rules.partners_eliminate" if rules.eliminate else "rules.partners_places"
        raise RulesError(Message(code), "partners")
    if not rules.rounds and rules.counts_points and not rules.points(rules.deck):
        raise RulesError(Message("rules.no_points"), "target")
