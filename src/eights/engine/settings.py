"""What a rules file may say: every key with its range and its meaning in a player's words.

The defaults serve rules that extend "none". Stored records rest on them, so they never change.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from eights import presets
from eights.engine.cards import DECK, RANKS

HOUSE_RULES = "House rules"
NO_PRESET = "none"
MAX_ROUNDS = 1000

Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def _number(default: int, least: int, most: int, meaning: str) -> Any:
    return Field(default, ge=least, le=most, description=meaning)


def _option(default: object, meaning: str) -> Any:
    return Field(default, description=meaning)


class CardRule(BaseModel):
    """What one rank, or one card, is worth and does."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    points: StrictInt = _number(0, 0, 1000, "Points when left in a hand")
    wild: StrictBool = _option(False, "Matches anything, and its player names the suit")
    not_on: tuple[Rank, ...] = _option((), "Ranks it may not be played on")
    stack: StrictBool = _option(True, "May be part of a play of several cards")
    finish: Literal["allowed", "blocked", "draws"] = _option(
        "allowed", "As the last card of a hand: allowed, not playable, or its player draws one"
    )
    starter: Literal["plain", "returned", "all-draw"] = _option(
        "plain", "When turned up at the deal: stays, goes back into the stock, or everyone draws"
    )
    others_draw: StrictInt = _number(0, 0, 10, "Cards that every other player draws")
    next_draws: StrictInt = _number(0, 0, 10, "Cards that the next player owes")
    answerable: StrictBool = _option(False, "That debt may be passed on")
    skip: StrictBool = _option(False, "The next player misses a turn")
    reverse: StrictBool = _option(False, "The direction of play turns round")
    again: StrictBool = _option(False, "Its player takes another turn")


class Settings(BaseModel):
    """Rules for Crazy Eights, Vandatta or a house variant."""

    model_config = ConfigDict(frozen=True, extra="forbid", title="eights rules")

    name: Annotated[str, Field(max_length=60, strict=True)] = _option(
        HOUSE_RULES, "The name shown to players"
    )
    max_players: StrictInt = _number(7, 2, 10, "The most players at a table")
    two_decks_from: StrictInt = _number(8, 2, 11, "Two decks are used from this many players")
    hand: StrictInt = _number(5, 1, 15, "Cards dealt to each player")
    hand_for_two: StrictInt = _number(7, 1, 15, "Cards dealt to each when two are playing")
    match_by: Literal["suit", "colour"] = _option("suit", "What matches besides rank")
    draw_limit: StrictInt = _number(0, 0, 20, "The most draws in a turn; 0 is no limit")
    draw_by_choice: StrictBool = _option(False, "A player may draw while able to play")
    pass_early: StrictBool = _option(True, "One draw is enough to decline a playable card")
    reshuffle: StrictBool = _option(True, "The pile refills an empty stock")
    stacking: StrictBool = _option(False, "Several cards of one rank may be played at once")
    call_at: StrictInt = _number(0, 0, 5, 'The hand size that needs "last turn"; 0 is no call')
    call_penalty: StrictInt = _number(3, 1, 10, "Cards drawn for a missed call")
    scoring: Literal["penalty", "winner-collects"] = _option(
        "penalty", "Leftover cards count against their holder, or for whoever went out"
    )
    target: StrictInt = _number(100, 0, 10_000, "The total that ends the game; 0 is none")
    rounds: StrictInt = _number(0, 0, MAX_ROUNDS, "The rounds that end the game; 0 is none")
    eliminate: StrictBool = _option(False, "Reaching the target puts only that player out")
    max_moves: StrictInt = _number(2000, 1, 10_000, "Moves after which a round is blocked")
    cards: dict[str, CardRule] = _option({}, "Points and effects, by rank (8) or by card (QS)")


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a rules file, for editors."""
    schema = Settings.model_json_schema()
    settings = schema["properties"]
    # A key that a file leaves out comes from its preset, so a fixed default would mislead.
    for described in (*settings.values(), *schema["$defs"]["CardRule"]["properties"].values()):
        del described["default"]
    settings["cards"]["propertyNames"] = {"enum": [*RANKS, *map(str, DECK)]}
    settings["extends"] = {
        "description": "The preset that gives every key left out",
        "enum": [*presets.NAMES, NO_PRESET],
        "default": presets.DEFAULT,
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
