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
MAX_COPIES: Final = 4
RANKS_AND_CARDS: Final = (*ALL_RANKS, *map(str, ALL_CARDS))

_SuitedRank = Annotated[str, Field(pattern=f"^({'|'.join(RANKS)})$")]
_Rank = Annotated[str, Field(pattern=f"^({'|'.join(ALL_RANKS)})$")]
_RankOrCard = Annotated[str, Field(pattern=f"^({'|'.join(RANKS_AND_CARDS)})$")]


class CardRule(BaseModel):
    """What one rank, or one card, is worth and does."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    points: int = number(0, 0, 1000, "card", samples=(0, 1, 20, 1000))
    wild: bool = switch(False, "card")
    anywhere: bool = switch(False, "card", rare=True, omit_default=True)
    follow: Literal["card", "suit", "suit-or-rank", "anything"] = choice(
        "card", "card", rare=True, omit_default=True
    )
    demand: tuple[_Rank, ...] = listing("ranks", ALL_RANKS, "card", rare=True, omit_default=True)
    others_draw: int = number(0, 0, 10, "card", samples=(0, 1, 2, 10))
    next_draws: int = number(0, 0, 10, "card")
    answerable: bool = switch(False, "card")
    answered_by: tuple[_RankOrCard, ...] = listing(
        "cards", RANKS_AND_CARDS, "card", omit_default=True
    )
    backwards: bool = switch(False, "card", rare=True, omit_default=True)
    challenge: int = number(0, 0, 10, "card", rare=True, omit_default=True, samples=(0, 2, 10))
    skip: bool = switch(False, "card")
    reverse: bool = switch(False, "card")
    again: bool = switch(False, "card")
    hands: Literal["stay", "swap", "move"] = choice("stay", "card", omit_default=True)
    not_on: tuple[_Rank, ...] = listing("ranks", ALL_RANKS, "card", rare=True)
    stack: bool = switch(True, "card", rare=True)
    finish: Literal["allowed", "blocked", "draws"] = choice("allowed", "card", rare=True)
    finish_times: int = number(1, 1, 4, "card", rare=True, omit_default=True)
    starter: Literal["plain", "returned", "all-draw", "acts"] = choice("plain", "card", rare=True)
    copies: int = number(0, 0, MAX_COPIES, "card", rare=True, omit_default=True)

    @property
    def names_suit(self) -> bool:
        return self.follow in ("suit", "suit-or-rank")

    @property
    def swaps(self) -> bool:
        return self.hands == "swap"


class Settings(BaseModel):
    """Rules for Crazy Eights, Vandatta or a house variant."""

    model_config = ConfigDict(frozen=True, extra="forbid", title="eights rules")

    name: str = text(HOUSE_RULES, 60, None, samples=("Random rules",))

    hand: int = number(5, 1, 15, "deal")
    hand_for_two: int = number(7, 1, 15, "deal")
    without: tuple[_SuitedRank, ...] = listing("ranks", RANKS, "deal", most=9, omit_default=True)
    jokers: int = number(0, 0, 2, "deal", omit_default=True)
    faces: Literal["standard", "colours"] = choice("standard", "deal", rare=True, omit_default=True)
    max_players: int = number(7, 2, 10, "deal", rare=True, samples=(10,))
    two_decks_from: int = number(8, 2, 11, "deal", rare=True)
    countdown: int = number(
        0, 0, 10, "deal", rare=True, omit_default=True, samples=(0, 0, 1, 2, 3, 8, 10)
    )

    match_by: Literal["suit", "colour"] = choice("suit", "turn")
    stacking: bool = switch(False, "turn")
    runs: bool = switch(False, "turn", omit_default=True)
    cut_in: bool = switch(False, "turn", omit_default=True)
    draw_limit: int = number(0, 0, 20, "turn", samples=(0, 1, 2, 3, 20))
    draw_by_choice: bool = switch(False, "turn")
    after_draw: Literal["any", "drawn", "none"] = choice("any", "turn", omit_default=True)
    pass_early: bool = switch(True, "turn", rare=True)
    after_debt: Literal["none", "turn"] = choice("none", "turn", rare=True, omit_default=True)
    reverse_for_two: bool = switch(False, "turn", rare=True, omit_default=True)
    halts_add_up: bool = switch(False, "turn", rare=True, omit_default=True)
    reshuffle: bool = switch(True, "turn", rare=True)

    call_at: int = number(0, 0, 5, "call")
    call_word: str = text("last turn", 20, "call", omit_default=True, samples=("Mau", "Last card"))
    call_penalty: int = number(3, 1, 10, "call")
    missed_call: Literal["penalised", "caught"] = choice("penalised", "call", omit_default=True)
    out_word: str = text("", 20, "call", rare=True, omit_default=True, samples=("", "Mau-Mau"))
    call_when: Literal["leaving", "reaching"] = choice(
        "leaving", "call", rare=True, omit_default=True
    )

    target: int = number(100, 0, 10_000, "scoring", step=10, samples=(0, 2, 20, 100, 300))
    rounds: int = number(0, 0, MAX_ROUNDS, "scoring", samples=(1, 2, 3, 4))
    scoring: Literal["penalty", "winner-collects", "wins", "places"] = choice("penalty", "scoring")
    eliminate: bool = switch(False, "scoring")
    partners: bool = switch(False, "scoring", omit_default=True)
    last_debt: Literal["lapses", "drawn"] = choice(
        "lapses", "scoring", rare=True, omit_default=True
    )
    finish_penalty: int = number(1, 1, 10, "scoring", rare=True, omit_default=True)
    max_moves: int = number(
        2000, 1, 10_000, "scoring", rare=True, step=100, samples=(5, 60, 200, 400)
    )

    cards: dict[str, CardRule] = {}


GAME_KEYS: Final = keys_of(Settings)
CARD_KEYS: Final = keys_of(CardRule)
# A card may have only one of these.
DECIDE_WHO_IS_NEXT: Final = ("next_draws", "again", "skip")
