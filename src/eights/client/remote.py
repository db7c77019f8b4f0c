"""A person's seat at a server's table, behind the same interface as a local one."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, Self

from eights.analysis.hints import Hint
from eights.bots import LEVELS
from eights.catalogue import Message, tr
from eights.catalogue.plain import printable
from eights.client.background import in_background
from eights.client.keys import keep_secret, kept_secret
from eights.client.local import level_label, quoted_for_shell
from eights.client.seat import Address, Seat, ServerRefusalError, sit_down
from eights.client.table import Table
from eights.engine.moves import Move
from eights.engine.view import View
from eights.protocol import requests
from eights.protocol.views import SeatInfo, TableInfo, completed

_FILE = "seats.json"


class RemoteTable(Table):
    """Make one with `join`, and go through `lobby` before anything else."""

    has_own_pace = True

    def __init__(self, seat: Seat, name: str) -> None:
        self._seat, self._name = seat, name
        self._version, self._round = -1, (0, 0)
        self._taken: Any = None  # The view as JSON.

    @classmethod
    def join(cls, address: Address, name: str, key: str | None = None) -> Self:
        """Go back to the seat that this name has there, or else take a new one."""
        label = f"{address.link} {name}"
        if (token := kept_secret(_FILE, label)) and not address.key:
            try:
                return cls(Seat(address, token), name)
            except ServerRefusalError as error:
                if error.status != 401:
                    raise
        token = sit_down(address, name, player_key=key)
        keep_secret(_FILE, label, token)
        return cls(Seat(address, token), name)

    def lobby(self) -> Iterator[TableInfo]:
        """The table at each change of seats, until the cards are dealt."""
        shown = None

        def news() -> TableInfo | None:
            info = self._seat.state["table"]
            return info if info["stage"] != "lobby" or info["seats"] != shown else None

        while (info := self._seat.wait_for(news))["stage"] == "lobby":
            shown = info["seats"]
            yield info
        self._take(self._fetch())
        self.hints_allowed = info["hints"]
        if seconds := info["settings"]["turn_seconds"]:
            self._warning = tr("client.table_allows_seconds_seconds", seconds=seconds)

    def start(self) -> None:
        """Deal, as the host."""
        self._seat.attempt(requests.Start())

    @property
    def titles(self) -> Mapping[int, str]:
        seats = self._seat.state["table"]["seats"]
        return {number: title for number, seat in enumerate(seats) if (title := _title(seat))}

    @property
    def problem(self) -> str | None:
        return None if self._seat.is_connected else tr("client.reconnecting")

    def view(self, seat: int | None) -> View:
        if seat is not None:
            return self._view
        events = tuple(event.seen_by(None) for event in self._view.events)
        return replace(self._view, seat=None, hand=(), options=None, events=events)

    def move(self, move: Move) -> Future[None]:
        request = requests.NewMove(move=str(move), version=self._version)

        def send() -> None:
            try:
                self._take(self._fetch("/moves", request))
            except ServerRefusalError as error:
                if error.status not in (403, 409):
                    raise
                # Either the timer moved first, or only the answer to this very move was lost.
                place = len(self._view.history)
                self._take(self._fetch())
                if self._view.history[place:][:1] != ((self.you, move),):
                    self._warning = str(error)

        return in_background(send)

    def overtaken(self) -> Future[Any]:
        return in_background(self._await_version)

    def next_change(self) -> Future[Any]:
        def wait() -> None:
            # The answer to a move can come before the socket's news of it.
            if self._view.round_over and self._seat.state["version"] <= self._version:
                self._seat.attempt(requests.Ready())
            self._await_version()

        return in_background(wait)

    def attend(self) -> None:
        if (you := self._seat.state["table"]["you"]) and you["idle"]:
            in_background(lambda: self._seat.attempt(requests.Back()))

    def advance(self) -> None:
        self._take(self._fetched)

    def hint(self, seat: int) -> Future[Hint]:
        def fetch() -> Hint:
            answer = self._seat.ask("/hint")
            reason = printable(answer["reason"])
            return Hint(Move.parse(answer["move"]), reason, (Message("verbatim", text=reason),))

        return in_background(fetch)

    def whereabouts(self, *, plain: bool = False) -> list[str]:
        link, name = map(quoted_for_shell, (self._seat.address.link, self._name))
        command = printable(f"eights join {link} --name {name}{' --plain' * plain}")
        return [tr("client.go_back_your_seat", command=command)]

    def close(self) -> None:
        self._seat.close()

    def _await_version(self) -> None:
        seat, known = self._seat, self._version
        seat.wait_for(lambda: seat.state["version"] > known and "round" in seat.state)
        self._fetched = self._fetch()

    def _fetch(self, path: str = "", body: requests.NewMove | None = None) -> Any:
        """The whole view, of which the server sends only what is new."""
        if (known := self._taken) is None:
            return self._seat.ask(path, body)
        return completed(known, self._seat.ask(f"{path}?since={known['version']}", body))

    def _take(self, answer: Any) -> None:
        if answer["version"] <= self._version:
            return
        view = View.from_dict(answer)
        assert view.seat is not None
        round = (answer["table"]["game"], view.round)
        if round != self._round:
            self._told = 0
        self._view, self._version, self._round = view, answer["version"], round
        self.people, self._taken = (view.seat,), answer


def _title(seat: SeatInfo) -> str | None:
    if seat["bot"] in LEVELS:
        level = level_label(seat["bot"])
        return tr("client.level_hurried", level=level) if seat["hurried"] else level
    if seat["program"]:
        return tr("client.program")
    return None if seat["presence"] == "present" else tr("client.away")
