"""What a front end may ask of a table, wherever its game is kept."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from concurrent.futures import Future

from eights.analysis.hints import Hint
from eights.bots.pauses import Speed
from eights.bots.reactions import Reaction
from eights.client.background import finished
from eights.engine.events import Event
from eights.engine.moves import Move
from eights.engine.out_of_turn import OutOfTurn
from eights.engine.view import View


class Table(ABC):
    """The position changes only through `move` and `advance`, so a front end sets its own pace."""

    people: tuple[int, ...]  # The seats that are played from here.
    hints_allowed: bool
    save_error: str | None = None
    # The other seats take their own time, so a front end need add no pause.
    has_own_pace: bool = False

    _told: int = 0
    _warning: str | None = None

    @property
    @abstractmethod
    def titles(self) -> Mapping[int, str]:
        """A word or two for each seat that no person plays, such as a bot's level."""

    @property
    @abstractmethod
    def problem(self) -> str | None:
        """A word for the title bar, while moves are not being kept."""

    @abstractmethod
    def view(self, seat: int | None) -> View:
        """What one of `people` sees, or with None a spectator."""

    @abstractmethod
    def move(self, move: Move) -> Future[None]:
        """Make the move of whichever of `people` is to play, or one out of turn, with its seat."""

    @abstractmethod
    def next_change(self) -> Future[object]:
        """Done once another seat has its move ready, or after a round once the next deal is.

        After the last round, that deal is a rematch's.
        """

    def reaction(self, speed: Speed) -> Future[Reaction | None]:
        """The next move out of turn by a bot that this program plays, to be made with `move`."""
        return finished()

    def offers(self) -> list[OutOfTurn]:
        """What `people` may do out of turn. Several share a screen, so they cannot cut in."""
        offers = [offer for seat in self.people if (offer := self.view(seat).offer)]
        if self.you is None:
            offers = [offer._replace(is_open=False) for offer in offers]
        return [offer for offer in offers if offer.has_move]

    def overtaken(self) -> Future[object]:
        """Done if the game goes on while one of `people` is still choosing, as when time is up."""
        return Future()

    def attend(self) -> None:  # noqa: B027
        """The person is at the keyboard, so the table should wait for them again."""

    @abstractmethod
    def advance(self) -> None:
        """Take in the change that `next_change` or `overtaken` waited for."""

    @abstractmethod
    def hint(self, seat: int) -> Future[Hint]: ...

    @abstractmethod
    def whereabouts(self, *, plain: bool = False) -> list[str]:
        """Where the game is kept, and how to come back to it."""

    @abstractmethod
    def close(self) -> None: ...

    @property
    def you(self) -> int | None:
        """The seat of the only person, or None when several share the keyboard."""
        return self.people[0] if len(self.people) == 1 else None

    def shared_view(self) -> View:
        """What everyone at the keyboard may see."""
        return self.view(self.you)

    def news(self) -> tuple[Event, ...]:
        """This round's events since the last call, as everyone at the keyboard may see them."""
        events = self.shared_view().events
        fresh, self._told = events[self._told :], len(events)
        return fresh

    def take_warning(self) -> str | None:
        """Trouble that the player has not been told of yet."""
        warning, self._warning = self._warning, None
        return warning
