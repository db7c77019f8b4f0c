"""The one frozen rules object, and how a file's changes lie over its preset."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from pydantic import ValidationError

from eights import presets
from eights.engine.cards import DECK, RANKS, Card
from eights.engine.errors import RulesError
from eights.engine.settings import HOUSE_RULES, NO_PRESET, CardRule, Settings
from eights.engine.spelling import explained, respelled, word
from eights.engine.text import listed, quoted, suggestion

_DECIDES_WHO_IS_NEXT = {
    "next_draws": "make the next player draw",
    "again": "give another turn",
    "skip": "skip the next player",
}


class Rules(Settings):
    """Every setting of one game. Make it with `preset`, `from_dict` or `eights.load_rules`."""

    @classmethod
    def preset(cls, name: str) -> Rules:
        standard = word(name)
        if standard not in presets.NAMES:
            raise RulesError(
                f"There is no preset {quoted(name)}. {suggestion(standard, presets.NAMES)}"
            )
        return _preset(standard)

    @classmethod
    def from_dict(cls, written: Mapping[str, Any]) -> Rules:
        """Rules from the keys of a rules file. `extends` names a preset, never a path."""
        changes = respelled(written)
        parent = changes.pop("extends", presets.DEFAULT)
        if parent == NO_PRESET:
            return _layered({"cards": {}}, changes)
        if not isinstance(parent, str):
            raise RulesError("must be the name of a preset.", "extends")
        try:
            preset = cls.preset(parent)
        except RulesError as error:
            raise RulesError(error.reason, "extends") from None
        return preset.changed({"name": HOUSE_RULES} | changes) if changes else preset

    def changed(self, written: Mapping[str, Any]) -> Rules:
        """A copy with some keys set, as if by a file that extends these rules."""
        changes = respelled(written)
        if "extends" in changes:
            raise RulesError("cannot be changed. Start from that preset instead.", "extends")
        return _layered(self._spelled_out(), changes)

    def to_dict(self) -> dict[str, Any]:
        """Every setting spelled out, so that no later change to a preset can reach it."""
        return {"extends": NO_PRESET, **self._spelled_out()}

    def card(self, card: Card) -> CardRule:
        """What this card is worth and does."""
        return self._by_card[card]

    def points(self, cards: Iterable[Card]) -> int:
        return sum(self._by_card[card].points for card in cards)

    def decks(self, players: int) -> int:
        """The decks of a game that starts with this many players."""
        return 2 if players >= self.two_decks_from else 1

    def hand_size(self, players: int) -> int:
        return self.hand_for_two if players == 2 else self.hand

    def check_seats(self, players: int) -> None:
        if not 2 <= players <= self.max_players:
            raise RulesError(f"{self.name} is for 2 to {self.max_players} players, not {players}.")

    def check_table(self, players: int) -> None:
        """Refuse a number of players that these rules cannot seat and deal to."""
        self.check_seats(players)
        if players * self.hand_size(players) >= len(DECK) * self.decks(players):
            raise RulesError(
                f"Dealing {self.hand_size(players)} cards each to {players} players leaves no "
                "card to turn up. Deal fewer cards or seat fewer players."
            )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[Callable[[str], Rules], tuple[str]]:
        # Views travel to worker processes move after move; this spares rebuilding the rules there.
        return _from_identity, (self._identity,)

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    @cached_property
    def _identity(self) -> str:
        return json.dumps(self._spelled_out(), sort_keys=True)

    @cached_property
    def _by_card(self) -> dict[Card, CardRule]:
        by_card = {card: self.cards.get(card.rank, CardRule()) for card in DECK}
        for card in by_card.keys() & self.cards.keys():
            own_keys = self.cards[card].model_dump(exclude_unset=True)
            by_card[Card(card)] = by_card[Card(card)].model_copy(update=own_keys)
        return by_card

    def _spelled_out(self) -> dict[str, Any]:
        ranks = {rank: self.cards.get(rank, CardRule()).model_dump(mode="json") for rank in RANKS}
        # A single card keeps only its own keys, so it goes on following its rank in the rest.
        singles = {
            str(card): self.cards[card].model_dump(mode="json", exclude_unset=True)
            for card in DECK
            if card in self.cards
        }
        return self.model_dump(exclude={"cards"}) | {"cards": ranks | singles}


@cache
def _preset(name: str) -> Rules:
    return Rules.from_dict(presets.read(name))


@lru_cache(maxsize=256)
def _from_identity(identity: str) -> Rules:
    return Rules.model_validate_json(identity)


def _layered(base: dict[str, Any], changes: dict[str, Any]) -> Rules:
    merged = base | changes
    if "hand" in changes and "hand_for_two" not in changes:
        merged["hand_for_two"] = changes["hand"]
    if merged.get("name") == "":
        merged["name"] = HOUSE_RULES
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
    for card in DECK:
        rivals = [key for key in _DECIDES_WHO_IS_NEXT if getattr(rules.card(card), key)]
        if len(rivals) > 1:
            is_own = card in rules.cards and rules.cards[card].model_fields_set & set(rivals)
            effects = listed(f"{_DECIDES_WHO_IS_NEXT[key]} ({key})" for key in rivals)
            raise RulesError(
                f"One card cannot {effects}: each decides who moves next.",
                f"cards.{card if is_own else card.rank}",
            )
    if all(rules.card(card).starter == "returned" for card in DECK):
        raise RulesError(
            'Every card is put back when turned up (starter = "returned"), so none can start.',
            "cards",
        )


def _check_ending(rules: Rules) -> None:
    if not rules.target and not rules.rounds:
        raise RulesError(
            "The game would never end. Set a score to play to (target) or a number of rounds "
            "(rounds).",
            "target",
        )
    if rules.eliminate and not rules.target:
        raise RulesError("Putting players out needs a score to play to (target).", "eliminate")
    if rules.eliminate and rules.scoring == "winner-collects":
        raise RulesError(
            "Putting players out cannot go with the winner collecting the points "
            "(winner-collects): it would put the leader out.",
            "eliminate",
        )
    if not rules.rounds and not rules.points(DECK):
        raise RulesError("That score can never be reached, since no card has points.", "target")
