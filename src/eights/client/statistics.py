"""One person's results in the games saved on this computer."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from eights.bots import LEVELS
from eights.client.saves import SavedGame
from eights.engine.names import reads_alike


@dataclass
class Tally:
    games: int = 0
    wins: int = 0
    losses: int = 0  # Against a friend: the games that the friend won and this person did not.

    def add(self, *, is_won: bool, is_lost: bool) -> None:
        self.games += 1
        self.wins += is_won
        self.losses += is_lost and not is_won


@dataclass
class Statistics:
    total: Tally = field(default_factory=Tally)
    by_game: dict[str, Tally] = field(default_factory=dict)
    by_bot: dict[str, Tally] = field(default_factory=dict)  # By the strongest at the table.
    by_friend: dict[str, Tally] = field(default_factory=dict)
    by_month: dict[str, Tally] = field(default_factory=dict)
    history: list[tuple[SavedGame, bool]] = field(default_factory=list)  # With whether it was won.


def statistics(saved_games: Iterable[SavedGame], name: str | None = None) -> Statistics:
    """For the person of that name, or else for the first person at each table."""
    found = Statistics()
    for saved in saved_games:
        game = saved.game
        people = [seat for seat, level in enumerate(game.bots) if level is None]
        own = [seat for seat in people if name is None or reads_alike(game.players[seat], name)]
        if not own or not game.game_over:
            continue
        is_won = own[0] in game.winners
        groups = [(found.by_game, game.rules.name), (found.by_month, f"{saved.time:%Y-%m}")]
        groups += [(found.by_bot, level) for level in LEVELS if level in game.bots][-1:]
        for tally in (found.total, *(group.setdefault(key, Tally()) for group, key in groups)):
            tally.add(is_won=is_won, is_lost=True)
        for friend in (seat for seat in people if seat != own[0]):
            tally = found.by_friend.setdefault(game.players[friend], Tally())
            tally.add(is_won=is_won, is_lost=friend in game.winners)
        found.history.append((saved, is_won))
    return found
