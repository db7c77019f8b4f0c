"""A solver's streak of days, and how hard their next puzzle should be."""

from datetime import date
from typing import NamedTuple

from eights.analysis.puzzles.puzzle import LEVELS

# A level comes after two puzzles solved at once, and goes after one that is not.
_UP, _DOWN = 0.5, 1.0


class Progress(NamedTuple):
    last_day: int = 0  # The ordinal of the last day whose puzzle was solved on that day.
    days: int = 0  # In a row, up to then.
    skill: float = LEVELS[0]

    @property
    def level(self) -> int:
        return int(self.skill)

    def streak(self, today: date) -> int:
        """Yesterday's streak lasts through today."""
        return self.days if today.toordinal() - self.last_day <= 1 else 0

    def after_daily(self, today: date) -> "Progress":
        if self.last_day >= today.toordinal():
            return self
        return self._replace(last_day=today.toordinal(), days=self.streak(today) + 1)

    def after_first_try(self, *, is_solved: bool) -> "Progress":
        skill = self.skill + (_UP if is_solved else -_DOWN)
        return self._replace(skill=min(max(skill, LEVELS[0]), LEVELS[-1] + _UP))
