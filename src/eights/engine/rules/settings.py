"""What a rules file may say. Each key is declared here, once, in the editor's order.

The defaults serve rules that extend "none". Stored records rest on them, so they never change.
"""

from typing import Annotated, Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from eights.engine.cards import ALL_CARDS, ALL_RANKS, RANKS
from eights.engine.rules.keys import choice, keys_of, listing, number, switch, text

HOUSE_RULES: Final = "House rules"
NO_PRESET: Final = "none"
MAX_ROUNDS: Final = 1000
RANKS_AND_CARDS: Final = (*ALL_RANKS, *map(str, ALL_CARDS))

_SuitedRank = Annotated[str, Field(pattern=f"^({'|'.join(RANKS)})$")]
_Rank = Annotated[str, Field(pattern=f"^({'|'.join(ALL_RANKS)})$")]
_RankOrCard = Annotated[str, Field(pattern=f"^({'|'.join(RANKS_AND_CARDS)})$")]


class CardRule(BaseModel):
    """What one rank, or one card, is worth and does."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    points: int = number(0, 0, 1000, "card", samples=(0, 1, 20, 1000))
    wild: bool = switch(False, "card")
    anywhere: bool = switch(False, "card", rare=True, later=True)
    follow: Literal["card", "suit", "anything"] = choice("card", "card", rare=True, later=True)
    others_draw: int = number(0, 0, 10, "card", samples=(0, 1, 2, 10))
    next_draws: int = number(0, 0, 10, "card")
    answerable: bool = switch(False, "card")
    answered_by: tuple[_RankOrCard, ...] = listing("cards", RANKS_AND_CARDS, "card", later=True)
    skip: bool = switch(False, "card")
    reverse: bool = switch(False, "card")
    again: bool = switch(False, "card")
    not_on: tuple[_Rank, ...] = listing("ranks", ALL_RANKS, "card", rare=True)
    stack: bool = switch(True, "card", rare=True)
    finish: Literal["allowed", "blocked", "draws"] = choice("allowed", "card", rare=True)
    finish_times: int = number(1, 1, 4, "card", rare=True, later=True)
    starter: Literal["plain", "returned", "all-draw", "acts"] = choice("plain", "card", rare=True)


class Settings(BaseModel):
    """Rules for Crazy Eights, Vandatta or a house variant."""

    model_config = ConfigDict(frozen=True, extra="forbid", title="eights rules")

    name: str = text(HOUSE_RULES, 60, None, samples=("Random rules",))

    hand: int = number(5, 1, 15, "deal")
    hand_for_two: int = number(7, 1, 15, "deal")
    without: tuple[_SuitedRank, ...] = listing("ranks", RANKS, "deal", most=9, later=True)
    jokers: int = number(0, 0, 2, "deal", later=True)
    max_players: int = number(7, 2, 10, "deal", rare=True, samples=(10,))
    two_decks_from: int = number(8, 2, 11, "deal", rare=True)
    countdown: int = number(0, 0, 10, "deal", rare=True, later=True, samples=(0, 0, 1, 2, 3, 8, 10))

    match_by: Literal["suit", "colour"] = choice("suit", "turn")
    stacking: bool = switch(False, "turn")
    draw_limit: int = number(0, 0, 20, "turn", samples=(0, 1, 2, 3, 20))
    draw_by_choice: bool = switch(False, "turn")
    after_draw: Literal["any", "drawn", "none"] = choice("any", "turn", later=True)
    pass_early: bool = switch(True, "turn", rare=True)
    after_debt: Literal["none", "turn"] = choice("none", "turn", rare=True, later=True)
    reverse_for_two: bool = switch(False, "turn", rare=True, later=True)
    reshuffle: bool = switch(True, "turn", rare=True)

    call_at: int = number(0, 0, 5, "call")
    call_word: str = text("last turn", 20, "call", later=True, samples=("Mau", "Last card"))
    call_penalty: int = number(3, 1, 10, "call")
    call_when: Literal["leaving", "reaching"] = choice("leaving", "call", rare=True, later=True)

    target: int = number(100, 0, 10_000, "scoring", step=10, samples=(0, 2, 20, 100, 300))
    rounds: int = number(0, 0, MAX_ROUNDS, "scoring", samples=(1, 2, 3, 4))
    scoring: Literal["penalty", "winner-collects", "wins"] = choice("penalty", "scoring")
    eliminate: bool = switch(False, "scoring")
    finish_penalty: int = number(1, 1, 10, "scoring", rare=True, later=True)
    max_moves: int = number(
        2000, 1, 10_000, "scoring", rare=True, step=100, samples=(5, 60, 200, 400)
    )

    cards: dict[str, CardRule] = {}


GAME_KEYS: Final = keys_of(Settings)
CARD_KEYS: Final = keys_of(CardRule)
# A card may have only one of these.
DECIDE_WHO_IS_NEXT: Final = ("next_draws", "again", "skip")
